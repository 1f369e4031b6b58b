// The numbers of a table.
#pragma once

#include "formats/csv/rows.hpp"

namespace qixel::formats {

/// Keeps a byte per value until one needs more.
class CsvValues {
 public:
  void reserve(std::size_t count) { bytes_.reserve(count); }
  /// Adds these columns of the current row, which must have them. Throws unless all are numbers.
  void add_row(const CsvRows& rows, std::span<const std::size_t> columns);
  Array array(const Shape& shape) const;

 private:
  bool add_bytes(const std::string_view* fields, std::span<const std::size_t> columns);
  void add(double value);

  Bytes bytes_;
  std::vector<double> floats_;
  char decimal_mark_ = 0;
};

}  // namespace qixel::formats
