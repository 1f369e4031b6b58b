// The warm start: for each class, the sum of some of its states (or projectors), truncated.
//
// Going inwards along each arm, a site keeps the directions in which those states have most weight.
// The centre is then the sum of their projections, class by class.
#include <cmath>

#include "base/principal_axes.hpp"
#include "learn/chunks.hpp"
#include "learn/tensor/sample.hpp"

namespace qixel {
namespace {

constexpr std::size_t kItemsPerClass = 100;
constexpr std::size_t kMostItems = 1000;
constexpr std::size_t kItemsPerTask = 50;
constexpr std::size_t kAmplitudesPerStep = 1 << 23;

std::size_t items_per_class(const Model& model) noexcept {
  return std::clamp<std::size_t>(kMostItems / model.classes.size(), 1, kItemsPerClass);
}

class WarmStart final : public Fitter {
 public:
  WarmStart(Model& model, const Batch& training)
      : model_(model),
        data_(training.data),
        chain_(model),
        largeness_(largeness(model, training.items.size())),
        counts_(model.classes.size()) {
    std::vector<std::size_t> order(training.items.begin(), training.items.end());
    Random(model.settings.seed, kStartStream).shuffle(order);
    for (const std::size_t item : order) {
      std::size_t& count = counts_[data_.labels.class_of[item]];
      if (count < items_per_class(model)) {
        ++count;
        items_.push_back(item);
      }
    }
  }

  double step(const ParallelFor& parallel_for) override {
    const std::size_t sites = chain_.site_count() - 1;
    if (chosen_ < sites) {
      const std::size_t site =
          chosen_ < chain_.centre ? chosen_ : sites - (chosen_ - chain_.centre);
      advance_samples(site, parallel_for);
      if (advanced_ == items_.size()) {
        choose_site(site, parallel_for);
        advanced_ = 0;
        ++chosen_;
      }
    } else {
      add_to_centre(parallel_for);
    }
    // The centre costs about as much as all other sites.
    return static_cast<double>(chosen_ * items_.size() + advanced_ + (sites + 1) * summed_) /
           static_cast<double>((2 * sites + 1) * items_.size());
  }

 private:
  bool is_paper() const noexcept { return model_.settings.recipe == Recipe::paper; }

  /// Where each amplitude comes from in the factor that starts at `site`, in the arm's order.
  std::vector<std::uint32_t> factor_order(std::size_t site) const {
    std::vector<std::size_t> sites;
    for (std::size_t i = 0; i < chain_.qubits; ++i) {
      sites.push_back(site < chain_.centre ? site + i : site - i);
    }
    return chain_.amplitude_order(sites);
  }

  /// Takes the next few samples across the site's wire, and sums their moments.
  void advance_samples(std::size_t site, const ParallelFor& parallel_for) {
    if (advanced_ == 0 && (site == 0 || site + 1 == chain_.site_count())) {
      samples_.assign(items_.size(), {});
      scales_ = {1};
    }
    const bool enters = (site < chain_.centre ? site : site + 1) % chain_.qubits == 0;
    const auto order = enters ? factor_order(site) : std::vector<std::uint32_t>{};
    const std::size_t patch = site / chain_.qubits % chain_.patches;
    const std::size_t size = scales_.size() * chain_.dimension;
    const std::size_t task =
        std::clamp<std::size_t>(kAmplitudesPerStep / 8 >> chain_.qubits, 1, kItemsPerTask);
    const std::size_t tasks =
        std::max<std::size_t>((kAmplitudesPerStep >> chain_.qubits) / task, 2);
    const std::size_t count = std::min(tasks * task, items_.size() - advanced_);
    std::vector<float> moments(chunk_count(count, task) * size * size);
    for_chunks(count, task, parallel_for, [&](Chunk chunk) {
      StateReader<float> reader(data_);
      std::vector<float> state(order.size());
      for (std::size_t i = advanced_ + chunk.first; i < advanced_ + chunk.first + chunk.count;
           ++i) {
        if (enters) {
          reader.read_patch(items_[i] * chain_.patches + patch, state);
          samples_[i].enter(state, order);
        }
        samples_[i].advance(chain_, {&moments[chunk.index * size * size], size, size});
      }
    });
    moments_.resize(size * size);
    for (std::size_t i = 0; i < moments.size(); ++i) {
      moments_[i % moments_.size()] += moments[i];
    }
    advanced_ += count;
  }

