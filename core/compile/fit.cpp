#include "compile/fit.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compile/fit.cpp"
#include <hwy/foreach_target.h>

#include "compile/lbfgs-inl.hpp"
#include "compile/objective-inl.hpp"
#include "compile/quaternions-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

class VectorFit final : public Fit {
 public:
  void start(std::span<const float> target, Candidate candidate) override {
    blocks_ = std::move(candidate.blocks);
    const std::size_t count = blocks_.size();
    iterations_ = 0;
    cnots_.reset(count);
    best_.reset(count, 0.5F);  // Spare lanes need unit quaternions too.
    for (std::size_t block = 0; block < count; ++block) {
      cnots_.at(block, 0) = blocks_[block].cnots;
      for (int part = 0; part < 8; ++part) {
        best_.at(block, part) = blocks_[block].halves[part / 4][part % 4];
      }
    }
    trial_.reset(count);
    matrices_.reset(count);
    upper_entries_.reset(count);
    gradient_.reset(count);
    optimiser_.reset(count);
    objective_.reset(target, blocks_);
  }

  void iterate() override {
    constexpr int kIterationsPerMetric = 25;
    write_trial_blocks();
    if (iterations_++ % kIterationsPerMetric == 0) {
      metric_.measure(cnots_, trial_, objective_.densities());
    }
    const float loss = objective_.evaluate();
    read_trial_gradient();
    if (optimiser_.update(loss, gradient_, metric_)) {
      std::swap(best_, trial_);
    }
  }

  double loss() const noexcept override { return optimiser_.loss(); }

  Candidate candidate() const override {
    Candidate fitted{blocks_, loss()};
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      for (int part = 0; part < 8; ++part) {
        fitted.blocks[block].halves[part / 4][part % 4] = best_.at(block, part);
      }
    }
    return fitted;
  }

  std::vector<double> slopes() override {
    std::vector<double> slopes(blocks_.size());
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      for (int i = 0; i < kParameters; ++i) {
        const double component = optimiser_.gradient().at(block, i);
        slopes[block] += component * component;
      }
    }
    return slopes;
  }

 private:
  HWY_INLINE void write_trial_blocks() {
    for (std::size_t pack = 0; pack < best_.packs(); ++pack) {
      const Vec cnots = cnots_.pack(pack)[0];
      for (int half = 0; half < 2; ++half) {
        take_step(cnots, best_.pack(pack) + 4 * half, optimiser_.step().pack(pack) + 3 * half,
                  trial_.pack(pack) + 4 * half);
      }
      write_matrix(cnots, trial_.pack(pack), matrices_.pack(pack));
    }
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      Matrix4<float>& matrix = objective_.matrix(block);
      const float* entries = &matrices_.at(block, 0);
      QIXEL_UNROLL
      for (int entry = 0; entry < 16; ++entry) {
        matrix[entry] = entries[entry * kLanes];
      }
    }
  }

  HWY_INLINE void read_trial_gradient() {
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      const Matrix4<float>& gradient = objective_.gradient(block);
      float* entries = &upper_entries_.at(block, 0);
      QIXEL_UNROLL
      for (int i = 0; i < 6; ++i) {
        entries[i * kLanes] = gradient[kUpperEntries[i]];
      }
    }
    for (std::size_t pack = 0; pack < best_.packs(); ++pack) {
      const Vec cnots = cnots_.pack(pack)[0];
      const VecPointer upper = upper_entries_.pack(pack);
      write_gradient<0>(cnots, trial_.pack(pack), upper, gradient_.pack(pack));
      write_gradient<1>(cnots, trial_.pack(pack) + 4, upper, gradient_.pack(pack) + 3);
    }
  }

  std::vector<OrthogonalBlock> blocks_;
  int iterations_ = 0;
  BlockTable<1> cnots_;
  BlockTable<8> best_;
  BlockTable<8> trial_;
  BlockTable<16> matrices_;
  BlockTable<6> upper_entries_;
  Parameters gradient_;
  Objective objective_;
  Metric metric_;
  Lbfgs optimiser_;
};

std::unique_ptr<Fit> make_vector_fit() {
  return std::make_unique<VectorFit>();
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(make_vector_fit);

std::unique_ptr<Fit> make_fit() {
  return HWY_DYNAMIC_DISPATCH(make_vector_fit)();
}

}  // namespace qixel
#endif
