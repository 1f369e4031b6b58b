#include <numeric>

#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

template <class T>
std::vector<T> scaled(const Bytes& pixels, double scale) {
  std::vector<T> values;
  for (const std::uint8_t pixel : pixels) {
    values.push_back(static_cast<T>(pixel * scale));
  }
  return values;
}

Bytes by_plane(const Bytes& rgb, std::size_t area) {
  Bytes planes(rgb.size());
  for (std::size_t i = 0; i < rgb.size(); ++i) {
    planes[i / (3 * area) * 3 * area + i % 3 * area + i / 3 % area] = rgb[i];
  }
  return planes;
}

}  // namespace

TEST_CASE("a picture is the same in every element type") {
  const Bytes pixels = random_bytes(64);
  const auto read = [](const auto& values) {
    return pixels_of(read_bytes(npy_bytes(values, {8, 8}), with_side(8)));
  };
  CHECK(read(pixels) == pixels);
  CHECK(read(scaled<std::uint16_t>(pixels, 257)) == pixels);
  CHECK(read(scaled<std::uint16_t>(pixels, 1)) == pixels);
  CHECK(read(scaled<std::uint16_t>(pixels, 4095 / 255.0)) == pixels);
  CHECK(read(scaled<std::int64_t>(pixels, 1)) == pixels);
  CHECK(read(scaled<float>(pixels, 1 / 255.0)) == pixels);
  CHECK(read(scaled<double>(pixels, 1)) == pixels);
}

TEST_CASE("white is the top of the range that the values use") {
  const auto read = [](const auto& values, std::optional<double> white = {}) {
    ReadOptions options = with_side(2);
    options.white = white;
    return pixels_of(read_bytes(npy_bytes(values, {2, 2}), options));
  };
  CHECK(read(std::vector<std::int64_t>{0, 1, 1, 0}) == Bytes{0, 255, 255, 0});
  CHECK(read(Bytes{0, 1, 1, 0}) == Bytes{0, 255, 255, 0});
  CHECK(read(std::vector{0.0, 16.0, 4.0, 0.0}) == Bytes{0, 255, 64, 0});
  CHECK(read(Bytes(4)) == Bytes(4));
  CHECK(read(Bytes{0, 1, 1, 0}, 255) == Bytes{0, 1, 1, 0});
  CHECK(read(std::vector{0, 200, 1000, 2000}, 1000) == Bytes{0, 51, 255, 255});
  CHECK_FAILS(read(std::vector{0, 200, 1000, 2000}), "--white 4095");
  CHECK_FAILS(read(std::vector{0.0, 0.01, 0.03, 0.0}), "--white 0.03");
}

TEST_CASE("16-bit pictures share the white of the brightest") {
  DataReader reader({{"dim.png"}, {"bright.png"}}, with_side(2));
  for (const std::uint16_t value : {819, 4095}) {
    reader.next();
    reader.add_deep_image({1, 1, 2, std::vector<std::uint16_t>{value, 65535}});
  }
  const ReadResult result = reader.finish();
  CHECK(pixels_of(result) == Bytes{51, 51, 51, 51, 255, 255, 255, 255});
  CHECK(result.summary.starts_with("2 pictures of 1x1, values 819 to 4095,"));
}

