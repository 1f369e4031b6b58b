// Learning a FigureStyle, storing it, and comparing a picture with it.
#include <cmath>
#include <functional>

#include "image/figure_measures.hpp"
#include "image/plane.hpp"

namespace qixel {
namespace {

struct SpreadRow {
  Spread FigureStyle::*spread;
  double FigureMeasures::*measure;
  double least_margin;  ///< A difference this small does not matter, however alike the set is.
};

constexpr std::array<SpreadRow, 6> kSpreadRows{{
    {&FigureStyle::backdrop, &FigureMeasures::backdrop, 0.06},
    {&FigureStyle::contrast, &FigureMeasures::contrast, 0.1},
    {&FigureStyle::size, &FigureMeasures::size, 0.05},
    {&FigureStyle::stroke, &FigureMeasures::stroke, 0.005},
    {&FigureStyle::centre_x, &FigureMeasures::centre_x, 0.015},
    {&FigureStyle::centre_y, &FigureMeasures::centre_y, 0.015},
}};

template <class Style, class Visit>
void for_each_number(Style& style, Visit visit) {
  std::for_each(style.ground.begin(), style.ground.end(), visit);
  std::for_each(style.ink.begin(), style.ink.end(), visit);
  visit(style.ink_variety);
  visit(style.fill);
  for (const SpreadRow& row : kSpreadRows) {
    visit((style.*row.spread).least);
    visit((style.*row.spread).typical);
    visit((style.*row.spread).most);
  }
}

template <class Item, class Value>
double quantile_of(const std::vector<Item>& items, Value value, double share = 0.5) {
  std::vector<double> values(items.size());
  std::transform(items.begin(), items.end(), values.begin(),
                 [&](const Item& item) { return std::invoke(value, item); });
  return quantile(std::move(values), share);
}

// Other pictures of the same kind must fall within the range. So it reaches past what was seen, by
// a multiple of the length of that tail, and the further the fewer pictures there were.
Spread spread_of(const std::vector<FigureMeasures>& figures, const SpreadRow& row) {
  constexpr double kStrays = 0.0005;
  constexpr double kTail = 0.2;
  const double scarcity = 1 / std::sqrt(static_cast<double>(figures.size()));
  const auto limit = [&](double end, double tail, double margin) {
    const double seen = quantile_of(figures, row.measure, end);
    const double length = seen - quantile_of(figures, row.measure, tail);
    const double reach = (0.6 + 20 * scarcity) * length + (1 + 5 * scarcity) * margin;
    return std::clamp(seen + reach, 0.3 * seen, 1.0);  // A blank picture is like no figure.
  };
  return {limit(kStrays, kTail, -row.least_margin), quantile_of(figures, row.measure),
          limit(1 - kStrays, 1 - kTail, row.least_margin)};
}

}  // namespace

std::vector<double> to_numbers(const FigureStyle& style) {
  std::vector<double> numbers;
  for_each_number(style, [&](double number) { numbers.push_back(number); });
  return numbers;
}

FigureStyle figure_style_from(std::span<const double> numbers) {
  FigureStyle style;
  std::size_t count = 0;
  bool valid = true;
  for_each_number(style, [&](double& number) {
    number = count < numbers.size() ? numbers[count] : -1;
    valid = valid && number >= 0 && number <= 1;
    ++count;
  });
  if (!valid || count != numbers.size() || style.size.typical == 0) {
    fail("the style of the training pictures is damaged");
  }
  return style;
}

std::optional<FigureStyle> learn_figure_style(int side, int channels,
                                              std::span<const std::uint8_t> pixels) {
  constexpr int kLeastSide = 8;  // Below this, a border is not ground.
  constexpr double kPlainBorder = 0.08;
  constexpr double kLeastContrast = 0.15;
  constexpr double kLeastPlainShare = 0.8;
  const std::size_t size = std::size_t{1} * side * side * channels;
  if (side < kLeastSide || pixels.size() < size) {
    return std::nullopt;
  }
  std::vector<ImageView> pictures;
  std::vector<Colour> borders;
  for (; pixels.size() >= size; pixels = pixels.subspan(size)) {
    pictures.push_back({side, side, channels, pixels.first(size)});
    borders.push_back(border_colour(pictures.back()));
  }
  FigureStyle style;
  for (int k = 0; k < 3; ++k) {
    style.ground[k] = quantile_of(borders, [k](const Colour& border) { return border[k]; });
  }

  std::vector<FigureMeasures> figures;
  figures.reserve(pictures.size());
  for (const ImageView& picture : pictures) {
    figures.push_back(measure_figure(picture, style.ground));
  }
  const auto plain = std::count_if(figures.begin(), figures.end(), [](const FigureMeasures& one) {
    return one.border <= kPlainBorder && one.contrast >= kLeastContrast;
  });
  if (static_cast<double>(plain) < kLeastPlainShare * static_cast<double>(figures.size())) {
    return std::nullopt;
  }

  for (const SpreadRow& row : kSpreadRows) {
    style.*row.spread = spread_of(figures, row);
  }
  // Where figures lie all over the frame, their place may be their class. So a picture on the right
  // ground is then left where it is, whatever its figure.
  constexpr double kScattered = 0.25;
  const auto scatter = [&](double FigureMeasures::*centre) {
    return quantile_of(figures, centre, 0.9) - quantile_of(figures, centre, 0.1);
  };
  if (std::max(scatter(&FigureMeasures::centre_x), scatter(&FigureMeasures::centre_y)) >
      kScattered) {
    for (Spread* spread :
         {&style.contrast, &style.size, &style.stroke, &style.centre_x, &style.centre_y}) {
      *spread = {0, spread->typical, 1};
    }
  }
  // A small picture's blur spreads a figure over more of its box, and dims all but bold strokes.
  style.fill = std::max(quantile_of(figures, &FigureMeasures::fill) - 0.7 / side, 0.0);
  const double dimming =
      style.contrast.typical / quantile_of(figures, &FigureMeasures::contrast, 0.98);
  for (int k = 0; k < 3; ++k) {
    const double ink = quantile_of(figures, [k](const FigureMeasures& one) { return one.ink[k]; });
    style.ink[k] = std::clamp(style.ground[k] + (ink - style.ground[k]) / dimming, 0.0, 1.0);
    const auto hue = [k](const FigureMeasures& one) { return one.ink[k] - one.ink[(k + 1) % 3]; };
    const double range = quantile_of(figures, hue, 0.9) - quantile_of(figures, hue, 0.1);
    style.ink_variety = std::max(style.ink_variety, range / 2);
  }
  return style;
}

FigureStyle handwriting_style(int side) noexcept {
  const double stroke = std::min(std::hypot(0.083, 0.72 / side), 0.3);  // With a pixel's blur.
  return {.ground = {0, 0, 0},
          .ink = {1, 1, 1},
          .fill = 0.32,
          .backdrop = {0, 0, 0.06},
          .contrast = {0.3, 1, 1},
          .size = {0.5, 0.73, 0.8},
          .stroke = {0.02, stroke, 0.3},
          .centre_x = {0.47, 0.518, 0.565},
          .centre_y = {0.47, 0.518, 0.565}};
}

bool is_like(const FigureStyle& style, const ImageView& prepared) {
  const FigureMeasures measures = measure_figure(prepared, style.ground);
  return std::all_of(kSpreadRows.begin(), kSpreadRows.end(), [&](const SpreadRow& row) {
    const Spread& spread = style.*row.spread;
    return measures.*row.measure >= spread.least && measures.*row.measure <= spread.most;
  });
}

}  // namespace qixel
