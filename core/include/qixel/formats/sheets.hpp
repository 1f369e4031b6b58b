// Tables and contact sheets for people to look at.
#pragma once

#include <qixel/image.hpp>

namespace qixel {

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
