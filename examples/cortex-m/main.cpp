// Prints the class of the state that a stored circuit prepares, then that of each picture or row.
#include "board.hpp"
#include "circuit.h"
#include "model.h"

namespace {

using qixel_model::kClasses;
using qixel_model::kVqc;

static_assert(qixel_circuit::kQubits == qixel_model::kQubits);

qixel_model::Input input;
std::array<float, 1 << qixel_model::kQubits> state;

const char* classify_state() {
  std::array<float, kVqc.measured.outcomes()> probabilities;
  std::array<float, kClasses.size()> scores;
  return kClasses[qixel::classify<float>(kVqc, state, probabilities, scores)];
}

}  // namespace

void run() {
  state.fill(0);
  state[0] = 1;
  qixel::apply_gates<float>(qixel_circuit::kGates, qixel_circuit::kAngles, state);
  print_line(classify_state());

  while (next_input(std::as_writable_bytes(std::span(input)))) {
    qixel_model::encode(input, state);
    print_line(classify_state());
  }
}
