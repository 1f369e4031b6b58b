// Times the ways to a state and back: circuits, OpenQASM and pixels.
#include <qixel/qasm.hpp>
#include <qixel/sim.hpp>

#include "base/text.hpp"
#include "inputs.hpp"
#include "works.hpp"
#include "yardstick.hpp"

namespace qixel::bench {
namespace {

Timing simulate_batch(int qubits, std::size_t batch) {
  const CircuitSet set = circuits(qubits);
  const Layout& layout = set.layouts.front();
  const auto angles = std::span(set.angles).first(batch * angle_count(layout));
  Simulator<float> simulator(layout);
  AlignedVector<float> states(batch << qubits);
  const double seconds = best_time([&] { simulator.run(angles, states); });

  std::vector<std::uint8_t> gates;
  for (const Gate& gate : layout.gates) {
    gates.insert(gates.end(), {static_cast<std::uint8_t>(gate.kind), gate.wire, gate.target});
  }
  return {.work = formatted("simulate depth 4, {} qubits", qubits),
          .seconds = seconds / batch,
          .size = relative_size(qubits, cnot_count(layout) / 2),
          .arrays = {{"gates", copy_array(gates, {layout.gates.size(), 3})},
                     {"chain", copy_array(layout.chain)},
                     {"angles", copy_array(angles, {batch, angle_count(layout)})},
                     {"states", copy_array(states, {batch, states.size() / batch})}}};
}

}  // namespace

std::vector<Timing> time_simulation(double y) {
  std::vector timings{simulate_batch(6, 256), simulate_batch(8, 256), simulate_batch(11, 64),
                      simulate_batch(13, 16), simulate_batch(17, 4)};
  timings[2].goal = 1.1;
  timings[3].goal = timings[4].goal = kWideAllowance * timings[2].seconds / y;
  return timings;
}

std::vector<Timing> time_import(const std::string& folder) {
  const Program program = read_qasm(text_of(file_bytes(folder + "/circuit.qasm")));
  const double seconds = best_time([&] { simulate(program); });
  return {{.work = "imported circuit",
           .seconds = seconds,
           .arrays = {{"state", copy_array(simulate(program).parts)}}}};
}

std::vector<Timing> time_pixels() {
  constexpr std::size_t kCount = 64;
  const Encoding encoding;
  ReadOptions options;
  options.limit = kCount;
  const std::vector<std::uint8_t> pixels = std::get<Pictures>(digits(options).items).pixels;
  AlignedVector<float> states(kCount * state_size(encoding));
  std::vector<std::uint8_t> decoded(pixels.size());

  const auto part = [](auto& values, std::size_t i) {
    const std::size_t size = values.size() / kCount;
    return std::span(values).subspan(i * size, size);
  };
  const auto per_picture = [](const std::function<void(std::size_t)>& work) {
    return best_time([&] { serial_for(kCount, work); }) / kCount;
  };
  const double encoding_time =
      per_picture([&](std::size_t i) { encode(encoding, part(pixels, i), part(states, i)); });
  const double decoding_time =
      per_picture([&](std::size_t i) { decode(encoding, part(states, i), part(decoded, i)); });

  const Shape pictures{kCount, 32, 32};
  const Array state_array = copy_array(states, {kCount, state_size(encoding)});
  return {{.work = "encode 32x32 pixels",
           .seconds = encoding_time,
           .goal = 0.5,
           .arrays = {{"input", copy_array(pixels, pictures)}, {"output", state_array}}},
          {.work = "decode 32x32 pixels",
           .seconds = decoding_time,
           .goal = 1.5,
           .arrays = {{"input", state_array}, {"output", copy_array(decoded, pictures)}}}};
}

}  // namespace qixel::bench
