// The calls of src/calls/circuits.ts.
#include <qixel/exports.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

class CompileJob : public Job {
 public:
  explicit CompileJob(const Arg& args)
      : CompileJob(read_single_state(args["state"]), read_compile_options(args["options"])) {}

  bool step() override { return compiler_.step(); }

  val progress() override {
    const Compiled compiled = compiler_.result();
    val progress = to_js(compiled, encoding_);
    set(progress, "fraction", to_js(compiler_.progress()));
    if (encoding_) {
      set(progress, "picture", decoded_picture({simulate(compiled.circuit), encoding_}));
    }
    return progress;
  }

  val result() override {
    const Compiled compiled = compiler_.result();
    val result = to_js(compiled, encoding_);
    set(result, "exactCnots", to_js(exact_cnot_count(compiled.circuit.layout.qubits, encoding_)));
    const val curve = val::array();
    for (std::size_t point = 0, count = compiler_.curve().size(); point < count; ++point) {
      push(curve, to_js(compiler_.result_at(point), encoding_));
    }
    set(result, "curve", curve);
    return result;
  }

 private:
  CompileJob(const State& state, const CompileOptions& options)
      : encoding_(state.encoding), compiler_(state.amplitudes, state.encoding, options) {}

  std::optional<Encoding> encoding_;
  Compiler compiler_;
};

val best_on_device_call(const Arg& args) {
  const std::vector<CurvePoint> curve = read_curve(args["curve"]);
  const double error = args["cnotError"].number();
  if (error < 0 || error >= 1) {
    args["cnotError"].refuse("at least 0 and below 1");
  }
  if (curve.empty()) {
    fail("curve must have a point");
  }
  return to_js(best_on_device(curve, error));
}

std::vector<Block<double>> blocks_of(const Circuit& circuit) {
  if (circuit.layout.qubits < 2) {
    fail("circuit must have two qubits to have blocks");
  }
  const Fusion fusion(circuit.layout);
  std::vector<Block<double>> blocks(fusion.block_count());
  fusion.blocks<double>(circuit.angles, blocks);
  return blocks;
}

val simulate_call(const Arg& args) {
  const Circuit circuit = read_circuit(args["circuit"]);
  args["options"].allow_only({"blocks"});
  State state = read_description(args["circuit"]);
  if (const Arg count = args["options"]["blocks"]; count.given()) {
    auto blocks = blocks_of(circuit);
    blocks.resize(count.integer(0, static_cast<int>(blocks.size())));
    state.amplitudes.resize(std::size_t{1} << circuit.layout.qubits);
    state.amplitudes[0] = 1;
    apply_blocks<double>(blocks, state.amplitudes);
  } else {
    state.amplitudes = simulate(circuit);
  }
  return to_js(state);
}

val blocks_call(const Arg& args) {
  return list_of(blocks_of(read_circuit(args["circuit"])), [](const Block<double>& block) {
    return list_of(std::array{block.wires.first, block.wires.second},
                   [](Wire wire) { return to_js(wire); });
  });
}

val export_circuit(const Arg& args) {
  return exported(program_of(read_circuit_set(args["circuit"]), 0), args["format"]);
}

const Bindings kBindings{
    {"compiler", start<CompileJob>},   {"bestOnDevice", best_on_device_call},
    {"simulate", simulate_call},       {"blocks", blocks_call},
    {"exportCircuit", export_circuit},
};

}  // namespace
}  // namespace qixel::glue