TEST_CASE("axes say how any array holds pictures") {
  const Bytes rgb = random_bytes(2 * 12);
  const auto read = [](const Bytes& values, const Shape& shape, const Texts& axes) {
    ReadOptions options = with_side(2);
    options.axes = axes;
    return pixels_of(read_bytes(npy_bytes(values, shape), options));
  };
  CHECK(read(rgb, {2, 12}, {"n", "hwc"}) == rgb);
  CHECK(read(by_plane(rgb, 4), {2, 12}, {"n", "chw"}) == rgb);
  const Bytes values{10, 20, 30, 40, 50, 60, 70, 80};
  CHECK(read(values, {2, 2, 2}, {"h", "w", "n"}) == Bytes{10, 30, 50, 70, 20, 40, 60, 80});
  CHECK(read(values, {2, 4}, {"n", "wh"}) == Bytes{10, 30, 20, 40, 50, 70, 60, 80});
  CHECK(read({10, 255, 20, 255, 30, 0, 40, 255}, {2, 2, 2}, {"h", "w", "c"}) ==
        Bytes{10, 20, 255, 40});
  CHECK_FAILS(read(values, {4, 2}, {"n", "hw"}), "2 values are not a square");
  CHECK_FAILS(read(values, {4, 2}, {"n", "h"}), "must name h and w");
}

TEST_CASE("values that are not pixels get a message naming their range") {
  const auto read = [](double odd) {
    return read_bytes(npy_bytes(std::vector<double>{0, 0.5, 1, odd}, {2, 2}));
  };
  CHECK_FAILS(read(-0.25), "values from -0.25 to 1;");
  CHECK_FAILS(read(254.5), "values from 0 to 254.5;");
  CHECK_FAILS(read(NAN), "and NaN");
  CHECK_FAILS(read(INFINITY), "to inf");
}

TEST_CASE("the usual shapes are understood") {
  constexpr std::size_t kArea = 28 * 28;
  const Bytes grey = random_bytes(2 * kArea);
  const Bytes rgb = random_bytes(2 * kArea * 3);
  const auto read = [](const Bytes& values, const Shape& shape) {
    return pixels_of(read_bytes(npy_bytes(values, shape)));
  };
  const auto expected = [](const Bytes& values, int channels) {
    Bytes all;
    for (std::size_t at = 0; at < values.size(); at += kArea * channels) {
      const ImageView picture{28, 28, channels, ByteView(values).subspan(at, kArea * channels)};
      const Image prepared = prepare(picture, 32, channels);
      all.insert(all.end(), prepared.pixels.begin(), prepared.pixels.end());
    }
    return all;
  };
  for (const Shape& shape : {Shape{2, 28, 28}, {2, 784}, {2, 1, 28, 28}, {2, 28, 28, 1}}) {
    CHECK(read(grey, shape) == expected(grey, 1));
  }
  CHECK(read(grey, {1, 2, 28, 28}) == expected(grey, 1));
  CHECK(read(rgb, {1, 2, 28, 28, 3}) == expected(rgb, 3));
  CHECK(read(rgb, {2, 28, 28, 3}) == expected(rgb, 3));
  CHECK(read(by_plane(rgb, kArea), {2, 3, 28, 28}) == expected(rgb, 3));
  CHECK(read(random_bytes(kArea), {28, 28}) == expected(random_bytes(kArea), 1));
  CHECK(read(random_bytes(3 * kArea), {28, 28, 3}) == expected(random_bytes(3 * kArea), 3));
  CHECK(read(random_bytes(15), {3, 5}) == prepare({5, 3, 1, random_bytes(15)}, 32, 1).pixels);
  CHECK(read({99}, {1, 1}) == Bytes(1024, 99));
  CHECK_FAILS(read({}, {0, 0}), "is empty");
  CHECK_FAILS(read(grey, {2, 7, 7, 16}), "no axis of 1, 3 or 4 channels");
}

TEST_CASE("an ambiguous shape gets a message unless labels or options settle it") {
  const Bytes three = npy_bytes(random_bytes(3 * 64), {3, 8, 8});
  CHECK_FAILS(read_bytes(three), "three grey pictures or one in colour");
  CHECK(item_count(read_bytes(three, {}, text_bytes("a\nb\nc\n")).data) == 3);
  ReadOptions colour;
  colour.channels = 3;
  CHECK(item_count(read_bytes(three, colour).data) == 1);
  CHECK(item_count(read_bytes(idx_bytes(random_bytes(3 * 64), {3, 8, 8})).data) == 3);
  CHECK_FAILS(read_bytes(npy_bytes(Bytes(48 * 64), {48, 64})), "one picture or 48 items");
  CHECK_FAILS(read_bytes(npy_bytes(Bytes(400 * 785), {400, 785})), "pictures with their labels");
  CHECK_FAILS(read_bytes(npy_bytes(Bytes(2 * 3072), {2, 3072})), "by plane or by pixel");
}

