// The core's structs from and to the plain values of src/values.ts. Readers validate.
#pragma once

#include <qixel/compile.hpp>
#include <qixel/device_file.hpp>
#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>
#include <qixel/shards.hpp>

#include "value.hpp"

namespace qixel::glue {

Image read_image(const Arg& image);
Encoding read_encoding(const Arg& encoding);
Layout read_layout(const Arg& layout);
Circuit read_circuit(const Arg& circuit);
val to_js(const ImageView& image);

template <>
struct Converter<Image> {
  static constexpr auto type = "Picture";
  static constexpr auto from_js = read_image;
  static val to_js(const Image& image) { return glue::to_js(image.view()); }
};

template <>
struct Converter<Encoding> {
  static constexpr auto type = "Encoding";
  static constexpr auto from_js = read_encoding;
  static val to_js(const Encoding& encoding);
};

template <>
struct Converter<Layout> {
  static constexpr auto type = "Layout";
  static constexpr auto from_js = read_layout;
  static val to_js(const Layout& layout);
};

template <>
struct Converter<Circuit> {
  static constexpr auto type = "Circuit";
  static constexpr auto from_js = read_circuit;
  static val to_js(const Circuit& circuit);
};

template <>
struct Converter<Device> {
  static constexpr auto type = "Device";
  static Device from_js(const Arg& device) { return read_device(device.as<std::string>()); }
  static val to_js(const Device& device) { return glue::to_js(device_json(device)); }
};

/// The rows of ReadOptions, and `colour`. The caller refuses what is not allowed.
ReadOptions read_data_options(const Arg& options);

// In sniff.cpp.

/// For a picture from src/files/png.ts whose pixels are a Uint16Array.
void with_deep_image(const Arg& image, const std::function<void(const DeepImageView&)>& use);

// In data_set.cpp.

DataSet read_data_set(const Arg& data);
/// Refuses the `source` of any other kind of set.
const CircuitSet& circuits_of(const DataSet& data, const Arg& source);
/// A set of one picture, prepared as a file of it would be.
DataSet set_of_image(const Arg& image, const ReadOptions& options);

template <>
struct Converter<DataSet> {
  static constexpr auto type = "DataSet";
  static constexpr auto from_js = read_data_set;
  static val to_js(const DataSet& data);
};

// In state.cpp.

/// One item's amplitudes, and what it takes to turn them back into a picture or a vector.
struct State {
  std::vector<double> amplitudes;
  std::optional<Encoding> encoding;
  std::vector<double> norms{};
  std::size_t length = 0;
  Preparation preparation{};

  /// Throws unless it is a picture's.
  const Encoding& picture_encoding() const;
  /// A set of these items with the same description.
  DataSet set_of(decltype(DataSet::items) items) const;
};

/// The first item's state. Without `amplitudes` only its description, for which it needs no items.
State state_of(const DataSet& data, bool amplitudes = true);
/// All but the amplitudes, which a circuit carries too.
State read_description(const Arg& source);
void describe(const val& target, const State& state);
/// A circuit with its description, as a set of one.
DataSet set_of_circuit(const Arg& circuit);
/// A complex state must be real up to a global phase.
State read_state(const Arg& state);
/// Refuses a state that is cut into patches.
State read_single_state(const Arg& state);
/// By default the compiler's.
std::vector<Wire> read_chain(const Arg& chain, int qubits, const std::optional<Encoding>& encoding);
val exported(const Program& program, const Arg& format);
val picture_of(const Encoding& encoding, std::span<const std::uint8_t> pixels);
val decoded_picture(const State& state);

template <>
struct Converter<State> {
  static constexpr auto type = "State";
  static constexpr auto from_js = read_state;
  static val to_js(const State& state);
};

// In compiled.cpp.

/// The digest of the job is a decimal string, or absent.
Shard read_shard(const Arg& shard);
val to_js(const Compiled& compiled, const State& target);

// In hdf5.cpp.

/// The callbacks of src/files/hdf5.ts, which must outlive the result.
Hdf5Source read_hdf5(const Arg& file);

}  // namespace qixel::glue
