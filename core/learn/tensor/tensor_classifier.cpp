// Scores and gradients of the MPS and MPO classifiers.
#include <cmath>
#include <utility>

#include "learn/tensor/arm.hpp"

namespace qixel {
namespace {

constexpr std::size_t kGroupItems = 16;

template <class Real>
class TensorClassifier final : public Classifier {
 public:
  explicit TensorClassifier(const Model& model)
      : model_(model),
        chain_(model),
        arms_{Arm<Real>(chain_, chain_.arms[0]), Arm<Real>(chain_, chain_.arms[1])},
        orders_(chain_.amplitude_orders()),
        classes_(model.classes.size()),
        feature_count_(model.parameters[chain_.centre].values.size() / classes_),
        group_items_(std::clamp<std::size_t>(most_items_per_step(model) / 8, 1, kGroupItems)) {}

  // The contraction waits for the next batch, which brings threads.
  void refresh() override { contracted_ = false; }

  void score(const Batch& batch, std::span<double> scores,
             const ParallelFor& parallel_for) override {
    for_chunks(batch.items.size(), items_per_step(), serial_for, [&](Chunk chunk) {
      const Loss keep = [&](std::size_t position, std::span<double> own) {
        std::copy(own.begin(), own.end(), &scores[(chunk.first + position) * classes_]);
      };
      run({batch.data, batch.items.subspan(chunk.first, chunk.count)}, keep, false, parallel_for);
    });
  }

  void differentiate(const Batch& batch, const Loss& loss, std::span<double> gradient,
                     const ParallelFor& parallel_for) override {
    run(batch, loss, true, parallel_for);
    std::vector<double*> by_site{gradient.data()};
    for (const Parameter& site : model_.parameters) {
      by_site.push_back(by_site.back() + site.values.size());
    }
    const auto centre = [&] {
      const Matrix<Real> by_centre{make_room(by_centre_, centre_.size()), classes_, feature_count_};
      multiply(by_scores_.transposed(), features_, by_centre);
      std::copy(by_centre_.begin(), by_centre_.end(), by_site[chain_.centre]);
    };
    for_parts(parallel_for, centre,
              [&](Arm<Real>& arm, std::size_t segment) { arm.differentiate(segment, by_site); });
  }

  std::size_t sum_count() const noexcept override { return parameter_count(model_); }

  std::size_t items_per_step() const noexcept override {
    return std::clamp<std::size_t>(model_.settings.batch, kGroupItems, 16 * kGroupItems);
  }

 private:
  struct Task {
    Group<Real> group;
    CentreFactor<Real> centre;
  };

  template <class ForCentre, class ForSegment>
  void for_parts(const ParallelFor& parallel_for, ForCentre for_centre, ForSegment for_segment) {
    const std::size_t left = arms_[0].size();
    parallel_for(left + arms_[1].size() + 1, [&](std::size_t part) {
      if (part < left) {
        for_segment(arms_[0], part);
      } else if (part - left < arms_[1].size()) {
        for_segment(arms_[1], part - left);
      } else {
        for_centre();
      }
    });
  }

  void run(const Batch& batch, const Loss& loss, bool backward, const ParallelFor& parallel_for) {
    if (!std::exchange(contracted_, true)) {
      const std::vector<double>& centre = model_.parameters[chain_.centre].values;
      for_parts(
          parallel_for, [&] { centre_.assign(centre.begin(), centre.end()); },
          [&](Arm<Real>& arm, std::size_t segment) { arm.contract(segment, model_); });
    }
    const std::size_t count = batch.items.size();
    const std::size_t groups = chunk_count(count, group_items_);
    while (tasks_.size() < groups) {
      tasks_.push_back({{}, CentreFactor<Real>(chain_)});
    }
    for (Arm<Real>& arm : arms_) {
      arm.begin_batch(count, groups);
    }
    features_ = {make_room(feature_storage_, count * feature_count_), count, feature_count_};
    by_scores_ = {make_room(by_score_storage_, count * classes_), count, classes_};
    for_chunks(count, group_items_, parallel_for, [&](Chunk chunk) {
      Task& task = tasks_[chunk.index];
      read(batch, chunk, task.group);
      run_group(task, loss, backward);
    });
  }

