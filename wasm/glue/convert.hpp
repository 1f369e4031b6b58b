// The core's structs from and to the plain values of src/values.ts. Readers validate.
#pragma once

#include <qixel/compile.hpp>
#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>
#include <qixel/shards.hpp>

#include "options.hpp"

namespace qixel::glue {

struct State {
  std::vector<double> amplitudes;
  std::optional<Encoding> encoding;

  /// Throws unless it is a picture's.
  const Encoding& picture_encoding() const;
};

Image read_image(const Arg& image);
Encoding read_encoding(const Arg& encoding);
std::optional<Encoding> read_optional_encoding(const Arg& encoding);
/// A complex state must be real up to a global phase.
State read_state(const Arg& state);
/// Refuses a state that is cut into patches.
State read_single_state(const Arg& state);
Layout read_layout(const Arg& layout);
Circuit read_circuit(const Arg& circuit);
DataSet read_data_set(const Arg& data);
/// Refuses the `source` of any other kind of set.
const CircuitSet& circuits_of(const DataSet& data, const Arg& source);
/// By default the compiler's.
std::vector<Wire> read_chain(const Arg& chain, int qubits, const std::optional<Encoding>& encoding);
std::vector<CurvePoint> read_curve(const Arg& curve);
/// The digest of the job is a decimal string, or absent.
Shard read_shard(const Arg& shard);
/// The callbacks of src/files/hdf5.ts, which must outlive the result.
Hdf5Source read_hdf5(const Arg& file);

/// A set of one picture, prepared as a file of it would be.
DataSet set_of_image(const Arg& image, const ReadOptions& options);

val to_js(const ImageView& image);
val to_js(const std::optional<Encoding>& encoding);
val to_js(const State& state);
val to_js(const Layout& layout);
val to_js(const Compiled& compiled, const std::optional<Encoding>& encoding);
val to_js(const CurvePoint& point);
val to_js(const DataSet& data);

/// In one of the ExportFormats, or as a "header" of constant data.
val exported(const Program& program, const Arg& format);
val picture_of(const Encoding& encoding, std::span<const std::uint8_t> pixels);
val decoded_picture(const Encoding& encoding, std::span<const double> amplitudes);

}  // namespace qixel::glue
