// How data sets are described, alike in compile, merge and info.
#pragma once

#include <qixel/files.hpp>
#include <qixel/statistics.hpp>

#include "parser.hpp"
#include "report.hpp"

namespace qixel::cli {

void print_rows(const Report& report, const Description& rows);

void report_encoding(Report& report, const Encoding& encoding);

/// What `describe_set` says, in both forms.
void report_set(Report& report, const DataSet& data, std::optional<double> no_cnot_fidelity = {});

/// --statistics.
void add_statistics(Parser& parser, std::string& path);
/// A row per circuit: JSON if the file's name ends in .json, else CSV. Commits the file.
void write_statistics(OutputFile& file, const DataSet& data);

/// A list of {cnots, mean_fidelity}.
Json curve_json(std::span<const CurvePoint> curve);

}  // namespace qixel::cli
