// States as values.
#include <algorithm>
#include <bit>
#include <cmath>

#include <qixel/device_header.hpp>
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

State read_state(const Arg& state) {
  const Arg amplitudes = state.expect("a state")["amplitudes"];
  State result{amplitudes.array<double>(), read_optional_encoding(state["encoding"])};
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
    const auto expected = result.encoding ? std::to_string(state_size(*result.encoding)) : "2^n";
    fail(amplitudes.name() + " must hold " + expected + " values, not " + std::to_string(size));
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
  return object(
      {{"amplitudes", copy_out(state.amplitudes)}, {"encoding", glue::to_js(state.encoding)}});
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

val decoded_picture(const Encoding& encoding, std::span<const double> amplitudes) {
  const std::vector<float> state(amplitudes.begin(), amplitudes.end());
  Bytes pixels(picture_size(encoding));
  decode(encoding, state, pixels);
  return picture_of(encoding, pixels);
}

val exported(const Program& program, const Arg& format) {
  return to_js(format.text() == "header" ? circuit_header(program)
                                         : export_program(program, format.choice<ExportFormat>()));
}

}  // namespace qixel::glue
