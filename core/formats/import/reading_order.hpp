// Which of the listed files to read, in which order, and where their labels come from.
#pragma once

#include "formats/parsers.hpp"

namespace qixel::formats {

enum class Purpose : std::uint8_t { data, labels_of_next, labels_of_all };

struct Step {
  std::size_t input = 0;
  Purpose purpose = Purpose::data;
  std::string name;          ///< The path without the folders that all found files share.
  std::string folder_class;  ///< Empty unless the file is a picture in a class folder.
};

struct Plan {
  std::vector<Step> steps;
  std::size_t skipped = 0;
};

/// Whether a file found in a folder is taken for a picture.
bool is_picture_name(std::string_view path);

Plan plan_reading(std::span<const Input> inputs, const ReadOptions& options, Notes& notes);

}  // namespace qixel::formats
