#include <algorithm>

#include "workflows/negatives.hpp"

namespace qixel {
namespace {

constexpr int kWhite = 255;

/// The darkest and the lightest corner of a picture, in its first channel.
std::pair<int, int> corner_range(const Encoding& encoding, const std::uint8_t* pixels) noexcept {
  const std::size_t right = static_cast<std::size_t>(encoding.side - 1) * encoding.channels;
  const std::size_t bottom = right * encoding.side;
  return std::minmax({pixels[0], pixels[right], pixels[bottom], pixels[bottom + right]});
}

/// The same, averaged over the first items of a set.
std::pair<int, int> corner_range(const Encoding& encoding, const DataSet& data) {
  constexpr std::size_t kSample = 64;
  const std::size_t count = std::min(item_count(data), kSample);
  StateReader<float> reader(data);
  std::vector<float> states(state_size(encoding));
  std::vector<std::uint8_t> pixels(picture_size(encoding));
  std::size_t darkest = 0;
  std::size_t lightest = 0;
  for (std::size_t item = 0; item < count; ++item) {
    reader.read(item, states);
    decode(encoding, states, pixels);
    const auto [low, high] = corner_range(encoding, pixels.data());
    darkest += low;
    lightest += high;
  }
  return {darkest / count, lightest / count};
}

}  // namespace

std::size_t count_negatives(const Model& model, const DataSet& data) {
  const auto* pictures = std::get_if<Pictures>(&data.items);
  const DataSet& known =
      item_count(model.mean_state) > 0 ? model.mean_state : model.support_vectors;
  if (pictures == nullptr || !model.encoding || !model.preparation.centre.empty() ||
      data.encoding != model.encoding || item_count(known) == 0 ||
      state_size(known) != state_size(data)) {
    return 0;
  }
  constexpr int kMargin = 40;  // Shallow circuits blur a little light into the corners.
  const Encoding& encoding = *model.encoding;
  const auto [known_low, known_high] = corner_range(encoding, known);
  std::size_t count = 0;
  for (std::size_t at = 0; at < pictures->pixels.size(); at += picture_size(encoding)) {
    const auto [low, high] = corner_range(encoding, &pictures->pixels[at]);
    const bool light_for_black = known_high < kMargin && low > kWhite / 2;
    const bool dark_for_white = known_low > kWhite - kMargin && high < kWhite / 2;
    count += light_for_black || dark_for_white ? 1 : 0;
  }
  return count;
}

void invert(DataSet& data) {
  auto* pictures = std::get_if<Pictures>(&data.items);
  if (pictures == nullptr) {
    fail("only pictures can be inverted, not states or circuits");
  }
  for (std::uint8_t& value : pictures->pixels) {
    value = kWhite - value;
  }
}

}  // namespace qixel
