#include <algorithm>

#include <qixel/learn.hpp>
#include <qixel/statistics.hpp>
#include <qixel/workflows/compiling.hpp>

#include "bundled_data.hpp"
#include "commands/commands.hpp"
#include "options.hpp"
#include "progress.hpp"
#include "set_report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr std::size_t kDigitsToCompile = 24;

DataSet load_bundled(const std::string& name, const ReadOptions& options = {}) {
  return read_data(std::array{bundled_file(name)}, options).data;
}

/// A decoded item in characters, one line for every two rows of pixels.
std::vector<std::string> sketch(const DataSet& data, std::size_t item) {
  constexpr std::string_view kShades = " .:-=+*#%@";
  const Encoding encoding = data.encoding.value_or(Encoding{});
  std::vector<float> state(state_size(data));
  std::vector<float> pixels(picture_size(encoding));
  StateReader<float>(data).read(item, state);
  decode(encoding, state, pixels);
  const std::size_t side = encoding.side;
  std::vector<std::string> lines(side / 2, std::string(side, ' '));
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t column = 0; column < side; ++column) {
      const float* top = &pixels[2 * line * side + column];
      const auto shade = static_cast<std::size_t>((top[0] + top[side]) / 2 * kShades.size());
      lines[line][column] = kShades[std::min(shade, kShades.size() - 1)];
    }
  }
  return lines;
}

Json show_compiling(const Report& report, std::uint64_t seed, ThreadPool& pool) {
  ReadOptions first;
  first.limit = kDigitsToCompile;
  const DataSet digits = load_bundled("mnist.npz", first);
  CompileSetOptions options;
  options.seed = seed;
  report.line(formatted("1. Compile {} from MNIST into circuits on {} qubits",
                        count_of(item_count(digits), "digit"), qubit_count(digits)));
  const Stopwatch watch;
  const CompileJob job = plan_compile(digits, options);
  SetCompiler compiler(job);
  run_to_end("compile", compiler, pool.parallel_for());
  const CompiledSet result = compiler.result();
  const double seconds = watch.seconds();

  const SetSummary summary = summarize(result.data);
  const std::vector<std::string> before = sketch(digits, 0);
  const std::vector<std::string> after = sketch(result.data, 0);
  report.line(formatted("{:<36}{}", "   the first digit", "decoded from its circuit"));
  for (std::size_t line = 0; line < before.size(); ++line) {
    report.line(before[line] + "    " + after[line]);
  }
  report.row("mean PSNR", formatted("{:.1f} dB", summary.mean_psnr));
  report.row("mean fidelity", formatted("{:.4f} (with no CNOTs: {:.4f})", summary.mean_fidelity,
                                        judge_quality(result, job.options).no_cnot_fidelity));
  report.row("CNOTs", formatted("{} (exact preparation: {})", summary.cnots, summary.exact_cnots));
  print_rows(report, describe_curve(result.curve));
  report.row("time", duration_text(seconds) + " on " + count_of(pool.size(), "thread"));

  Json results;
  results["count"] = item_count(digits);
  results["qubits"] = qubit_count(digits);
  results["cnots"] = summary.cnots;
  results["mean_fidelity"] = summary.mean_fidelity;
  results["curve"] = curve_json(result.curve);
  results["seconds"] = seconds;
  return results;
}

Json show_simulating(const Report& report, ThreadPool& pool) {
  const DataSet digits = load_bundled("mnist.npz");
  DataSet circuits = load_bundled("mnist-circuits.npz");
  const std::size_t count = item_count(circuits);
  if (count != item_count(digits) || circuits.encoding != digits.encoding) {
    fail(bundled_file("mnist-circuits.npz") + ": does not match the bundled digits");
  }
  report.line(formatted("2. Simulate {} and compare each state with its digit's",
                        count_of(count, "bundled circuit")));
  const Stopwatch watch;
  std::get<CircuitSet>(circuits.items).fidelities =
      fidelities_between(circuits, digits, pool.parallel_for());
  const double seconds = watch.seconds();

  const SetSummary summary = summarize(circuits);
  std::string names;
  std::string fidelities;
  for (std::size_t i = 0; i < summary.class_fidelity.size(); ++i) {
    names += formatted("{:>5} ", circuits.labels.classes[i]);
    fidelities += formatted("{:5.3f} ", summary.class_fidelity[i]);
  }
  report.row("mean fidelity", formatted("{:.4f}", summary.mean_fidelity));
  report.row("by digit", names);
  report.row("", fidelities);
  report.row("time", duration_text(seconds));

  Json results;
  results["count"] = count;
  results["mean_fidelity"] = summary.mean_fidelity;
  results["class_fidelity"] = summary.class_fidelity;
  results["seconds"] = seconds;
  return results;
}

Json show_training(const Report& report, std::uint64_t seed, ThreadPool& pool) {
  ReadOptions zeros_and_ones;
  zeros_and_ones.classes = {"0", "1"};
  DataSet circuits = load_bundled("mnist-circuits.npz", zeros_and_ones);
  const std::size_t count = item_count(circuits);
  report.line(formatted("3. Train a quantum classifier, 0 against 1, on the states of {}",
                        count_of(count, "circuit")));
  TrainOptions options;
  options.seed = seed;
  options.depth = 4;
  options.epochs = 5;
  const Stopwatch watch;
  Trainer trainer(std::move(circuits), options);
  const ParallelFor parallel_for = pool.parallel_for();
  while (trainer.step(parallel_for)) {
  }
  const double seconds = watch.seconds();

  Json curve = Json::array();
  int number = 0;
  for (const Epoch& epoch : trainer.model().curve) {
    curve.push_back(Json{{"train_loss", epoch.train_loss}, {"val_accuracy", epoch.val_accuracy}});
    report.row(formatted("epoch {}", ++number),
               formatted("loss {:.4f}, validation accuracy {:.2f}%", epoch.train_loss,
                         100 * epoch.val_accuracy));
  }
  report.row("time", duration_text(seconds));

  Json results;
  results["count"] = count;
  results["val_accuracy"] = trainer.validation().accuracy;
  results["curve"] = curve;
  results["seconds"] = seconds;
  return results;
}

void run_demo(Parser& parser) {
  std::uint64_t seed = 0;
  RunOptions common;
  add_seed(parser, seed);
  add_run_options(parser, common);
  parser.parse();

  ThreadPool pool(common.threads);
  Report report(common.json);
  report.set("compile", show_compiling(report, seed, pool));
  report.line("");
  report.set("simulate", show_simulating(report, pool));
  report.line("");
  report.set("train", show_training(report, seed, pool));
  report.set("data", bundled_file(""));
  report.line("");
  report.line("The bundled data is in " + bundled_file(""));
  report.line("For a picture of your own: qixel compile photo.jpg -o photo.npz");
  report.finish();
}

}  // namespace

const Command kDemo{"demo", "Compile, simulate and classify the bundled digits",
                    "  qixel demo\n"
                    "  qixel demo --seed 1 --json\n",
                    run_demo};

}  // namespace qixel::cli
