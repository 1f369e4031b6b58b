// What is timed. Each function does a group of related works on one core.
#pragma once

#include <qixel/array.hpp>

namespace qixel::bench {

struct Timing {
  std::string work;
  double seconds = 0;  ///< Per circuit, sample or picture.
  /// Blocks times amplitudes, as a multiple of those of 11 qubits at depth 4.
  double size = 1;
  double goal = 0;  ///< The most that `seconds / size` should be, in Y; zero if there is none.
  Members arrays;   ///< The inputs and results, for a peer to repeat and compare.
};

/// How much more a block may cost, per amplitude, on a wider state than on 11 qubits.
inline constexpr double kWideAllowance = 1.5;

inline double relative_size(int qubits, int blocks) {
  return static_cast<double>(blocks << qubits) / (40 << 11);
}

/// `y` is the yardstick in seconds.
std::vector<Timing> time_simulation(double y);
std::vector<Timing> time_training(double y);
std::vector<Timing> time_pixels();

/// Fusing and simulating `folder`/circuit.qasm.
std::vector<Timing> time_import(const std::string& folder);
/// Fitting the SVM to the pictures in `folder`/train. It then scores those in `folder`/test.
std::vector<Timing> time_svm(const std::string& folder);

}  // namespace qixel::bench
