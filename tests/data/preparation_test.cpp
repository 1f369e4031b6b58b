#include <numeric>

#include <qixel/data.hpp>

#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

std::vector<std::size_t> first_items(std::size_t count) {
  std::vector<std::size_t> items(count);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

std::vector<double> state_of(const DataSet& data, std::size_t item) {
  std::vector<double> state(state_size(data));
  StateReader<double>(data).read(item, state);
  return state;
}

DataSet random_pictures(const Encoding& encoding, std::size_t count) {
  Random random(3);
  Pictures pictures{std::vector<std::uint8_t>(count * picture_size(encoding))};
  std::generate(pictures.pixels.begin(), pictures.pixels.end(), [&] { return random.below(256); });
  return {pictures, encoding, {}, {}};
}

}  // namespace

TEST_CASE("vectors are padded and normalised at any scale") {
  const double scale = GENERATE(1.0, 1e-200, 1e200);
  const DataSet data = vector_set(std::array{3 * scale, 0.0, -4 * scale}, 3);
  CHECK(max_difference(state_of(data, 0), std::array{0.6, 0.0, -0.8, 0.0}) < 1e-15);
  CHECK(data.norms[0] / scale == Approx(5));
  CHECK_FAILS(check_has_states(vector_set(std::array{1.0, 0.0, 0.0, 0.0}, 2)),
              "item 1 is all zero");
}

TEST_CASE("a picture comes back from its amplitudes, centred or not, and of either sign") {
  const Encoding encoding{8, GENERATE(1, 3), GENERATE(PixelOrder::rows, PixelOrder::hierarchical),
                          GENERATE(1, 4), EncodingKind::amplitude};
  DataSet data = random_pictures(encoding, 5);
  const PreparationOptions options{
      .standardise = {}, .centre = GENERATE(false, true), .deskew = {}};
  apply_preparation(learn_preparation(data, first_items(4), options), data);
  const std::vector<double> exact = state_of(data, 4);
  std::vector<float> negated(exact.size());
  std::transform(exact.begin(), exact.end(), negated.begin(), std::negate());
  std::vector<std::uint8_t> pixels(picture_size(encoding));
  decode_item<std::uint8_t>(data, 4, negated, pixels);
  CHECK(max_difference(pixels,
                       std::span(std::get<Pictures>(data.items).pixels).last(pixels.size())) == 0);
}

TEST_CASE("standardising looks only at the training rows") {
  DataSet data = vector_set(std::array{1.0, 7.0, 3.0, 7.0, 1000.0, 9.0}, 2);
  const Preparation learnt =
      learn_preparation(data, first_items(2), {.standardise = true, .centre = {}, .deskew = {}});
  CHECK(max_difference(learnt.feature_means, std::array{2, 7}) < 1e-12);
  CHECK(max_difference(learnt.feature_scales, std::array{1, 1}) < 1e-12);
  apply_preparation(learnt, data);
  const std::vector<double> last = state_of(data, 2);
  CHECK(last[0] / last[1] == Approx(499));
}

TEST_CASE("principal components are the directions in which the states vary, largest first") {
  Random random(4);
  std::vector<double> rows(500 * 32);
  for (std::size_t start = 0; start < rows.size(); start += 32) {
    rows[start] = 100;
    rows[start + 5] = random.normal();
    rows[start + 20] = 3 * random.normal();
  }
  DataSet data = vector_set(rows, 32);
  const Preparation learnt = learn_preparation(
      data, first_items(500), {.standardise = {}, .centre = {}, .deskew = {}, .components = 7});
  CHECK(std::abs(learnt.axes[20 * 8 + 1]) > 0.99);
  CHECK(std::abs(learnt.axes[5 * 8 + 2]) > 10 * std::abs(learnt.axes[20 * 8 + 2]));
  CHECK(learnt.axes[5 * 8 + 7] == 0);
  apply_preparation(learnt, data);
  CHECK(qubit_count(data) == 3);
  CHECK(state_of(data, 0)[0] > 0);
}
