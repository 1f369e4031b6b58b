#include "formats/import/splits.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/import/file_names.hpp"

namespace qixel::formats {
namespace {

/// The first folder in a path that names a split. A picture's own name does not count.
struct PartOfPath {
  Part part = Part::none;
  std::size_t start = 0;
  std::size_t end = 0;  // Past the folder's slash.
};

PartOfPath find_part(std::string_view path) {
  const std::size_t last = is_picture_name(path) ? path.rfind('/') + 1 : path.size();
  for (std::size_t start = 0, end = 0; start < last; start = end) {
    end = std::min(path.find('/', start), path.size() - 1) + 1;
    if (const Part part = part_of(path.substr(start, end - start)).first; part != Part::none) {
      return {part, start, end};
    }
  }
  return {};
}

}  // namespace

void strip_shared_folders(std::vector<Step>& steps) {
  std::string shared = steps.empty() ? "" : steps[0].name;
  for (const Step& step : steps) {
    shared.erase(
        std::mismatch(shared.begin(), shared.end(), step.name.begin(), step.name.end()).first,
        shared.end());
  }
  for (const std::size_t length = shared.rfind('/') + 1; Step & step : steps) {
    step.name.erase(0, length);
  }
}

DataSplit keep_split(std::vector<Step>& steps, const ReadOptions& options) {
  std::vector<PartOfPath> places;
  std::set<Part> present;
  bool has_other_class = false;
  bool has_classes = false;
  for (const Step& step : steps) {
    const Part part = places.emplace_back(find_part(step.name)).part;
    const auto folders = std::count(step.name.begin(), step.name.end(), '/');
    present.insert(part);
    has_other_class =
        has_other_class || (part == Part::none && folders > 0 && is_picture_name(step.name));
    has_classes = has_classes || (part == Part::training && folders > 1);
  }
  present.erase(Part::none);
  // Among car/, train/ and test_tube/, each with just pictures in it, none is a split.
  DataSplit split = DataSplit::whole;
  if (present.size() < 2 || !present.contains(Part::training) ||
      (has_other_class && !has_classes)) {
    return split;
  }
  const std::optional<Part> chosen = choose_part(present, options, split);
  std::vector<Step> kept;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [part, start, end] = places[i];
    if (part != Part::none && chosen.value_or(part) == part) {
      Step& step = kept.emplace_back(std::move(steps[i]));
      step.name.erase(start, is_picture_name(step.name) ? end - start : 0);
    }
  }
  steps = std::move(kept);
  strip_shared_folders(steps);
  return split;
}

void check_one_data_set(std::span<const Step> steps) {
  for (const Step& step : steps) {
    if (part_of(step.name).second != part_of(steps[0].name).second) {
      fail("it holds several data sets, such as {} and {}; name the files to read",
           one_line(steps[0].name), one_line(step.name));
    }
  }
}

}  // namespace qixel::formats
