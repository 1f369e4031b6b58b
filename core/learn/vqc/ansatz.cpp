#include "learn/vqc/ansatz.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "learn/vqc/su4.hpp"

namespace qixel {
namespace {

/// One layer whose two staircases run from the ends of the chain to its middle.
std::vector<WirePair> inward_layer(std::span<const Wire> chain) {
  std::vector<WirePair> layer = centre_sequential_layer(chain);
  std::reverse(layer.begin(), layer.end());
  return layer;
}

}  // namespace

std::size_t VqcPlan::angle_count(bool leading_ry) const noexcept {
  return (leading_ry || !complex ? chain.size() : 0) +
         (complex ? Su4Gates::kAnglesPerBlock : 4) * pairs.size();
}

VqcPlan vqc_plan(const Model& model) {
  const Settings& settings = model.settings;
  const int qubits = model.qubits;
  if (qubits < 2 || patch_count(model) > 1) {
    fail("a VQC needs one whole state of at least 2 qubits");
  }
  const bool ours = settings.recipe == Recipe::standard;
  VqcPlan plan;
  plan.nonlinear = settings.kind == ModelKind::vqc_nonlinear;
  plan.complex = settings.kind == ModelKind::vqc_su4 || (plan.nonlinear && !ours);
  plan.chain = ours ? folded_chain(qubits) : plain_chain(qubits);
  if (model.hardware) {
    plan.chain = model.hardware->chain;
  }
  const auto layer = ours ? inward_layer(plan.chain) : staircase_layer(plan.chain);
  for (int i = 0; i < (plan.nonlinear ? 1 : settings.depth); ++i) {
    plan.pairs.insert(plan.pairs.end(), layer.begin(), layer.end());
  }
  // The first wires are the middle of the folded chain, where the staircases meet.
  const int measured = std::min(qubits, settings.measured_wires);
  plan.measured = {qubits, ours ? 0 : qubits - measured, measured};
  switch (settings.recipe) {
    case Recipe::demo:
      if (model.classes.size() != 2) {
        fail("the demo recipe tells two classes apart, and the data has {}", model.classes.size());
      }
      if (measured != 1) {
        fail("the demo recipe measures one wire");
      }
      plan.affine = false;
      break;
    case Recipe::paper:
      plan.scale = 128;
      break;
    case Recipe::standard:
      plan.scale = model.hardware ? 128 : 1024;  // Large weights would magnify shot noise.
      plan.centred = !model.hardware;
      plan.offsets = plan.nonlinear;
      plan.gain = 2;
      break;
  }
  return plan;
}

void check_linear_vqc(const Model& model, const std::string& purpose) {
  const ModelKind kind = model.settings.kind;
  if (kind != ModelKind::vqc && kind != ModelKind::vqc_su4) {
    fail(purpose + " needs a vqc or vqc-su4 model, and this one is " + std::string(name_of(kind)));
  }
}

}  // namespace qixel
