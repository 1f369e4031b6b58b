// Compiling a set in parts, and joining those; see src/set-run.ts.
#include <qixel/figures.hpp>

#include "bind.hpp"
#include "convert.hpp"
#include "upload.hpp"

namespace qixel::glue {
namespace {

val with_curve(const DataSet& data, const std::optional<MeanCurve>& curve) {
  val result = to_js(data);
  if (curve) {
    set(result, "curve", list_of(curve->points(), [](CurvePoint point) { return to_js(point); }));
  }
  return result;
}

val compile_set(const Arg& args) {
  DataSet data = read_data_set(args["data"]);
  const CompileOptions options = read_compile_options(args["options"], "curve");
  std::optional<MeanCurve> curve;
  if (args["options"]["curve"].value_or(false)) {
    curve.emplace();
  }
  CircuitSet circuits;
  for (std::size_t index = 0; index < item_count(data) * patch_count(data); ++index) {
    Compiler compiler(data, index, options);
    while (compiler.step()) {
    }
    const Compiled compiled = compiler.result();
    circuits.add(compiled.circuit, compiled.fidelity, compiled.psnr);
    if (curve) {
      curve->add(compiler.curve());
    }
  }
  data.items = std::move(circuits);
  return with_curve(data, curve);
}

val job_digest_call(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  return to_js(std::to_string(job_digest(data, read_compile_options(args["options"], "curve"))));
}

/// The whole has a curve if each part has one.
val merge(const Arg& args) {
  const std::vector<Arg> sources = args["parts"].list();
  const auto count = static_cast<std::uint32_t>(sources.size());
  std::vector<Part> parts;
  std::optional<MeanCurve> curve(std::in_place);
  for (const Arg& source : sources) {
    const auto index = static_cast<std::uint32_t>(parts.size() + 1);
    parts.push_back({source.name(), {index, count}, read_data_set(source)});
    const std::size_t circuits = circuits_of(parts.back().data, source).size();
    if (curve && source["curve"].given()) {
      const std::vector<CurvePoint> mean = read_curve(source["curve"]);
      for (std::size_t circuit = 0; circuit < circuits; ++circuit) {
        curve->add(mean);
      }
    } else {
      curve.reset();
    }
  }
  return with_curve(merge_parts(std::move(parts)), curve);
}

val merge_shards(const Arg& args) {
  std::vector<Part> parts;
  for (const Arg& file : args["files"].list()) {
    parts.push_back(part_from_members(file["name"].text(), read_members(file["members"])));
  }
  return to_js(merge_parts(std::move(parts)));
}

val shard(const Arg& args) {
  return to_js(shard_of(read_data_set(args["data"]), read_shard(args["shard"])));
}

const Bindings kBindings{
    {"compileSet", compile_set},
    {"jobDigest", job_digest_call},
    {"merge", merge},
    {"mergeShards", merge_shards},
    {"shard", shard},
};

}  // namespace
}  // namespace qixel::glue
