// Trains the SVM in rounds, without holding the whole kernel matrix of a large set.
//
// A round admits more of the shuffled items, refreshes the decision values that may be wrong, and
// solves each class's working set. The last is the one in which no class has anything to solve.
#include <cmath>
#include <numeric>

#include "learn/chunks.hpp"
#include "learn/svm/scan.hpp"
#include "learn/svm/sparsity_order.hpp"
#include "learn/svm/svm.hpp"

namespace qixel {
namespace {

// So many items are solved at once, if the memory limit allows, on a kernel matrix that all classes
// share: 2 GiB, or 256 MiB in WebAssembly. Rounds compute up to three times as many kernel values.
constexpr double kMostAtOnce = sizeof(void*) < 8 ? 8192 : 23'170;
constexpr std::size_t kGrowth = 3;
constexpr float kEarlyTolerance = 0.05F;  // Until all items are admitted.
constexpr double kSmallestCapacity = 1024;
constexpr double kLargestCapacity = 16384;  // A kernel matrix of 1 GiB.
constexpr std::size_t kUpdatesPerStep = 30'000'000;
constexpr std::size_t kMostPairs = 20'000'000;
constexpr double kBytesPerItemAndClass = 48;

class SvmFitter final : public Fitter {
 public:
  SvmFitter(Model& model, const Batch& training, std::uint64_t memory_limit)
      : model_(model),
        data_(training.data),
        order_(training.items.begin(), training.items.end()),
        kernel_(model),
        // With two classes, the second problem is the first with its signs reversed.
        problems_(model.classes.size() == 2 ? 1 : model.classes.size(),
                  OneAgainstRest(static_cast<float>(model.settings.penalty))) {
    Random(model.settings.seed, kStartStream).shuffle(order_);
    const double unused =
        static_cast<double>(memory_limit) - svm_working_memory(model, order_.size());
    const double fitting =
        std::max(std::sqrt(std::max(unused, 0.0) / sizeof(float)), kSmallestCapacity);
    at_once_ = static_cast<double>(order_.size()) <= std::min(fitting, kMostAtOnce);
    capacity_ = static_cast<std::size_t>(std::min(fitting, kLargestCapacity));
    begin_round();
  }

  double step(const ParallelFor& parallel_for) override {
    if (!scan_.finished()) {
      scan_.step(problems_, kernel_, {data_, order_}, parallel_for);
    } else if (columns_ < members_.size()) {
      if (!kernel_.read_rows(parallel_for)) {
        // Rows are added as they are needed, since clearing them all would be a long step.
        const std::size_t rows = std::min(columns_ + kernel_.columns_per_step(), gram_.rows);
        gram_storage_.resize(std::max(gram_storage_.size(), rows * gram_.row_stride));
        columns_ = kernel_.fill_gram(gram_, columns_, parallel_for);
      }
    } else if (!members_.empty()) {
      solve();
    } else if (next_class_ < problems_.size()) {
      begin_class();
    } else if (changed_ || admitted_ < order_.size()) {
      begin_round();
    } else {
      finish();
      return 1;
    }
    const double solved = static_cast<double>(next_class_) / problems_.size();
    const double filled = static_cast<double>(columns_) / order_.size();
    const double computed = at_once_ ? filled * filled : scan_.share_done();
    return round_start_ + (round_end_ - round_start_) * (computed + solved) / 2;
  }

  // A working set that is being solved is not part of it.
  std::vector<float> state() const override {
    const auto [parts, done] = scan_.position();
    const std::array<std::size_t, kCounters> counters{rounds_, next_class_, changed_ ? 1U : 0U,
                                                      parts, done};
    std::vector<float> state(counters.begin(), counters.end());
    for (const OneAgainstRest& problem : problems_) {
      problem.save(state);
    }
    return state;
  }

  void restore(std::span<const float> state) override {
    const auto counter = [state](std::size_t index, std::size_t most) {
      if (index >= state.size() || state[index] < 0 || state[index] > static_cast<float>(most)) {
        fail("the SVM's saved state does not fit its data");
      }
      return static_cast<std::size_t>(state[index]);
    };
    // Which items a round admits, and in what order, depends on its number alone.
    for (const std::size_t rounds = counter(0, kMostRounds); rounds_ < rounds;) {
      begin_round();
    }
    const std::size_t size = problems_[0].state_size();
    if (state.size() != kCounters + problems_.size() * size) {
      fail("the SVM's saved state does not fit its data");
    }
    for (std::size_t k = 0; k < problems_.size(); ++k) {
      problems_[k].restore(state.subspan(kCounters + k * size, size));
    }
    next_class_ = counter(1, problems_.size());
    changed_ = counter(2, 1) != 0;
    scan_ = Scan(problems_);
    scan_.seek(counter(3, problems_.size()), counter(4, admitted_));
  }

 private:
  static constexpr std::size_t kCounters = 5;
  static constexpr std::size_t kMostRounds = 100'000;

