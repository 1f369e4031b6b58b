// A linear VQC as a program for other tools.
#include <qixel/exports.hpp>
#include <qixel/formats.hpp>
#include <qixel/model_file.hpp>
#include <qixel/vqc.hpp>

#include "base/text.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

template <class Scalar>
void add_readout(Program& program, const Model& model, const LinearVqc<Scalar>& vqc) {
  for (int bit = vqc.measured.count; bit-- > 0;) {
    program.measured.push_back(static_cast<Wire>(vqc.measured.first + bit));
  }
  program.notes.emplace_back(
      "p[j] is the probability that the register c reads j, with c[0] as the lowest bit.");
  program.notes.emplace_back(
      "Class k scores bias[k] + sum of weights[k][j] p[j], and the highest score wins.");
  const std::size_t outcomes = vqc.measured.outcomes();
  for (std::size_t k = 0; k < model.classes.size(); ++k) {
    std::string weights = formatted("weights[{}]:", k);
    for (std::size_t j = 0; j < outcomes; ++j) {
      weights.append(" ").append(csv_number(vqc.weights[k * outcomes + j]));
    }
    program.notes.push_back(formatted("class[{}]: {}", k, model.classes[k]));
    program.notes.push_back(formatted("bias[{}]: {}", k, csv_number(vqc.bias[k])));
    program.notes.push_back(weights);
  }
}

}  // namespace

Program program_of(const Model& model) {
  check_linear_vqc(model, "export as a circuit");
  const VqcPlan plan = vqc_plan(model);
  if (!plan.complex) {
    Program program = to_program({so4_layout(plan.chain, plan.pairs), model.parameters[0].values});
    add_readout(program, model, linear_vqc<double>(model));
    return program;
  }
  const auto vqc = linear_vqc<std::complex<double>>(model);
  Program program;
  program.qubits = model.qubits;
  program.chain = plan.chain;
  for (const auto& block : vqc.blocks) {
    append_block(program, block);
  }
  add_readout(program, model, vqc);
  return program;
}

Program program_of(const Model& model, const DataSet& circuits, std::size_t item) {
  Program program = program_of(model);
  const Program loading = program_of(circuits, item);
  DataSet loaded = subset(circuits, std::array{item});
  prepare_for(model, loaded);
  program.operations.insert(program.operations.begin(), loading.operations.begin(),
                            loading.operations.end());
  program.notes.insert(program.notes.begin(), loading.notes.begin(), loading.notes.end());
  return program;
}

}  // namespace qixel
