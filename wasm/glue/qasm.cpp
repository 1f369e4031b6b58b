// The calls of src/calls/qasm.ts.
#include <algorithm>

#include <qixel/exports.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

val simulate_qasm(const std::string& source) {
  const Program program = read_qasm(source);
  const qixel::State state = measured_state(program);
  val result = object({{"amplitudes", copy_out(state.real())}});
  const auto imaginary = state.imaginary();
  if (std::any_of(imaginary.begin(), imaginary.end(), [](double part) { return part != 0; })) {
    set(result, "imaginary", copy_out(imaginary));
  }
  describe(result, state_of(described_item(program).value_or(DataSet{}), false));
  return result;
}

const Bindings kBindings{
    {"simulateQasm", "source", simulate_qasm},
    {"convertQasm", "source format",
     [](const std::string& source, ExportFormat format) {
       return export_program(read_qasm(source), format);
     }},
};

}  // namespace
}  // namespace qixel::glue
