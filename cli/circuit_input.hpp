// What simulate, decode and export read: one file, or one item of it.
#pragma once

#include <qixel/exports.hpp>

#include "options.hpp"

namespace qixel::cli {

struct CircuitInput {
  DataOptions data{{""}, "", {}};
  std::optional<std::size_t> index;

  const std::string& path() const noexcept { return data.paths.front(); }
};

/// The positional argument, --index, --depth, and those of `add_selection`.
void add_circuit_input(Parser& parser, const std::string& kinds, CircuitInput& input);

/// The set, or just the item that --index picks.
DataSet load_items(const CircuitInput& input);
/// The same, refusing anything but circuits.
DataSet load_circuits(const CircuitInput& input);
/// An OpenQASM file.
Program load_program(const CircuitInput& input);

}  // namespace qixel::cli
