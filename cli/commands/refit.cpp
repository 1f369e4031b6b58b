#include <qixel/native/device_files.hpp>
#include <qixel/workflows/classifying.hpp>

#include "commands/commands.hpp"
#include "models.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

void run_refit(Parser& parser) {
  std::string model_path;
  DataOptions input;
  std::string output;
  PredictOptions options;
  CountsOptions keys;
  RunOptions common;
  parser.text({"MODEL.npz", "", "A linear VQC", true}, model_path);
  parser.texts({"DATA", "", "Counts of its exported circuits; or items, to simulate", true},
               input.paths);
  add_selection(parser, input);
  add_output(parser, "MODEL.npz", "The same gates with the new readout", output, {".npz"});
  parser.fields(options);
  parser.fields(keys);
  add_run_options(parser, common);
  parser.parse();

  OutputFile file(output, input_paths(input, {model_path}));
  const Model model = read_model(model_path);
  about_file(model_path, [&] { return outcome_count(model); });
  input.read = read_options_for(model, input.read);
  const std::optional<MeasuredCounts> counts =
      read_model_counts(model, input.paths, keys, input.labels, input.read);
  DataSet data = counts ? DataSet{} : load_data(input);
  Refitting job = about_file(input.paths.front(), [&] {
    return counts ? Refitting(model, *counts, options) : Refitting(model, std::move(data), options);
  });
  ThreadPool pool(common.threads);
  run_to_end("Refitting", job, pool.parallel_for());
  const Refitted& result = job.result();
  write_npz(file, to_members(result.model));

  std::for_each(result.notes.begin(), result.notes.end(), note);
  Report report(common.json);
  report.set("accuracy_before", result.accuracy_before);
  report.set("accuracy_after", result.accuracy_after);
  report.line(
      formatted("Wrote {}: accuracy on the items that it was fitted on {:.2f}%, from {:.2f}%",
                output, 100 * result.accuracy_after, 100 * result.accuracy_before));
  report.finish();
}

}  // namespace

const Command kRefit{
    "refit", "Refit a model's readout to a device, from a few hundred labelled counts",
    "  qixel refit model.npz counts.json --labels labels.txt -o today.npz\n"
    "  qixel refit model.npz digits/ --limit 300 --device props.json -o other.npz\n",
    run_refit};

}  // namespace qixel::cli
