// Scores and gradients of all three VQCs, a batch at a time.
#include "base/per_thread.hpp"
#include "learn/chunks.hpp"
#include "learn/vqc/pass.hpp"

namespace qixel {
namespace {

template <class Scalar>
class VqcClassifier final : public Classifier {
 public:
  using Real = RealOf<Scalar>;
  using Pass = VqcPass<Scalar>;

  VqcClassifier(const Model& model, PredictOptions options, bool trains = false)
      : network_(model),
        classes_(model.classes.size()),
        options_(std::move(options)),
        trains_(trains),
        total_(network_),
        gradient_(parameter_count(model)) {
    for (const std::span<Real> member : total_.members()) {
      sum_count_ += member.size();
    }
    if (network_.plan.centred) {
      mean_pass_ = std::make_unique<Pass>(network_, options_);
    }
  }

  void refresh() override {
    network_.refresh();
    if (mean_pass_) {
      mean_pass_->centre(network_);
    }
    if (options_.device) {
      program_ = classifier_program(network_.model);
    }
  }

  const LinearVqc<Scalar>& fixed() const noexcept { return network_.fixed; }

  void score(const Batch& batch, std::span<double> scores,
             const ParallelFor& parallel_for) override {
    const std::size_t count = batch.items.size();
    for_chunks(count, chunk_count(count, run_count(count)), parallel_for, [&](Chunk chunk) {
      StateReader<Real> reader(batch.data);
      const auto score_chunk = [&](Pass& pass) {
        const auto items = batch.items.subspan(chunk.first, chunk.count);
        for (std::size_t i = chunk.first; i < chunk.first + chunk.count; ++i) {
          pass.forward(reader, items, i - chunk.first, part(scores, i, classes_));
          if (options_.shots > 0) {
            // A validation item meets the same noise however the run is divided or resumed.
            const std::uint64_t stream = trains_ ? batch.items[i] : scored_ + i;
            pass.noise.load(program_, batch.data, batch.items[i]);
            pass.remeasure(&ShotNoise::sample, Random(options_.seed, stream).bits(),
                           part(scores, i, classes_));
          }
        }
      };
      passes_.lend(score_chunk, network_, options_);
    });
    scored_ += count;
  }

  void differentiate(const Batch& batch, const Loss& loss, std::span<double> sums,
                     const ParallelFor& /*parallel_for*/) override {
    StateReader<Real> reader(batch.data);
    VqcSums<Scalar> own(network_);
    std::vector<double> scores(classes_);
    const auto sum_items = [&](Pass& pass) {
      for (std::size_t i = 0; i < batch.items.size(); ++i) {
        pass.forward(reader, batch.items, i, scores, kTapeBytes, &own);
        if (trains_) {
          const std::uint64_t stream = item_stream(network_.model.training.steps, batch.items[i]);
          pass.noise.load(program_, batch.data, batch.items[i]);
          pass.remeasure(&ShotNoise::perturb, Random(options_.seed, stream).bits(), scores);
        }
        loss(i, scores);
        if (std::all_of(scores.begin(), scores.end(), [](double slope) { return slope == 0; })) {
          continue;
        }
        pass.backward(scores, own);
        for (std::size_t k = 0; k < classes_; ++k) {
          own.bias[k] += static_cast<Real>(scores[k]);
        }
      }
      pass.finish(own);
    };
    passes_.lend(sum_items, network_, options_);
    auto next = sums.begin();
    for (const std::span<Real> member : own.members()) {
      next = std::copy(member.begin(), member.end(), next);
    }
  }

  std::size_t sum_count() const noexcept override { return sum_count_; }

  std::size_t run_count(std::size_t items) const noexcept override {
    // A step holds only a few of the largest states, and threads must share those.
    return std::min(kMaxRuns, chunk_count(items, network_.state_size < (1U << 18) ? 8 : 1));
  }

