// Pictures from simulated shots, against the pictures that were encoded.
#include <numeric>

#include <qixel/encoding.hpp>
#include <qixel/image.hpp>

#include "support/testing.hpp"

using namespace qixel;
using testing::max_difference;

namespace {

struct Scene {
  Encoding encoding;
  std::vector<float> values;
  std::vector<double> probabilities;
  std::vector<double> norms;

  template <class Value>
  Scene(const Encoding& as, Value value) : encoding(as), probabilities(state_size(as)) {
    std::vector<std::uint8_t> pixels;
    for (int i = 0; i < static_cast<int>(picture_size(as)); ++i) {
      const int pixel = i / as.channels;
      const int row = pixel / as.side;
      pixels.push_back(std::lround(
          255 * value((pixel % as.side + 0.5) / as.side, (row + 0.5) / as.side, i % as.channels)));
      values.push_back(pixels.back() / 255.0F);
    }
    encode(as, pixels, std::span(probabilities));
    for (double& amplitude : probabilities) {
      amplitude *= amplitude;
    }
    for (int patch = 0; patch < as.patches; ++patch) {
      norms.push_back(patch_norm(as, pixels, patch));
    }
  }

  // The mean PSNR of a few runs, with this share of the shots uniform. Each count is Poisson.
  double score(double shots, double spoiled = 0) const {
    constexpr int kRuns = 3;
    Random random(5);
    double sum = 0;
    for (int run = 0; run < kRuns; ++run) {
      std::vector<std::uint32_t> counts;
      for (const double p : probabilities) {
        const double mean =
            shots * ((1 - spoiled) * p / encoding.patches + spoiled / probabilities.size());
        std::uint32_t count = mean > 50 ? std::lround(mean + std::sqrt(mean) * random.normal()) : 0;
        for (double left = mean; mean <= 50 && (left += std::log(1 - random.uniform())) > 0;) {
          ++count;
        }
        counts.push_back(count);
      }
      sum += psnr(decode_counts(encoding, counts, norms).pixels, values);
    }
    return sum / kRuns;
  }
};

double ring(double x, double y, int /*channel*/) {
  return std::clamp(1.6 - 20 * std::abs(std::hypot(1.3 * (x - 0.5), y - 0.48) - 0.27), 0.0, 1.0);
}

// Neither black nor white anywhere.
double waves(double x, double y, int channel) {
  return 0.45 + 0.2 * std::sin(7 * x + 3 * y * y) + 0.1 * std::cos(9 * y + channel);
}

constexpr auto kAmplitude = EncodingKind::amplitude;

}  // namespace

TEST_CASE("a figure comes back from few shots, and through a uniform background") {
  const bool negative = GENERATE(false, true);
  const Scene scene({},
                    [&](double x, double y, int k) { return std::abs(negative - ring(x, y, k)); });
  CHECK(scene.score(1000) > 18);
  CHECK(scene.score(4000, 0.3) > 18);
  CHECK(scene.score(1e6, 0.3) > 30);
  const Scene amplitudes({32, 1, PixelOrder::rows, 1, kAmplitude}, ring);
  CHECK(amplitudes.score(4000, 0.3) > 24);
}

TEST_CASE("more shots give a better picture, and in the end the state's") {
  const Encoding encoding =
      GENERATE(Encoding{}, Encoding{32, 3}, Encoding{32, 1, PixelOrder::snake, 4},
               Encoding{16, 3, PixelOrder::rows, 16},
               Encoding{32, 1, PixelOrder::hierarchical, 1, kAmplitude},
               Encoding{32, 3, PixelOrder::snake, 4, kAmplitude});
  const Scene scene(encoding, waves);
  double last = 0;
  for (const double shots : {1e2, 1e3, 1e4, 1e5, 1e7, 1e11}) {
    const double score = scene.score(shots);
    CHECK(score > last);
    last = score;
  }
  CHECK(last > 70);
  CHECK(scene.score(1e4) > 23);
  CHECK(max_difference(decode_counts(encoding, scene.probabilities, scene.norms).pixels,
                       scene.values) < 1e-5);
}

TEST_CASE("colour's empty plane shows the background, whatever the picture") {
  const Encoding encoding{16, 3, PixelOrder::rows, 1, GENERATE(EncodingKind::frqi, kAmplitude)};
  CHECK(Scene(encoding, waves).score(1e7, 0.4) > 40);
}

TEST_CASE("white on grey is not taken for white on spoiled black") {
  const Scene scene({}, [](double x, double y, int k) { return 0.3 + 0.7 * ring(x, y, k); });
  CHECK(scene.score(1e9) > 45);
}

TEST_CASE("a large picture is smoothed as far as its shots need") {
  CHECK(Scene({256}, waves).score(2e4) > 26);
}

TEST_CASE("no shots give grey, or black amplitudes, and missed pixels are named") {
  const MeasuredPicture few = decode_counts({2, 1}, std::vector{3U, 0U, 0U, 0U, 0U, 0U, 1U, 0U});
  CHECK(few.unseen == std::vector{1U, 3U});
  std::vector colour(32, 0U);
  colour[0] = colour[2 * 4 + 3] = 1;  // One channel each of the first pixel and the last.
  CHECK(decode_counts({2, 3}, colour).unseen == std::vector{1U, 2U});
  CHECK(max_difference(decode_counts({8, 1}, std::vector(128, 0U)).pixels, std::vector(64, 0.5)) <
        1e-6);
  const Encoding amplitudes{8, 1, PixelOrder::rows, 4, kAmplitude};
  std::vector<std::uint32_t> counts(64);
  std::fill_n(counts.begin(), 16, 100);
  const std::vector<float> pixels = decode_counts(amplitudes, counts).pixels;
  CHECK(std::abs(std::reduce(pixels.begin(), pixels.end()) - 16) < 1e-3);
  CHECK_FAILS(decode_counts({4, 1}, counts), "32 outcomes");
}
