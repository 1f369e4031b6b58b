// The amount of smoothing by cross-validation, and the smoothing by anisotropic diffusion.
#include <array>
#include <cmath>

#include "encoding/tally.hpp"

namespace qixel {
namespace {

// Every pixel has this many trials at the picture's mean, which is the answer far from all shots.
constexpr float kPriorTrials = 0.004F;
// Of the blurs that are tried, in square pixels. Beyond the last, pixels are pooled.
constexpr std::array kVariances{0.0F, 0.01F, 0.03F, 0.07F, 0.15F, 0.3F,
                                0.5F, 0.75F, 1.0F,  1.5F,  2.2F};

// Bands of rows spread over a large picture: enough to choose a blur by.
Plane sample_bands(const Plane& plane) {
  constexpr int kBands = 6;
  constexpr int kRows = 32;
  if (plane.height <= kBands * kRows) {
    return plane;
  }
  return make_plane(plane.width, kBands * kRows, [&](int x, int y) {
    return plane(x, (2 * (y / kRows) + 1) * (plane.height - kRows) / (2 * kBands) + y % kRows);
  });
}

// The squared error of predicting each observation from all others, less that of its pixel's mean.
double validation_loss(const Tally& tally, float variance, double mean) {
  const Plane trials = blurred(tally.trials, variance);
  const Plane sums = blurred(tally.sums, variance);
  // At an edge the blur is reflected, and more of it falls on the pixel itself.
  const int width = trials.width;
  const int reach = std::min(4, width / 2);
  std::vector<double> own(reach + 1, std::sqrt(central_weight(variance)));
  for (int x = 0; x < reach; ++x) {
    Plane line(std::min(width, 16), 1);
    line(x, 0) = 1;
    own[x] = blurred(std::move(line), variance)(x, 0);
  }
  double loss = 0;
  for (int y = 0; y < trials.height; ++y) {
    const double down = own[std::min({y, trials.height - 1 - y, reach})];
    for (int x = 0; x < width; ++x) {
      const double count = tally.trials(x, y);
      if (count == 0) {
        continue;
      }
      const double weight = down * own[std::min({x, width - 1 - x, reach})];
      const double all = trials(x, y) + 5 * kPriorTrials;
      const double local = tally.sums(x, y) / count;
      const double scatter = std::max(tally.squares(x, y) - count * local * local, 0.0);
      const double miss = local - (sums(x, y) + 5 * kPriorTrials * mean) / all;
      const double leverage = all / (all - weight);
      loss += (scatter + count * miss * miss) * leverage * leverage - scatter;
    }
  }
  return loss;
}

float best_variance(const Tally& whole, double mean) {
  const Tally tally{sample_bands(whole.trials), sample_bands(whole.sums),
                    sample_bands(whole.squares)};
  // The loss has one minimum, apart from noise where trials are few. So start from the widest.
  float best = kVariances.back();
  double least = INFINITY;
  int worse = 0;
  for (auto variance = kVariances.rbegin(); variance != kVariances.rend() && worse < 2;
       ++variance) {
    const double loss = validation_loss(tally, *variance, mean);
    worse = loss < least ? 0 : worse + 1;
    if (worse == 0) {
      least = loss;
      best = *variance;
    }
  }
  return best;
}

Plane ratios(Plane sums, const Plane& trials) {
  std::transform(sums.values.begin(), sums.values.end(), trials.values.begin(), sums.values.begin(),
                 std::divides<>());
  return sums;
}

// With a copy of its edge all round.
Plane framed(const Plane& plane) {
  Plane frame(plane.width + 2, plane.height + 2);
  for (int y = 0; y < frame.height; ++y) {
    const float* row = &plane(0, std::clamp(y - 1, 0, plane.height - 1));
    std::copy_n(row, plane.width, &frame(1, y));
    frame(0, y) = row[0];
    frame(plane.width + 1, y) = row[plane.width - 1];
  }
  return frame;
}

// Shares that a pixel takes in one step from each neighbour: across, down and on both diagonals.
struct Diffusion {
  std::array<Plane, 4> shares;
  int steps = 0;
};

// The structure tensor of a first estimate gives the direction of each edge, and how far it stands
// out from the noise.
Diffusion steer(const Plane& pilot, float variance, float noise) {
  constexpr float kOnFlats = 3.6F;  // Times the variance of the best plain blur.
  constexpr float kOnEdges = 0.75F;
  constexpr float kAnisotropy = 1.1F;
  constexpr float kTensorVariance = 1.5F;
  const Plane frame = framed(pilot);
  const auto tensor = [&](auto product) {
    return blurred(make_plane(pilot.width, pilot.height,
                              [&](int x, int y) {
                                return product(frame(x + 2, y + 1) - frame(x, y + 1),
                                               frame(x + 1, y + 2) - frame(x + 1, y));
                              }),
                   kTensorVariance);
  };
  Diffusion diffusion{{tensor([](float dx, float) { return dx * dx; }),
                       tensor([](float, float dy) { return dy * dy; }),
                       tensor([](float dx, float dy) { return dx * dy; }), pilot},
                      static_cast<int>(std::ceil(2.4F * kOnFlats * variance))};
  auto& [across, down, falling, rising] = diffusion.shares;
  const float per_step = variance / static_cast<float>(2 * diffusion.steps);
  for (std::size_t i = 0; i < pilot.values.size(); ++i) {
    const float xx = across.values[i];
    const float yy = down.values[i];
    const float scale = 1 / (xx + yy + 4 * noise);
    const float amount = per_step * (kOnFlats + (kOnEdges - kOnFlats) * (xx + yy) * scale);
    const float upright = kAnisotropy * (xx - yy) * scale;
    const float oblique = kAnisotropy * 2 * falling.values[i] * scale;
    across.values[i] = amount * std::max(1 - upright - std::abs(oblique), 0.0F);
    down.values[i] = amount * std::max(1 + upright - std::abs(oblique), 0.0F);
    falling.values[i] = amount * std::max(-oblique, 0.0F);
    rising.values[i] = amount * std::max(oblique, 0.0F);
  }
  return diffusion;
}

Plane diffused(Plane plane, const Diffusion& diffusion) {
  const auto& [across, down, falling, rising] = diffusion.shares;
  for (int step = 0; step < diffusion.steps; ++step) {
    const Plane frame = framed(plane);
    for (int y = 0; y < plane.height; ++y) {
      float* row = &plane(0, y);
      const float* centre = &frame(1, y + 1);
      const auto take = [&, width = plane.width](const float* shares, int offset) {
        for (int x = 0; x < width; ++x) {
          row[x] += shares[x] * (centre[x - offset] + centre[x + offset] - 2 * centre[x]);
        }
      };
      take(&across(0, y), 1);
      take(&down(0, y), frame.width);
      take(&falling(0, y), frame.width + 1);
      take(&rising(0, y), frame.width - 1);
    }
  }
  return plane;
}

}  // namespace

SmoothedTally smooth_tally(const Tally& tally) {
  constexpr double kLeastDensity = 0.1;  // Trials a pixel.
  constexpr float kPilotVariance = 0.75F;
  const int side = tally.trials.width;
  const double count = total(tally.trials);
  const double density = count / side / side;
  const double mean = count > 0 ? total(tally.sums) / count : 0;
  const float variance = density < kLeastDensity ? kVariances.back() : best_variance(tally, mean);
  if (variance == kVariances.back() && side > 2) {
    SmoothedTally coarse = smooth_tally(binned(tally));
    for (Plane* plane : {&coarse.means, &coarse.density}) {
      *plane = make_plane(side, side, [&](int x, int y) {
        return plane->interpolated((x + 0.5F) / 2, (y + 0.5F) / 2);
      });
    }
    return coarse;
  }

  Plane trials = tally.trials;
  Plane sums = tally.sums;
  for (std::size_t i = 0; i < sums.values.size(); ++i) {
    trials.values[i] += kPriorTrials;
    sums.values[i] += kPriorTrials * static_cast<float>(mean);
  }
  // A blur's squared weights add up to the central weight of the same blur done twice.
  const auto pooled = [&](float blur) { return density / central_weight(2 * blur); };
  if (variance > 0) {
    const float blur = kPilotVariance * variance;
    const double scatter = count > 0 ? total(tally.squares) / count - mean * mean : 0;
    const double noise = scatter > 0 ? scatter / pooled(blur) : 1;
    const Diffusion diffusion = steer(ratios(blurred(sums, blur), blurred(trials, blur)), variance,
                                      static_cast<float>(std::max(noise, 1e-30)));
    sums = diffused(std::move(sums), diffusion);
    trials = diffused(std::move(trials), diffusion);
  }
  Plane means = ratios(std::move(sums), trials);
  for (float& value : trials.values) {
    value /= static_cast<float>(density) + kPriorTrials;
  }
  return {std::move(means), std::move(trials), pooled(variance)};
}

}  // namespace qixel
