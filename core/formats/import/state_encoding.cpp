#include "formats/import/state_encoding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/import/picture_array.hpp"

namespace qixel::formats {
namespace {

/// Smaller pictures are as rough in their own order as in another.
constexpr int kLeastSideForOrder = 8;

/// The overlap with the nearest FRQI state, whose amplitudes share a sign and whose pixels have
/// equal weight. Every MCRQI state is also the FRQI state of a picture twice as wide.
double picture_overlap(std::span<const double> state) noexcept {
  const std::size_t pixels = state.size() / 2;
  const double sign = std::accumulate(state.begin(), state.end(), 0.0) < 0 ? -1 : 1;
  double sum = 0;
  for (std::size_t j = 0; j < pixels; ++j) {
    sum += std::hypot(std::max(sign * state[j], 0.0), std::max(sign * state[pixels + j], 0.0));
  }
  return sum / std::sqrt(static_cast<double>(pixels));
}

/// Whether the slope changes slowly from one amplitude to the next, as no picture's does.
bool is_smooth_curve(std::span<const double> state) noexcept {
  double slopes = 0;
  double bends = 0;
  for (std::size_t i = 2; i < state.size(); ++i) {
    slopes += std::abs(state[i] - state[i - 1]);
    bends += std::abs(state[i] - 2 * state[i - 1] + state[i - 2]);
  }
  return bends < 0.5 * slopes;
}

bool resemble_frqi(std::span<const double> sample, int qubits) noexcept {
  const std::size_t size = std::size_t{1} << qubits;
  double overlap = 0;
  for (std::size_t first = 0; first < sample.size(); first += size) {
    overlap += picture_overlap(sample.subspan(first, size));
  }
  overlap /= static_cast<double>(sample.size() >> qubits);
  // Circuits of one layer reach 0.99, and positive features 0.95. A wide bell curve can reach more.
  return qubits >= 3 && qubits % 2 == 1 &&
         overlap >= (is_smooth_curve(sample.first(size)) ? 1 - 1e-6 : 0.985);
}

/// The summed differences between neighbouring pixels, if the states are decoded in this way.
double decoded_roughness(const Encoding& patch, std::span<const float> sample) {
  std::vector<float> pixels(picture_size(patch));
  const std::size_t line = pixels.size() / patch.side;
  double sum = 0;
  for (std::size_t first = 0; first < sample.size(); first += state_size(patch)) {
    decode(patch, sample.subspan(first, state_size(patch)), pixels);
    for (std::size_t i = 0; i + line < pixels.size(); ++i) {
      sum +=
          std::abs(pixels[i] - pixels[i + line]) + std::abs(pixels[i] - pixels[i + patch.channels]);
    }
  }
  return sum;
}

/// The order in which the pictures are smoothest. Without a clear one it is that of `assumed`, but
/// a model is not given states on that guess.
PixelOrder likely_order(const Encoding& assumed, std::span<const float> sample, bool for_model) {
  Encoding patch = patch_encoding(assumed);
  std::array<double, Names<PixelOrder>::values.size()> roughness{};
  for (std::size_t order = 0; order < roughness.size(); ++order) {
    patch.order = static_cast<PixelOrder>(order);
    roughness[order] = decoded_roughness(patch, sample);
  }
  // The assumed order stands unless it is rougher than another by more than noise would be.
  const double margin = 1.05 + 3 / std::sqrt(static_cast<double>(sample.size()));
  const auto [least, most] = std::minmax_element(roughness.begin(), roughness.end());
  const bool is_clear = patch.side >= kLeastSideForOrder && *most > margin * *least;
  if (for_model && !is_clear && *most > *least) {
    fail(
        "these states do not show their pixel order: give --order hierarchical or --order rows or "
        "--order snake");
  }
  const bool stands = roughness[static_cast<std::size_t>(assumed.order)] <= margin * *least;
  return is_clear && !stands ? static_cast<PixelOrder>(least - roughness.begin()) : assumed.order;
}

/// Grey pictures have as many qubits as colour ones of half their size, so only a guess can tell.
std::optional<int> likely_channels(int qubits, std::span<const float> sample) {
  try {
    return infer_encoding(qubits, sample).channels;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

int side_of_states(int qubits, int patches, const Encoding& like) noexcept {
  const int address_bits = qubits + 2 - qubit_count(Encoding{2, like.channels, {}, 1, like.kind});
  const auto across = static_cast<int>(square_side(patches));
  return address_bits < 0 || address_bits % 2 != 0 ? 0 : across << address_bits / 2;
}

Encoding encoding_for(int qubits, int patches, int likely_channels, const ReadOptions& options) {
  for (const int channels : {likely_channels, 1, 3}) {
    Encoding encoding = overridden({0, channels, {}, patches}, options);
    const int side = side_of_states(qubits, patches, encoding);
    if (side > 0 && encoding.patches == patches && (encoding.side == 0 || encoding.side == side)) {
      encoding.side = side;
      check(encoding);
      return encoding;
    }
  }
  fail("states of {} qubits cannot be {}", qubits,
       encoding_text(overridden({32, likely_channels, {}, patches}, options)));
}

std::optional<Encoding> likely_encoding(const Vectors& states, int patches,
                                        const ReadOptions& options) {
  const int qubits = states.qubits;
  const std::span sample =
      std::span(states.amplitudes)
          .first(std::min(states.amplitudes.size() >> qubits, kSampleItems) << qubits);
  const bool is_frqi = overridden({}, options).kind == EncodingKind::frqi;
  const bool must_be_pictures =
      asks_for_encoding(options) || patches > 1 || options.kind == EncodingKind::frqi;
  const bool could_be_pictures = is_frqi ? resemble_frqi(sample, qubits) : qubits % 2 == 0;
  if (sample.empty() || (!must_be_pictures && !could_be_pictures)) {
    return std::nullopt;
  }
  const std::vector<float> floats(sample.begin(), sample.end());
  const std::optional<int> channels = is_frqi ? likely_channels(qubits, floats) : std::nullopt;
  if (is_frqi && !channels && !options.encoding && !options.side && !options.channels) {
    // They can still be prepared as plain vectors. Otherwise this says why they are no pictures.
    return must_be_pictures ? std::optional(infer_encoding(qubits, floats)) : std::nullopt;
  }
  Encoding encoding = encoding_for(qubits, patches, channels.value_or(1), options);
  if (options.encoding && !options.channels &&
      channels.value_or(encoding.channels) != encoding.channels) {
    fail(
        "{} are needed, but these states look {}; if they are not, save them as a state set (.npz)",
        encoding_text(encoding), channels == 1 ? "grey" : "like colour ones");
  }
  encoding.order =
      options.order ? *options.order : likely_order(encoding, floats, options.encoding.has_value());
  return encoding;
}

void reorder(Vectors& states, Encoding& encoding, PixelOrder order) {
  const Encoding from = patch_encoding(encoding);
  encoding.order = order;
  const Encoding to = patch_encoding(encoding);
  std::vector<std::uint32_t> new_address(static_cast<std::size_t>(from.side) * from.side);
  for (int row = 0; row < from.side; ++row) {
    for (int column = 0; column < from.side; ++column) {
      new_address[pixel_address(from, row, column).address] =
          pixel_address(to, row, column).address;
    }
  }
  std::vector<double> plane(new_address.size());
  for (auto first = states.amplitudes.begin(); first != states.amplitudes.end();) {
    for (std::size_t i = 0; i < plane.size(); ++i) {
      plane[new_address[i]] = first[i];
    }
    first = std::copy(plane.begin(), plane.end(), first);
  }
}

}  // namespace qixel::formats
