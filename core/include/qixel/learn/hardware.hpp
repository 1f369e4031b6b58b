// Linear VQCs on hardware: from an item to a program, and from counts to a class.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// The model's gates and measurement. Throws unless it is a linear VQC.
Program classifier_program(const Model& model);

/// The qubits of `device` on which the model runs best; see `place`.
Device place(const Device& device, const Model& model);

/// The shots, seed and device that the model is trained under; none if it has no Hardware.
PredictOptions training_conditions(const Model& model);

/// The options as a Predictor takes them: a device is placed, and brings the model's shots or 1,000
/// unless some are given. Throws if the model cannot be measured.
PredictOptions settled_conditions(const Model& model, PredictOptions options);

/// Circuits that load these items, compiled as the model's training items were. The data must have
/// been through `prepare_for`. Items that are circuits already stay as they are.
DataSet loading_circuits(const Model& model, const DataSet& data,
                         std::span<const std::size_t> items,
                         const ParallelFor& parallel_for = serial_for);
/// How many of those make a short step.
std::size_t loadings_per_step(const Model& model) noexcept;

/// How many outcomes the model measures. Bit i of one is the bit c[i] of its program.
std::size_t outcome_count(const Model& model);

/// Classifies items from their measurements: `outcome_count` counts or shares for each.
Predictions predict_from_counts(const Model& model, std::span<const double> counts);

/// Adjusts the readout to such measurements of items with these labels, and leaves the gates.
/// It stays near the old readout, so a few hundred items are enough.
void refit_readout(Model& model, std::span<const double> counts, const Labels& labels);

}  // namespace qixel
