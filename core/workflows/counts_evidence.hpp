// Statistics that tell one reading of counts from another, in spite of shot noise.
#pragma once

#include <qixel/formats/counts.hpp>

namespace qixel {

/// An estimate that shot noise does not bias, and its standard error.
struct Estimate {
  double value = 0;
  double error = 0;

  bool significant() const noexcept { return value > 4 * error; }
  /// Whether it is over `factor` times the other, and by more than chance.
  bool exceeds(const Estimate& other, double factor) const noexcept;
};

/// The four planes of a state: a grey picture's quarters, or R, G, B and an empty one.
struct Planes {
  bool last_black = false;  ///< Next to nothing falls on the last.
  bool last_empty = false;  ///< It is darker than the others, and has none of their detail.
  double likeness = 0;      ///< The correlation among the first three.
};

/// The first few states of some counts, scaled to numbers of shots.
class CountsSample {
 public:
  explicit CountsSample(const MeasuredCounts& counts);

  std::span<const double> shots() const noexcept { return shots_; }

  /// How much the outcomes depend on one wire, alone or with a few others that `without` is not
  /// among. Only the first wire of an FRQI state has any such influence, and the wires of an
  /// amplitude state have less the finer the detail that they address.
  Estimate influence(int wire, int without) const;
  /// Whether a wire has the same value in all but `share` of the shots.
  bool is_idle(int wire, double share) const;
  Planes planes(EncodingKind kind) const;
  /// The squared differences between neighbouring pixels, with `addresses` row by row.
  Estimate roughness(std::span<const std::uint32_t> addresses) const;
  /// The least `roughness` that any order of so many address wires gives.
  double least_roughness(int bits) const;

 private:
  std::size_t bit_of(int wire) const noexcept { return size_ >> (wire + 1); }

  std::size_t size_;
  std::vector<double> shots_;
  std::vector<double> spectrum_;  // Walsh coefficients, squared and less their noise, summed.
};

}  // namespace qixel
