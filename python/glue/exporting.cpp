// Circuits and models for other tools: as gates, as text and as files.
#include <qixel/native/export_output.hpp>

#include "source.hpp"

namespace qixel::python {
namespace {

ExportSource export_source(const Source* data, const Model* model, const ReadOptions& reading,
                           Runner& runner) {
  ExportSource source;
  if (model != nullptr) {
    source.model = *model;
  } else if (data != nullptr) {
    source.program = data->program();
  }
  if (data != nullptr && !source.program) {
    source.circuits = noted(data->read(
        reading, model != nullptr ? read_options_for(*model, reading) : reading, runner));
  }
  return source;
}

void check_export(const ExportPlan& plan, const ExportSource& source, bool has_originals) {
  const FileKind kind = source.program ? FileKind::qasm : FileKind::circuit_set;
  check_export(plan, source.model ? FileKind::model : kind, source.model && source.circuits,
               has_originals);
}

/// An export to one file with this ending.
Export single_export(const Source* data, const Model* model, const std::string& extension,
                     const Keywords& keywords, const FileSink& sink) {
  ExportOptions options;
  ReadOptions reading;
  Runner runner;
  parse(keywords, options, reading, runner.options);
  const ReleasedGil release;
  ExportSource source = export_source(data, model, reading, runner);
  const ExportPlan plan = plan_export(extension, false, options);
  check_export(plan, source, false);
  return {std::move(source), plan, sink};
}

/// The program, and how many of its angles are parameters.
std::pair<Program, std::size_t> exported_program(const Source* data, const Model* model,
                                                 const Keywords& keywords) {
  const Export job = single_export(data, model, ".py", keywords, {});
  return without_gil([&] { return std::pair(job.program(0), job.parameter_count()); });
}

std::string exported_text(const Source* data, const Model* model, const std::string& extension,
                          const Keywords& keywords) {
  std::string text;
  Export job =
      single_export(data, model, extension, keywords,
                    [&](const std::string& /*name*/, std::string_view file) { text = file; });
  without_gil([&] { job.step(); });
  return text;
}

void export_to_path(const Source* data, const Model* model, const Source* originals,
                    const Path& path, const Keywords& keywords) {
  ExportOptions options;
  ReadOptions reading;
  Runner runner;
  parse(keywords, options, reading, runner.options);
  const ReleasedGil release;
  const ExportPlan plan = plan_export(path.text, options);
  const Source* read_last = originals != nullptr ? originals : data;
  ExportOutput output(path.text, plan, read_last != nullptr ? read_last->files() : Notes{});
  ExportSource source =
      export_source(data, model, originals != nullptr ? ReadOptions{} : reading, runner);
  check_export(plan, source, originals != nullptr);
  if (output.takes_whole_set() && source.circuits) {
    const DataSet& set = *source.circuits;
    const ReadOptions alike = options_for_originals(reading, set.encoding, item_count(set), {});
    output.write_set(set, originals != nullptr
                              ? std::optional(noted(originals->read(reading, alike, runner)))
                              : std::nullopt);
    return;
  }
  Export job(std::move(source), plan, output.sink());
  note(job.result().notes);
  runner.run("Exporting", job);
  output.commit();
}

/// Each is a name, its wires and its angles.
using GateTuple = std::tuple<std::string, std::vector<int>, std::vector<double>>;

std::vector<GateTuple> gates_of(const Program& program) {
  constexpr std::array kNames{"ry", "rz", "u3", "cnot"};
  std::vector<GateTuple> gates;
  gates.reserve(program.operations.size());
  for (const auto& [kind, wire, target, angles] : program.operations) {
    const bool is_cnot = kind == OperationKind::cnot;
    const int count = is_cnot ? 0 : (kind == OperationKind::u3 ? 3 : 1);
    gates.emplace_back(kNames[static_cast<std::size_t>(kind)],
                       is_cnot ? std::vector<int>{wire, target} : std::vector<int>{wire},
                       std::vector(angles.begin(), angles.begin() + count));
  }
  return gates;
}

}  // namespace

void bind_exporting(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<ReleasedGil> release;
  nb::class_<Program>(module, "Program")
      .def_ro("qubits", &Program::qubits)
      .def_ro("measured", &Program::measured)
      .def_rw("phase", &Program::phase)
      .def_prop_ro("initial_layout", [](const Program& program) { return initial_layout(program); })
      .def("gates", gates_of);
  module.def(
      "parse_qasm", [](const std::string& text) { return read_qasm(text); }, release);
  module.def(
      "read_program", [](const Path& path) { return read_program(path.text); }, release);
  module.def("program", exported_program, "data"_a.none(), "model"_a.none(), "options"_a);
  module.def("text", exported_text, "data"_a.none(), "model"_a.none(), "extension"_a, "options"_a);
  module.def("export", export_to_path, "data"_a.none(), "model"_a.none(), "originals"_a.none(),
             "path"_a, "options"_a);
}

}  // namespace qixel::python
