// PennyLane's low-depth data sets, over an HDF5 library that the caller supplies.
#pragma once

#include <qixel/data_set.hpp>

namespace qixel {

/// An open HDF5 file. Paths look like "params_d4/17".
struct Hdf5Source {
  /// The names in the root group.
  std::vector<std::string> attributes;
  /// The number of members of a group.
  std::function<std::size_t(const std::string& path)> length;
  std::function<bool(const std::string& path)> is_group;
  /// All elements of a numeric data set.
  std::function<std::vector<double>(const std::string& path)> numbers;
  /// A scalar data set as text, or nothing if it is numeric.
  std::function<std::optional<std::string>(const std::string& path)> text;
};

/// A group or data set to create in an HDF5 file. The root, "/", comes first and exists already.
struct Hdf5Object {
  std::string path;
  /// Nothing for a group. Text is UTF-8 of variable length.
  std::variant<std::monostate, std::int64_t, double, std::string, std::span<const double>> value;
  std::vector<std::pair<std::string, std::variant<std::int64_t, std::string>>> attributes;
};

using Hdf5Sink = std::function<void(const Hdf5Object&)>;

/// A circuit set as one of PennyLane's low-depth data sets. All circuits must share a layout.
/// `depth` names the attributes, as in `params_d4`; by default it follows from the CNOT count.
/// `originals`, the pictures or vectors that were compiled, are written as `exact_state`.
void write_pennylane(const Hdf5Sink& sink, const DataSet& data, std::optional<int> depth = {},
                     const DataSet* originals = nullptr);

}  // namespace qixel
