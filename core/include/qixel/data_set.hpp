// Collections of things that have a state: pictures, circuits or plain vectors.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include <qixel/circuit.hpp>
#include <qixel/encoding.hpp>

namespace qixel {

/// Prepared pictures, `picture_size(encoding)` values each.
struct Pictures {
  std::vector<std::uint8_t> pixels;
};

/// Real vectors of norm 1, 2^qubits amplitudes each.
struct Vectors {
  int qubits = 0;
  std::vector<double> amplitudes;
};

/// One circuit per patch of each item. Circuits with the same gates share a layout.
struct CircuitSet {
  std::vector<Layout> layouts;
  std::vector<std::uint32_t> layout_of;     ///< Per circuit.
  std::vector<std::size_t> first_angle{0};  ///< Per circuit, then the end.
  std::vector<double> angles;
  std::vector<double> fidelities;  ///< Per circuit; NaN where unknown.
  std::vector<double> psnrs;       ///< Per circuit, of the decoded patch in dB; NaN where unknown.

  std::size_t size() const noexcept { return layout_of.size(); }
  const Layout& layout(std::size_t index) const noexcept { return layouts[layout_of[index]]; }
  std::span<const double> angles_of(std::size_t index) const noexcept;
  Circuit circuit(std::size_t index) const;
  void add(const Circuit& circuit, double fidelity, double psnr);
};

struct Labels {
  std::vector<std::string> classes;     ///< The user's own names, such as "3", "7" or "cat".
  std::vector<std::uint32_t> class_of;  ///< Per item; empty when there are no labels.
};

/// What was learnt from a training set's items, never from its labels, and is done to every item
/// before it becomes a state. The default does nothing.
struct Preparation {
  bool deskew = false;  ///< Pictures are sheared upright about their centre of mass.
  /// Feature i of a vector becomes (value - feature_means[i]) / feature_scales[i], and `constant`
  /// follows the last, so that normalising keeps the vector's length and sign.
  std::vector<double> feature_means{};
  std::vector<double> feature_scales{};
  double constant = 0;
  std::vector<double> centre{};  ///< Subtracted from a picture's state, which is normalised again.
  /// Last, a state may give way to the vector state * axes + offsets: a constant, and then its
  /// principal components. `axes` has a row for each amplitude.
  std::vector<double> axes{};
  std::vector<double> offsets{};

  /// Whether it gives amplitudes of both signs, which counts do not show.
  bool brings_signs() const noexcept {
    return !(centre.empty() && feature_means.empty() && axes.empty());
  }
  bool operator==(const Preparation&) const = default;
};

/// Throws unless it suits items of `state_size` amplitudes in all.
void check(const Preparation& preparation, std::size_t state_size, int patches);

struct DataSet {
  std::variant<Pictures, Vectors, CircuitSet> items;
  std::optional<Encoding> encoding;  ///< Absent for states that are not pictures.
  Labels labels;
  std::vector<std::string> names;  ///< Per item, such as a file name; may be empty.
  /// Per state: its length before it was normalised. Empty if unknown, for FRQI and for Pictures.
  std::vector<double> norms{};
  std::size_t length = 0;  ///< Of a vector or a table's row before padding; 0 if unknown.
  std::vector<std::string> features{};  ///< The names of a table's `length` columns; may be empty.
  Preparation preparation{};            ///< Already part of the set's states.
};

/// Throws unless the parts of the set agree. The functions below assume that they do.
void check(const DataSet& data);

std::size_t item_count(const DataSet& data) noexcept;
/// States per item.
int patch_count(const DataSet& data) noexcept;
/// Qubits per state.
int qubit_count(const DataSet& data) noexcept;
/// Amplitudes per item: patches * 2^qubits.
std::size_t state_size(const DataSet& data) noexcept;

/// Rows of `length` values as vectors: padded with zeros to a power of two, at least 2, and
/// normalised. A row of zeros becomes |0...0> with a norm of 0.
DataSet vector_set(std::span<const double> values, std::size_t length);

/// The length of state number `index` before it was normalised; NaN if unknown, and for FRQI.
double state_norm(const DataSet& data, std::size_t index) noexcept;
/// Throws, naming the item, if one is all black or all zero and so has no state.
void check_has_states(const DataSet& data);

/// The picture behind states that stand for an item, such as its circuits prepare: `decode` with
/// the item's norms, after undoing the centring. Value is float or std::uint8_t.
template <class Value>
void decode_item(const DataSet& data, std::size_t item, std::span<const float> states,
                 std::span<Value> pixels);

/// Throws unless the data is a circuit set.
const CircuitSet& circuits_of(const DataSet& data);
/// As `CircuitSet::add` for each, but comparing layouts only where they change.
void append_circuits(CircuitSet& set, const CircuitSet& more);

/// The same set with other items in their place, such as its states or its circuits. It keeps the
/// encoding, labels, names, norms and preparation.
DataSet with_items(const DataSet& data, decltype(DataSet::items) items);

/// A copy with these items, in this order. Classes stay as they are.
DataSet subset(const DataSet& data, std::span<const std::size_t> items);

/// Computes the states of a set's items on demand, so that they are never all in memory.
/// Real is float or double. Use one object per thread; the set must outlive it.
template <class Real>
class StateReader {
 public:
  explicit StateReader(const DataSet& data);
  StateReader(StateReader&&) noexcept;
  ~StateReader();

  /// Writes `state_size(data)` amplitudes. Allocates only when a circuit's layout changes.
  void read(std::size_t item, std::span<Real> states);
  /// Writes the 2^qubits amplitudes of state number `index`, which is item * patches + patch.
  void read_patch(std::size_t index, std::span<Real> state);

 private:
  struct Cache;
  const DataSet* data_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace qixel
