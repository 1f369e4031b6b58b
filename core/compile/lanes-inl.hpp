// Tables with a row of numbers for each block, stored so that a vector spans several blocks.
#if defined(QIXEL_COMPILE_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QIXEL_COMPILE_LANES_INL_HPP
#undef QIXEL_COMPILE_LANES_INL_HPP
#else
#define QIXEL_COMPILE_LANES_INL_HPP
#endif

#include "circuit/orthogonal_block.hpp"
#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

using Tag = hn::ScalableTag<float>;
using Vec = hn::Vec<Tag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag{});

HWY_INLINE Vec splat(float value) {
  return hn::Set(Tag{}, value);
}

/// A pointer that counts in vectors.
struct VecPointer {
  float* data;

  HWY_INLINE Vec operator[](std::size_t i) const { return hn::Load(Tag{}, data + i * kLanes); }
  HWY_INLINE void set(std::size_t i, Vec value) const {
    hn::Store(value, Tag{}, data + i * kLanes);
  }
  HWY_INLINE VecPointer operator+(std::size_t i) const { return {data + i * kLanes}; }
};

/// A pack is kLanes blocks, and holds kColumns vectors.
template <std::size_t kColumns>
class BlockTable {
 public:
  void reset(std::size_t blocks, float value = 0) {
    packs_ = (blocks + kLanes - 1) / kLanes;
    values_.assign(packs_ * kColumns * kLanes, value);
  }

  std::size_t packs() const { return packs_; }
  VecPointer pack(std::size_t index) { return {values_.data() + index * kColumns * kLanes}; }
  float& at(std::size_t block, std::size_t column) { return values_[index_of(block, column)]; }
  float at(std::size_t block, std::size_t column) const { return values_[index_of(block, column)]; }

 private:
  static std::size_t index_of(std::size_t block, std::size_t column) {
    return (block / kLanes * kColumns + column) * kLanes + block % kLanes;
  }

  std::size_t packs_ = 0;
  AlignedVector<float> values_;
};

/// A block's parameters: the units i, j, k of P, then those of Q.
inline constexpr int kParameters = 6;
using Parameters = BlockTable<kParameters>;

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
