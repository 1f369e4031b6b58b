// Measurement counts to pixels.
#include <algorithm>
#include <limits>

#include <Eigen/Core>

#include <qixel/encoding.hpp>

#include "encoding/geometry.hpp"

namespace qixel {
namespace {

/// Places in the picture of the values that no shot fell on, in increasing order.
std::vector<std::size_t> unseen_values(const Encoding& encoding, const float* state) {
  const Geometry geometry(encoding);
  std::vector<std::size_t> unseen;
  for (int patch = 0; patch < encoding.patches; ++patch, state += 2 * geometry.sine_offset) {
    for (std::uint32_t line = 0; line < encoding.channels * geometry.side; ++line) {
      const std::uint32_t channel = line / geometry.side;
      const std::uint32_t row = line % geometry.side;
      const float* cosines = state + channel * geometry.addresses;
      const std::uint32_t row_bits = geometry.row_bits(row);
      for (std::uint32_t column = 0, column_bits = 0; column < geometry.side; ++column) {
        const std::uint32_t address = row_bits ^ column_bits;
        if (cosines[address] + cosines[address + geometry.sine_offset] == 0) {
          unseen.push_back(geometry.row_start(patch, row) + column * encoding.channels + channel);
        }
        column_bits = geometry.next_column(column_bits);
      }
    }
  }
  std::sort(unseen.begin(), unseen.end());
  return unseen;
}

/// Gives those values, which decode as zero, the mean of the others in their channel.
void fill_unseen(std::span<const std::size_t> unseen, std::size_t channels,
                 MeasuredPicture& picture) {
  std::array<std::size_t, 3> seen{};
  seen.fill(picture.pixels.size() / channels);
  for (const std::size_t value : unseen) {
    --seen[value % channels];
    picture.unseen.push_back(static_cast<std::uint32_t>(value / channels));
  }
  picture.unseen.erase(std::unique(picture.unseen.begin(), picture.unseen.end()),
                       picture.unseen.end());
  std::array<float, 3> means{};
  for (std::size_t channel = 0; channel < channels; ++channel) {
    double sum = 0;
    for (std::size_t value = channel; value < picture.pixels.size(); value += channels) {
      sum += picture.pixels[value];
    }
    means[channel] = seen[channel] == 0 ? 0.5 : sum / seen[channel];
  }
  for (const std::size_t value : unseen) {
    picture.pixels[value] = means[value % channels];
  }
}

template <class Count>
MeasuredPicture decode_any_counts(const Encoding& encoding, std::span<const Count> counts,
                                  std::span<const double> norms) {
  check(encoding);
  if (counts.size() != state_size(encoding)) {
    fail("this encoding has " + std::to_string(state_size(encoding)) + " outcomes, not " +
         std::to_string(counts.size()));
  }
  // The roots of the counts, decoded as a state, give each value's maximum-likelihood angle.
  // Only their ratios matter, so they are first scaled to fit a float.
  const Eigen::Map<const Eigen::ArrayX<Count>> given(counts.data(), std::ssize(counts));
  const double scale = 1 / std::max<double>(given.maxCoeff(), std::numeric_limits<double>::min());
  std::vector<float> roots(counts.size());
  std::transform(counts.begin(), counts.end(), roots.begin(),
                 [scale](Count count) { return static_cast<float>(scale * count); });
  Eigen::Map<Eigen::ArrayXf> view(roots.data(), std::ssize(roots));
  view = view.sqrt();
  MeasuredPicture picture{std::vector<float>(picture_size(encoding)), {}};
  if (encoding.kind == EncodingKind::amplitude) {
    const Eigen::Index size = view.size() / encoding.patches;
    for (int patch = 0; patch < encoding.patches; ++patch) {
      view.segment(patch * size, size).matrix().normalize();
    }
    decode(encoding, roots, picture.pixels, norms);
    return picture;
  }
  decode(encoding, roots, picture.pixels);
  if (const auto unseen = unseen_values(encoding, roots.data()); !unseen.empty()) {
    fill_unseen(unseen, encoding.channels, picture);
  }
  return picture;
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
