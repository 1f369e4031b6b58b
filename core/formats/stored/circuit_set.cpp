// Sets of circuits, states and pictures as the members of an .npz file.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <qixel/formats/stored.hpp>

#include "formats/import/labels.hpp"
#include "formats/import/state_array.hpp"
#include "formats/stored/shared_members.hpp"

namespace qixel {
namespace {

using namespace formats;

// RY has period 4 pi; wrapping at 2 pi would flip the state's sign.
constexpr double kPeriod = 4 * std::numbers::pi;
constexpr double kAngleStep = kPeriod / 65536;

std::int16_t angle_steps(double angle) noexcept {
  return static_cast<std::int16_t>(std::lround(std::remainder(angle, kPeriod) / kAngleStep));
}

void put_layouts(Members& members, const std::vector<Layout>& layouts, std::size_t qubits) {
  std::vector<std::uint8_t> gates;
  std::vector<Wire> chains;
  std::vector<std::int64_t> first_gate{0};
  for (const Layout& layout : layouts) {
    for (const Gate& gate : layout.gates) {
      gates.insert(gates.end(), {static_cast<std::uint8_t>(gate.kind), gate.wire, gate.target});
    }
    first_gate.push_back(static_cast<std::int64_t>(gates.size() / 3));
    chains.insert(chains.end(), layout.chain.begin(), layout.chain.end());
  }
  members["qubits"] = scalar_array(static_cast<int>(qubits));
  members["gates"] = copy_array(gates, {gates.size() / 3, 3});
  members["first_gate"] = copy_array(first_gate);
  members["chains"] = copy_array(chains, {layouts.size(), qubits});
}

std::vector<Layout> get_layouts(const Members& members) {
  const int qubits = member_scalar<std::uint8_t>(members, "qubits");
  const std::size_t gate_count = member(members, "gates").size() / 3;
  const auto gates = member_values<std::uint8_t>(members, "gates", {gate_count, 3});
  const auto first = member_values<std::size_t>(members, "first_gate");
  if (first.empty() || first.size() > kMaxItems || first[0] != 0 || first.back() != gate_count ||
      !std::is_sorted(first.begin(), first.end())) {
    fail("member \"first_gate\" should rise from 0 to the number of gates");
  }
  const auto chains =
      member_values<Wire>(members, "chains", {first.size() - 1, static_cast<std::size_t>(qubits)});
  std::vector<Layout> layouts;
  for (std::size_t i = 0; i + 1 < first.size(); ++i) {
    const auto chain = chains.begin() + i * qubits;
    Layout layout{qubits, {chain, chain + qubits}, {}};
    for (std::size_t at = 3 * first[i]; at < 3 * first[i + 1]; at += 3) {
      if (gates[at] > 1 || (gates[at] == 0 && gates[at + 2] != 0)) {
        fail("gate {} is neither an RY nor a CNOT", at / 3);
      }
      layout.gates.push_back({static_cast<GateKind>(gates[at]), gates[at + 1], gates[at + 2]});
    }
    check(layout);
    layouts.push_back(std::move(layout));
  }
  return layouts;
}

Array angles_array(const CircuitSet& set, AngleStorage storage) {
  Shape shape{set.angles.size()};
  if (set.layouts.size() == 1) {
    shape = {set.size(), angle_count(set.layouts[0])};
  }
  if (storage == AngleStorage::float64) {
    return borrow_array(set.angles, shape);
  }
  std::vector<std::int16_t> steps(set.angles.size());
  std::transform(set.angles.begin(), set.angles.end(), steps.begin(), angle_steps);
  return copy_array(steps, shape);
}

/// Moves the values out of an array that alone holds them, and copies them from any other.
std::vector<double> take_numbers(Members& members, const std::string& name, std::size_t count) {
  const Array& array = member(members, name);
  if (array.size() != count) {
    fail("member {} has {} values, not {}", excerpt(name), array.size(), count);
  }
  if (array.dtype == kDtypeOf<double> && array.storage.use_count() == 1) {
    return std::move(*members.extract(name).mapped().storage);
  }
  std::vector<double> values(count);
  read_numbers(array, 0, values);
  return values;
}

std::vector<double> take_angles(Members& members, std::size_t count) {
  const Dtype dtype = member(members, "angles").dtype;
  if (dtype.kind != 'f' && dtype != kDtypeOf<std::int16_t>) {
    fail("member \"angles\" should hold floats or 16-bit integers");
  }
  std::vector<double> angles = take_numbers(members, "angles", count);
  for (double& angle : angles) {
    if (!std::isfinite(angle)) {
      fail("member \"angles\" holds " + number_text(angle) + "; angles must be finite");
    }
    angle *= dtype.kind == 'f' ? 1 : kAngleStep;
  }
  return angles;
}

CircuitSet take_circuits(Members& members) {
  CircuitSet set;
  set.layouts = get_layouts(members);
  set.layout_of = member_values<std::uint32_t>(members, "layout_of");
  std::vector<std::size_t> counts;
  for (const Layout& layout : set.layouts) {
    counts.push_back(angle_count(layout));
  }
  const std::size_t available = member(members, "angles").size();
  for (const std::uint32_t layout : set.layout_of) {
    if (layout >= counts.size()) {
      fail("member \"layout_of\" names layout {}, which is missing", layout);
    }
    if (counts[layout] > available - set.first_angle.back()) {
      fail("member \"angles\" has too few values for these circuits");
    }
    set.first_angle.push_back(set.first_angle.back() + counts[layout]);
  }
  set.angles = take_angles(members, set.first_angle.back());
  set.fidelities = take_numbers(members, "fidelities", set.size());
  set.psnrs = take_numbers(members, "psnrs", set.size());
  for (const double fidelity : set.fidelities) {
    if (fidelity < 0 || fidelity > 1.001) {
      fail("member \"fidelities\" holds " + number_text(fidelity) + ", which is out of range");
    }
  }
  return set;
}

/// All but the items.
void put_description(Members& members, const DataSet& data) {
  if (data.encoding) {
    put_encoding(members, *data.encoding);
  }
  put_labels(members, data.labels);
  if (!data.names.empty()) {
    members["names"] = texts_array(data.names);
  }
  if (!data.norms.empty()) {
    members["norms"] = borrow_array(data.norms);
    need_version_2(members);
  }
  put_features(members, data.length, data.features);
  put_preparation(members, data.preparation);
}

DataSet described(decltype(DataSet::items) items, const Members& members) {
  DataSet data{std::move(items), get_encoding(members), get_labels(members), {}};
  if (members.contains("names")) {
    data.names = member_texts(members, "names");
  }
  if (members.contains("norms")) {
    data.norms = member_values<double>(members, "norms");
  }
  get_features(members, data.length, data.features);
  data.preparation = get_preparation(members);
  check(data);
  return data;
}

}  // namespace

double rounded_angle(double angle) noexcept {
  return angle_steps(angle) * kAngleStep;
}

Members state_set_members(const DataSet& data) {
  Members members = stored_members(FileKind::state_set);
  put_description(members, data);
  // Pictures do not list their norms.
  if (const auto norms = with_items(data, Vectors{}).norms; !norms.empty()) {
    members["norms"] = copy_array(norms);
  }
  return members;
}

Members to_members(const DataSet& data, AngleStorage angles) {
  check(data);
  Members members;
  if (const auto* set = std::get_if<CircuitSet>(&data.items)) {
    members = stored_members(FileKind::circuit_set);
    put_layouts(members, set->layouts, set->layouts.empty() ? 0 : set->layouts[0].qubits);
    members["layout_of"] = borrow_array(set->layout_of);
    members["angles"] = angles_array(*set, angles);
    members["fidelities"] = borrow_array(set->fidelities);
    members["psnrs"] = borrow_array(set->psnrs);
  } else if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    const auto side = static_cast<std::size_t>(data.encoding->side);
    const auto channels = static_cast<std::size_t>(data.encoding->channels);
    members["images"] = borrow_array(pictures->pixels, {item_count(data), side, side, channels});
  } else {
    Shape shape{item_count(data), state_size(data) / patch_count(data)};
    if (patch_count(data) > 1) {
      shape.insert(shape.begin() + 1, patch_count(data));
    }
    members = stored_members(FileKind::state_set);
    members["states"] = borrow_array(std::get<Vectors>(data.items).amplitudes, shape);
  }
  put_description(members, data);
  return members;
}

DataSet circuit_set_from_members(Members members) {
  check_stored(members, FileKind::circuit_set);
  CircuitSet circuits = take_circuits(members);
  return described(std::move(circuits), members);
}

DataSet state_set_from_members(Members members) {
  check_stored(members, FileKind::state_set);
  const Array& array = member(members, "states");
  const int qubits = array.shape.empty() ? 0 : state_qubits(array, array.shape.back());
  if (qubits == 0) {
    fail("member \"states\" should hold unit vectors whose length is a power of two");
  }
  if (array.dtype != kDtypeOf<double>) {  // Normalised again, in double precision.
    std::vector<std::size_t> all(array.size() >> qubits);
    std::iota(all.begin(), all.end(), 0);
    return described(read_states(array, {all.size(), 1, qubits}, all), members);
  }
  Vectors states{qubits, take_numbers(members, "states", array.size())};
  return described(std::move(states), members);
}

DataSet data_set_from_members(Members members) {
  switch (stored_kind(members)) {
    case FileKind::npz:
      return described(Pictures{member_values<std::uint8_t>(members, "images")}, members);
    case FileKind::state_set:
      return state_set_from_members(std::move(members));
    default:
      return circuit_set_from_members(std::move(members));
  }
}

}  // namespace qixel
