// PennyLane's low-depth data sets. Each attribute is a Python list, stored as a group whose members
// are named "0", "1", ...
#include <algorithm>
#include <cmath>

#include "formats/import/image_sets.hpp"
#include "formats/import/state_array.hpp"
#include "formats/import/state_encoding.hpp"

namespace qixel::formats {
namespace {

constexpr std::size_t kMaxLayoutGates = 1'000'000;

bool has(const Hdf5Source& source, const std::string& attribute) {
  return std::count(source.attributes.begin(), source.attributes.end(), attribute) > 0;
}

std::string entry(const std::string& list, std::size_t index) {
  return list + "/" + std::to_string(index);
}

std::size_t list_length(const Hdf5Source& source, const std::string& list, std::size_t limit) {
  if (!source.is_group(list)) {
    fail(list + " should be a list");
  }
  const std::size_t length = source.length(list);
  if (length > limit) {
    fail("{} has {} entries, over the limit of {}", list, length, limit);
  }
  return length;
}

double number(const Hdf5Source& source, const std::string& path) {
  const std::vector<double> values = source.numbers(path);
  if (values.size() != 1) {
    fail(path + " should be one number");
  }
  return values[0];
}

std::vector<Wire> read_wires(const Hdf5Source& source, const std::string& list) {
  std::vector<Wire> wires(list_length(source, list, kMaxQubits));
  for (std::size_t i = 0; i < wires.size(); ++i) {
    const double wire = number(source, entry(list, i));
    if (!(wire >= 0 && wire < kMaxQubits) || wire != std::floor(wire)) {
      fail(list + " has the wire " + number_text(wire) + ", which is out of range");
    }
    wires[i] = static_cast<Wire>(wire);
  }
  return wires;
}

/// Entries are ("RY", [wire]) and ("CNOT", [control, target]).
Layout read_layout(const Hdf5Source& source, const std::string& list) {
  Layout layout;
  layout.gates.resize(list_length(source, list, kMaxLayoutGates));
  for (std::size_t i = 0; i < layout.gates.size(); ++i) {
    const std::string name = source.text(entry(list, i) + "/0").value_or("");
    const std::vector<Wire> wires = read_wires(source, entry(list, i) + "/1");
    if (name == "RY" && wires.size() == 1) {
      layout.gates[i] = {GateKind::ry, wires[0], 0};
    } else if (name == "CNOT" && wires.size() == 2) {
      layout.gates[i] = {GateKind::cnot, wires[0], wires[1]};
    } else {
      fail("{} is {} on {} wires; expected RY or CNOT", entry(list, i), excerpt(name),
           wires.size());
    }
    layout.qubits = std::max({layout.qubits, wires.front() + 1, wires.back() + 1});
  }
  layout.chain = plain_chain(layout.qubits);
  if (has(source, "qubit_mapping")) {
    layout.chain = read_wires(source, "qubit_mapping");
    layout.qubits = static_cast<int>(layout.chain.size());
  }
  check(layout);
  return layout;
}

Labels read_labels(const Hdf5Source& source, Notes& notes) {
  if (!has(source, "labels")) {
    return {};
  }
  if (!source.is_group("labels")) {
    return labels_from_array(copy_array(source.numbers("labels")), notes);
  }
  const std::size_t count = list_length(source, "labels", kMaxItems);
  const bool words = count > 0 && source.text("labels/0");
  std::vector<std::string> texts;
  std::vector<double> numbers;
  for (std::size_t i = 0; i < count; ++i) {
    if (words) {
      texts.push_back(escaped_text(source.text(entry("labels", i)).value_or("")));
    } else {
      numbers.push_back(number(source, entry("labels", i)));
    }
  }
  return words ? labels_from_texts(texts) : labels_from_array(borrow_array(numbers), notes);
}

/// Our own files say what they hold. The published ones are 32x32 grey (11 qubits) or colour.
std::optional<Encoding> find_encoding(const Hdf5Source& source, int qubits,
                                      const ReadOptions& options) {
  if (has(source, "pixel_order")) {
    ReadOptions stored;
    if (has(source, "encoding")) {
      stored.kind = from_name<EncodingKind>(source.text("encoding").value_or(""));
    }
    stored.order = from_name<PixelOrder>(source.text("pixel_order").value_or(""));
    return encoding_for(qubits, 1, number(source, "channels") == 3 ? 3 : 1, stored);
  }
  if (has(source, "qubit_mapping") || qubits % 2 == 0 || qubits < 3) {
    return std::nullopt;
  }
  return encoding_for(qubits, 1, qubits > 11 ? 3 : 1, options);
}

/// What our own files add for amplitudes and vectors.
void read_description(const Hdf5Source& source, std::span<const std::size_t> items, DataSet& data) {
  const auto numbers = [&](const std::string& name) {
    return has(source, name) ? source.numbers(name) : std::vector<double>();
  };
  const std::vector<double> norms = numbers("norms");
  for (const std::size_t item : norms.empty() ? items.first(0) : items) {
    if (item >= norms.size()) {
      fail("norms has only {}", count_of(norms.size(), "value"));
    }
    data.norms.push_back(norms[item]);
  }
  const double length = has(source, "length") ? number(source, "length") : 0;
  check_range("length", length, {0, static_cast<double>(state_size(data))});
  data.length = static_cast<std::size_t>(length);
  data.preparation = {
      has(source, "deskew"),       numbers("feature_means"),
      numbers("feature_scales"),   has(source, "constant") ? number(source, "constant") : 0,
      numbers("centre"),           numbers("component_axes"),
      numbers("component_offsets")};
  check(data.preparation, state_size(data), 1);
}

/// 0 stands for the exact states.
std::int64_t choose_depth(const Hdf5Source& source, std::optional<int> asked, Notes& notes) {
  std::vector<std::int64_t> depths;
  std::string found;
  for (const std::string& name : source.attributes) {
    found += found.size() < 120 ? ' ' + excerpt(name) : "";
    const auto depth = name.starts_with("params_d") ? parse_integer(name.substr(8)) : std::nullopt;
    if (depth > 0 && has(source, "circuit_layout_d" + name.substr(8))) {
      depths.push_back(*depth);
    }
  }
  std::sort(depths.begin(), depths.end());
  if (has(source, "exact_state")) {
    depths.push_back(0);
  }
  if (!asked && depths.size() > 1) {
    std::string note = formatted("read the circuits of depth {}; it also has", depths[0]);
    for (std::size_t i = 1; i < depths.size(); ++i) {
      append_format(note, "{} depth {}{}", i > 1 ? " and" : "", depths[i],
                    depths[i] == 0 ? " (the exact states)" : "");
    }
    notes.push_back(note);
  }
  if (depths.empty() || (asked && std::count(depths.begin(), depths.end(), *asked) == 0)) {
    const std::string depth = std::to_string(asked.value_or(4));
    fail("expected a PennyLane low-depth data set with " +
         (asked == 0 ? "exact_state" : "circuit_layout_d" + depth + " and params_d" + depth) +
         "; found" + (found.empty() ? " nothing" : found));
  }
  return asked ? *asked : depths[0];
}

Vectors read_exact_states(const Hdf5Source& source, std::span<const std::size_t> items) {
  Vectors states;
  for (const std::size_t item : items) {
    const std::vector<double> values = source.numbers(entry("exact_state", item));
    const int qubits = state_qubits(borrow_array(values), values.size());
    if (qubits == 0 || (states.qubits != 0 && qubits != states.qubits)) {
      fail("{} is not a unit vector of the right length", entry("exact_state", item));
    }
    states.qubits = qubits;
    states.amplitudes.reserve(byte_count({'f', 8}, {items.size(), values.size()}) / 8);
    const Vectors state =
        read_states(borrow_array(values), {1, 1, qubits}, std::array<std::size_t, 1>{});
    states.amplitudes.insert(states.amplitudes.end(), state.amplitudes.begin(),
                             state.amplitudes.end());
  }
  return states;
}

CircuitSet read_circuits(const Hdf5Source& source, const std::string& depth,
                         std::span<const std::size_t> items) {
  Circuit circuit{read_layout(source, "circuit_layout_d" + depth), {}};
  const bool has_fidelities = has(source, "fidelities_d" + depth);
  CircuitSet set;
  set.angles.reserve(byte_count({'f', 8}, {items.size(), angle_count(circuit.layout)}) / 8);
  for (const std::size_t item : items) {
    circuit.angles = source.numbers(entry("params_d" + depth, item));
    check(circuit);
    set.add(circuit, has_fidelities ? number(source, entry("fidelities_d" + depth, item)) : NAN,
            NAN);
  }
  return set;
}

}  // namespace

DataSet read_pennylane(const Hdf5Source& source, const ReadOptions& options, const Select& select,
                       Notes& notes) {
  const std::string depth = std::to_string(choose_depth(source, options.depth, notes));
  const bool exact = depth == "0";
  const std::size_t count =
      list_length(source, exact ? "exact_state" : "params_d" + depth, kMaxItems);
  const std::vector<std::size_t> items = select(count, read_labels(source, notes));
  DataSet data{CircuitSet{}, {}, {}, {}};
  if (items.empty()) {
    return data;
  }
  if (exact) {
    data.items = read_exact_states(source, items);
  } else {
    data.items = read_circuits(source, depth, items);
  }
  data.encoding = find_encoding(source, qubit_count(data), options);
  read_description(source, items, data);
  return data;
}

}  // namespace qixel::formats
