#pragma once

#include <functional>

namespace qixel::bench {

/// In seconds.
double time_of(const std::function<void()>& work);

/// The shortest time that `work` took, in seconds, over about a fifth of a second of calls.
double best_time(const std::function<void()>& work);

/// Y in seconds: 327,680 single-precision multiply-adds at the peak rate of the SIMD target in use.
double yardstick();

}  // namespace qixel::bench
