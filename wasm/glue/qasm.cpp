// The calls of src/calls/qasm.ts.
#include <algorithm>

#include <qixel/exports.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

val simulate_qasm(const Arg& args) {
  const qixel::State state = simulate(read_qasm(args["source"].text()));
  const auto imaginary = state.imaginary();
  const bool real =
      std::all_of(imaginary.begin(), imaginary.end(), [](double x) { return x == 0; });
  return object({{"amplitudes", copy_out(state.real())},
                 {"imaginary", real ? val::undefined() : copy_out(imaginary)}});
}

val measure_qasm(const Arg& args) {
  const Shots shots = read_shots(args["options"]);
  return copy_out(sample_program(read_qasm(args["source"].text()), shots.count, shots.seed));
}

val convert_qasm(const Arg& args) {
  return exported(read_qasm(args["source"].text()), args["format"]);
}

const Bindings kBindings{
    {"simulateQasm", simulate_qasm},
    {"measureQasm", measure_qasm},
    {"convertQasm", convert_qasm},
};

}  // namespace
}  // namespace qixel::glue
