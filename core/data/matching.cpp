#include <qixel/matching.hpp>
#include <qixel/preparation.hpp>

#include "base/text.hpp"
#include "image/figure_measures.hpp"

namespace qixel {
namespace {

// Of evenly spaced items.
std::vector<std::uint8_t> sample_pictures(const DataSet& data, std::span<const std::size_t> items) {
  constexpr std::size_t kMostValues = std::size_t{1} << 22;
  const auto* pictures = std::get_if<Pictures>(&data.items);
  const std::size_t size = picture_size(*data.encoding);
  const std::size_t most = pictures != nullptr ? 4096 : 512;
  const std::vector<std::size_t> sample =
      spread_items(items, std::clamp<std::size_t>(kMostValues / size, 16, most));
  std::vector<std::uint8_t> pixels(sample.size() * size);
  std::vector<float> states(pictures != nullptr ? 0 : state_size(data));
  StateReader<float> reader(data);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const std::size_t item = sample[i];
    if (pictures != nullptr) {
      std::copy_n(&pictures->pixels[item * size], size, &pixels[i * size]);
    } else {
      reader.read(item, states);
      decode_item(data, item, states, std::span(pixels).subspan(i * size, size));
    }
  }
  return pixels;
}

}  // namespace

std::optional<FigureStyle> learn_figure_style(const DataSet& data,
                                              std::span<const std::size_t> items) {
  if (!data.encoding) {
    return std::nullopt;
  }
  auto style = learn_figure_style(data.encoding->side, data.encoding->channels,
                                  sample_pictures(data, items));
  if (style && data.preparation.deskew) {
    // These figures were moved to the middle, and new ones will be.
    style->centre_x = style->centre_y = {0.25, 0.5, 0.75};
  }
  return style;
}

std::optional<FigureStyle> figure_style_of_mean(const DataSet& mean) {
  if (!mean.encoding || item_count(mean) != 1) {
    return std::nullopt;
  }
  const int side = mean.encoding->side;
  const auto pixels = sample_pictures(mean, std::array<std::size_t, 1>{});
  const ImageView picture{side, side, mean.encoding->channels, pixels};
  // Pictures average to pure black or white only where nearly all of them are that.
  for (const double level : {0.0, 1.0}) {
    const FigureMeasures blur = measure_figure(picture, {level, level, level});
    if (side < 8 || blur.backdrop > 0.08 || blur.contrast < 0.15) {
      continue;
    }
    FigureStyle style = handwriting_style(side);
    style.ground.fill(level);
    style.ink.fill(1 - level);
    style.backdrop.most = 0.15;
    style.contrast.least = 0;
    style.stroke = {0, style.stroke.typical, 1};
    style.centre_x = {0, blur.centre_x, 1};
    style.centre_y = {0, blur.centre_y, 1};
    const bool fills_frame = blur.size > 0.9;
    style.size = {0, fills_frame ? 1 : style.size.typical, 1};
    style.fill = fills_frame ? 0.5 : style.fill;
    return style;
  }
  return std::nullopt;
}

MatchCounts match_figures(const FigureStyle& style, DataSet& data) {
  MatchCounts counts;
  auto* pictures = std::get_if<Pictures>(&data.items);
  if (pictures == nullptr || !data.encoding || data.preparation != Preparation{}) {
    return counts;
  }
  const int side = data.encoding->side;
  const int channels = data.encoding->channels;
  const std::size_t size = picture_size(*data.encoding);
  for (std::size_t start = 0; start < pictures->pixels.size(); start += size) {
    const std::span picture = std::span(pictures->pixels).subspan(start, size);
    counts.add(match_figure(style, {side, side, channels, picture}, side, channels, picture));
  }
  return counts;
}

void note_matches(const MatchCounts& counts, Notes& notes) {
  if (counts.matched > 0) {
    notes.push_back(formatted(
        "found the figure in {} and redrew it to match in polarity, size, stroke weight and centre",
        count_of(counts.matched, "picture")));
  }
  if (counts.no_figure > 0) {
    notes.push_back(formatted("found no figure on a plain ground in {}, left unchanged",
                              count_of(counts.no_figure, "picture")));
  }
}

}  // namespace qixel