  void choose_site(std::size_t site, const ParallelFor& parallel_for) {
    double* values = model_.parameters[site].values.data();
    const std::size_t inner = chain_.slice(values, site, 0).columns;
    const std::size_t size = scales_.size() * chain_.dimension;
    PrincipalAxes kept = principal_axes({moments_.data(), size, size}, inner);
    moments_.clear();

    // Overlaps shrink along the chain; this keeps the leading one near 1.
    const float leading = std::max(kept.variances[0], 1e-30F);
    for (float& entry : kept.axes) {
      entry /= std::sqrt(leading / static_cast<float>(items_.size()));
    }
    const Matrix<const float> axes{kept.axes.data(), size, inner};
    for_chunks(items_.size(), kItemsPerTask, parallel_for, [&](Chunk chunk) {
      for (Sample& sample : std::span(samples_).subspan(chunk.first, chunk.count)) {
        sample.project(axes);
      }
    });

    // Pictures differ little from their mean, so most directions of a bond carry almost nothing.
    // Our recipe scales those up, part of the way, and Adam then learns from them far sooner.
    // In a small set they hold each item's own noise, and stay as they are.
    std::vector<double> scales;
    for (const float variance : kept.variances) {
      scales.push_back(is_paper() ? 1 : std::pow(variance / leading + 1e-4, largeness_ / 4));
    }
    for (std::size_t row = 0; row < size; ++row) {
      const std::size_t outer = row / chain_.dimension;
      const Matrix<double> slice = chain_.slice(values, site, row % chain_.dimension);
      for (std::size_t b = 0; b < inner; ++b) {
        slice(outer, b) = axes(row, b) * scales_[outer] / scales[b];
      }
    }
    scales_ = std::move(scales);
  }

  /// Scores are linear in the centre, so their gradient is the projections that it should sum.
  void add_to_centre(const ParallelFor& parallel_for) {
    if (!classifier_) {
      samples_ = {};
      classifier_ = tensor_classifier(model_, Precision::single);
      classifier_->refresh();
    }
    const std::size_t count = std::min({static_cast<std::size_t>(model_.settings.batch),
                                        most_items_per_step(model_), items_.size() - summed_});
    const auto items = std::span(items_).subspan(summed_, count);
    const Loss shares = [&](std::size_t position, std::span<double> scores) {
      const std::uint32_t label = data_.labels.class_of[items[position]];
      // Our recipe takes the class's mean less the mean of all.
      std::fill(scores.begin(), scores.end(), is_paper() ? 0 : -1.0 / items_.size());
      scores[label] += is_paper() ? 1 : 1.0 / counts_[label];
    };
    std::vector<double> gradient(parameter_count(model_));
    classifier_->differentiate({data_, items}, shares, gradient, parallel_for);
    std::size_t offset = 0;
    for (std::size_t site = 0; site < chain_.centre; ++site) {
      offset += model_.parameters[site].values.size();
    }
    for (double& value : model_.parameters[chain_.centre].values) {
      value += gradient[offset++];
    }
    summed_ += count;
    if (summed_ == items_.size()) {
      scale_centre();
    }
  }

  /// Makes a small set's start confident already, so that short steps are enough. A class's mean
  /// item scores the square of that class's part of the centre, above the mean of all.
  void scale_centre() {
    const double wanted = chain_.is_operator ? 8 : 3;
    std::vector<double>& centre = model_.parameters[chain_.centre].values;
    const double margin = dot(centre.data(), centre.data(), centre.size()) / std::ssize(counts_);
    const double scale = std::pow(wanted / std::max(margin, 1e-6), 1 - largeness_);
    for (double& value : centre) {
      value *= scale;
    }
  }

  Model& model_;
  const DataSet& data_;
  TensorChain chain_;
  double largeness_;
  std::vector<std::size_t> counts_;  // Per class.
  std::vector<std::size_t> items_;
  std::vector<Sample> samples_;
  std::vector<double> scales_;  // Of the last site's inner bond.
  std::unique_ptr<Classifier> classifier_;
  std::vector<float> moments_;
  std::size_t chosen_ = 0;    // Sites.
  std::size_t advanced_ = 0;  // Samples, across the next site.
  std::size_t summed_ = 0;    // Samples, into the centre.
};

}  // namespace

double warm_start_memory(const Model& model, std::size_t items) {
  const double samples = std::min(items, items_per_class(model) * model.classes.size());
  const double size = 4.0 * TensorChain(model).widest_bond();
  const double each = std::ldexp(1.0, model.qubits) + size * Sample::kBond * Sample::kBond;
  return (samples * each + (samples / kItemsPerTask + 8) * size * size) * sizeof(float);
}

std::unique_ptr<Fitter> warm_start(Model& model, const Batch& training) {
  return std::make_unique<WarmStart>(model, training);
}

}  // namespace qixel
