#include <qixel/workflows/training.hpp>

#include <algorithm>

#include <qixel/qasm.hpp>
#include <qixel/shards.hpp>
#include <qixel/statistics.hpp>

#include "commands/commands.hpp"
#include "models.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "set_report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct InfoArguments {
  DataOptions input;
  std::optional<std::size_t> index;
  bool entropy = false;
  std::string statistics;
  RunOptions common;

  const std::string& path() const { return input.paths.front(); }
};

void report_model(Report& report, const std::string& path) {
  const Model model = read_model(path);
  const std::string kind(name_of(model.settings.kind));
  const std::string recipe(name_of(model.settings.recipe));
  report.set("model", kind);
  report.set("recipe", recipe);
  report.row("model", kind + ", " + recipe + " recipe");
  if (model.encoding) {
    report_encoding(report, *model.encoding);
  }
  report.count("qubits", model.qubits);
  if (model.settings.depth > 0) {
    report.count("depth", model.settings.depth);
  }
  report.count("parameters", parameter_count(model));
  report.count("epochs", model.curve.size());
  std::string classes;
  for (const std::string& name : model.classes) {
    classes += (classes.empty() ? "" : ", ") + name;
  }
  report.set("classes", model.classes);
  report.row("classes", classes);
  const ModelSummary summary = summary_of(model);
  report.set("features", summary.features);
  report.set("preparation", summary.preparation);
  if (!summary.preparation.empty()) {
    report.row("items are", summary.preparation);
  }
  if (summary.hardware) {
    report.set("hardware", *summary.hardware);
    report.row("hardware", summary.hardware->description);
  }
}

void report_program(Report& report, const std::string& path) {
  const Program program = read_program(path);
  const auto cnots = std::count_if(
      program.operations.begin(), program.operations.end(),
      [](const Operation& operation) { return operation.kind == OperationKind::cnot; });
  report.count("qubits", program.qubits);
  report.set("cnots", cnots);
  report.row("CNOTs", std::to_string(cnots));
  report.count("rotations", program.operations.size() - cnots);
  report.set("chain", program.chain);
  const std::vector<int> layout = initial_layout(program);
  report.set("initial_layout", layout);
  report.row("initial_layout", json_text(layout));
}

void report_counts(Report& report, const std::string& path) {
  const MeasuredCounts counts = read_counts(path);
  report.count("qubits", counts.qubits);
  report.count("circuits", counts.count() * counts.patches());
  const std::vector<double> weights = counts.weights();
  report.count("outcomes", weights.size() - std::count(weights.begin(), weights.end(), 0.0));
}

std::optional<Shard> read_shard(const std::string& path) {
  const Members members = read_npz(path, {"shard", "job"});
  return about_file(path, [&] { return get_shard(members); });
}

void report_entropy(Report& report, const DataSet& data, int threads) {
  ThreadPool pool(threads);
  MeanEntropies entropies(data);
  run_to_end("entropy", entropies, pool.parallel_for());
  report.set("entropy", entropies.result());
  print_rows(report, describe_entropies(entropies.result()));
}

void report_data(Report& report, const InfoArguments& arguments, FileKind kind) {
  std::optional<OutputFile> statistics =
      optional_output(arguments.statistics, input_paths(arguments.input));
  const bool one_set = kind == FileKind::circuit_set && arguments.input.paths.size() == 1;
  const std::optional<Shard> shard = one_set ? read_shard(arguments.path()) : std::nullopt;
  const DataSet data = load_data(arguments.input, arguments.index);
  if (statistics) {
    if (!std::holds_alternative<CircuitSet>(data.items)) {
      fail(arguments.path() + ": holds no circuits to give --statistics for");
    }
    write_statistics(*statistics, data);
  }
  report_set(report, data);
  if (shard) {
    const std::string place = formatted("{}/{}", shard->index, shard->count);
    report.set("shard", place);
    report.row("shard", place);
  }
  if (arguments.entropy) {
    report_entropy(report, data, arguments.common.threads);
  }
}

void run_info(Parser& parser) {
  InfoArguments arguments;
  add_data(parser, arguments.input);
  add_item_choice(parser, arguments.input.read, arguments.index);
  parser.flag("--entropy", "Entanglement across each bond of the chain", arguments.entropy);
  add_statistics(parser, arguments.statistics);
  add_run_options(parser, arguments.common);
  parser.parse();

  const FileKind kind = file_kind(arguments.path());
  const bool are_counts = kind != FileKind::npy && holds_counts(arguments.path());
  const bool is_data = kind != FileKind::model && kind != FileKind::qasm && !are_counts;
  if (!is_data && (arguments.input.paths.size() > 1 || arguments.index || arguments.entropy ||
                   !arguments.statistics.empty())) {
    throw UsageError(arguments.path() + " is not a data set, so give it alone");
  }
  Report report(arguments.common.json);
  report.set("kind", name_of(kind));
  if (is_data) {
    report_data(report, arguments, kind);
  } else if (kind == FileKind::model) {
    report_model(report, arguments.path());
  } else if (kind == FileKind::qasm) {
    report_program(report, arguments.path());
  } else {
    report_counts(report, arguments.path());
  }
  report.row("kind of file", name_of(kind));
  report.finish();
}

}  // namespace

const Command kInfo{"info", "Describe data, a circuit set, a model, OpenQASM or counts",
                    "  qixel info set.npz --statistics each.csv\n"
                    "  qixel info photo.jpg --size 128 --entropy\n"
                    "  qixel info model.npz --json\n",
                    run_info};

}  // namespace qixel::cli
