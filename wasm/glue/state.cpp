// States as values.
#include <algorithm>
#include <bit>
#include <cmath>

#include <qixel/exports.hpp>
#include <qixel/sim.hpp>

#include "convert.hpp"

namespace qixel::glue {

const Encoding& State::picture_encoding() const {
  if (!encoding) {
    fail("state.encoding must be given: this state is not known to be a picture's");
  }
  return *encoding;
}

DataSet State::set_of(decltype(DataSet::items) items) const {
  DataSet data{std::move(items), encoding, {}, {}, norms, length, {}, preparation};
  check(data);
  return data;
}

State state_of(const DataSet& data, bool amplitudes) {
  State state{{}, data.encoding, {}, data.length, data.preparation};
  for (int patch = 0; patch < patch_count(data) && !std::isnan(state_norm(data, 0)); ++patch) {
    state.norms.push_back(state_norm(data, patch));
  }
  if (amplitudes) {
    state.amplitudes.resize(state_size(data));
    StateReader<double>(data).read(0, state.amplitudes);
  }
  return state;
}

State read_description(const Arg& source) {
  State state;
  source["encoding"].into(state.encoding);
  source["norms"].into(state.norms);
  source["length"].into(state.length);
  source["preparation"].into(state.preparation);
  return state;
}

void describe(const val& target, const State& state) {
  set(target, "encoding", to_js(state.encoding));
  set(target, "norms", state.norms.empty() ? val::undefined() : to_js(state.norms));
  set(target, "length", state.length == 0 ? val::undefined() : to_js(state.length));
  set(target, "preparation",
      state.preparation == Preparation{} ? val::undefined() : to_js(state.preparation));
}

DataSet set_of_circuit(const Arg& circuit) {
  CircuitSet circuits;
  circuits.add(read_circuit(circuit), NAN, NAN);
  return read_description(circuit).set_of(std::move(circuits));
}

State read_state(const Arg& state) {
  const Arg amplitudes = state.expect("a state")["amplitudes"];
  State result = read_description(state);
  result.amplitudes = amplitudes.array<double>();
  const std::size_t size = result.amplitudes.size();
  if (state["imaginary"].given()) {
    const auto imaginary = state["imaginary"].array<double>();
    if (imaginary.size() != size || size == 0) {
      state["imaginary"].refuse("as long as the amplitudes");
    }
    result.amplitudes.insert(result.amplitudes.end(), imaginary.begin(), imaginary.end());
    state.blame([&] {
      result.amplitudes =
          real_amplitudes({std::countr_zero(result.amplitudes.size()) - 1, result.amplitudes});
    });
  }
  if (result.encoding ? size != state_size(*result.encoding) : std::popcount(size) != 1) {
    fail("{} must hold {} values, not {}", amplitudes.name(),
         result.encoding ? formatted("{}", state_size(*result.encoding)) : "2^n", size);
  }
  double largest = 0;
  for (const double amplitude : result.amplitudes) {
    largest = std::isnan(amplitude) ? INFINITY : std::max(largest, std::abs(amplitude));
  }
  if (largest == 0 || std::isinf(largest)) {
    fail(amplitudes.name() + " must be finite, and not all zero");
  }
  return result;
}

State read_single_state(const Arg& state) {
  State result = read_state(state);
  if (result.encoding && result.encoding->patches > 1) {
    fail(state.name() + " must be one patch; data sets and compileSet handle several");
  }
  return result;
}

val Converter<State>::to_js(const State& state) {
  val result = object({{"amplitudes", copy_out(state.amplitudes)}});
  describe(result, state);
  return result;
}

std::vector<Wire> read_chain(const Arg& chain, int qubits,
                             const std::optional<Encoding>& encoding) {
  if (!chain.given()) {
    return encoding ? picture_chain(patch_encoding(*encoding)) : plain_chain(qubits);
  }
  auto wires = chain.array<Wire>();
  chain.blame([&] { check_chain(wires, qubits); });
  return wires;
}

val picture_of(const Encoding& encoding, std::span<const std::uint8_t> pixels) {
  return to_js(ImageView{encoding.side, encoding.side, encoding.channels, pixels});
}

val decoded_picture(const State& state) {
  const Encoding& encoding = state.picture_encoding();
  Bytes pixels(picture_size(encoding));
  decode_item<std::uint8_t>(state.set_of(Vectors{qubit_count(encoding), state.amplitudes}), 0,
                            std::vector<float>(state.amplitudes.begin(), state.amplitudes.end()),
                            pixels);
  return picture_of(encoding, pixels);
}

val exported(const Program& program, const Arg& format) {
  return to_js(export_program(program, format.as<ExportFormat>()));
}

}  // namespace qixel::glue
