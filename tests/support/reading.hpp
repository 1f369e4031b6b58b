// Small inputs for the formats and files tests.
#pragma once

#include <qixel/formats.hpp>

#include "support/testing.hpp"

namespace qixel::testing {

using Texts = std::vector<std::string>;

inline Bytes random_bytes(std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  Bytes bytes(count);
  std::generate(bytes.begin(), bytes.end(), [&] { return random.below(256); });
  return bytes;
}

/// Waves that differ with `variant`, with no symmetry.
inline Bytes smooth_picture(int width, int height, int channels = 1, std::size_t variant = 0) {
  Bytes pixels;
  for (int i = 0; i < width * height * channels; ++i) {
    const int row = i / channels / width;
    const double x = 5.0 * (i / channels % width) / width + static_cast<double>(variant);
    const double y = 3.0 * row / height + 0.2 * (i % channels);
    pixels.push_back(static_cast<std::uint8_t>(130 + 60 * std::sin(x + y) + 60 * std::cos(2 * y)));
  }
  return pixels;
}

inline Bytes text_bytes(std::string_view text) {
  return {text.begin(), text.end()};
}

template <class Values>
Bytes npy_bytes(const Values& values, const Shape& shape = {}) {
  return write_npy(borrow_array(values, shape));
}

inline Bytes idx_bytes(const Bytes& values, const Shape& shape) {
  Bytes bytes{0, 0, 8, static_cast<std::uint8_t>(shape.size())};
  for (const std::size_t extent : shape) {
    for (const int shift : {24, 16, 8, 0}) {
      bytes.push_back(extent >> shift & 255);
    }
  }
  bytes.insert(bytes.end(), values.begin(), values.end());
  return bytes;
}

inline ReadOptions with_side(int side) {
  ReadOptions options;
  options.side = side;
  return options;
}

/// Reads one file, with a labels file unless that is empty.
inline ReadResult read_bytes(const Bytes& file, const ReadOptions& options = {},
                             const Bytes& labels = {}) {
  std::vector<Input> inputs{{"data"}};
  if (!labels.empty()) {
    inputs.push_back({"labels", InputRole::labels});
  }
  DataReader reader(inputs, options);
  while (const auto index = reader.next()) {
    reader.add_bytes(*index == 0 ? file : labels);
  }
  return reader.finish();
}

inline ReadResult read_members(const Members& members, const ReadOptions& options = {}) {
  DataReader reader({{"data"}}, options);
  reader.next();
  reader.add_members(members);
  return reader.finish();
}

inline Bytes pixels_of(const ReadResult& result) {
  return std::get<Pictures>(result.data.items).pixels;
}

inline Texts labels_of(const DataSet& data) {
  Texts labels;
  for (const std::uint32_t index : data.labels.class_of) {
    labels.push_back(data.labels.classes[index]);
  }
  return labels;
}

/// Three 2x2 pictures on two layouts. tests/fixtures/circuit_set_v1.npz holds just this.
inline DataSet sample_set() {
  const Layout first{3, {1, 0, 2}, {{GateKind::ry, 0}, {GateKind::cnot, 0, 2}, {GateKind::ry, 2}}};
  const Layout second{3, {0, 1, 2}, {{GateKind::ry, 1}}};
  CircuitSet set;
  set.add({first, {0.5, -1.25}}, 0.75, 20);
  set.add({second, {7}}, 0.5, 10.5);
  set.add({first, {1e-10, 3}}, 1, 100);
  return {set,
          Encoding{2, 1, PixelOrder::snake},
          {{"=1+1", "caf\u00e9"}, {1, 0, 1}},
          {"a.png", "\U0001F600.png", ""}};
}

inline void check_same_circuits(const DataSet& a, const DataSet& b) {
  const auto& x = std::get<CircuitSet>(a.items);
  const auto& y = std::get<CircuitSet>(b.items);
  CHECK(x.layouts == y.layouts);
  CHECK(x.layout_of == y.layout_of);
  CHECK(x.angles == y.angles);
  CHECK(x.fidelities == y.fidelities);
  CHECK(a.encoding == b.encoding);
  CHECK(labels_of(a) == labels_of(b));
}

}  // namespace qixel::testing
