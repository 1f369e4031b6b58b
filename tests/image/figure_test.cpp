// Figures are drawn from their geometry, so the right match is the same figure drawn in the style.
#include <qixel/figure_style.hpp>

#include "image/find_figure.hpp"
#include "support/testing.hpp"

using namespace qixel;
using Bytes = std::vector<std::uint8_t>;

namespace {

using Line = std::array<double, 4>;

double distance_to(std::span<const Line> lines, double x, double y) {
  double distance = INFINITY;
  for (const auto& [x0, y0, x1, y1] : lines) {
    const double dx = x1 - x0;
    const double dy = y1 - y0;
    const double t = std::clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    distance = std::min(distance, std::hypot(x - x0 - t * dx, y - y0 - t * dy));
  }
  return distance;
}

// A 4, whose centre of mass is at (0, 0) and whose height is 1.
struct Four {
  double x = 16;
  double y = 16;
  double size = 20;
  double stroke = 3;

  double cover(int column, int row) const {
    static constexpr Line kLines[]{
        {0.1, -0.53, -0.4, 0.17}, {-0.4, 0.17, 0.35, 0.17}, {0.1, -0.53, 0.1, 0.47}};
    const double distance = distance_to(kLines, (column + 0.5 - x) / size, (row + 0.5 - y) / size);
    return std::clamp(stroke / 2 + 0.5 - distance * size, 0.0, 1.0);
  }
};

template <class Value>
Image draw(int width, int height, int channels, Value value) {
  Image image{width, height, channels, {}};
  for (int i = 0; i < width * height * channels; ++i) {
    const double level = value(i / channels % width, i / channels / width, i % channels);
    image.pixels.push_back(std::lround(255 * std::clamp(level, 0.0, 1.0)));
  }
  return image;
}

struct Look {
  int channels = 1;
  std::array<double, 3> ground{0, 0, 0};
  std::array<double, 3> ink{1, 1, 1};

  Image of(const Four& four) const {
    return draw(32, 32, channels, [&](int x, int y, int k) {
      return ground[k] + (ink[k] - ground[k]) * four.cover(x, y);
    });
  }
};

Four varied(Random& random) {
  return {15.5 + random.uniform(), 15.5 + random.uniform(), 19 + 2 * random.uniform(),
          2.5 + random.uniform()};
}

FigureStyle style_of(const std::vector<Look>& looks) {
  Random random(1);
  Bytes pixels;
  for (std::size_t i = 0; i < 60; ++i) {
    const Image image = looks[i % looks.size()].of(varied(random));
    pixels.insert(pixels.end(), image.pixels.begin(), image.pixels.end());
  }
  return learn_figure_style(32, looks[0].channels, pixels).value();
}

std::pair<Match, Bytes> matched(const FigureStyle& style, const Image& image, int channels = 1) {
  Bytes pixels = prepare(image.view(), 32, channels).pixels;
  const Match match = match_figure(style, image.view(), 32, channels, pixels);
  return {match, pixels};
}

// A shift of one pixel makes it about 20.
void check_redrawn(const FigureStyle& style, const Image& image, const Look& look) {
  const auto [match, pixels] = matched(style, image, look.channels);
  const Bytes expected = look.of({}).pixels;
  double error = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    error += std::abs(pixels[i] - expected[i]);
  }
  CHECK(match == Match::matched);
  CHECK(error / pixels.size() < 9);
  CHECK(is_like(style, {32, 32, look.channels, pixels}));
}

// Thin blue pen outside the centred square, on yellowish paper with a slope, a shadow and grain.
Image photo(bool ruled) {
  Random random(2);
  return draw(400, 240, 3, [&](int x, int y, int k) {
    const double pen = Four{50, 150, 90, 3}.cover(x, y) * std::array{0.8, 0.7, 0.3}[k];
    const double ruling = ruled && std::fmod(y + 0.05 * x, 35) < 2 ? 0.55 : 1;
    const double light = (0.6 + x / 1200.0) * (x + y < 200 ? 0.65 : 1) * (k == 2 ? 0.8 : 1);
    return (1 - pen) * ruling * light + 0.02 * random.normal();
  });
}

}  // namespace

TEST_CASE("a photographed figure is redrawn in the style of the set") {
  const Look look =
      GENERATE(Look{}, Look{1, {1, 1, 1}, {0, 0, 0}}, Look{3, {0, 0, 0.4}, {1, 1, 0}});
  const FigureStyle style = style_of({look});
  check_redrawn(style, photo(false), look);
  check_redrawn(style, photo(true), look);
}

