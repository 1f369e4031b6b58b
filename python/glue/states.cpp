// States and counts, and the pictures that they decode to.
#include "source.hpp"

namespace qixel::python {
namespace {

using AnyArray = nb::typed<nb::object, Array>;

Simulation start_simulation(const Source& source, const ReadOptions& reading,
                            const SimulateOptions& options, ByteSink sink, Runner& runner) {
  if (std::optional<Program> program = source.program()) {
    return {*std::move(program), options, std::move(sink)};
  }
  return {noted(source.read(reading, runner)), options, std::move(sink)};
}

/// The job writes straight into the array, which is made once its type is known.
AnyArray simulate_source(const Source& source, const Keywords& keywords) {
  ReadOptions reading;
  SimulateOptions options;
  Runner runner;
  parse(keywords, reading, options, options.measure, runner.options);
  choose_result_file(options, ".npy");
  options.file = ResultFile::raw;
  nb::object array;
  without_gil([&] {
    std::span<std::uint8_t> room;
    const Simulated* result = nullptr;
    const ByteSink fill = [&](ByteView bytes) {
      if (!array.is_valid()) {
        const HeldGil acquire;
        std::tie(array, room) = empty_numpy(result->dtype, result->shape);
      }
      std::copy(bytes.begin(), bytes.end(), room.begin());
      room = room.subspan(bytes.size());
    };
    Simulation job = start_simulation(source, reading, options, fill, runner);
    result = &job.result();
    runner.run("Simulating", job);
    note(result->notes);
  });
  return array;
}

void simulate_to_file(const Source& source, const Path& output, const Keywords& keywords) {
  ReadOptions reading;
  SimulateOptions options;
  Runner runner;
  parse(keywords, reading, options, options.measure, runner.options);
  const ReleasedGil release;
  choose_result_file(options, extension_of(output.text));
  OutputFile file(output.text, source.files());
  Simulation job = start_simulation(
      source, reading, options, [&](ByteView bytes) { file.write(bytes); }, runner);
  runner.run("Simulating", job);
  options.file == ResultFile::npz ? write_npz(file, job.members()) : file.commit();
  note(job.result().notes);
}

Decoded decode_source(const Source& source, const DataSet* measured, const Keywords& keywords) {
  DecodeOptions options;
  CountsOptions keys;
  SimulateOptions simulating;
  Runner runner;
  parse(keywords, options, options.read, keys, simulating, simulating.measure, runner.options);
  const ReleasedGil release;
  Decoding job = [&]() -> Decoding {
    if (std::optional<MeasuredCounts> counts = source.counts(keys, options.read)) {
      if (measured != nullptr) {
        set_measured(*counts, *measured);
      } else if (!source.keyed_counts.empty() && !counts->order_known &&
                 options.read.as == ItemKind::vectors) {
        fail(
            "wire 0 could be at either end of these keys: give --key-order pennylane after "
            "to_qiskit or to_pennylane, or --key-order qiskit after OpenQASM");
      }
      return {*std::move(counts), options};
    }
    if (measured != nullptr) {
      fail("expected counts: a Sampler's result, dictionaries, an array of uint32 or their file");
    }
    if (const std::optional<SimulateOptions> measuring = measuring_first(simulating)) {
      Simulation shots = start_simulation(source, options.read, *measuring, {}, runner);
      runner.run("Measuring", shots);
      return {shots.counts(), options};
    }
    if (std::optional<Program> program = source.program()) {
      return {*std::move(program), options, keys.layout};
    }
    return {noted(source.read(options.read, runner)), options};
  }();
  runner.run("Decoding", job);
  note(job.result().notes);
  return std::move(job).result();
}

/// For unpickling: as much as `sheet_of` needs.
Decoded with_pictures(const Array& values, const Keywords& encoding, bool deskewed) {
  Decoded decoded;
  decoded.deskewed = deskewed;
  if (nb::len(encoding) > 0) {
    parse(encoding, decoded.encoding.emplace());
    check(*decoded.encoding);
    decoded.pixels.assign(values.bytes.begin(), values.bytes.end());
    decoded.count = decoded.pixels.size() / picture_size(*decoded.encoding);
  }
  return decoded;
}

/// The sheet, and with originals the mean PSNR.
std::pair<Array, std::optional<double>> sheet_of(const Decoded& decoded, const Source* originals,
                                                 const Keywords& keywords) {
  SheetOptions options;
  ReadOptions reading;
  Runner runner;
  parse(keywords, options, reading, runner.options);
  const ReleasedGil release;
  const auto copy_of = [](const Image& image) {
    return copy_array(image.pixels, image_array(image.view()).shape);
  };
  if (originals == nullptr) {
    return {copy_of(picture_sheet(decoded, options)), std::nullopt};
  }
  const DataSet data = noted(originals->read(
      reading, options_for_originals(reading, decoded.encoding, decoded.count, {}), runner));
  const Comparison comparison = compare_with_originals(decoded, data, options);
  return {copy_of(comparison.sheet), comparison.mean_psnr};
}

}  // namespace

void bind_states(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Decoded>(module, "Decoded")
      .def_static("with_pictures", with_pictures)
      .def_prop_ro("values", decoded_array)
      .def_ro("deskewed", &Decoded::deskewed)
      .def_ro("encoding", &Decoded::encoding)
      .def_ro("unseen_pixels", &Decoded::unseen_pixels)
      .def_ro("mean_fidelity", &Decoded::mean_fidelity)
      .def("sheet", sheet_of, "originals"_a.none(), "options"_a);
  module.def("simulate", simulate_source);
  module.def("simulate_to_file", simulate_to_file);
  module.def("decode", decode_source, "source"_a, "measured"_a.none(), "options"_a);
  module.def("png", [](const Array& picture) {
    const Bytes bytes = png_bytes(image_view(picture));
    return nb::bytes(bytes.data(), bytes.size());
  });
  module.def("write_png", [](const Array& picture, const Path& path) {
    OutputFile file(path.text);
    write_png(file, image_view(picture));
  });
}

}  // namespace qixel::python
