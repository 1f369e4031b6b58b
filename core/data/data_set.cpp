#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/data_set.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

template <class T>
std::vector<T> pick_rows(const std::vector<T>& table, std::size_t width,
                         std::span<const std::size_t> rows) {
  std::vector<T> picked;
  if (!table.empty()) {
    picked.reserve(rows.size() * width);
    for (const std::size_t row : rows) {
      picked.insert(picked.end(), table.begin() + row * width, table.begin() + (row + 1) * width);
    }
  }
  return picked;
}

void check_circuits(const CircuitSet& set, int qubits) {
  if (set.first_angle.size() != set.size() + 1 || set.fidelities.size() != set.size() ||
      set.psnrs.size() != set.size()) {
    fail("the circuit set's lists differ in length");
  }
  if (!std::is_sorted(set.first_angle.begin(), set.first_angle.end()) ||
      set.first_angle.front() != 0 || set.first_angle.back() != set.angles.size()) {
    fail("the circuit set's angles do not add up to its circuits");
  }
  std::vector<std::size_t> angle_counts;
  for (const Layout& layout : set.layouts) {
    check(layout);
    if (layout.qubits != qubits) {
      fail("the circuits of a set must all have the same number of qubits");
    }
    angle_counts.push_back(angle_count(layout));
  }
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (set.layout_of[i] >= set.layouts.size()) {
      fail("circuit {} names a layout that is missing", i);
    }
    check_angles(set.angles_of(i), angle_counts[set.layout_of[i]]);
  }
}

void check_norms_and_preparation(const DataSet& data) {
  if (!data.norms.empty() && data.norms.size() != item_count(data) * patch_count(data)) {
    fail("there are {} norms for {} states", data.norms.size(),
         item_count(data) * patch_count(data));
  }
  if (!std::all_of(data.norms.begin(), data.norms.end(), [](double norm) { return norm >= 0; })) {
    fail("a norm is negative or NaN");
  }
  if (data.length > state_size(data) ||
      (!data.features.empty() && data.features.size() != data.length)) {
    fail("the vectors' length does not fit their states or their features' names");
  }
  check(data.preparation, state_size(data), patch_count(data));
}

// In the unit that the kind of item is stored in: pixel values, amplitudes or circuits.
struct Extent {
  std::size_t total;
  std::size_t per_item;
};

Extent extent_of(const DataSet& data) noexcept {
  if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    return {pictures->pixels.size(), picture_size(data.encoding.value_or(Encoding{}))};
  }
  if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    return {vectors->amplitudes.size(), state_size(data)};
  }
  return {std::get_if<CircuitSet>(&data.items)->size(),
          static_cast<std::size_t>(patch_count(data))};
}

}  // namespace

std::span<const double> CircuitSet::angles_of(std::size_t index) const noexcept {
  return {angles.data() + first_angle[index], angles.data() + first_angle[index + 1]};
}

Circuit CircuitSet::circuit(std::size_t index) const {
  const std::span<const double> own = angles_of(index);
  return {layout(index), {own.begin(), own.end()}};
}

void CircuitSet::add(const Circuit& circuit, double fidelity, double psnr) {
  // Looking only at recent layouts keeps this linear when every circuit has its own.
  constexpr std::size_t kRecent = 16;
  const auto recent = layouts.end() - std::min(layouts.size(), kRecent);
  const std::size_t index = std::find(recent, layouts.end(), circuit.layout) - layouts.begin();
  if (index == layouts.size()) {
    layouts.push_back(circuit.layout);
  }
  layout_of.push_back(static_cast<std::uint32_t>(index));
  angles.insert(angles.end(), circuit.angles.begin(), circuit.angles.end());
  first_angle.push_back(angles.size());
  fidelities.push_back(fidelity);
  psnrs.push_back(psnr);
}

const CircuitSet& circuits_of(const DataSet& data) {
  const auto* set = std::get_if<CircuitSet>(&data.items);
  if (set == nullptr) {
    fail("expected a circuit set");
  }
  return *set;
}

void append_circuits(CircuitSet& set, const CircuitSet& more) {
  for (std::size_t i = 0; i < more.size(); ++i) {
    if (i == 0 || more.layout_of[i] != more.layout_of[i - 1]) {
      set.add(more.circuit(i), more.fidelities[i], more.psnrs[i]);
      continue;
    }
    const std::span<const double> angles = more.angles_of(i);
    set.layout_of.push_back(set.layout_of.back());
    set.angles.insert(set.angles.end(), angles.begin(), angles.end());
    set.first_angle.push_back(set.angles.size());
    set.fidelities.push_back(more.fidelities[i]);
    set.psnrs.push_back(more.psnrs[i]);
  }
}