TEST_CASE("drawings are found in any ink, on transparency, at any size, and on a desk") {
  const FigureStyle style = style_of({Look{}});
  for (const double ink : {0.0, 1.0}) {
    const auto value = [&](int x, int y, int k) {
      return k == 0 ? ink : Four{70, 50, 60, 6}.cover(x, y);
    };
    check_redrawn(style, draw(120, 120, 2, value), {});
  }
  check_redrawn(style,
                draw(32, 32, 1,
                     [](int x, int y, int) {
                       return Four{11, 19}.cover(x, y);
                     }),
                {});
  const auto tiny = [](int x, int y, int) {
    return x < 1900 ? 1 : 1 - Four{1960, 70, 50, 2}.cover(x, y);
  };
  check_redrawn(style, draw(2001, 150, 1, tiny), {});
  const auto on_desk = [](int x, int y, int) {
    const bool paper = std::abs(x - 150 + 0.1 * y) < 90 && std::abs(y - 100) < 75;
    return paper ? 0.8 - 0.4 * Four{140, 100, 60, 3}.cover(x, y) : 0.2;
  };
  check_redrawn(style, draw(300, 200, 1, on_desk), {});
}

TEST_CASE("the eye of a light figure is not taken for dark writing") {
  // A 2 with a narrow loop at its foot.
  const std::vector<Line> lines{{100, 62, 150, 33},  {150, 33, 175, 87}, {175, 87, 135, 157},
                                {135, 157, 82, 180}, {82, 180, 80, 149}, {80, 149, 129, 157},
                                {129, 157, 188, 178}};
  for (const double half_width : {5.0, 6.0, 7.0, 8.0, 9.0}) {
    const auto value = [&](int x, int y, int) { return half_width - distance_to(lines, x, y); };
    const Figure figure = find_figure(draw(224, 224, 1, value).view(), false).value();
    CHECK(figure.ink.height == Approx(180 - 33 + 2 * half_width).margin(3));
  }
}

TEST_CASE("a figure keeps its colour where the set's figures differ in theirs") {
  const Look red{3, {1, 1, 1}, {1, 0, 0}};
  const Look blue{3, {1, 1, 1}, {0, 0, 1}};
  const auto value = [](int x, int y, int k) {
    return 0.7 * (k == 2 ? 1 : 1 - Four{60, 50, 70, 8}.cover(x, y));
  };
  check_redrawn(style_of({red, red, blue}), draw(160, 120, 3, value), blue);
}

TEST_CASE("pictures like the set are untouched, and their negatives are only inverted") {
  const FigureStyle style = style_of({Look{}});
  Random random(3);
  for (int i = 0; i < 30; ++i) {
    Image image = Look{}.of(varied(random));
    const Bytes pixels = image.pixels;
    CHECK(matched(style, image) == std::pair{Match::alike, pixels});
    std::transform(pixels.begin(), pixels.end(), image.pixels.begin(),
                   [](int v) { return 255 - v; });
    CHECK(matched(style, image) == std::pair{Match::matched, pixels});
  }
}

TEST_CASE("blank paper has no figure, and textures have no style") {
  Random random(4);
  const auto [width, height] =
      GENERATE(std::pair{1, 1}, std::pair{700, 1}, std::pair{3, 5}, std::pair{220, 150});
  const Image paper =
      draw(width, height, 1, [&](int, int, int) { return 0.7 + 0.005 * random.normal(); });
  CHECK(matched(handwriting_style(32), paper) ==
        std::pair{Match::no_figure, prepare(paper.view(), 32, 1).pixels});
  const Image textures = draw(16, 16 * 20, 1, [&](int, int, int) { return random.uniform(); });
  CHECK(!learn_figure_style(16, 1, textures.pixels));
}

TEST_CASE("a style survives storing, and damaged numbers are refused") {
  const FigureStyle style = style_of({Look{}});
  std::vector<double> numbers = to_numbers(style);
  CHECK(figure_style_from(numbers) == style);
  CHECK_FAILS(figure_style_from(std::span(numbers).first(5)), "damaged");
  numbers[9] = NAN;
  CHECK_FAILS(figure_style_from(numbers), "damaged");
}

TEST_CASE("deskewing stands a slanted bar upright in the middle") {
  const Look look = GENERATE(Look{}, Look{3, {1, 1, 1}, {0, 0.5, 0}});
  const auto bar = [&](double middle, double slant, int top) {
    return draw(32, 32, look.channels, [&](int x, int y, int k) {
      const double across = (x - middle - slant * (y - top - 7.5)) / 2;
      const double cover = y >= top && y < top + 16 ? std::exp(-across * across) : 0;
      return look.ground[k] + (look.ink[k] - look.ground[k]) * cover;
    });
  };
  Bytes pixels = bar(12, 0.5, 4).pixels;
  deskew(32, look.channels, pixels);
  CHECK(testing::max_difference(pixels, bar(15.5, 0, 8).pixels) < 20);
  Bytes plain(64, 9);
  deskew(8, 1, plain);
  CHECK(plain == Bytes(64, 9));
}
