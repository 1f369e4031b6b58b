// Measurement counts in and out.
#pragma once

#include <qixel/array.hpp>
#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>

namespace qixel {

/// Qiskit puts bit 0 last in a key, and the other two put it first.
enum class KeyOrder : std::uint8_t { qiskit, pennylane, braket };

template <>
struct Names<KeyOrder> {
  static constexpr const char* what = "key order";
  static constexpr std::array values{"qiskit", "pennylane", "braket"};
};

struct CountsOptions {
  std::optional<KeyOrder> key_order{};
  std::vector<std::uint32_t> layout{};
  int qubits = 0;  ///< The bits that an outcome must have, where the caller knows; not a row.
};

template <>
struct Fields<CountsOptions> {
  using T = CountsOptions;
  static constexpr const char* name = "CountsOptions";
  static constexpr std::tuple rows{
      Field{"key_order", &T::key_order, "Qiskit's keys have wire 0 last, the others first"},
      Field{"layout", &T::layout, "The device's qubit that each wire ends on"}};
};

struct MeasuredCounts {
  int qubits = 0;
  /// Of shape (items, patches, 2^qubits): shots, or probabilities. Read it with `weights`.
  Array table;
  /// Whether the file or the options said which end of a key is bit 0. If not, a key was taken as
  /// Qiskit's, and an array's index as qixel's.
  bool order_known = false;
  bool reversed = false;    ///< Whether `table` has bit 0 as the least significant of an index.
  bool signs_lost = false;  ///< The states were centred or standardised.
  /// Whatever the file says of the encoding, norms, length, names and labels. It has no items.
  DataSet about;
  Notes notes;

  std::size_t count() const noexcept { return table.shape[0]; }
  int patches() const noexcept { return static_cast<int>(table.shape[1]); }
  /// One item's, patch after patch. Bit 0 is the most significant of an outcome, as wire 0 is of
  /// an amplitude's index. Negative quasi-probabilities come as zero.
  std::vector<double> weights(std::size_t item = 0) const;
};

/// Reads an .npy array of counts, or JSON: an object of counts or a list of them, alone or inside
/// the results that qixel, Qiskit and Braket write.
MeasuredCounts parse_counts(ByteView bytes, const CountsOptions& options = {});
/// The .npz that `counts_members` gives.
MeasuredCounts counts_from_members(const Members& members, const CountsOptions& options = {});
/// From an array of shape (2^qubits,), (items, 2^qubits) or (items, patches, 2^qubits).
MeasuredCounts counts_from_array(const Array& array, const CountsOptions& options = {});

/// One circuit's counts. Keys are bits, with spaces between registers, or numbers: "6" or "0x6".
using KeyedCounts = std::vector<std::pair<std::string, double>>;
MeasuredCounts counts_from_keys(std::span<const KeyedCounts> circuits,
                                const CountsOptions& options = {});

/// Whether an array holds counts, not pictures or states: it is of uint32, or its rows of 2^n
/// values sum to 1, or as wide integers to one number. Throws if it could be one picture too.
bool is_counts(const Array& array, const CountsOptions& options);

/// An amplitude's index as a key of Qiskit's counts, which has wire 0 last.
std::string qiskit_key(std::size_t index, int qubits);

/// A JSON object with the outcomes that occurred, under Qiskit's keys, and what `data` says of its
/// state number `index`.
std::string counts_json(std::span<const std::uint32_t> counts, const DataSet& data,
                        std::size_t index);
/// The same for the counts of all a set's states, as an .npz. It borrows from `data`.
Members counts_members(const Array& counts, const DataSet& data);

}  // namespace qixel
