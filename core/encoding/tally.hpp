// Shots gathered by pixel, and what a picture's estimate learns from them.
#pragma once

#include "image/plane.hpp"

namespace qixel {

/// Each pixel has `trials` observations, whose expectation is sought. In FRQI an observation is a
/// shot at that address, 1 for the sine and 0 for the cosine.
struct Tally {
  Plane trials;
  Plane sums;
  Plane squares;  ///< The sums of their squares.
};

/// Adds up squares of 2x2 pixels.
Tally binned(const Tally& tally);
double total(const Plane& plane) noexcept;

/// A separable blur of this variance, in square pixels, that conserves the total.
Plane blurred(Plane plane, float variance);
/// The weight that this blur gives to a pixel itself.
float central_weight(float variance);

struct SmoothedTally {
  Plane means;
  Plane density;      ///< Of the trials, as a multiple of its average.
  double trials = 0;  ///< About how many each mean rests on.
};

/// Averages over as wide a neighbourhood as best predicts each observation from all others, along
/// edges more than across them. With ever more trials that is the pixel alone.
SmoothedTally smooth_tally(const Tally& tally);

/// A level that much of the picture shares, and that no pixel lies beyond. Noise turns black and
/// white into such a level.
struct Plateau {
  double level = 0;      ///< From black, or from white if `is_light`.
  double haze = 0;       ///< How far a shallow circuit's own errors lift the plateau above that.
  double certainty = 0;  ///< From 0 to 1.
  bool is_light = false;
};

/// `bounded` says that a mean of 1 is white, as in FRQI; otherwise means have no scale.
Plateau find_plateau(Tally tally, bool bounded);

/// What noise adds to pixels that are all known to be black.
double background_level(Tally tally);

}  // namespace qixel