TEST_CASE("a shape with a second reading is never read in silence") {
  const auto read = [](double value, const Shape& shape) {
    const std::size_t size = std::reduce(shape.begin(), shape.end(), 1U, std::multiplies());
    return read_bytes(npy_bytes(std::vector(size, value), shape));
  };
  CHECK_FAILS(read(0.5, {28, 28, 50}), "the first axis or the last");
  CHECK_FAILS(read(0.5, {28, 28, 2}), "--axes h,w,c or --axes h,w,n");
  CHECK_FAILS(read(0.5, {5, 784, 1}), "--axes n,hw,c");
  CHECK_FAILS(read(0.5, {5, 64}), "--as pictures or --as vectors");
  CHECK(read(0.5, {5, 128}).summary.starts_with("5 vectors of 128 features"));
  CHECK(read(0.25, {16, 16}).summary.starts_with("16 states of 4 qubits"));
  CHECK(read(0.5, {32, 32}).summary.starts_with("1 picture of 32x32"));
}

TEST_CASE("IDX labels are checked against the images") {
  const Bytes images = idx_bytes(random_bytes(4 * 25), {4, 5, 5});
  const Bytes labels = idx_bytes({10, 3, 7, 3}, {4});
  const DataSet data = read_bytes(images, {}, labels).data;
  CHECK(data.labels.classes == Texts{"3", "7", "10"});
  CHECK(labels_of(data) == Texts{"10", "3", "7", "3"});
  CHECK_FAILS(read_bytes(labels, {}, images), "swapped");
  CHECK_FAILS(read_bytes(labels), "swapped");
  CHECK_FAILS(read_bytes(images, {}, idx_bytes({1, 2}, {2})), "4 items, but the labels file has 2");
  CHECK_FAILS(read_bytes(images, {}, idx_bytes(Bytes(5), {5})), "labels file has 5");
  CHECK_FAILS(read_bytes(idx_bytes({}, {4'000'000'000, 28, 28})), "over the limit");
  CHECK_FAILS(read_bytes(idx_bytes(Bytes(9), {60000, 28, 28})), "truncated");
}

TEST_CASE("classes are chosen before the limit applies") {
  const Bytes images = npy_bytes(Bytes{0, 1, 2, 3, 44}, {5, 1, 1, 1});
  const Bytes labels = npy_bytes(std::vector{7, 1, 3, 7, 3});
  ReadOptions options = with_side(2);
  options.classes = {"7", "3"};
  options.limit = 2;
  const ReadResult result = read_bytes(images, options, labels);
  CHECK(pixels_of(result) == Bytes{0, 0, 0, 0, 2, 2, 2, 2});
  CHECK(result.data.labels.classes == Texts{"3", "7"});
  CHECK_FAILS(read_bytes(images, options), "no labels");
  options.classes = {"7", "8"};
  CHECK_FAILS(read_bytes(images, options, labels), R"(no class "8"; the classes are "1" "3" "7")");
}

TEST_CASE("a Keras file gives one split, and one-hot labels are read") {
  const Members members{{"x_train", copy_array(Bytes(50), {2, 5, 5})},
                        {"y_train", copy_array(std::vector<float>{0, 0, 1, 1, 0, 0}, {2, 3})},
                        {"x_test", copy_array(Bytes(25), {1, 5, 5})},
                        {"y_test", copy_array(Bytes{9}, {1, 1})}};
  CHECK(labels_of(read_members(members).data) == Texts{"2", "0"});
  CHECK(read_members(members).summary.ends_with("; training split"));
  ReadOptions options;
  options.test_split = true;
  CHECK(labels_of(read_members(members, options).data) == Texts{"9"});
  options.all_splits = true;
  CHECK(labels_of(read_members(members, options).data) == Texts{"2", "0", "9"});
  CHECK_FAILS(read_members({{"a", scalar_array(1)}, {"b", scalar_array(2)}}), R"(found "a" "b")");
}

TEST_CASE("pictures with several labels each open without them") {
  const ReadResult result =
      read_members({{"train_images", copy_array(random_bytes(50), {2, 5, 5})},
                    {"train_labels", copy_array(Bytes{0, 1, 1, 0, 0, 0}, {2, 3})}});
  CHECK(item_count(result.data) == 2);
  CHECK(result.data.labels.class_of.empty());
  CHECK(result.notes.at(0).find("multi-label") != std::string::npos);
}

TEST_CASE("CIFAR-10 batches hold a label and three planes per picture") {
  const Bytes rgb = random_bytes(2 * 3072);
  Bytes batch = by_plane(rgb, 1024);
  batch.insert(batch.begin() + 3072, 9);
  batch.insert(batch.begin(), 6);
  CHECK(pixels_of(read_bytes(batch)) == rgb);
  CHECK(labels_of(read_bytes(batch).data) == Texts{"6", "9"});
  batch.pop_back();
  CHECK_FAILS(read_bytes(batch), "truncated");
}

TEST_CASE("unit vectors are states, with their signs") {
  const std::vector<double> state{0.5 * 0.99999995, -0.5 * 0.99999995, 0.5, -0.5};
  const DataSet data = read_bytes(npy_bytes(state)).data;
  const auto& amplitudes = std::get<Vectors>(data.items).amplitudes;
  CHECK(max_difference(amplitudes, state) < 1e-7);
  CHECK(std::abs(2 * amplitudes[0] * amplitudes[0] + 2 * amplitudes[3] * amplitudes[3] - 1) <
        1e-15);
  CHECK(!data.encoding);
  CHECK(std::get<Vectors>(read_bytes(npy_bytes(state, {4, 1})).data.items).amplitudes ==
        amplitudes);
  const auto read_complex = [](const std::vector<double>& pairs) {
    return read_bytes(write_npy(borrow_array({'c', 16}, {2}, borrow_array(pairs).bytes))).data;
  };
  CHECK(std::get<Vectors>(read_complex({0, 0, -1, 0}).items).amplitudes == std::vector{0.0, -1.0});
  CHECK_FAILS(read_complex({0.6, 0, 0, 0.8}), "complex amplitudes");
}

TEST_CASE("the states of pictures get their encoding back") {
  for (const Encoding& encoding : {Encoding{32, 1}, Encoding{32, 3}, Encoding{8, 1},
                                   Encoding{16, 3}, Encoding{32, 1, {}, 4}}) {
    std::vector<float> state(state_size(encoding));
    encode(encoding, random_bytes(picture_size(encoding)), state);
    const auto patches = static_cast<std::size_t>(encoding.patches);
    const Bytes file = npy_bytes(state, {1, patches, state.size() / patches});
    CHECK(read_bytes(file).data.encoding == encoding);
    ReadOptions model;
    model.encoding = Encoding{128, 3};
    CHECK_FAILS(read_bytes(file, model), "cannot be 128x128 colour");
  }
}

TEST_CASE("a model's encoding overrules the options") {
  ReadOptions options = with_side(64);
  options.encoding = Encoding{4, 1, PixelOrder::rows};
  const Bytes rgb = random_bytes(75);
  const ReadResult result = read_bytes(npy_bytes(rgb, {5, 5, 3}), options);
  CHECK(result.data.encoding == options.encoding);
  CHECK(pixels_of(result) == prepare({5, 5, 3, rgb}, 4, 1).pixels);
}
