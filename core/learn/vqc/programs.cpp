// A linear VQC and its items as gates.
#include <qixel/compile.hpp>
#include <qixel/learn/hardware.hpp>

#include "learn/vqc/ansatz.hpp"

namespace qixel {

Program classifier_program(const Model& model) {
  check_linear_vqc(model, "running as a circuit");
  const VqcPlan plan = vqc_plan(model);
  Program program;
  // Until training has started there are no angles, and only the places of the gates matter.
  if (plan.complex && !model.parameters.empty()) {
    program.qubits = model.qubits;
    program.chain = plan.chain;
    for (const auto& block : linear_vqc<std::complex<double>>(model).blocks) {
      append_block(program, block);
    }
  } else {
    Circuit circuit{so4_layout(plan.chain, plan.pairs), {}};
    circuit.angles = model.parameters.empty() ? std::vector<double>(angle_count(circuit.layout))
                                              : model.parameters[0].values;
    program = to_program(circuit);
  }
  for (int bit = plan.measured.count; bit-- > 0;) {
    program.measured.push_back(static_cast<Wire>(plan.measured.first + bit));
  }
  return program;
}

std::size_t outcome_count(const Model& model) {
  check_linear_vqc(model, "classifying from counts");
  return vqc_plan(model).measured.outcomes();
}

std::size_t loadings_per_step(const Model& model) noexcept {
  return std::max(4096 >> model.qubits, 4);
}

DataSet loading_circuits(const Model& model, const DataSet& data,
                         std::span<const std::size_t> items, const ParallelFor& parallel_for) {
  DataSet part = subset(data, items);
  if (std::holds_alternative<CircuitSet>(data.items)) {
    return part;
  }
  CompileOptions options;
  options.shared_layout = true;
  options.chain = vqc_plan(model).chain;
  if (model.hardware) {
    options.cnots = model.hardware->cnots;
    options.effort = Effort::fast;
  }
  std::vector<Compiled> compiled(items.size());
  parallel_for(items.size(), [&](std::size_t i) {
    Compiler compiler(part, i, options);
    while (compiler.step()) {
    }
    compiled[i] = compiler.result();
  });
  CircuitSet circuits;
  for (const Compiled& one : compiled) {
    circuits.add(one.circuit, one.fidelity, one.psnr);
  }
  return with_items(part, std::move(circuits));
}

}  // namespace qixel
