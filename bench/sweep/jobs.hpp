// The jobs that qixel_sweep times, by name.
#pragma once

#include <map>

#include <qixel/data_set.hpp>

namespace qixel::bench {

struct Case {
  std::string input;
  std::size_t count = 0;  ///< Items to take from the input.
  std::string output;
  std::string model;  ///< A model's file, named after its kind.
};

/// Times the work that it is given. A job calls it once, when its input is ready.
using Timer = std::function<void(const std::function<void()>& work)>;
using Jobs = std::map<std::string, void (*)(const Case&, const Timer&)>;

/// The first `count` items of the input.
DataSet load(const Case& job);

Jobs cpp_jobs();
Jobs c_jobs();
/// The bare library calls that some features cannot do without.
Jobs floor_jobs();

}  // namespace qixel::bench
