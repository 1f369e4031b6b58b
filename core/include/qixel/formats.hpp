// Bytes to data sets and back. Every decision about a file is made here; the caller only opens
// containers (folders, gzip, zip, PNG, JPEG, HDF5). docs/formats.md describes the formats.
#pragma once

#include <qixel/formats/counts.hpp>
#include <qixel/formats/file_kind.hpp>
#include <qixel/formats/hdf5.hpp>
#include <qixel/formats/read_options.hpp>
#include <qixel/formats/reader.hpp>
#include <qixel/formats/stored.hpp>

namespace qixel {

// ---- Tables and pictures out ----

/// Users' text as a CSV field: quoted as needed, and led by ' if a spreadsheet would run it.
std::string csv_text(std::string_view text);
/// A CSV field with nine significant digits; empty for NaN.
std::string csv_number(double value);
/// Joins fields from the two functions above and ends the line.
std::string csv_row(std::span<const std::string> fields);

/// Prepared pictures in a grid with grey lines between them. With no `columns`, about square.
/// One picture gives just itself.
Image contact_sheet(std::span<const std::uint8_t> pixels, int side, int channels, int columns = 0);

}  // namespace qixel
