#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include <qixel/exports.hpp>

#include "convert.hpp"

namespace qixel::glue {
namespace {

CircuitSet read_circuits(const Arg& data) {
  CircuitSet set;
  for (const Arg& layout : data["layouts"].list()) {
    set.layouts.push_back(read_layout(layout));
  }
  set.layout_of = data["layoutOf"].array<std::uint32_t>();
  const auto first_angle = data["firstAngle"].array<std::uint32_t>();
  set.first_angle.assign(first_angle.begin(), first_angle.end());
  set.angles = data["angles"].array<double>();
  set.fidelities = data["fidelities"].array<double>();
  set.psnrs = data["psnrs"].array<double>();
  return set;
}

}  // namespace

const Encoding& State::picture_encoding() const {
  if (!encoding) {
    fail("state.encoding must be given: this state is not known to be a picture's");
  }
  return *encoding;
}

Image read_image(const Arg& image) {
  const bool from_canvas = !image.object()["pixels"].given() && image["data"].given();
  const Arg pixels = image[from_canvas ? "data" : "pixels"];
  Image result{image["width"].integer(1), image["height"].integer(1),
               from_canvas ? 4 : image["channels"].integer(1, 4), pixels.array<std::uint8_t>()};
  const auto size = std::uint64_t{1} * result.width * result.height * result.channels;
  if (result.pixels.size() != size) {
    fail(pixels.name() + " must hold width * height * channels = " + std::to_string(size) +
         " values, not " + std::to_string(result.pixels.size()));
  }
  return result;
}

Encoding read_encoding(const Arg& encoding) {
  Encoding result{encoding.object()["side"].integer(1), encoding["channels"].integer(1, 3)};
  encoding["order"].into(result.order);
  encoding["patches"].into(result.patches);
  encoding.blame([&] { check(result); });
  return result;
}

std::optional<Encoding> read_optional_encoding(const Arg& encoding) {
  return encoding.given() ? std::optional(read_encoding(encoding)) : std::nullopt;
}

State read_state(const Arg& state) {
  const Arg amplitudes = state.object()["amplitudes"];
  State result{amplitudes.array<double>(), read_optional_encoding(state["encoding"])};
  const std::size_t size = result.amplitudes.size();
  if (state["imaginary"].given()) {
    const auto imaginary = state["imaginary"].array<double>();
    if (imaginary.size() != size || size == 0) {
      state["imaginary"].refuse("as long as the amplitudes");
    }
    result.amplitudes.insert(result.amplitudes.end(), imaginary.begin(), imaginary.end());
    state.blame([&] {
      result.amplitudes =
          real_amplitudes({std::countr_zero(result.amplitudes.size()) - 1, result.amplitudes});
    });
  }
  if (result.encoding ? size != state_size(*result.encoding) : std::popcount(size) != 1) {
    const auto expected = result.encoding ? std::to_string(state_size(*result.encoding)) : "2^n";
    fail(amplitudes.name() + " must hold " + expected + " values, not " + std::to_string(size));
  }
  double largest = 0;
  for (const double amplitude : result.amplitudes) {
    largest = std::isnan(amplitude) ? INFINITY : std::max(largest, std::abs(amplitude));
  }
  if (largest == 0 || std::isinf(largest)) {
    fail(amplitudes.name() + " must be finite, and not all zero");
  }
  return result;
}

State read_single_state(const Arg& state) {
  State result = read_state(state);
  if (result.encoding && result.encoding->patches > 1) {
    fail(state.name() + " must be one patch; data sets and compileSet handle several");
  }
  return result;
}

Layout read_layout(const Arg& layout) {
  Layout result{
      layout.object()["qubits"].integer(1, kMaxQubits), layout["chain"].array<Wire>(), {}};
  const auto bytes = layout["gates"].array<std::uint8_t>();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Gate)) {
    if (at + sizeof(Gate) > bytes.size() || bytes[at] > static_cast<int>(GateKind::cnot)) {
      layout["gates"].refuse("triples of (0, wire, 0) or (1, control, target)");
    }
    result.gates.push_back({static_cast<GateKind>(bytes[at]), bytes[at + 1], bytes[at + 2]});
  }
  return result;
}

Circuit read_circuit(const Arg& circuit) {
  Circuit result{read_layout(circuit), circuit["angles"].array<double>()};
  circuit.blame([&] { check(result); });
  return result;
}

DataSet read_data_set(const Arg& data) {
  const std::string kind = data.object()["kind"].raw().isString() ? data["kind"].text() : "";
  DataSet result;
  if (kind == "pictures") {
    result.items = Pictures{data["pixels"].array<std::uint8_t>()};
  } else if (kind == "vectors") {
    result.items =
        Vectors{data["qubits"].integer(1, kMaxQubits), data["amplitudes"].array<double>()};
  } else if (kind == "circuits") {
    result.items = read_circuits(data);
  } else {
    data.refuse("a data set, as from read or dataSet");
  }
  result.encoding = read_optional_encoding(data["encoding"]);
  result.labels = {data["classes"].texts(), data["classOf"].array<std::uint32_t>()};
  result.names = data["names"].texts();
  data.blame([&] { check(result); });
  return result;
}

const CircuitSet& circuits_of(const DataSet& data, const Arg& source) {
  if (!std::holds_alternative<CircuitSet>(data.items)) {
    source.refuse("a circuit set, as from compileSet");
  }
  return std::get<CircuitSet>(data.items);
}

std::vector<Wire> read_chain(const Arg& chain, int qubits,
                             const std::optional<Encoding>& encoding) {
  if (!chain.given()) {
    return encoding ? picture_chain(patch_encoding(*encoding)) : plain_chain(qubits);
  }
  auto wires = chain.array<Wire>();
  chain.blame([&] { check_chain(wires, qubits); });
  return wires;
}

std::vector<CurvePoint> read_curve(const Arg& curve) {
  std::vector<CurvePoint> points;
  for (const Arg& point : curve.list()) {
    points.push_back({point["cnots"].integer(), point["fidelity"].number()});
  }
  return points;
}

Shard read_shard(const Arg& shard) {
  const std::uint32_t count = shard.object()["count"].integer(1);
  const std::uint32_t index = shard["index"].integer(1, static_cast<int>(count));
  const std::string job = shard["job"].value_or(std::string());
  Shard result{index, count};
  std::from_chars(job.data(), job.data() + job.size(), result.job);
  return result;
}

DataSet set_of_image(const Arg& image, const ReadOptions& options) {
  const Image pixels = read_image(image);
  DataReader reader({{image.name()}}, options);
  reader.next();
  reader.add_image(pixels.view());
  reader.next();
  return reader.finish().data;
}

}  // namespace qixel::glue