  void read(const Batch& batch, Chunk chunk, Group<Real>& group) const {
    const std::size_t size = chain_.factors << chain_.qubits;
    group.items = chunk;
    group.states = {make_room(group.state_storage, chunk.count * size), chunk.count, size};
    StateReader<Real> reader(batch.data);
    AlignedVector<Real> patches(chain_.patches << chain_.qubits);
    Real* to = group.states.data;
    for (const std::size_t item : batch.items.subspan(chunk.first, chunk.count)) {
      reader.read(item, patches);
      for (std::size_t factor = 0; factor < chain_.factors; ++factor) {
        const Real* patch = &patches[factor % chain_.patches << chain_.qubits];
        for (const std::uint32_t source : orders_[factor]) {
          *to++ = patch[source];
        }
      }
    }
  }

  void run_group(Task& task, const Loss& loss, bool backward) {
    Group<Real>& group = task.group;
    const Matrix<const Real> centre{centre_.data(), classes_, feature_count_};
    std::vector<double> scores(classes_);
    AlignedVector<Real> by_features(feature_count_);
    arms_[0].forward(group);
    arms_[1].forward(group);
    for (std::size_t item = 0; item < group.items.count; ++item) {
      const std::size_t position = group.items.first + item;
      const Real* state = &group.states(item, chain_.factors / 2 << chain_.qubits);
      Real* features = &features_(position, 0);
      task.centre.forward(state, arms_[0].result(group, item), arms_[1].result(group, item),
                          features);
      for (std::size_t k = 0; k < classes_; ++k) {
        scores[k] = dot(&centre(k, 0), features, feature_count_);
      }
      loss(position, scores);
      if (backward) {
        // Derivatives this small change nothing, and would slow every product as denormals.
        std::transform(scores.begin(), scores.end(), &by_scores_(position, 0), [](double value) {
          return static_cast<Real>(std::abs(value) < 1e-15 ? 0 : value);
        });
        multiply(by_scores_.some_rows(position, 1), centre,
                 Matrix<Real>{by_features.data(), 1, feature_count_});
        const auto [left, left_write] = arms_[0].cotangent(group, item);
        const auto [right, right_write] = arms_[1].cotangent(group, item);
        task.centre.backward(state, by_features.data(), left, left_write, right, right_write);
      }
    }
    if (backward) {
      arms_[0].backward(group);
      arms_[1].backward(group);
    }
  }

  const Model& model_;
  TensorChain chain_;
  std::array<Arm<Real>, 2> arms_;
  std::vector<std::vector<std::uint32_t>> orders_;
  std::size_t classes_;
  std::size_t feature_count_;
  std::size_t group_items_;  // Fewer where a step holds few items, so that threads share those.
  bool contracted_ = false;
  std::vector<Task> tasks_;
  Matrix<Real> features_;
  Matrix<Real> by_scores_;
  AlignedVector<Real> centre_;
  AlignedVector<Real> by_centre_;
  AlignedVector<Real> feature_storage_;
  AlignedVector<Real> by_score_storage_;
};

}  // namespace

double tensor_classifier_memory(const Model& model) {
  const TensorChain chain(model);
  const double items = std::max<std::size_t>(model.settings.batch, kGroupItems);
  const double groups = std::ceil(items / kGroupItems);
  const double amplitudes = std::ldexp(1.0, model.qubits);
  const double bond = static_cast<double>(chain.widest_bond());
  double values = (items + groups + 1) * amplitudes * chain.factors;
  values += (items + groups + 2.0 * model.classes.size()) * chain.dimension * bond * bond;
  values += groups * 4 * (chain.is_operator ? amplitudes : std::sqrt(2 * amplitudes)) * bond;
  double widest_closing = 0;
  for (const std::vector<Segment>& arm : chain.arms) {
    for (const Segment& segment : arm) {
      const double width = std::pow(chain.dimension, segment.sites.size());
      const double side = width * (segment.closes ? segment.outer_bond : segment.inner_bond);
      values += SegmentMatrix<float>::kCopies * width * segment.outer_bond * segment.inner_bond;
      values += side * (&segment == arm.data() ? groups : items);
      widest_closing = std::max(widest_closing, segment.closes ? side : 0);
    }
  }
  return (values + items * widest_closing) * sizeof(float);
}

std::unique_ptr<Classifier> tensor_classifier(const Model& model, Precision precision) {
  if (precision == Precision::full) {
    return std::make_unique<TensorClassifier<double>>(model);
  }
  return std::make_unique<TensorClassifier<float>>(model);
}

}  // namespace qixel
