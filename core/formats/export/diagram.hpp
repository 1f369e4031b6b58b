// A circuit diagram as a grid. Rows are places on the chain, so neighbours are drawn side by side.
#pragma once

#include <qixel/qasm.hpp>

namespace qixel::diagram {

enum class Symbol : std::uint8_t { wire, box, control, target, crossing };

struct Cell {
  Symbol shape = Symbol::wire;
  bool joins_next = false;  ///< A CNOT's line goes on to the row below.
  std::string_view name;
  std::string detail;
};

using Column = std::vector<Cell>;

/// Puts each gate in the first column where all the rows that it covers are free.
std::vector<Column> arrange(const Program& program);

/// In characters, or zero for a column without a box.
std::size_t longest_detail(const Column& column) noexcept;

}  // namespace qixel::diagram
