// A plain vector to return, which is worked on at the alignment that suits the kernels.
#pragma once

#include <memory>

#include <qixel/base.hpp>

namespace qixel {

/// Off a cache-line boundary every wide load touches two lines, which costs more than one move.
class AlignedResult {
 public:
  /// Starts as zeros.
  explicit AlignedResult(std::size_t size) : storage_(size + kLine / sizeof(double)) {
    void* start = storage_.data();
    std::size_t room = storage_.size() * sizeof(double);
    values_ = {static_cast<double*>(std::align(kLine, size * sizeof(double), start, room)), size};
  }

  std::span<double> values() const noexcept { return values_; }

  std::vector<double> take() && {
    storage_.erase(storage_.begin(), storage_.begin() + (values_.data() - storage_.data()));
    storage_.resize(values_.size());
    return std::move(storage_);
  }

 private:
  static constexpr auto kLine = static_cast<std::size_t>(CacheAligned<double>::kAlignment);

  std::vector<double> storage_;
  std::span<double> values_;
};

}  // namespace qixel