void check(const Preparation& preparation, std::size_t state_size, int patches) {
  const auto& [deskew, means, scales, constant, centre, axes, offsets] = preparation;
  bool sound = means.size() == scales.size() && (means.size() < state_size || !axes.empty()) &&
               offsets.size() <= state_size && axes.empty() == offsets.empty() &&
               std::isfinite(std::reduce(axes.begin(), axes.end(),
                                         std::reduce(offsets.begin(), offsets.end()))) &&
               std::isfinite(std::reduce(means.begin(), means.end(), constant)) &&
               std::all_of(scales.begin(), scales.end(), [](double scale) { return scale > 0; }) &&
               (centre.empty() || centre.size() == state_size);
  const auto size = static_cast<std::ptrdiff_t>(state_size) / patches;
  for (auto patch = centre.begin(); sound && patch != centre.end(); patch += size) {
    sound = size >= 4 && std::inner_product(patch, patch + size, patch, 0.0) < 1;
  }
  if (!sound) {
    fail("the preparation does not fit the states");
  }
}

void check(const DataSet& data) {
  if (data.encoding) {
    check(*data.encoding);
    check_qubits(*data.encoding, qubit_count(data));
  } else if (std::holds_alternative<Pictures>(data.items)) {
    fail("pictures need an encoding");
  }
  const int qubits = qubit_count(data);
  if (qubits < 1 || qubits > kMaxQubits) {
    fail("a state must have 1 to {} qubits, not {}", kMaxQubits, qubits);
  }
  if (const auto* set = std::get_if<CircuitSet>(&data.items)) {
    check_circuits(*set, qubits);
  }
  if (const auto* vectors = std::get_if<Vectors>(&data.items);
      vectors != nullptr &&
      !std::isfinite(std::reduce(vectors->amplitudes.begin(), vectors->amplitudes.end()))) {
    fail("an amplitude is NaN or infinite");
  }
  if (const auto [total, per_item] = extent_of(data); total % per_item != 0) {
    fail("the data ends in the middle of an item");
  }
  const std::size_t count = item_count(data);
  const auto check_count = [count](std::size_t size, const char* what) {
    if (size != 0 && size != count) {
      fail("there are {} items but {} {}", count, size, what);
    }
  };
  check_count(data.labels.class_of.size(), "labels");
  check_count(data.names.size(), "names");
  check_norms_and_preparation(data);
  for (const std::uint32_t label : data.labels.class_of) {
    if (label >= data.labels.classes.size()) {
      fail("label {} has no class name", label);
    }
  }
}

std::size_t item_count(const DataSet& data) noexcept {
  const auto [total, per_item] = extent_of(data);
  return total / per_item;
}

int patch_count(const DataSet& data) noexcept {
  return data.encoding ? data.encoding->patches : 1;
}

int qubit_count(const DataSet& data) noexcept {
  if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    return vectors->qubits;
  }
  const auto* set = std::get_if<CircuitSet>(&data.items);
  if (set != nullptr && !set->layouts.empty()) {
    return set->layouts.front().qubits;
  }
  return data.encoding ? qubit_count(*data.encoding) : 1;
}

std::size_t state_size(const DataSet& data) noexcept {
  return static_cast<std::size_t>(patch_count(data)) << qubit_count(data);
}

DataSet with_items(const DataSet& data, decltype(DataSet::items) items) {
  DataSet other{std::move(items), data.encoding, data.labels,     data.names, {},
                data.length,      data.features, data.preparation};
  const std::size_t states = item_count(data) * patch_count(data);
  if (states > 0 && !std::isnan(state_norm(data, 0)) &&
      !std::holds_alternative<Pictures>(other.items)) {
    for (std::size_t index = 0; index < states; ++index) {
      other.norms.push_back(state_norm(data, index));
    }
  }
  return other;
}

DataSet subset(const DataSet& data, std::span<const std::size_t> items) {
  const std::size_t count = item_count(data);
  for (const std::size_t item : items) {
    if (item >= count) {
      fail("index {} is out of range for {} items", item, count);
    }
  }
  DataSet part{{},
               data.encoding,
               {data.labels.classes, pick_rows(data.labels.class_of, 1, items)},
               pick_rows(data.names, 1, items),
               pick_rows(data.norms, patch_count(data), items),
               data.length,
               data.features,
               data.preparation};
  const std::size_t width = extent_of(data).per_item;
  if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    part.items = Pictures{pick_rows(pictures->pixels, width, items)};
  } else if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    part.items = Vectors{vectors->qubits, pick_rows(vectors->amplitudes, width, items)};
  } else if (const auto* set = std::get_if<CircuitSet>(&data.items)) {
    CircuitSet& picked = part.items.emplace<CircuitSet>();
    for (const std::size_t item : items) {
      for (std::size_t i = item * width; i < (item + 1) * width; ++i) {
        picked.add(set->circuit(i), set->fidelities[i], set->psnrs[i]);
      }
    }
  }
  return part;
}

}  // namespace qixel
