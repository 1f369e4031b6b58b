// A linear VQC as a program for other tools.
#include <qixel/exports.hpp>
#include <qixel/formats.hpp>
#include <qixel/learn/hardware.hpp>
#include <qixel/model_file.hpp>
#include <qixel/vqc.hpp>

#include "base/text.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

/// What a user who prepares the input state in another tool must do first.
void add_input_notes(Program& program, const Model& model) {
  const Preparation& preparation = model.preparation;
  const auto add_numbers = [&](std::string note, const std::vector<double>& values) {
    for (const double value : values) {
      note.append(" ").append(csv_number(value));
    }
    program.notes.push_back(note);
  };
  if (preparation.deskew) {
    program.notes.emplace_back("Pictures must first be deskewed, as qixel does it.");
  }
  if (!preparation.feature_means.empty()) {
    program.notes.push_back(
        formatted("The input is (row - means) / scales, followed by {} and zeros, and normalised.",
                  csv_number(preparation.constant)));
    add_numbers("means:", preparation.feature_means);
    add_numbers("scales:", preparation.feature_scales);
  }
  if (!preparation.centre.empty()) {
    program.notes.emplace_back("The input is a picture's state less the centre, normalised again.");
    add_numbers("centre:", preparation.centre);
  }
  if (!preparation.axes.empty()) {
    program.notes.emplace_back(
        "Last, the input becomes its principal components, as the model file defines them.");
  }
}

template <class Scalar>
void add_readout(Program& program, const Model& model, const LinearVqc<Scalar>& vqc) {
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

Program program_with_readout(const Model& model) {
  check_linear_vqc(model, "export as a circuit");
  Program program = classifier_program(model);
  if (vqc_plan(model).complex) {
    add_readout(program, model, linear_vqc<std::complex<double>>(model));
  } else {
    add_readout(program, model, linear_vqc<double>(model));
  }
  if (model.hardware && model.hardware->device) {
    program.physical = physical_qubits(*model.hardware->device);
  }
  return program;
}

}  // namespace

Program program_of(const Model& model) {
  Program program = program_with_readout(model);
  add_input_notes(program, model);
  return program;
}

Program program_of(const Model& model, const DataSet& data, std::size_t item) {
  Program program = program_with_readout(model);
  DataSet one = subset(data, std::array{item});
  prepare_for(model, one);
  check_has_states(one);
  const Program loading = program_of(loading_circuits(model, one, std::array<std::size_t, 1>{}), 0);
  program.operations.insert(program.operations.begin(), loading.operations.begin(),
                            loading.operations.end());
  program.notes.insert(program.notes.begin(), loading.notes.begin(), loading.notes.end());
  if (loading.chain != program.chain) {
    program.physical.clear();
  }
  return program;
}

}  // namespace qixel
