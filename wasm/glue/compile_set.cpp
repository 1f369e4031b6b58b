// Compiling a set in parts, and its statistics; see src/calls/compiling.ts.
#include <qixel/workflows/compiling.hpp>

#include "base/text.hpp"
#include "bind.hpp"
#include "upload.hpp"

namespace qixel::glue {
namespace {

/// The items come back only if they have changed.
val planned_job(DataSet data, const Arg& settings) {
  const auto options = settings.options<CompileSetOptions>("curve shard");
  settings.blame([&] { check(options); });
  const Preparation before = data.preparation;
  const Arg shard = settings["shard"];
  const CompileJob job = plan_compile(
      std::move(data), options, shard.given() ? std::optional(read_shard(shard)) : std::nullopt);
  const bool changed = job.shard || job.data.preparation != before;
  return object({{"data", changed ? to_js(job.data) : val::undefined()},
                 {"options", to_js(job.options)},
                 {"digest", to_js(formatted("{}", job.digest))},
                 {"device", to_js(job.device)},
                 {"notes", to_js(job.notes)}});
}

val compiled_set_to_js(const CompiledSet& set, const CompileOptions& options) {
  const auto unless_empty = [](const auto& list) {
    return list.empty() ? val::undefined() : to_js(list);
  };
  return assign(
      to_js(set.data),
      object({{"curve", unless_empty(set.curve)},
              {"noCnotFidelities", unless_empty(set.no_cnot_fidelities)}}),
      set.no_cnot_fidelities.empty() ? val::undefined() : to_js(judge_quality(set, options)));
}

val compiled_part(DataSet data, const CompileOptions& options, std::optional<bool> curve) {
  const CompileJob job{.data = std::move(data), .options = options, .curve = curve.value_or(false)};
  return compiled_set_to_js(compile_set(job), options);
}

val joined_parts(const Arg& sources, const CompileOptions& options) {
  std::vector<CompiledSet> parts;
  for (const Arg& source : sources.list()) {
    parts.push_back({read_data_set(source),
                     source["noCnotFidelities"].value_or(std::vector<double>{}),
                     source["curve"].value_or(std::vector<CurvePoint>{})});
    circuits_of(parts.back().data, source);
  }
  return compiled_set_to_js(join_compiled(std::move(parts)), options);
}

DataSet merged_shards(const Arg& files) {
  std::vector<Part> parts;
  for (const Arg& file : files.list()) {
    parts.push_back(part_from_members(file["name"].text(), read_members(file["members"])));
  }
  return merge_parts(std::move(parts));
}

DataSet checked_circuits(const Arg& source) {
  DataSet data = read_data_set(source);
  circuits_of(data, source);
  return data;
}

const Bindings kBindings{
    {"planCompile", "data options", planned_job},
    {"compilePart", "data options curve", compiled_part},
    {"merge", "parts options", joined_parts},
    {"mergeShards", "files", merged_shards},
    {"shard", "data shard",
     [](const DataSet& data, const Arg& shard) { return shard_of(data, read_shard(shard)); }},
    {"summarize", "data", [](const Arg& data) { return summarize(checked_circuits(data)); }},
    {"statisticsCsv", "data",
     [](const Arg& data) { return statistics_csv(checked_circuits(data)); }},
    {"fidelityCurveSvg", "curve",
     [](const std::vector<CurvePoint>& curve) { return curve_svg(curve); }},
    {"fidelities", "a b",
     [](const DataSet& a, const DataSet& b) { return fidelities_between(a, b); }},
    {"meanBondEntropies", "data chain",
     [](const DataSet& data, const Arg& chain) {
       return mean_bond_entropies(data, read_chain(chain, qubit_count(data), data.encoding));
     }},
};

}  // namespace
}  // namespace qixel::glue
