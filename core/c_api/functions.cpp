// The C API's values to the library's and back.
#include <algorithm>
#include <cmath>

#include <qixel/compile.hpp>
#include <qixel/sim.hpp>

#include "base/text.hpp"
#include "c_api/boundary.hpp"

using namespace qixel;
using namespace qixel::c_api;

namespace {

static_assert(QIXEL_MAX_QUBITS == kMaxQubits);
static_assert(QIXEL_RY == static_cast<int>(GateKind::ry));
static_assert(QIXEL_CNOT == static_cast<int>(GateKind::cnot));

template <class Target, class Number>
void set_unless_zero(Target& target, Number value) {
  if (value != 0) {
    target = value;
  }
}

template <class Enum>
void set_unless_null(Enum& target, const char* name) {
  if (name != nullptr) {
    target = from_name<Enum>(name);
  }
}

Encoding to_encoding(const qixel_encoding* given) {
  Encoding encoding;
  set_unless_zero(encoding.side, required(given, "encoding")->side);
  set_unless_zero(encoding.channels, given->channels);
  set_unless_null(encoding.kind, given->kind);
  encoding.order = default_order(encoding.kind);
  set_unless_null(encoding.order, given->order);
  set_unless_zero(encoding.patches, given->patches);
  check(encoding);
  return encoding;
}

CompileOptions to_options(const qixel_compile_options& given) {
  CompileOptions options;
  set_unless_zero(options.depth, given.depth);
  set_unless_zero(options.cnots, given.cnots);
  set_unless_zero(options.fidelity, given.fidelity);
  set_unless_null(options.effort, given.effort);
  set_unless_null(options.layout, given.layout);
  set_unless_null(options.connectivity, given.connectivity);
  set_unless_null(options.gates, given.gates);
  options.seed = given.seed;
  return options;
}

Circuit to_circuit(int qubits, std::span<const qixel_gate> gates) {
  if (qubits < 1 || qubits > kMaxQubits) {
    fail("qubits must be from 1 to {}", kMaxQubits);
  }
  Circuit circuit{{qubits, plain_chain(qubits), {}}, {}};
  circuit.layout.gates.reserve(gates.size());
  circuit.angles.reserve(gates.size());
  for (const qixel_gate& gate : gates) {
    if (gate.kind == QIXEL_RY) {
      circuit.layout.gates.push_back({GateKind::ry, gate.wire});
      circuit.angles.push_back(gate.angle);
    } else if (gate.kind == QIXEL_CNOT) {
      circuit.layout.gates.push_back({GateKind::cnot, gate.wire, gate.target});
    } else {
      fail("a gate's kind must be QIXEL_RY or QIXEL_CNOT");
    }
  }
  check(circuit);
  return circuit;
}

/// Each thread keeps its last one, since circuits mostly come with the same gates as the one
/// before.
Simulator<double>& simulator_for(const Layout& layout) {
  thread_local std::optional<std::pair<Layout, Simulator<double>>> last;
  if (!last || last->first != layout) {
    last.emplace(layout, Simulator<double>(layout));
  }
  return last->second;
}

qixel_circuit_info info_of(const Compiled& compiled) {
  const Layout& layout = compiled.circuit.layout;
  qixel_circuit_info info{layout.gates.size(),
                          layout.qubits,
                          cnot_count(layout),
                          two_qubit_depth(layout),
                          compiled.fidelity,
                          compiled.psnr,
                          {}};
  std::copy(layout.chain.begin(), layout.chain.end(), info.chain);
  return info;
}

void write_gates(const Circuit& circuit, std::span<qixel_gate> gates) {
  auto angle = circuit.angles.begin();
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const Gate& gate = circuit.layout.gates[i];
    gates[i] = {static_cast<std::uint8_t>(gate.kind), gate.wire, gate.target,
                gate.kind == GateKind::ry ? *angle++ : 0};
  }
}

}  // namespace

qixel_status qixel_qubit_count(const qixel_encoding* encoding, int* qubits) {
  return guarded([&] { *required(qubits, "qubits") = qubit_count(to_encoding(encoding)); });
}

