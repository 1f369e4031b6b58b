// The calls of src/calls/circuits.ts.
#include <bit>

#include <qixel/exports.hpp>
#include <qixel/workflows/compiling.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

CompileOptions checked(const Arg& given) {
  auto options = given.options<CompileOptions>();
  given.blame([&] { check(options); });
  return options;
}

class StateCompiler : public Job {
 public:
  explicit StateCompiler(const Arg& args)
      : target_(read_single_state(args["state"])),
        options_(checked(args["options"])),
        compiler_(target_.set_of(
                      Vectors{std::countr_zero(target_.amplitudes.size()), target_.amplitudes}),
                  0, options_) {}

  bool step() override { return compiler_.step(); }

  val progress() override {
    const Compiled compiled = compiler_.result();
    val progress = to_js(compiled, target_);
    set(progress, "fraction", to_js(compiler_.progress()));
    if (target_.encoding) {
      target_.amplitudes = simulate(compiled.circuit);
      set(progress, "picture", decoded_picture(target_));
    }
    return progress;
  }

  val result() override {
    const Compiled compiled = compiler_.result();
    CircuitSet circuit;
    circuit.add(compiled.circuit, compiled.fidelity, compiled.psnr);
    const CompiledSet lone{target_.set_of(std::move(circuit)), {compiled.no_cnot_fidelity}, {}};
    const val curve = val::array();
    for (std::size_t point = 0, count = compiler_.curve().size(); point < count; ++point) {
      push(curve, to_js(compiler_.result_at(point), target_));
    }
    return assign(to_js(compiled, target_), to_js(judge_quality(lone, options_)),
                  object({{"exactCnots", to_js(exact_cnot_count(lone.data))}, {"curve", curve}}));
  }

 private:
  State target_;  // Once the compiler has it, its amplitudes are scratch.
  CompileOptions options_;
  Compiler compiler_;
};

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

const Bindings kBindings{
    {"compiler", start<StateCompiler>},
    {"simulate", simulate_call},
    {"blocks", blocks_call},
    {"exportCircuit", "circuit format",
     [](const Arg& circuit, const Arg& format) {
       return exported(program_of(set_of_circuit(circuit), 0), format);
     }},
};

}  // namespace
}  // namespace qixel::glue
