// The calls of src/calls/pictures.ts.
#include <bit>
#include <cmath>

#include <qixel/mps.hpp>
#include <qixel/workflows/states.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

constexpr float kWhite = 255;

val prepare_call(const Arg& args) {
  args["options"].allow_only({"size colour clean"});
  const DataSet data = set_of_image(args["image"], read_data_options(args["options"]));
  return picture_of(data.encoding.value(), std::get<Pictures>(data.items).pixels);
}

val encode_call(const Arg& args) {
  args["options"].allow_only({"size colour clean order patches encoding"});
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
  check_has_states(data);
  return to_js(state_of(data));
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

val inspect_pixel(const State& state, const Arg& at_row, const Arg& at_column) {
  const Encoding& encoding = state.picture_encoding();
  const int row = at_row.integer(0, encoding.side - 1);
  const int column = at_column.integer(0, encoding.side - 1);
  std::vector<float> pixels(picture_size(encoding));
  decode(encoding, std::vector<float>(state.amplitudes.begin(), state.amplitudes.end()), pixels,
         state.norms);
  const PixelAddress place = pixel_address(encoding, row, column);
  std::vector<double> angles;
  std::vector<double> amplitudes;
  for (int channel = 0; channel < encoding.channels; ++channel) {
    angles.push_back(
        pixel_angle(pixels[(row * encoding.side + column) * encoding.channels + channel]));
    amplitudes.push_back(state.amplitudes[(place.patch << qubit_count(encoding)) +
                                          pixel_address(encoding, row, column, channel).sine]);
  }
  const int bits = 2 * std::countr_zero(static_cast<unsigned>(patch_encoding(encoding).side));
  return object({{"address", to_js(place.address)},
                 {"addressBits", to_js(bits)},
                 {"patch", to_js(place.patch)},
                 {"angles", to_js(angles)},
                 {"amplitudes", to_js(amplitudes)}});
}

double state_fidelity(const Arg& first, const Arg& second) {
  const auto a = normalised(read_single_state(first).amplitudes);
  const auto b = normalised(read_single_state(second).amplitudes);
  if (a.size() != b.size()) {
    fail("b must have as many amplitudes as a");
  }
  return fidelity(a, b);
}

std::vector<Wire> chain_for(const State& state, const Arg& given) {
  return read_chain(given, std::countr_zero(state.amplitudes.size()), state.encoding);
}

std::vector<double> state_entropies(const Arg& given, const Arg& chain) {
  const State state = read_single_state(given);
  return bond_entropies(state.amplitudes, chain_for(state, chain));
}

State truncated(const Arg& given, const Arg& bond, const Arg& chain) {
  State state = read_single_state(given);
  state.amplitudes = truncate_bonds(state.amplitudes, chain_for(state, chain), bond.integer(1));
  return state;
}

std::vector<std::uint32_t> measure_state(const Arg& given, const ShotOptions& options) {
  const auto state = normalised(read_single_state(given).amplitudes);
  return sample_state(state, std::countr_zero(state.size()), options.shots.value_or(kDefaultShots),
                      options.seed.value_or(0));
}

val qiskit_counts(const std::vector<std::uint32_t>& counts) {
  if (!std::has_single_bit(counts.size())) {
    fail("counts must be 2^n counts, not {}", counts.size());
  }
  val result = val::object();
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) {
      set(result, qiskit_key(i, std::countr_zero(counts.size())).c_str(), to_js(counts[i]));
    }
  }
  return result;
}

val counts_picture(const Arg& given, const Encoding& encoding, const Arg& settings) {
  auto options = settings.options<CountsOptions>("norms");
  options.qubits = qubit_count(encoding);
  MeasuredCounts counts;
  if (given.object()["length"].given()) {
    const auto whole = given.array<std::uint32_t>();
    if (whole.size() != state_size(encoding)) {
      fail("counts must cover the encoding's {} outcomes", state_size(encoding));
    }
    const Shape shape{whole.size() >> options.qubits, std::size_t{1} << options.qubits};
    given.blame([&] { counts = counts_from_array(borrow_array(whole, shape), options); });
  } else {
    KeyedCounts entries;
    for (const std::string& key : given.expect("an object").keys()) {
      entries.emplace_back(key, given[key.c_str()].number());
    }
    given.blame([&] { counts = counts_from_keys({&entries, 1}, options); });
  }
  settings["norms"].into(counts.about.norms);
  counts.about.encoding = encoding;
  const MeasuredPicture measured = measured_picture(counts, measured_encoding(counts, {}));
  return object({{"picture", picture_of(encoding, to_bytes(measured.pixels))},
                 {"unseen", to_js(measured.unseen)}});
}

std::string csv_table(const Arg& rows) {
  std::string text;
  for (const Arg& row : rows.list()) {
    std::vector<std::string> fields;
    for (const Arg& cell : row.list()) {
      fields.push_back(cell.raw().isNumber() ? csv_number(cell.raw().as<double>())
                                             : csv_text(cell.text()));
    }
    text += csv_row(fields);
  }
  return text;
}

const Bindings kBindings{
    {"prepare", prepare_call},
    {"encode", encode_call},
    {"encodeVector", "values",
     [](const std::vector<double>& values) {
       const DataSet data = vector_set(values, values.size());
       check_has_states(data);
       return state_of(data);
     }},
    {"decode", "state", decoded_picture},
    {"compare", compare},
    {"inspectPixel", "state row column", inspect_pixel},
    {"fidelity", "a b", state_fidelity},
    {"pictureChain", "encoding", picture_chain},
    {"bondEntropies", "state chain", state_entropies},
    {"truncateBonds", "state bond chain", truncated},
    {"measure", "state options", measure_state},
    {"qiskitCounts", "counts", qiskit_counts},
    {"decodeCounts", "counts encoding options", counts_picture},
    {"csv", "rows", csv_table},
};

}  // namespace
}  // namespace qixel::glue
