// The compiler's results as values.
#include <charconv>

#include "convert.hpp"

namespace qixel::glue {

val to_js(const Compiled& compiled, const std::optional<Encoding>& encoding) {
  const Layout& layout = compiled.circuit.layout;
  const val circuit = to_js(compiled.circuit);
  set(circuit, "encoding", to_js(encoding));
  return object({{"circuit", circuit},
                 {"fidelity", to_js(compiled.fidelity)},
                 {"psnr", to_js(compiled.psnr)},
                 {"cnots", to_js(cnot_count(layout))},
                 {"twoQubitDepth", to_js(two_qubit_depth(layout))}});
}

val to_js(const CurvePoint& point) {
  return object({{"cnots", to_js(point.cnots)}, {"fidelity", to_js(point.fidelity)}});
}

std::vector<CurvePoint> read_curve(const Arg& curve) {
  std::vector<CurvePoint> points;
  for (const Arg& point : curve.list()) {
    points.push_back({point["cnots"].integer(), point["fidelity"].number()});
  }
  return points;
}

Shard read_shard(const Arg& shard) {
  const std::uint32_t count = shard.object()["count"].integer(1);
  const std::uint32_t index = shard["index"].integer(1, static_cast<int>(count));
  const std::string job = shard["job"].value_or(std::string());
  Shard result{index, count};
  std::from_chars(job.data(), job.data() + job.size(), result.job);
  return result;
}

}  // namespace qixel::glue
