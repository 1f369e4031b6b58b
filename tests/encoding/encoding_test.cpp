#include <numbers>
#include <numeric>

#include <qixel/encoding.hpp>

#include "support/testing.hpp"

using namespace qixel;
using testing::max_difference;
using Bytes = std::vector<std::uint8_t>;

namespace {

Bytes noise(const Encoding& encoding) {
  Bytes pixels(picture_size(encoding));
  Random random(pixels.size());
  std::generate(pixels.begin(), pixels.end(), [&] { return random.below(256); });
  return pixels;
}

template <class Real = float>
std::vector<Real> encoded(const Encoding& encoding, const Bytes& pixels) {
  std::vector<Real> states(state_size(encoding), 9);
  encode(encoding, pixels, states);
  return states;
}

template <class Value>
std::vector<Value> decoded(const Encoding& encoding, const std::vector<float>& states) {
  std::vector<Value> pixels(picture_size(encoding));
  decode(encoding, states, pixels);
  return pixels;
}

std::vector<Encoding> many_encodings() {
  std::vector<Encoding> all{{2, 1}, {2, 3}, {128, 1}};
  for (const PixelOrder order : {PixelOrder::hierarchical, PixelOrder::rows, PixelOrder::snake}) {
    for (const int patches : {1, 4, 16}) {
      all.push_back({32, 1, order, patches});
      all.push_back({8, 3, order, patches});
    }
    for (const int channels : {1, 3}) {
      all.push_back({128, channels, order, 4});
    }
  }
  return all;
}

int plain_address(PixelOrder order, int side, int row, int column) {
  if (order != PixelOrder::hierarchical) {
    return row * side + (order == PixelOrder::snake && row % 2 == 1 ? side - 1 - column : column);
  }
  int address = 0;
  for (int bit = side / 2; bit > 0; bit /= 2) {
    address = 4 * address + 2 * (row / bit % 2) + column / bit % 2;
  }
  return address;
}

// The definitions, written out.
std::vector<double> plain_states(const Encoding& encoding, const Bytes& pixels) {
  const int across = static_cast<int>(std::sqrt(encoding.patches));
  const int side = encoding.side / across;
  const int slots = encoding.channels == 1 ? 1 : 4;
  const int n = side * side;
  std::vector<double> states(encoding.patches * 2 * slots * n);
  for (int pixel = 0; pixel < encoding.side * encoding.side; ++pixel) {
    const int row = pixel / encoding.side;
    const int column = pixel % encoding.side;
    double* state = &states[(row / side * across + column / side) * 2 * slots * n];
    const int j = plain_address(encoding.order, side, row % side, column % side);
    for (int k = 0; k < slots; ++k) {
      const double x = k == 3 ? 0 : pixels[pixel * encoding.channels + k] / 255.0;
      state[k * n + j] = std::cos(std::numbers::pi * x / 2) / std::sqrt(slots * n);
      state[(k + slots) * n + j] = std::sin(std::numbers::pi * x / 2) / std::sqrt(slots * n);
    }
  }
  return states;
}

}  // namespace

TEST_CASE("states follow the definitions of FRQI and MCRQI") {
  CHECK(qubit_count(Encoding{32, 1}) == 11);
  CHECK(qubit_count(Encoding{128, 3}) == 17);
  for (const Encoding& encoding : many_encodings()) {
    const Bytes pixels = noise(encoding);
    const auto expected = plain_states(encoding, pixels);
    CHECK(max_difference(encoded<double>(encoding, pixels), expected) < 2e-16);
    const double white = 1 / std::sqrt(1 << (qubit_count(encoding) - 1));
    testing::on_every_simd_target([&] {
      CHECK(max_difference(encoded<float>(encoding, pixels), expected) < 1.2e-7 * white);
    });

    const int channel = encoding.channels - 1;
    const PixelAddress at = pixel_address(encoding, encoding.side - 1, 1, channel);
    const double* state = &expected[at.patch << qubit_count(encoding)];
    const int value =
        pixels[((encoding.side - 1) * encoding.side + 1) * encoding.channels + channel];
    CHECK(std::abs(std::atan2(state[at.sine], state[at.cosine]) - pixel_angle(value / 255.0)) <
          1e-9);
  }
}

TEST_CASE("black and white have exact amplitudes") {
  testing::on_every_simd_target([] {
    for (const int side : {2, 32}) {
      const std::size_t count = std::size_t{1} * side * side;
      std::vector<float> expected(2 * count);
      std::fill_n(expected.begin(), count, 1.0F / side);
      CHECK(encoded({side}, Bytes(count, 0)) == expected);
      std::reverse(expected.begin(), expected.end());
      CHECK(encoded({side}, Bytes(count, 255)) == expected);
    }
  });
}

