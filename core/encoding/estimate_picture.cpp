// Measurement counts to pixels.
#include <cmath>
#include <numeric>

#include <qixel/encoding.hpp>

#include "base/text.hpp"
#include "encoding/geometry.hpp"
#include "encoding/tally.hpp"

namespace qixel {
namespace {

constexpr float kHighestFloor = 0.45F;  // Nine tenths of the shots are background.

// One plane for each value of the colour wires, from the counts of `patches` patches in a square.
std::vector<Plane> count_planes(const Encoding& encoding, int patches, const float* counts) {
  const Geometry geometry(encoding);
  const int across = patches == 1 ? 1 : static_cast<int>(geometry.across);
  const auto side = static_cast<int>(geometry.side);
  std::vector planes(geometry.state_size / geometry.addresses, Plane(across * side, across * side));
  for (int patch = 0; patch < patches; ++patch) {
    for (Plane& plane : planes) {
      for (int y = 0; y < side; ++y) {
        float* row = &plane(patch % across * side, patch / across * side + y);
        const std::uint32_t row_bits = geometry.row_bits(y);
        for (std::uint32_t x = 0, bits = 0; x < geometry.side; ++x) {
          row[x] = counts[row_bits ^ bits];
          bits = geometry.next_column(bits);
        }
      }
      counts += geometry.addresses;
    }
  }
  return planes;
}

void add_to(Plane& sums, const Plane& more) {
  std::transform(sums.values.begin(), sums.values.end(), more.values.begin(), sums.values.begin(),
                 std::plus<>());
}

// What is left of the observations, each 0 or 1, after subtracting each pixel's `expected`.
Tally residuals(Tally tally, const Plane& expected) {
  for (std::size_t i = 0; i < expected.values.size(); ++i) {
    const float mean = expected.values[i];
    const float hits = tally.sums.values[i];
    const float misses = tally.trials.values[i] - hits;
    tally.sums.values[i] = hits * (1 - mean) - misses * mean;
    tally.squares.values[i] = hits * (1 - mean) * (1 - mean) + misses * mean * mean;
  }
  return tally;
}

// Takes the background away. The square root that follows would magnify what noise is left on a
// plateau, so whatever does not stand out from that noise is put on the plateau.
void remove_background(Plane& means, double floor, const Plateau& plateau,
                       const SmoothedTally& grey, bool bounded) {
  constexpr double kDeviations = 2.8;
  constexpr double kHazes = 8;
  for (std::size_t i = 0; i < means.values.size(); ++i) {
    const float level = std::min(static_cast<float>(floor) / grey.density.values[i], kHighestFloor);
    const float mean = plateau.is_light ? 1 - means.values[i] : means.values[i];
    means.values[i] = std::clamp((mean - level) / (bounded ? 1 - 2 * level : 1), 0.0F, 1.0F);
  }
  if (plateau.certainty > 0) {
    const double scatter = floor + 0.4 * total(means) / static_cast<double>(means.values.size());
    const double doubt =
        std::hypot(kDeviations * std::sqrt(scatter / grey.trials), kHazes * plateau.haze);
    const auto threshold = static_cast<float>(doubt / (bounded ? 1 - 2 * floor : 1) + 1e-20);
    const Plane around = blurred(means, 0.5F);
    for (std::size_t i = 0; i < means.values.size(); ++i) {
      const float ratio = std::min(around.values[i] / threshold, 100.0F);
      const float cube = ratio * ratio * ratio;
      means.values[i] *= 1 - static_cast<float>(plateau.certainty) / (1 + cube * cube);
    }
  }
  if (plateau.is_light) {
    means = inverted(std::move(means));
  }
}

// Each channel's expectations without noise. Colour has a fourth tally, of an empty plane. Its
// channels share their detail, so their mean is estimated first and then what each adds to it.
std::vector<Plane> estimate_means(const std::vector<Tally>& tallies, bool bounded) {
  const bool is_colour = tallies.size() > 1;
  Tally pooled = tallies[0];
  for (std::size_t k = 1; is_colour && k < 3; ++k) {
    add_to(pooled.trials, tallies[k].trials);
    add_to(pooled.sums, tallies[k].sums);
    add_to(pooled.squares, tallies[k].squares);
  }
  const SmoothedTally grey = smooth_tally(pooled);
  const Plateau plateau = find_plateau(std::move(pooled), bounded);
  const double floor = is_colour ? std::min<double>(background_level(tallies[3]), kHighestFloor)
                                 : plateau.certainty * plateau.level;
  std::vector channels(is_colour ? 3 : 1, grey.means);
  for (std::size_t k = 0; k < channels.size(); ++k) {
    if (is_colour) {
      add_to(channels[k], smooth_tally(residuals(tallies[k], grey.means)).means);
    }
    remove_background(channels[k], floor, plateau, grey, bounded);
  }
  return channels;
}

MeasuredPicture estimate_frqi(const Encoding& encoding, const float* counts, bool are_shots) {
  std::vector<Plane> planes = count_planes(encoding, encoding.patches, counts);
  const std::size_t half = planes.size() / 2;
  const std::size_t area = planes[0].values.size();
  std::vector<Tally> tallies;
  for (std::size_t k = 0; k < half; ++k) {
    Tally& tally = tallies.emplace_back(Tally{planes[k], planes[half + k], planes[half + k]});
    add_to(tally.trials, tally.sums);
  }
  MeasuredPicture picture{std::vector<float>(picture_size(encoding)), {}};
  for (std::uint32_t pixel = 0; pixel < area; ++pixel) {
    const auto misses = [pixel](const Tally& tally) { return tally.trials.values[pixel] == 0; };
    if (std::all_of(tallies.begin(), tallies.end(), misses)) {
      picture.unseen.push_back(pixel);
    }
  }

  const auto means = are_shots ? estimate_means(tallies, true) : std::vector<Plane>();
  std::vector<float> state(planes.size() * area);
  for (int k = 0; k < encoding.channels; ++k) {
    const double trials = total(tallies[k].trials);
    const auto overall = static_cast<float>(trials > 0 ? total(tallies[k].sums) / trials : 0.5);
    for (std::size_t i = 0; i < area; ++i) {
      float cosine = planes[k].values[i];
      float sine = planes[half + k].values[i];
      if (are_shots ? trials > 0 : cosine + sine == 0) {
        sine = are_shots ? means[k].values[i] : overall;
        cosine = 1 - sine;
      } else if (trials == 0) {
        sine = cosine = 1;
      }
      state[k * area + i] = std::sqrt(cosine);
      state[(half + k) * area + i] = std::sqrt(sine);
    }
  }
  decode({encoding.side, encoding.channels, PixelOrder::rows}, state, picture.pixels);
  return picture;
}

// Patches have brightnesses of their own, so each is estimated alone.
MeasuredPicture estimate_amplitudes(Encoding encoding, const float* counts, bool are_shots,
                                    std::span<const double> norms) {
  const std::size_t size = state_size(encoding) / encoding.patches;
  std::vector<float> states(state_size(encoding));
  for (int patch = 0; patch < encoding.patches; ++patch, counts += size) {
    std::vector<Plane> planes = count_planes(encoding, 1, counts);
    if (are_shots) {
      // A pixel's count is Poisson: that of rare hits in many trials.
      Plane trials = planes[0];
      std::fill(trials.values.begin(), trials.values.end(),
                8 * *std::max_element(counts, counts + size));
      std::vector<Tally> tallies;
      tallies.reserve(planes.size());
      for (const Plane& plane : planes) {
        tallies.push_back({trials, plane, plane});
      }
      planes = estimate_means(tallies, false);
    }
    double sum = 1e-300;
    for (const Plane& plane : planes) {
      sum += total(plane);
    }
    float* to = &states[patch * size];
    for (const Plane& plane : planes) {
      to = std::transform(plane.values.begin(), plane.values.end(), to, [sum](float weight) {
        return static_cast<float>(std::sqrt(weight / sum));
      });
    }
  }
  MeasuredPicture picture{std::vector<float>(picture_size(encoding)), {}};
  encoding.order = PixelOrder::rows;
  decode(encoding, states, picture.pixels, norms);
  return picture;
}

template <class Count>
MeasuredPicture decode_any_counts(const Encoding& encoding, std::span<const Count> counts,
                                  std::span<const double> norms) {
  constexpr double kMostCount = 1e12;  // Above this, shot noise is below a float's precision.
  check(encoding);
  if (counts.size() != state_size(encoding)) {
    fail("this encoding has {} outcomes, not {}", state_size(encoding), counts.size());
  }
  const double largest = *std::max_element(counts.begin(), counts.end());
  const bool is_frqi = encoding.kind == EncodingKind::frqi;
  // One lit pixel has an amplitude of exactly 1.
  const bool are_shots =
      largest < kMostCount &&
      (is_frqi || std::reduce(counts.begin(), counts.end(), 0.0) > encoding.patches) &&
      std::all_of(counts.begin(), counts.end(), [](Count count) {
        return count == static_cast<Count>(static_cast<std::int64_t>(count));
      });
  const double scale = are_shots || largest == 0 ? 1 : 1 / largest;
  std::vector<float> weights(counts.size());
  std::transform(counts.begin(), counts.end(), weights.begin(),
                 [scale](Count count) { return static_cast<float>(scale * count); });
  return is_frqi ? estimate_frqi(encoding, weights.data(), are_shots)
                 : estimate_amplitudes(encoding, weights.data(), are_shots, norms);
}

}  // namespace

MeasuredPicture decode_counts(const Encoding& encoding, std::span<const double> counts,
                              std::span<const double> norms) {
  return decode_any_counts(encoding, counts, norms);
}

MeasuredPicture decode_counts(const Encoding& encoding, std::span<const std::uint32_t> counts,
                              std::span<const double> norms) {
  return decode_any_counts(encoding, counts, norms);
}

}  // namespace qixel
