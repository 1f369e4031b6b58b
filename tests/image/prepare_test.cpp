// tests/interop compares whole pictures with Pillow itself.
#include <qixel/image.hpp>

#include "support/testing.hpp"

using namespace qixel;
using Bytes = std::vector<std::uint8_t>;

namespace {

Image noise(int width, int height, int channels) {
  Image image{width, height, channels, Bytes(width * height * channels)};
  Random random(width, height);
  std::generate(image.pixels.begin(), image.pixels.end(), [&] { return random.below(256); });
  return image;
}

// Filters the rows of a grey picture in double precision, and transposes it.
std::vector<double> filter_and_turn(const std::vector<double>& rows, int width, int side) {
  const int height = static_cast<int>(rows.size()) / width;
  const double scale = static_cast<double>(width) / side;
  std::vector<double> turned;
  for (int out = 0; out < side; ++out) {
    for (int y = 0; y < height; ++y) {
      double sum = 0;
      double total = 0;
      for (int x = 0; x < width; ++x) {
        const double distance = std::abs(x + 0.5 - (out + 0.5) * scale) / std::max(scale, 1.0);
        sum += std::max(1 - distance, 0.0) * rows[y * width + x];
        total += std::max(1 - distance, 0.0);
      }
      turned.push_back(sum / total);
    }
  }
  return turned;
}

}  // namespace

TEST_CASE("resizing is a triangle filter, the same on every target") {
  for (const auto& sizes :
       {std::pair{28, 32}, {1, 4}, {3, 2}, {33, 32}, {150, 8}, {40, 21}, {64, 32}, {75, 38}}) {
    const int square = sizes.first;
    const int side = sizes.second;
    const Image image = noise(square, square, 1);
    const std::vector<double> values(image.pixels.begin(), image.pixels.end());
    const auto exact = filter_and_turn(filter_and_turn(values, square, side), square, side);
    const Bytes resized = prepare(image.view(), side, 1).pixels;
    CHECK(testing::max_difference(resized, exact) <= 1.001);
    testing::on_every_simd_target([&] { CHECK(prepare(image.view(), side, 1).pixels == resized); });
  }
}

TEST_CASE("colour channels are resized apart") {
  const Image image = noise(50, 37, 3);
  testing::on_every_simd_target([&] {
    const Image resized = prepare(image.view(), 8, 3);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const auto plane_of = [&](const Image& colour) {
        Image plane{colour.width, colour.height, 1, {}};
        for (std::size_t i = channel; i < colour.pixels.size(); i += 3) {
          plane.pixels.push_back(colour.pixels[i]);
        }
        return plane;
      };
      CHECK(prepare(plane_of(image).view(), 8, 1).pixels == plane_of(resized).pixels);
    }
  });
}

TEST_CASE("the crop is the centred square, rounding towards the top left") {
  const Bytes pixels{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  CHECK(prepare({5, 2, 1, pixels}, 2, 1).pixels == Bytes{1, 2, 6, 7});
  CHECK(prepare({2, 5, 1, pixels}, 2, 1).pixels == Bytes{2, 3, 4, 5});
}

TEST_CASE("grey is luma, and transparency shows white") {
  CHECK(prepare({1, 1, 3, Bytes{255, 0, 0}}, 1, 1).pixels == Bytes{76});
  CHECK(prepare({1, 1, 1, Bytes{9}}, 1, 3).pixels == Bytes{9, 9, 9});
  CHECK(prepare({1, 1, 2, Bytes{9, 0}}, 1, 1).pixels == Bytes{255});
  CHECK(prepare({1, 1, 4, Bytes{0, 100, 255, 51}}, 1, 3).pixels == Bytes{204, 224, 255});
  CHECK(prepare({1, 1, 4, Bytes{0, 100, 255, 255}}, 1, 3).pixels == Bytes{0, 100, 255});
}

TEST_CASE("one preparer serves pictures of changing sizes") {
  Preparer preparer(8, 3);
  Bytes prepared(8 * 8 * 3);
  for (const Image& image : {noise(90, 70, 4), noise(3, 5, 1), noise(8, 8, 3), noise(20, 9, 2)}) {
    preparer.prepare(image.view(), prepared);
    CHECK(prepared == prepare(image.view(), 8, 3).pixels);
  }
}

TEST_CASE("impossible pictures are refused") {
  const Bytes four(4);
  CHECK_FAILS(prepare({0, 0, 1, {}}, 32, 1), "0x0 has no pixels");
  CHECK_FAILS(prepare({2, 3, 1, four}, 32, 1), "6 values, not 4");
  CHECK_FAILS(prepare({2, 2, 5, four}, 32, 1), "1 to 4 channels");
  CHECK_FAILS(prepare({2, 2, 1, four}, 1 << 20, 1), "size must be");
  CHECK_FAILS(prepare({2, 2, 1, four}, 32, 2), "1 or 3");
}

TEST_CASE("PSNR") {
  const std::vector<float> black(4, 0);
  CHECK(std::abs(psnr(black, std::vector<float>(4, 0.1F)) - 20) < 1e-5);
  CHECK(psnr(black, black) == 100);
}
