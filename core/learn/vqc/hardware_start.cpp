#include "learn/vqc/hardware_start.hpp"

#include <numeric>

#include "learn/metrics.hpp"
#include "learn/vqc/readout_fit.hpp"
#include "learn/vqc/shot_noise.hpp"

namespace qixel {
namespace {

class HardwareStart final : public Fitter {
 public:
  HardwareStart(Model& model, DataSet& data, const Split& split, bool resumed)
      : model_(model), data_(data), options_(training_conditions(model)) {
    const bool loads = options_.device && !std::holds_alternative<CircuitSet>(data.items);
    to_load_ = loads ? item_count(data) : 0;
    if (!resumed) {
      constexpr std::size_t kMostFitted = 30000;
      to_measure_ = split.training;
      Random(options_.seed, kStartStream).shuffle(to_measure_);
      to_measure_.resize(fitted_count_ = std::min(to_measure_.size(), kMostFitted));
      to_measure_.insert(to_measure_.end(), split.validation.begin(), split.validation.end());
    }
  }

  double step(const ParallelFor& parallel_for) override {
    if (loaded_ < to_load_) {
      load_more(parallel_for);
    } else if (measured_ < to_measure_.size()) {
      measure_more(parallel_for);
    } else {
      if (measured_ > 0) {
        fit_baseline();
      }
      return 1;
    }
    constexpr double kLoadingCost = 20;  // Beside that of measuring an item.
    return (kLoadingCost * loaded_ + measured_) /
           (kLoadingCost * to_load_ + to_measure_.size() + 1);
  }

 private:
  void load_more(const ParallelFor& parallel_for) {
    std::vector<std::size_t> items(std::min(loadings_per_step(model_), to_load_ - loaded_));
    std::iota(items.begin(), items.end(), loaded_);
    append_circuits(circuits_, circuits_of(loading_circuits(model_, data_, items, parallel_for)));
    loaded_ += items.size();
    if (loaded_ == to_load_) {
      data_ = with_items(data_, std::move(circuits_));
    }
  }

  void measure_more(const ParallelFor& parallel_for) {
    const auto rest = std::span(to_measure_).subspan(measured_);
    const auto items = rest.first(std::min(rest.size(), 8 * loadings_per_step(model_)));
    const std::vector<double> more =
        measure_items(model_, {data_, items}, options_, measured_, Gates::none, parallel_for);
    frequencies_.insert(frequencies_.end(), more.begin(), more.end());
    measured_ += items.size();
  }

  void fit_baseline() {
    constexpr double kRidge = 1;
    std::vector<std::uint32_t> labels(to_measure_.size());
    std::transform(to_measure_.begin(), to_measure_.end(), labels.begin(),
                   [&](std::size_t item) { return data_.labels.class_of[item]; });
    Hardware& hardware = model_.hardware.value();
    const std::size_t split = fitted_count_ * outcome_count(model_);
    hardware.baseline = fit_readout(hardware.baseline, std::span(frequencies_).first(split),
                                    std::span(labels).first(fitted_count_), kRidge);
    Predictions found;
    read_out(hardware.baseline, std::span(frequencies_).subspan(split), found);
    hardware.baseline_accuracy =
        share_equal(found.class_of, std::span(labels).subspan(fitted_count_));
  }

  Model& model_;
  DataSet& data_;
  PredictOptions options_;
  std::size_t to_load_;
  std::size_t loaded_ = 0;
  CircuitSet circuits_;
  std::vector<std::size_t> to_measure_;  // So many training items, then the validation items.
  std::size_t fitted_count_ = 0;
  std::size_t measured_ = 0;
  std::vector<double> frequencies_;
};

}  // namespace

std::unique_ptr<Fitter> hardware_start(Model& model, DataSet& data, const Split& split,
                                       bool resumed) {
  return std::make_unique<HardwareStart>(model, data, split, resumed);
}

}  // namespace qixel
