// The calls of src/calls/pictures.ts.
#include <bit>
#include <cmath>

#include <qixel/exports.hpp>
#include <qixel/mps.hpp>
#include <qixel/sim.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

constexpr float kWhite = 255;

val prepare_call(const Arg& args) {
  args["options"].allow_only({"size colour"});
  const DataSet data = set_of_image(args["image"], read_data_options(args["options"]));
  return picture_of(data.encoding.value(), std::get<Pictures>(data.items).pixels);
}

val encode_call(const Arg& args) {
  args["options"].allow_only({"size colour order patches"});
  ReadOptions options = read_data_options(args["options"]);
  const Arg image = args["image"];
  const int side = image.expect("a picture")["width"].integer(1);
  const int channels = image["channels"].value_or(4);
  if (side == image["height"].integer(1) && std::popcount(static_cast<unsigned>(side)) == 1 &&
      (channels == 1 || channels == 3)) {
    options.side = options.side.value_or(side);
    options.channels = options.channels.value_or(channels);
  }
  const DataSet data = set_of_image(image, options);
  State state{std::vector<double>(state_size(data)), data.encoding};
  encode(state.picture_encoding(), std::get<Pictures>(data.items).pixels, state.amplitudes);
  return to_js(state);
}

val decode_call(const Arg& args) {
  const State state = read_state(args["state"]);
  return decoded_picture(state.picture_encoding(), state.amplitudes);
}

val compare(const Arg& args) {
  Image a = read_image(args["a"]);
  const Image b = read_image(args["b"]);
  if (a.width != b.width || a.height != b.height || a.channels != b.channels) {
    fail("b must have the size and channels of a");
  }
  std::vector<float> first;
  std::vector<float> second;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    first.push_back(a.pixels[i] / kWhite);
    second.push_back(b.pixels[i] / kWhite);
    a.pixels[i] = std::abs(a.pixels[i] - b.pixels[i]);
  }
  return object({{"psnr", to_js(psnr(first, second))}, {"errors", to_js(a.view())}});
}

val inspect_pixel(const Arg& args) {
  const State state = read_state(args["state"]);
  const Encoding& encoding = state.picture_encoding();
  const int row = args["row"].integer(0, encoding.side - 1);
  const int column = args["column"].integer(0, encoding.side - 1);
  std::vector<float> pixels(picture_size(encoding));
  decode(encoding, std::vector<float>(state.amplitudes.begin(), state.amplitudes.end()), pixels);
  std::vector<double> angles(encoding.channels);
  for (std::size_t channel = 0; channel < angles.size(); ++channel) {
    angles[channel] = pixel_angle(pixels[(row * encoding.side + column) * angles.size() + channel]);
  }
  const PixelAddress place = pixel_address(encoding, row, column);
  const int bits = 2 * std::countr_zero(static_cast<unsigned>(patch_encoding(encoding).side));
  return object({{"address", to_js(place.address)},
                 {"addressBits", to_js(bits)},
                 {"patch", to_js(place.patch)},
                 {"angles", copy_out(angles)}});
}

val fidelity_call(const Arg& args) {
  const auto a = normalised(read_single_state(args["a"]).amplitudes);
  const auto b = normalised(read_single_state(args["b"]).amplitudes);
  if (a.size() != b.size()) {
    fail("b must have as many amplitudes as a");
  }
  return to_js(fidelity(a, b));
}

std::vector<Wire> chain_for(const State& state, const Arg& given) {
  return read_chain(given, std::countr_zero(state.amplitudes.size()), state.encoding);
}

val bond_entropies_call(const Arg& args) {
  const State state = read_single_state(args["state"]);
  return copy_out(bond_entropies(state.amplitudes, chain_for(state, args["chain"])));
}

val truncate_bonds_call(const Arg& args) {
  State state = read_single_state(args["state"]);
  state.amplitudes =
      truncate_bonds(state.amplitudes, chain_for(state, args["chain"]), args["bond"].integer(1));
  return to_js(state);
}

val measure(const Arg& args) {
  const Shots shots = read_shots(args["options"]);
  const auto state = read_single_state(args["state"]).amplitudes;
  return copy_out(sample_state(state, std::countr_zero(state.size()), shots.count, shots.seed));
}

val qiskit_counts(const Arg& args) {
  const auto counts = args["counts"].array<std::uint32_t>();
  if (std::popcount(counts.size()) != 1) {
    args["counts"].refuse("2^n counts");
  }
  val result = val::object();
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) {
      set(result, qiskit_key(i, std::countr_zero(counts.size())).c_str(), to_js(counts[i]));
    }
  }
  return result;
}

val decode_counts_call(const Arg& args) {
  const Encoding encoding = read_encoding(args["encoding"]);
  const Arg given = args["counts"];
  std::vector<double> counts;
  if (given.object()["length"].given()) {
    const auto whole = given.array<std::uint32_t>();
    counts.assign(whole.begin(), whole.end());
  } else {
    std::vector<std::pair<std::string, double>> entries;
    for (const std::string& key : given.keys()) {
      entries.emplace_back(key, given[key.c_str()].number());
    }
    given.blame([&] { counts = from_qiskit_counts(entries, qubit_count(encoding)).weights; });
  }
  if (counts.size() != state_size(encoding)) {
    fail("counts must cover the encoding's " + std::to_string(state_size(encoding)) + " outcomes");
  }
  const MeasuredPicture measured = decode_counts(encoding, counts);
  const Bytes pixels = to_bytes(measured.pixels);
  return object({{"picture", picture_of(encoding, pixels)}, {"unseen", copy_out(measured.unseen)}});
}

const Bindings kBindings{
    {"prepare", prepare_call},
    {"encode", encode_call},
    {"decode", decode_call},
    {"compare", compare},
    {"inspectPixel", inspect_pixel},
    {"fidelity", fidelity_call},
    {"pictureChain",
     [](const Arg& args) { return copy_out(picture_chain(read_encoding(args["encoding"]))); }},
    {"bondEntropies", bond_entropies_call},
    {"truncateBonds", truncate_bonds_call},
    {"measure", measure},
    {"qiskitCounts", qiskit_counts},
    {"decodeCounts", decode_counts_call},
};

}  // namespace
}  // namespace qixel::glue
