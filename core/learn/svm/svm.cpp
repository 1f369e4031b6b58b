// The support vector machine on the fidelity kernel, one class against the rest.
#include "learn/svm/svm.hpp"

#include <numeric>

namespace qixel {
namespace {

class SvmClassifier final : public Classifier {
 public:
  explicit SvmClassifier(const Model& model) : model_(model), kernel_(model) {}

  void refresh() override {
    std::vector<std::size_t> all(item_count(model_.support_vectors));
    std::iota(all.begin(), all.end(), 0);
    kernel_.set_rows(model_.support_vectors, std::move(all));
    const std::vector<double>& weights = model_.parameters[kSvmWeights].values;
    weights_.assign(weights.begin(), weights.end());
  }

  bool continue_refresh(const ParallelFor& parallel_for) override {
    return kernel_.read_rows(parallel_for);
  }

  void score(const Batch& batch, std::span<double> scores,
             const ParallelFor& parallel_for) override {
    while (continue_refresh(parallel_for)) {
    }
    const std::vector<double>& bias = model_.parameters[kSvmBias].values;
    const Matrix<const float> weights{weights_.data(), weights_.size() / bias.size(), bias.size()};
    kernel_.weighted_sums(batch, weights, scores, parallel_for);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      scores[i] += bias[i % bias.size()];
    }
  }

  std::size_t items_per_step() const noexcept override { return kernel_.columns_per_step(); }

 private:
  const Model& model_;
  FidelityKernel kernel_;
  std::vector<float> weights_;
};

Defaults svm_defaults(Recipe recipe) {
  if (recipe == Recipe::paper) {
    return {.copies = 1, .patches = 1, .penalty = 1, .validation = 0.2};
  }
  return {.copies = 4, .patches = 1, .penalty = 10};
}

/// Patches narrow the kernel just as copies do.
void svm_adapt(Model& model, const TrainOptions& options, std::size_t /*items*/) {
  if (patch_count(model) > 1 && !options.copies) {
    model.settings.copies = 1;
  }
}

/// The kernel sizes its own steps.
double svm_item_cost(const Model& /*model*/) {
  return 1;
}

std::unique_ptr<Classifier> svm_classifier(const Model& model, Precision /*precision*/) {
  return std::make_unique<SvmClassifier>(model);
}

}  // namespace

std::vector<Parameter> svm_shapes(const Model& model) {
  const std::size_t classes = model.classes.size();
  return {{"weights", {item_count(model.support_vectors), classes}, {}}, {"bias", {classes}, {}}};
}

const Family& svm_family() {
  static constexpr Family kFamily{svm_defaults, svm_shapes,     svm_working_memory, svm_item_cost,
                                  svm_fitter,   svm_classifier, svm_adapt};
  return kFamily;
}

}  // namespace qixel