  bool solves_at_once(std::size_t items) const noexcept {
    return at_once_ || items <= OneAgainstRest::kFewestNewItems;
  }

  void begin_round() {
    std::size_t target = order_.size();
    // The first round has nothing to rank its items by, so they must all fit in a working set.
    while (!solves_at_once(target) && target / kGrowth > admitted_) {
      target /= kGrowth;
    }
    sort_by_sparsity(data_, std::span(order_).subspan(admitted_, target - admitted_));
    const std::vector<std::uint32_t>& class_of = data_.labels.class_of;
    for (; admitted_ < target; ++admitted_) {
      for (std::size_t k = 0; k < problems_.size(); ++k) {
        problems_[k].admit(class_of[order_[admitted_]] == k);
      }
    }
    for (OneAgainstRest& problem : problems_) {
      problem.mark_stale();
    }
    scan_ = Scan(problems_);
    ++rounds_;
    next_class_ = 0;
    changed_ = false;
    // Work grows with the square of the items; later rounds each do about half of what is left.
    const double share = static_cast<double>(admitted_) / order_.size();
    round_start_ = round_end_;
    round_end_ += (0.999 - round_end_) * share * share / 2;
  }

  void begin_class() {
    members_ = problems_[next_class_].working_set(capacity_);
    if (members_.empty()) {
      ++next_class_;
      return;
    }
    if (solves_at_once(admitted_)) {
      members_.resize(admitted_);
      std::iota(members_.begin(), members_.end(), 0);
    }
    dual_ = problems_[next_class_].restrict_to(members_);
    if (members_ != gram_members_) {
      gram_members_ = members_;
      kernel_.set_rows(data_, pick(order_, members_));
      const std::size_t size = members_.size();
      const std::size_t stride = dual_.weights.size() | DualProblem::kPadding;  // No power of two.
      if (gram_storage_.capacity() < size * stride) {
        gram_storage_ = AlignedVector<float>();  // So as never to hold both.
        gram_storage_.reserve(size * stride);
      }
      gram_storage_.resize(std::max<std::size_t>(gram_storage_.size(), 1));
      gram_ = {gram_storage_.data(), size, size, stride};
      columns_ = 0;
    }
    dual_.kernel = gram_;
    pairs_ = 0;
  }

  void solve() {
    const float tolerance =
        admitted_ < order_.size() ? kEarlyTolerance : OneAgainstRest::kTolerance;
    const std::size_t pairs = kUpdatesPerStep / dual_.weights.size();
    const ResidualRange range = optimise_pairs(dual_, tolerance, pairs);
    if (range.gap() <= tolerance) {
      problems_[next_class_++].adopt(members_, dual_, range);
      members_.clear();
      changed_ = true;
    } else if ((pairs_ += pairs) > kMostPairs) {
      fail("the SVM does not converge; lower its penalty");
    }
  }

  void finish() {
    const std::vector<std::size_t> support = support_of(problems_);
    model_.support_vectors = {subset(data_, pick(order_, support)).items, data_.encoding, {}, {}};
    model_.support_vectors.preparation = data_.preparation;
    model_.parameters = svm_shapes(model_);
    const auto append = [&](std::size_t parameter, auto value_of) {
      for (std::size_t k = 0; k < model_.classes.size(); ++k) {
        model_.parameters[parameter].values.push_back(
            k < problems_.size() ? value_of(problems_[k]) : -value_of(problems_[0]));
      }
    };
    for (const std::size_t item : support) {
      append(kSvmWeights, [item](const OneAgainstRest& problem) { return problem.weight(item); });
    }
    append(kSvmBias, [](const OneAgainstRest& problem) { return problem.bias(); });
  }

  Model& model_;
  const DataSet& data_;
  std::vector<std::size_t> order_;
  FidelityKernel kernel_;
  std::vector<OneAgainstRest> problems_;
  bool at_once_ = false;
  std::size_t capacity_ = 0;
  std::size_t rounds_ = 0;
  std::size_t admitted_ = 0;
  bool changed_ = false;
  Scan scan_;

  std::size_t next_class_ = 0;
  std::vector<std::size_t> members_;
  std::vector<std::size_t> gram_members_;
  AlignedVector<float> gram_storage_;
  Matrix<float> gram_;
  std::size_t columns_ = 0;  // Of the kernel matrix, so far.
  DualProblem dual_;
  std::size_t pairs_ = 0;

  double round_start_ = 0;
  double round_end_ = 0;
};

}  // namespace

double svm_working_memory(const Model& model, std::size_t items) {
  // Any item may become a support vector.
  return FidelityKernel(model).memory(items) +
         kSmallestCapacity * kSmallestCapacity * sizeof(float) +
         kBytesPerItemAndClass * static_cast<double>(items) * model.classes.size();
}

std::unique_ptr<Fitter> svm_fitter(Model& model, const Batch& training,
                                   std::uint64_t memory_limit) {
  return std::make_unique<SvmFitter>(model, training, memory_limit);
}

}  // namespace qixel