  std::span<const double> gradient_of(std::span<double> sums) override {
    for (const std::span<Real> member : total_.members()) {
      std::copy_n(sums.begin(), member.size(), member.begin());
      sums = sums.subspan(member.size());
    }
    const VqcPlan& plan = network_.plan;
    if (mean_pass_) {
      add_centring();
    }
    std::span<double> rest = write_scaled(total_.maps, plan.gain, write_angles(gradient_));
    if (plan.offsets) {
      rest = write_scaled(total_.offsets, 1, rest);
    }
    if (plan.affine) {
      write_scaled(total_.bias, plan.scale, write_scaled(total_.weights, plan.scale, rest));
    }
    return gradient_;
  }

  std::size_t items_per_step() const noexcept override {
    if (options_.device) {
      return 2 * loadings_per_step(network_.model);
    }
    return std::clamp<std::size_t>((std::size_t{1} << 20) / network_.state_size, 16, 512);
  }

 private:
  /// Adds the gradient that flows through the mean state.
  void add_centring() {
    std::vector<double> scores(classes_);
    write_scaled(total_.bias, -1, scores);
    std::vector<double> by_centre(network_.offsets.size());
    write_scaled(total_.offsets, -1, by_centre);
    mean_pass_->backward(scores, total_, by_centre);
    mean_pass_->finish(total_);
  }

  // These two fill the start of `gradient`, and return the rest of it.

  std::span<double> write_angles(std::span<double> gradient) {
    for (std::size_t i = 0; i < network_.circuits; ++i) {
      const auto angles = network_.angles(i);
      network_.gates.template angle_gradient<Real>(
          angles, part(total_.blocks, i, network_.gates.block_count()),
          gradient.first(angles.size()));
      gradient = gradient.subspan(angles.size());
    }
    return gradient;
  }

  static std::span<double> write_scaled(std::span<const Real> sums, double scale,
                                        std::span<double> gradient) noexcept {
    std::transform(sums.begin(), sums.end(), gradient.begin(),
                   [scale](Real sum) { return scale * sum; });
    return gradient.subspan(sums.size());
  }

  VqcNetwork<Scalar> network_;
  PerThread<Pass> passes_;
  std::unique_ptr<Pass> mean_pass_;  // Goes forward in `refresh`, and back in `gradient_of`.
  std::size_t classes_;
  PredictOptions options_;
  bool trains_;               // For hardware.
  Program program_;           // Only with a device.
  std::uint64_t scored_ = 0;  // Items so far; each samples from a stream of its own.
  VqcSums<Scalar> total_;
  std::size_t sum_count_ = 0;
  std::vector<double> gradient_;
};

template <class Real>
std::unique_ptr<Classifier> make_classifier(const Model& model, const PredictOptions& options,
                                            bool trains = false) {
  if (vqc_plan(model).complex) {
    return std::make_unique<VqcClassifier<std::complex<Real>>>(model, options, trains);
  }
  return std::make_unique<VqcClassifier<Real>>(model, options, trains);
}

}  // namespace

std::unique_ptr<Classifier> vqc_classifier(const Model& model, Precision precision,
                                           const PredictOptions& options) {
  return precision == Precision::single ? make_classifier<float>(model, options)
                                        : make_classifier<double>(model, options);
}

std::unique_ptr<Classifier> hardware_classifier(const Model& model) {
  return make_classifier<float>(model, training_conditions(model), true);
}

template <class Scalar>
LinearVqc<Scalar> linear_vqc(const Model& model) {
  check_linear_vqc(model, "a fixed circuit");
  if (vqc_plan(model).complex != kIsComplex<Scalar>) {
    fail(kIsComplex<Scalar> ? "a vqc model has real blocks" : "a vqc-su4 model has complex blocks");
  }
  VqcClassifier<Scalar> classifier(model, {});
  classifier.refresh();
  return classifier.fixed();
}

template LinearVqc<float> linear_vqc(const Model&);
template LinearVqc<double> linear_vqc(const Model&);
template LinearVqc<std::complex<float>> linear_vqc(const Model&);
template LinearVqc<std::complex<double>> linear_vqc(const Model&);

}  // namespace qixel
