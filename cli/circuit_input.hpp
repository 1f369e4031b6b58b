// What encode, simulate, decode and export share: one file, or one item of it, and their results.
#pragma once

#include <qixel/workflows/states.hpp>

#include "options.hpp"
#include "progress.hpp"

namespace qixel::cli {

struct CircuitInput {
  DataOptions data{{""}, "", {}};
  std::optional<std::size_t> index;

  const std::string& path() const noexcept { return data.paths.front(); }
};

/// The positional argument, --index, --depth, and those of `add_selection`; if it can be pictures,
/// those of `add_preparation` too.
void add_circuit_input(Parser& parser, const std::string& kinds, CircuitInput& input,
                       bool pictures);

/// The set, or just the item that --index picks.
DataSet load_items(const CircuitInput& input);
/// The same of what --originals names, for `count` items of this encoding.
DataSet load_originals(CircuitInput input, const std::string& path,
                       const std::optional<Encoding>& encoding, std::size_t count);
/// An OpenQASM file.
Program load_program(const CircuitInput& input);

/// Of OpenQASM or of a set, which without shots must be of circuits.
Simulation start_simulation(const CircuitInput& input, const SimulateOptions& options,
                            const ByteSink& sink);
/// Runs a simulation whose sink is `file` to its end, commits the file, and reports.
void finish_simulation(Simulation& job, const SimulateOptions& options, OutputFile& file,
                       const RunOptions& common, const Stopwatch& watch);

}  // namespace qixel::cli
