// What a VQC's kind and recipe decide: its gates, its readout and its parameters.
//
// Parameters, in order:
//   angles    linear: of the circuit. Nonlinear: [layer][angle] of the retrieval circuits.
//   maps      nonlinear: [layer][angle][wire], from Z expectations to the angles of a layer.
//   offsets   nonlinear, default recipe: [layer][angle], added before the tanh.
//   weights   [class][outcome], and
//   bias      [class]; the demo's recipe has neither.
#pragma once

#include <qixel/vqc.hpp>

#include "learn/family.hpp"

namespace qixel {

struct VqcPlan {
  bool complex = false;    ///< SU(4) blocks, not SO(4).
  bool nonlinear = false;  ///< Each layer's angles come from a retrieval circuit.
  std::vector<Wire> chain;
  /// Of the whole circuit if it is linear, else of one layer or retrieval circuit.
  std::vector<WirePair> pairs;
  MeasuredWires measured;
  bool affine = true;  ///< If not, the probabilities are the scores.
  double scale = 1;    ///< Multiplies the affine map.
  /// Whether the readout and the maps take differences from their inputs for the mean state, which
  /// is `Model::mean_state`. That only shifts the bias and the offsets, but a picture's state is
  /// mostly that mean, whose share would otherwise swamp the gradient.
  bool centred = false;
  bool offsets = false;
  double gain = 1;  ///< Multiplies the maps.

  /// The angles for `pairs`. Real gates always start with an RY on each wire.
  std::size_t angle_count(bool leading_ry) const noexcept;
};

/// Throws if the model's kind cannot be built on its qubits and classes.
VqcPlan vqc_plan(const Model& model);

/// Throws unless the model is a `vqc` or a `vqc-su4`; `purpose` goes into the message.
void check_linear_vqc(const Model& model, const std::string& purpose);

std::unique_ptr<Classifier> vqc_classifier(const Model& model, Precision precision,
                                           const PredictOptions& options);

/// For training a model that has Hardware: it meets that noise, in its gradient and its scores.
std::unique_ptr<Classifier> hardware_classifier(const Model& model);

/// A batch is cut into runs of equal length, at most this many, which threads take one at a time.
inline constexpr std::size_t kMaxRuns = 16;

}  // namespace qixel
