// Arrays that hold state vectors.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/formats/read_options.hpp>

#include "formats/array/storage.hpp"

namespace qixel::formats {

struct StateAxes {
  std::size_t count = 1;
  int patches = 1;
  int qubits = 0;
  bool patches_first =
      false;  ///< The shape is (patches, count, 2^qubits), as in the paper's files.
};

/// A complex array without the global phase of each row. Throws if that leaves it complex.
Array without_phases(const Array& array);

/// The qubits of states of this many amplitudes each, or 0 unless that is what the array holds.
int state_qubits(const Array& array, std::size_t amplitudes);

/// How a real array holds states, if it does. Throws if it could hold them in two ways.
std::optional<StateAxes> find_states(const Array& array, std::size_t label_count,
                                     const ReadOptions& options);

/// These items of such an array, normalised.
Vectors read_states(const Array& array, const StateAxes& axes, std::span<const std::size_t> items);

}  // namespace qixel::formats
