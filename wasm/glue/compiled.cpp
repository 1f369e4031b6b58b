// The compiler's results as values.
#include <charconv>

#include "convert.hpp"

namespace qixel::glue {

val to_js(const Compiled& compiled, const State& target) {
  const Layout& layout = compiled.circuit.layout;
  const val circuit = to_js(compiled.circuit);
  describe(circuit, target);
  return object({{"circuit", circuit},
                 {"fidelity", to_js(compiled.fidelity)},
                 {"psnr", to_js(compiled.psnr)},
                 {"cnots", to_js(cnot_count(layout))},
                 {"twoQubitDepth", to_js(two_qubit_depth(layout))}});
}

Shard read_shard(const Arg& shard) {
  const std::uint32_t count = shard.expect("an object")["count"].integer(1);
  const std::uint32_t index = shard["index"].integer(1, static_cast<int>(count));
  const std::string job = shard["job"].value_or(std::string());
  Shard result{index, count};
  std::from_chars(job.data(), job.data() + job.size(), result.job);
  return result;
}

}  // namespace qixel::glue