TEST_CASE("decoding undoes encoding, whatever the sign of each patch") {
  testing::on_every_simd_target([] {
    for (const Encoding& encoding : many_encodings()) {
      const Bytes pixels = noise(encoding);
      auto states = encoded(encoding, pixels);
      CHECK(decoded<std::uint8_t>(encoding, states) == pixels);
      std::transform(&states[0], &states[0] + (1 << qubit_count(encoding)), &states[0],
                     std::negate());
      CHECK(decoded<std::uint8_t>(encoding, states) == pixels);
    }
  });
}

TEST_CASE("decoding any vector is a clamped atan2") {
  const Encoding encoding{16, 1, PixelOrder::rows};
  Random random(1);
  std::vector<float> state(512);
  std::generate(state.begin(), state.end(), [&] { return 1 + random.normal(); });
  state[0] = state[256] = state[1] = state[258] = 0;
  std::vector<double> expected;
  expected.reserve(256);
  for (int j = 0; j < 256; ++j) {
    expected.push_back(std::clamp(std::atan2(state[256 + j], state[j]) / pixel_angle(1), 0.0, 1.0));
  }
  testing::on_every_simd_target(
      [&] { CHECK(max_difference(decoded<float>(encoding, state), expected) < 1e-6); });
  CHECK(decoded<float>({2, 1}, {1, -1, 0, 0, 1, -1, 0, 0}) ==
        decoded<float>({2, 1}, {-1, 1, 0, 0, -1, 1, 0, 0}));
}

TEST_CASE("very many shots decode as the state does") {
  const Encoding encoding{8, 3, PixelOrder::snake, 4};
  const Bytes pixels = noise(encoding);
  const auto states = encoded(encoding, pixels);
  std::vector<std::uint32_t> counts(states.size());
  std::transform(states.begin(), states.end(), counts.begin(), [](float a) { return 1e9 * a * a; });
  const MeasuredPicture many = decode_counts(encoding, counts);
  CHECK(max_difference(many.pixels, decoded<float>(encoding, states)) < 1e-3);
  CHECK(many.unseen.empty());
}

TEST_CASE("weights decode by their ratios, however large or small") {
  const double unit = GENERATE(1e-300, 1e-41, 0.1, 1e39, 1e300);
  const std::vector<double> weights{3 * unit, unit, unit, 0, unit, unit, 3 * unit, unit};
  const MeasuredPicture picture = decode_counts({2, 1}, weights);
  CHECK(max_difference(picture.pixels, std::vector{1.0 / 3, 0.5, 2.0 / 3, 1.0}) < 1e-6);
  CHECK(picture.unseen.empty());
}

TEST_CASE("grey and colour states of one size are told apart") {
  for (const Encoding& encoding : {Encoding{32, 1}, {16, 3}, {64, 1}, {32, 3}, {2, 1}, {2, 3}}) {
    const int qubits = qubit_count(encoding);
    CHECK(infer_encoding(qubits, encoded(encoding, noise(encoding))) == encoding);
    CHECK(encoding_of(qubits, encoding.side) == encoding);
  }
  const auto one_lit_pixel = [](const Encoding& encoding) {
    Bytes pixels(picture_size(encoding));
    pixels[0] = 255;
    return infer_encoding(qubit_count(encoding), encoded(encoding, pixels));
  };
  CHECK(one_lit_pixel({32, 1}) == Encoding{32, 1});
  CHECK(one_lit_pixel({32, 3}) == Encoding{32, 3});
  CHECK_FAILS(one_lit_pixel({8, 1}), "could be either");
  CHECK_FAILS(encoding_of(11, 8), "grey picture of size 32 or a colour one of size 16");
  CHECK_FAILS(encoding_of(10, 32), "not a picture");
}

TEST_CASE("impossible encodings are refused") {
  CHECK_FAILS(check(Encoding{28, 1}), "power of two");
  CHECK_FAILS(check(Encoding{2048, 1}), "to 1024");
  CHECK_FAILS(check(Encoding{32, 2}), "1 or 3");
  CHECK_FAILS(check(Encoding{32, 1, PixelOrder::rows, 9}), "1, 4 or 16");
  CHECK_FAILS(check(Encoding{4, 1, PixelOrder::rows, 16}), "too small");
}
