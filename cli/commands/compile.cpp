#include <qixel/native/journal.hpp>

#include "commands/commands.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "set_report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct CompileArguments {
  DataOptions input;
  std::string output;
  std::string statistics;
  std::string curve;
  CompileSetOptions compile;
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

CompileArguments parse_compile(Parser& parser) {
  CompileArguments arguments;
  add_data(parser, arguments.input);
  add_circuit_depth(parser, arguments.input.read);
  add_output(parser, "SET.npz", "The circuit set", arguments.output, {".npz"});
  parser.section("Circuits");
  parser.fields(arguments.compile);
  parser.section("Options");
  add_statistics(parser, arguments.statistics);
  parser.output({"--curve", "FILE", "Mean fidelity against CNOTs, as .csv, .json or .svg"},
                arguments.curve, {".csv", ".json", ".svg"});
  parser.custom({"--shard", "I/N", "Only part I of N, counting from 1; see 'qixel merge'"},
                [&](const std::string& word) { arguments.shard = parse_shard(word); });
  add_run_options(parser, arguments.common);
  parser.parse();

  check_usage([&] { check(arguments.compile); });
  return arguments;
}

CompileJob plan_job(const CompileArguments& arguments, ThreadPool& pool) {
  DataSet data = load_data(arguments.input);
  return about_file(arguments.input.paths.front(), [&] {
    CompilePlanner planner(std::move(data), arguments.compile, arguments.shard);
    run_to_end("try on the device", planner, pool.parallel_for());
    return planner.result();
  });
}

void compile_or_save(JournalledCompiler& compiler, ThreadPool& pool) {
  try {
    run_to_end("compile", compiler, pool.parallel_for());
  } catch (const Interrupted&) {
    if (const std::size_t saved = compiler.save(); saved > 0) {
      note(formatted("stopped with {} saved; run the same command to resume",
                     count_of(saved, "circuit")));
    }
    throw;
  }
}

void write_fidelity_curve(OutputFile& file, std::span<const CurvePoint> curve) {
  const std::string ending = extension_of(file.path());
  file.write(ending == ".json"  ? json_text(curve_json(curve)) + "\n"
             : ending == ".svg" ? curve_svg(curve)
                                : curve_csv(curve));
  file.commit();
}

void run_compile(Parser& parser) {
  const CompileArguments arguments = parse_compile(parser);
  const Stopwatch watch;
  const std::vector<std::string> inputs = input_paths(arguments.input);
  OutputFile output(arguments.output, inputs);
  std::optional<OutputFile> statistics = optional_output(arguments.statistics, inputs);
  std::optional<OutputFile> curve = optional_output(arguments.curve, inputs);

  ThreadPool pool(arguments.common.threads);
  CompileJob job = plan_job(arguments, pool);
  JournalledCompiler compiler(job, arguments.output);
  for (const Notes& notes : {job.notes, compiler.notes()}) {
    std::for_each(notes.begin(), notes.end(), note);
  }
  compile_or_save(compiler, pool);
  const CompiledSet result = compiler.result();
  job.data = {};

  const InterruptGuard finish_writing;
  Members members = to_members(result.data);
  if (job.shard) {
    put_shard(members, *job.shard);
  }
  write_npz(output, members);
  if (statistics) {
    write_statistics(*statistics, result.data);
  }
  if (curve) {
    write_fidelity_curve(*curve, result.curve);
  }
  compiler.remove_journal();

  const CompileQuality quality = judge_quality(result, job.options);
  Report report(arguments.common.json);
  report_set(report, result.data, quality.no_cnot_fidelity);
  print_rows(report, describe_curve(result.curve));
  report.set_fields(quality);
  report.set("curve", curve_json(result.curve));
  report.set("device", job.device);
  report.set("resumed", compiler.resumed());
  report.set("seconds", watch.seconds());
  report.line(formatted("Wrote {} in {}", arguments.output, duration_text(watch.seconds())));
  std::for_each(quality.notes.begin(), quality.notes.end(), note);
  report.finish();
}

}  // namespace

const Command kCompile{
    "compile", "Fit a shallow RY/CNOT circuit to each picture or vector",
    "  qixel compile photo.jpg --size 64 --psnr 24 -o photo.npz\n"
    "  qixel compile pictures/ --encoding amplitude --statistics each.csv -o set.npz\n"
    "  qixel compile state.npy --depth 8 --device superconducting --curve curve.svg -o state.npz\n"
    "  qixel compile train-images-idx3-ubyte.gz --shard 3/16 -o part-3.npz\n"
    "\nAfter Ctrl-C, a kill or a full disk, run the same command again to resume.\n",
    run_compile};

}  // namespace qixel::cli
