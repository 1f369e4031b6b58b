#include "circuit_input.hpp"

#include "report.hpp"
#include "text.hpp"

namespace qixel::cli {

void add_circuit_input(Parser& parser, const std::string& kinds, CircuitInput& input,
                       bool pictures) {
  parser.text({"FILE", "", kinds, true}, input.data.paths.front());
  parser.section("Data");
  add_item_choice(parser, input.data.read, input.index);
  add_selection(parser, input.data);
  if (pictures) {
    add_preparation(parser, input.data.read);
  }
  parser.section("Options");
}

DataSet load_items(const CircuitInput& input) {
  return load_data(input.data, input.index);
}

DataSet load_originals(CircuitInput input, const std::string& path,
                       const std::optional<Encoding>& encoding, std::size_t count) {
  input.data.paths = {path};
  input.data.read = options_for_originals(input.data.read, encoding, count, input.index);
  return load_items(input);
}

Program load_program(const CircuitInput& input) {
  check_index(input.path(), input.index, 1);
  return read_program(input.path());
}

Simulation start_simulation(const CircuitInput& input, const SimulateOptions& options,
                            const ByteSink& sink) {
  if (file_kind(input.path()) == FileKind::qasm) {
    Program program = load_program(input);
    return about_file(input.path(), [&] { return Simulation(std::move(program), options, sink); });
  }
  DataSet data = load_items(input);
  if (!options.measure.shots) {
    about_file(input.path(), [&] { check_has_circuits(data); });
  }
  return {std::move(data), options, sink};
}

void finish_simulation(Simulation& job, const SimulateOptions& options, OutputFile& file,
                       const RunOptions& common, const Stopwatch& watch) {
  ThreadPool pool(common.threads);
  run_to_end("states", job, pool.parallel_for());
  options.file == ResultFile::npz ? write_npz(file, job.members()) : file.commit();

  const Simulated& result = job.result();
  std::for_each(result.notes.begin(), result.notes.end(), note);
  Report report(common.json);
  report.set_fields(result);
  report.set("seconds", watch.seconds());
  const std::string states =
      count_of(result.count * (result.shape.size() > 2 ? result.shape[1] : 1), "state");
  report.line(formatted("Wrote {} of {} to {}, shape {}, in {}",
                        result.shots ? count_of(*result.shots, "shot") + " on " + states : states,
                        count_of(result.qubits, "qubit"), file.path(), shape_text(result.shape),
                        duration_text(watch.seconds())));
  report.finish();
}

}  // namespace qixel::cli
