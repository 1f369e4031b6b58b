#include <qixel/device_header.hpp>
#include <qixel/figures.hpp>
#include <qixel/model_file.hpp>

#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "output_folder.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct Options {
  CircuitInput input;
  std::string output;
  std::optional<ExportFormat> format;
  std::string originals;
  std::string after;
  RunOptions common;

  std::string extension() const { return extension_of(output); }
  bool is_whole_set() const { return extension() == ".h5" || extension() == ".csv"; }
  bool is_folder() const { return names_folder(output); }
};

/// Settles the format from the output's name. It stays unset for .h5, .csv and .h.
void choose_format(Options& options) {
  const std::string extension = options.extension();
  if (options.is_folder()) {
    options.format = options.format.value_or(ExportFormat::qasm2);
    return;
  }
  if (options.is_whole_set() || extension == ".h") {
    if (options.format) {
      throw UsageError("--format does not apply to a " + extension + " file");
    }
    return;
  }
  for (std::size_t i = 0; !options.format && i < Names<ExportFormat>::values.size(); ++i) {
    if (file_extension(static_cast<ExportFormat>(i)) == extension) {
      options.format = static_cast<ExportFormat>(i);
    }
  }
  if (!options.format) {
    throw UsageError(
        "the output must be a folder, or end in .qasm, .py, .svg, .txt, .h5, .csv or .h");
  }
  const std::string_view fitting = file_extension(*options.format);
  if (extension != fitting && (extension == ".qasm" || extension == ".py" || extension == ".svg")) {
    throw UsageError("that --format writes a " + std::string(fitting) + " file, not " + extension);
  }
}

std::size_t export_folder(const Options& options, ExportFormat as) {
  OutputFolder folder(options.output, file_extension(as));
  const DataSet data = load_circuits(options.input);
  const std::size_t patches = patch_count(data);
  const std::size_t count = item_count(data) * patches;
  const int digits = static_cast<int>(std::to_string(item_count(data) - 1).size());
  const InterruptGuard guard;
  Progress progress("export", count);
  ThreadPool(options.common.threads).run(count, [&](std::size_t index) {
    std::string name = formatted("{:0{}}", options.input.index.value_or(index / patches), digits);
    name += patches > 1 ? formatted("-{:02}", index % patches) : "";
    folder.write(name.append(file_extension(as)), export_program(program_of(data, index), as));
    progress.advance();
    throw_if_interrupted();
  });
  folder.commit();
  return count;
}

std::size_t export_whole_set(const Options& options, OutputFile& file) {
  const DataSet data = load_circuits(options.input);
  if (options.extension() == ".csv") {
    file.write(figures_csv(data));
    file.commit();
  } else if (options.originals.empty()) {
    write_hdf5(file, data);
  } else {
    CircuitInput source = options.input;
    source.data.paths = {options.originals};
    source.data.read.encoding = data.encoding;
    source.data.read.limit = source.index ? source.data.read.limit : item_count(data);
    const DataSet originals = load_items(source);
    about_file(options.originals, [&] { check_originals(data, originals); });
    write_hdf5(file, data, {}, &originals);
  }
  return item_count(data) * patch_count(data);
}

/// The item that --index picks, or the first.
DataSet load_one_circuit(const CircuitInput& input) {
  DataSet data = load_circuits(input);
  if (patch_count(data) > 1) {
    fail(input.path() + ": has a circuit for each patch, so the output must be a folder");
  }
  if (item_count(data) > 1) {
    note("exporting the first of " + count_of(item_count(data), "circuit") +
         "; --index picks another, and a folder takes all");
  }
  return data;
}

std::string program_text(const Options& options, const Program& program) {
  return about_file(options.input.path(), [&] {
    return options.format ? export_program(program, *options.format) : circuit_header(program);
  });
}

std::string model_text(const Options& options) {
  const std::string& path = options.input.path();
  const Model model = read_model(path);
  if (!options.format) {
    return about_file(path, [&] { return model_header(model); });
  }
  if (options.after.empty()) {
    return program_text(options, about_file(path, [&] { return program_of(model); }));
  }
  CircuitInput loader = options.input;
  loader.data.paths = {options.after};
  const DataSet circuits = load_one_circuit(loader);
  return program_text(options, about_file(path, [&] { return program_of(model, circuits, 0); }));
}

std::size_t export_file(const Options& options, FileKind kind) {
  OutputFile file(options.output,
                  input_paths(options.input.data, {options.originals, options.after}));
  if (options.is_whole_set()) {
    return export_whole_set(options, file);
  }
  if (kind == FileKind::model) {
    file.write(model_text(options));
  } else if (kind == FileKind::qasm) {
    file.write(program_text(options, load_program(options.input)));
  } else {
    file.write(program_text(options, program_of(load_one_circuit(options.input), 0)));
  }
  file.commit();
  return 1;
}

void run(Parser& parser) {
  Options options;
  add_circuit_input(parser, "A circuit set, a PennyLane .h5 file, OpenQASM, or a linear VQC",
                    options.input);
  add_output(parser, "OUT", "One: .qasm .py .svg .txt .h; all: FOLDER/ .h5 .csv", options.output);
  parser.choice<ExportFormat>("--format", "Default: qasm2 for .qasm and folders, pennylane for .py",
                              options.format);
  parser.text({"--originals", "DATA", "For .h5: what was compiled, to be stored as exact_state"},
              options.originals);
  parser.text({"--after", "SET.npz", "For a model: start with a loading circuit from this set"},
              options.after);
  add_run_options(parser, options.common);
  parser.parse();
  choose_format(options);

  const FileKind kind = file_kind(options.input.path());
  if ((kind == FileKind::qasm || kind == FileKind::model) &&
      (options.is_folder() || options.is_whole_set())) {
    fail(options.input.path() +
         ": is one circuit, so the output must end in .qasm, .py, .svg, .txt or .h");
  }
  if (!options.originals.empty() && options.extension() != ".h5") {
    throw UsageError("--originals applies only to an .h5 output");
  }
  if (!options.after.empty() && (kind != FileKind::model || !options.format)) {
    throw UsageError("--after applies only to a model that is exported as a circuit");
  }
  const std::size_t count = options.is_folder() && options.format
                                ? export_folder(options, *options.format)
                                : export_file(options, kind);
  Report report(options.common.json);
  report.set("count", count);
  report.line("Wrote " + count_of(count, "circuit") + " to " + options.output);
  report.finish();
}

}  // namespace

const Command kExport{"export", "Write circuits as OpenQASM, Python, diagrams, HDF5 or C++ data",
                      "  qixel export set.npz --index 3 -o three.qasm\n"
                      "  qixel export set.npz --format qiskit -o scripts/\n"
                      "  qixel export set.npz --originals pictures/ -o low-depth.h5\n"
                      "  qixel export model.npz --after set.npz --index 3 -o classify.qasm\n"
                      "  qixel export model.npz -o model.h\n",
                      run};

}  // namespace qixel::cli
