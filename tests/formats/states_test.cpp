// Arrays of states, bare and stored.
#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

/// The states of `count` different pictures.
std::vector<double> picture_states(const Encoding& encoding, std::size_t count) {
  std::vector<double> states(count * state_size(encoding));
  for (std::size_t item = 0; item < count; ++item) {
    const Bytes pixels = smooth_picture(encoding.side, encoding.side, encoding.channels, item);
    encode(encoding, pixels,
           std::span(states).subspan(item * state_size(encoding), state_size(encoding)));
  }
  return states;
}

bool holds(const DataSet& data, const std::vector<double>& states) {
  return max_difference(std::get<Vectors>(data.items).amplitudes, states) < 1e-12;
}

}  // namespace

TEST_CASE("the PennyLane demo's states have an axis for the colour wires") {
  for (const Encoding& encoding : {Encoding{32, 1}, Encoding{32, 3}}) {
    const std::vector<double> states = picture_states(encoding, 5);
    const DataSet data = read_bytes(npy_bytes(states, {5, state_size(encoding) / 1024, 1024})).data;
    CHECK(data.encoding == encoding);
    CHECK(holds(data, states));
  }
}

TEST_CASE("the paper's states have their patches first") {
  const Encoding encoding{.patches = GENERATE(1, 4)};
  const std::size_t count = GENERATE(10, 16);
  const auto patches = static_cast<std::size_t>(encoding.patches);
  const std::size_t size = state_size(encoding) / patches;
  const std::vector<double> states = picture_states(encoding, count);
  std::vector<double> stored(states.size());
  for (std::size_t i = 0; i < count * patches; ++i) {
    std::copy_n(&states[i * size], size, &stored[(i % patches * count + i / patches) * size]);
  }
  const Bytes file = npy_bytes(stored, {patches, count, size});
  ReadOptions options;
  if (count == 16) {  // That could count patches too.
    CHECK_FAILS(read_bytes(file), "--axes n,p,s or --axes p,n,s");
    CHECK(holds(read_bytes(file, {}, npy_bytes(Bytes(count))).data, states));
    options.axes = {"p", "n", "s"};
  }
  CHECK(read_bytes(file, options).data.encoding == encoding);
  CHECK(holds(read_bytes(file, options).data, states));
}

TEST_CASE("bare states show their pixel order, and are put into a model's") {
  const PixelOrder order = GENERATE(PixelOrder::hierarchical, PixelOrder::rows, PixelOrder::snake);
  const EncodingKind kind = GENERATE(EncodingKind::frqi, EncodingKind::amplitude);
  const Encoding written{16, 1, order, 1, kind};
  const Bytes file = npy_bytes(picture_states(written, 3), {3, state_size(written)});
  ReadOptions options;
  options.kind = kind;
  CHECK(read_bytes(file, options).data.encoding == written);
  options.encoding = Encoding{16, 1, PixelOrder::snake, 1, kind};
  CHECK(holds(read_bytes(file, options).data, picture_states(*options.encoding, 3)));
}

TEST_CASE("a model is not given states whose order or colour is in doubt") {
  ReadOptions model;
  model.encoding = Encoding{};
  std::vector<double> noise(2048);
  encode(Encoding{}, random_bytes(1024), noise);
  CHECK_FAILS(read_bytes(npy_bytes(noise), model), "give --order");
  CHECK_FAILS(read_bytes(npy_bytes(picture_states({16, 3}, 1)), model), "look like colour ones");
  model.order = PixelOrder::hierarchical;
  CHECK(holds(read_bytes(npy_bytes(noise), model).data, noise));
}

TEST_CASE("a state set keeps all that describes its states") {
  DataSet data = vector_set(std::vector{3.0, 0.0, -4.0, 1.0, 2.0, 2.0}, 3);
  data.labels = {{"a", "b"}, {1, 0}};
  data.features = {"x", "y", "z"};
  data.preparation = {.feature_means = {1, 2, 3}, .feature_scales = {4, 5, 6}, .constant = 2};
  const DataSet read = read_members(to_members(data)).data;
  CHECK(holds(read, std::get<Vectors>(data.items).amplitudes));
  CHECK(read.norms == std::vector{5.0, 3.0});
  CHECK(read.features == data.features);
  CHECK(read.preparation == data.preparation);
  CHECK(labels_of(read) == Texts{"b", "a"});
}

TEST_CASE("a circuit set is of version 2 only if it needs to be") {
  DataSet data = sample_set();
  CHECK(member_scalar<int>(to_members(data), "format_version") == 1);
  data.encoding = std::nullopt;
  data.norms = {1.5, 2, 0};
  CHECK(member_scalar<int>(to_members(data), "format_version") == 2);
  CHECK(read_members(to_members(data)).data.norms == data.norms);

  const Encoding amplitude{2, 1, PixelOrder::rows, 1, EncodingKind::amplitude};
  const DataSet dark{Pictures{{0, 1, 2, 3}}, amplitude, {}, {}};
  CHECK(read_members(to_members(dark)).data.encoding == amplitude);
  CHECK(pixels_of(read_members(to_members(dark))) == Bytes{0, 1, 2, 3});
}
