#include "yardstick.hpp"

#include "base/simd.hpp"

#include <algorithm>
#include <chrono>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "yardstick.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Twelve independent chains fill the pipelines and, with two constants, fit in sixteen registers.
float multiply_adds(std::size_t count, float factor, float term) {
  constexpr int kChains = 12;
  const hn::ScalableTag<float> d;
  const auto factors = hn::Set(d, factor);
  const auto terms = hn::Set(d, term);
  hn::Vec<decltype(d)> chains[kChains];
  for (int i = 0; i < kChains; ++i) {
    chains[i] = hn::Iota(d, static_cast<float>(i) * term);
  }
  for (std::size_t round = count / (kChains * hn::Lanes(d)); round > 0; --round) {
#pragma GCC unroll 12
    for (auto& chain : chains) {
      chain = hn::MulAdd(chain, factors, terms);
    }
  }
  auto sum = hn::Zero(d);
  for (const auto& chain : chains) {
    sum = hn::Add(sum, chain);
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

}  // namespace qixel::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel::bench {

HWY_EXPORT(multiply_adds);

double time_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double best_time(const std::function<void()>& work) {
  double best = time_of(work);
  for (double total = 0; total < 0.2;) {
    const double seconds = time_of(work);
    best = std::min(best, seconds);
    total += seconds;
  }
  return best;
}

double yardstick() {
  constexpr std::size_t kRepeats = 96;
  volatile float operand = 0.5F;  // Keeps the compiler from folding the loop away.
  const auto work = [&] {
    operand = 0.5F + 0 * HWY_DYNAMIC_DISPATCH(multiply_adds)(kRepeats * 327680, operand, operand);
  };
  return best_time(work) / kRepeats;
}

}  // namespace qixel::bench
#endif
