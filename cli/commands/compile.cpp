#include <algorithm>

#include <qixel/shards.hpp>

#include "commands/commands.hpp"
#include "compile_set.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "set_report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct Arguments {
  DataOptions input;
  std::string output;
  std::string figures;
  std::string curve;
  CompileOptions compile;
  std::optional<double> cnot_error;
  std::optional<Shard> shard;
  RunOptions common;
};

Shard parse_shard(const std::string& word) {
  const std::size_t slash = word.find('/');
  if (slash == std::string::npos) {
    fail("expected I/N, such as 3/16");
  }
  Shard shard;
  shard.count = Parser::parse_integer(word.substr(slash + 1), 1, kMaxItems);
  shard.index = Parser::parse_integer(word.substr(0, slash), 1, shard.count);
  return shard;
}

Arguments parse(Parser& parser) {
  Arguments arguments;
  add_data(parser, arguments.input);
  add_output(parser, "SET.npz", "The circuit set", arguments.output, {".npz"});
  parser.section("Circuits");
  parser.fields(arguments.compile);
  parser.section("Options");
  add_figures(parser, arguments.figures);
  parser.output({"--curve", "FILE", "Mean fidelity against CNOTs, as .csv or .json"},
                arguments.curve, {".csv", ".json"});
  parser.real({"--cnot-error", "E", "Find the best CNOT count for a device with this error rate"},
              arguments.cnot_error, 0, 0.5);
  parser.custom({"--shard", "I/N", "Only part I of N, counting from 1; see 'qixel merge'"},
                [&](const std::string& word) { arguments.shard = parse_shard(word); });
  add_run_options(parser, arguments.common);
  parser.parse();

  check_usage([&] { check(arguments.compile); });
  return arguments;
}

void report_device(Report& report, std::span<const CurvePoint> curve, double cnot_error) {
  const CurvePoint best = best_on_device(curve, cnot_error);
  Json device;
  device["cnot_error"] = cnot_error;
  device["cnots"] = best.cnots;
  device["fidelity"] = best.fidelity;
  report.set("device", device);
  report.row("on the device",
             formatted("best with --cnots {}{}: estimated fidelity {:.4f}", best.cnots,
                       best.cnots == curve.back().cnots ? ", the most tried" : "", best.fidelity));
}

void report_unreached(Report& report, const CircuitSet& set, double goal) {
  const std::size_t unreached = std::count_if(set.fidelities.begin(), set.fidelities.end(),
                                              [&](double fidelity) { return fidelity < goal; });
  report.set("unreached", unreached);
  if (unreached > 0) {
    note(
        formatted("fidelity {:.15g} was not reached for {} of {}; the best found are written, "
                  "the lowest with {:.15g}",
                  goal, unreached, count_of(set.size(), "circuit"),
                  *std::min_element(set.fidelities.begin(), set.fidelities.end())));
  }
}

void report_result(const Arguments& arguments, const CompiledSet& result, double seconds) {
  Report report(arguments.common.json);
  report_set(report, result.data);
  report.set("curve", curve_json(result.curve));
  print_curve(report, result.curve);
  if (arguments.cnot_error) {
    report_device(report, result.curve, *arguments.cnot_error);
  }
  if (const auto goal = arguments.compile.fidelity) {
    report_unreached(report, std::get<CircuitSet>(result.data.items), *goal);
  }
  report.set("resumed", result.resumed);
  report.set("seconds", seconds);
  report.line("Wrote " + arguments.output + " in " + duration_text(seconds));
  report.finish();
}

void run(Parser& parser) {
  const Arguments arguments = parse(parser);
  const Stopwatch watch;
  const std::vector<std::string> inputs = input_paths(arguments.input);
  OutputFile output(arguments.output, inputs);
  std::optional<OutputFile> figures = optional_output(arguments.figures, inputs);
  std::optional<OutputFile> curve = optional_output(arguments.curve, inputs);

  DataSet data = load_data(arguments.input);
  Shard shard = arguments.shard.value_or(Shard{});
  shard.job = job_digest(data, arguments.compile);
  if (arguments.shard) {
    data = about_file(inputs.front(), [&] { return shard_of(data, shard); });
  }
  Journal journal(arguments.output,
                  digest_bytes(shard.job, bytes_of(formatted("{}/{}", shard.index, shard.count))));
  ThreadPool pool(arguments.common.threads);
  const CompiledSet result = compile_set(data, arguments.compile, pool, &journal);
  data = {};

  const InterruptGuard finish_writing;
  Members members = to_members(result.data);
  if (arguments.shard) {
    put_shard(members, shard);
  }
  write_npz(output, members);
  if (figures) {
    write_figures(*figures, result.data);
  }
  if (curve) {
    write_curve(*curve, result.curve);
  }
  journal.remove();
  report_result(arguments, result, watch.seconds());
}

}  // namespace

const Command kCompile{
    "compile", "Fit a shallow RY/CNOT circuit to each picture or state",
    "  qixel compile photo.jpg --size 64 --cnots 120 -o photo.npz\n"
    "  qixel compile pictures/ --fidelity 0.98 --figures each.csv -o set.npz\n"
    "  qixel compile state.npy --depth 8 --cnot-error 0.003 --curve curve.csv -o state.npz\n"
    "  qixel compile train-images-idx3-ubyte.gz --shard 3/16 -o part-3.npz\n"
    "\nAfter Ctrl-C, a kill or a full disk, run the same command again to resume.\n",
    run};

}  // namespace qixel::cli
