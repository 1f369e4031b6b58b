// Which of the listed files to read, in which order, and where their labels come from.
#pragma once

#include <qixel/formats/reader.hpp>

namespace qixel::formats {

enum class Purpose : std::uint8_t {
  data,
  labels_of_next,
  labels_of_all,
  look_for_labels,  ///< The second of two arrays, read first to see whether it holds labels.
  first_of_pair,    ///< Either of those two is data, unless it alone holds labels.
  second_of_pair
};

struct Step {
  std::size_t input = 0;
  Purpose purpose = Purpose::data;
  std::string name{};          ///< The path without the folders that all found files share.
  std::string folder_class{};  ///< Empty unless the file is a picture in a class folder.
};

struct Plan {
  std::vector<Step> steps;
  std::size_t skipped = 0;
  DataSplit split = DataSplit::whole;
};

Plan plan_reading(std::span<const Input> inputs, const ReadOptions& options, Notes& notes);

}  // namespace qixel::formats