qixel_status qixel_encode(const qixel_encoding* encoding, const qixel_image* image, double* state,
                          size_t state_capacity) {
  return guarded([&] {
    const Encoding chosen = to_encoding(encoding);
    const std::span<double> room = room_for(state_size(chosen), state, state_capacity, "state");
    const DataSet data{Pictures{prepared_pixels(image, chosen)}, chosen, {}, {"the image"}};
    check_has_states(data);
    StateReader<double>(data).read(0, room);
  });
}

qixel_status qixel_norms(const qixel_encoding* encoding, const qixel_image* image, double* norms,
                         size_t norm_capacity) {
  return guarded([&] {
    const Encoding chosen = to_encoding(encoding);
    const std::span<double> room = room_for(chosen.patches, norms, norm_capacity, "norms");
    const std::vector<std::uint8_t> pixels = prepared_pixels(image, chosen);
    for (int patch = 0; patch < chosen.patches; ++patch) {
      room[patch] = patch_norm(chosen, pixels, patch);
    }
  });
}

qixel_status qixel_encode_vector(const double* values, size_t length, double* state,
                                 size_t state_capacity, int* qubits, double* norm) {
  return guarded([&] {
    const DataSet data = vector_set({required(values, "values"), length}, length);
    check_has_states(data);
    *required(qubits, "qubits") = qubit_count(data);
    StateReader<double>(data).read(0, room_for(state_size(data), state, state_capacity, "state"));
    if (norm != nullptr) {
      *norm = state_norm(data, 0);
    }
  });
}

qixel_status qixel_decode(const qixel_encoding* encoding, const double* state, size_t state_size,
                          uint8_t* pixels, size_t pixel_capacity) {
  return qixel_decode_with_norms(encoding, state, state_size, nullptr, 0, pixels, pixel_capacity);
}

qixel_status qixel_decode_with_norms(const qixel_encoding* encoding, const double* state,
                                     size_t state_size, const double* norms, size_t norm_count,
                                     uint8_t* pixels, size_t pixel_capacity) {
  return guarded([&] {
    const Encoding chosen = to_encoding(encoding);
    if (state_size != qixel::state_size(chosen)) {
      fail("this encoding has {} amplitudes, not {}", qixel::state_size(chosen), state_size);
    }
    if (norm_count != 0 && std::cmp_not_equal(norm_count, chosen.patches)) {
      fail("this encoding has {}, not {}", count_of(chosen.patches, "norm"), norm_count);
    }
    required(state, "state");
    const std::vector<float> single(state, state + state_size);
    if (!std::all_of(single.begin(), single.end(), [](float x) { return std::isfinite(x); })) {
      fail("state has an amplitude that is not finite");
    }
    decode(chosen, single, room_for(picture_size(chosen), pixels, pixel_capacity, "pixels"),
           room_for(norm_count, norms, norm_count, "norms"));
  });
}

qixel_status qixel_compile(const double* state, size_t state_size, const qixel_encoding* encoding,
                           const qixel_compile_options* options, qixel_gate* gates,
                           size_t gate_capacity, qixel_circuit_info* info) {
  return guarded([&] {
    required(info, "info");
    const Compiled compiled =
        compile({required(state, "state"), state_size},
                encoding == nullptr ? std::nullopt : std::optional(to_encoding(encoding)),
                options == nullptr ? CompileOptions{} : to_options(*options));
    *info = info_of(compiled);
    write_gates(compiled.circuit, room_for(info->gate_count, gates, gate_capacity, "gates"));
  });
}

qixel_status qixel_simulate(int qubits, const qixel_gate* gates, size_t gate_count, double* state,
                            size_t state_capacity) {
  return guarded([&] {
    const Circuit circuit = to_circuit(qubits, room_for(gate_count, gates, gate_count, "gates"));
    const std::span<double> room =
        room_for(std::size_t{1} << qubits, state, state_capacity, "state");
    simulator_for(circuit.layout).run(circuit.angles, room);
  });
}
