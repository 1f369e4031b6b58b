#include "circuit_input.hpp"

namespace qixel::cli {

void add_circuit_input(Parser& parser, const std::string& kinds, CircuitInput& input) {
  parser.text({"FILE", "", kinds, true}, input.data.paths.front());
  parser.section("Data");
  add_item_choice(parser, input.data.read, input.index);
  add_selection(parser, input.data);
  parser.section("Options");
}

DataSet load_items(const CircuitInput& input) {
  return load_data(input.data, input.index);
}

DataSet load_circuits(const CircuitInput& input) {
  DataSet data = load_items(input);
  if (!std::holds_alternative<CircuitSet>(data.items)) {
    fail(input.path() + ": holds no circuits; 'qixel compile' makes them");
  }
  return data;
}

Program load_program(const CircuitInput& input) {
  check_index(input.path(), input.index, 1);
  return read_program(input.path());
}

}  // namespace qixel::cli
