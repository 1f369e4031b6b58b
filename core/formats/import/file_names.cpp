#include "formats/import/file_names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace qixel::formats {
namespace {

using Words = std::initializer_list<std::string_view>;

/// In lower case, without ".gz" or the " (1)" that a browser gives to a second download.
std::string plain_name(std::string_view path) {
  std::string name = lower_case(file_name(path));
  name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));
  return name.ends_with(')') ? name.substr(0, name.rfind(" (")) : name;
}

bool has_ending(std::string_view path, Words endings) {
  const std::string name = plain_name(path);
  return std::any_of(endings.begin(), endings.end(), [&](auto e) { return name.ends_with(e); });
}

/// Runs of letters in lower case. A capital after a small letter starts a new one.
std::vector<std::string> words_of(std::string_view name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const std::string lower = lower_case(name);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_small(lower[i])) {
      continue;
    }
    if (i == 0 || !is_small(lower[i - 1]) || (is_small(name[i - 1]) && !is_small(name[i]))) {
      words.emplace_back();
    }
    words.back() += lower[i];
  }
  return words;
}

Part part_of_word(std::string_view word) {
  for (const std::string_view suffix : {"set", "data", "ing"}) {
    word.remove_suffix(word.ends_with(suffix) ? suffix.size() : 0);
  }
  if (word == "val" || word == "valid" || word == "validation") {
    return Part::validation;
  }
  return word == "train" ? Part::training : (word == "test" ? Part::test : Part::none);
}

}  // namespace

std::string_view file_name(std::string_view path) noexcept {
  return path.substr(path.rfind('/') + 1);
}

bool is_picture_name(std::string_view path) {
  return has_ending(path, {".png", ".jpg", ".jpeg", ".jpe", ".jfif"});
}

bool is_data_name(std::string_view path) {
  return has_ending(path, {"ubyte", ".idx", ".npy", ".npz", ".csv", ".tsv", ".bin", ".h5"});
}

bool may_be_array_name(std::string_view path) {
  const bool has_no_ending = plain_name(path).find('.') == std::string::npos;
  return has_ending(path, {"ubyte", ".idx", ".npy"}) ||
         (has_no_ending && !path.starts_with("/dev/") && !path.starts_with("/proc/"));
}

std::string_view advice_for_name(std::string_view path) {
  if (has_ending(path, {".bmp", ".webp", ".gif", ".tif", ".tiff", ".heic", ".heif", ".avif", ".pgm",
                        ".ppm", ".pbm", ".dcm", ".svg"})) {
    return "convert pictures to PNG or JPEG, for example with ImageMagick's 'mogrify -format png'";
  }
  if (has_ending(path, {"data_batch_1", "data_batch_2", "data_batch_3", "data_batch_4",
                        "data_batch_5", "test_batch"})) {
    return "this is CIFAR-10's Python version, which is pickled; download its binary version, "
           "cifar-10-binary.tar.gz, and unpack it";
  }
  if (has_ending(path, {".pkl", ".pickle", ".pt", ".pth", ".mat", ".parquet", ".arrow"})) {
    return "load it in Python and save its arrays with numpy.savez(FILE, images=..., labels=...)";
  }
  if (has_ending(path, {".xls", "workbook.xml", "content.xml"})) {
    return "save the sheet as CSV UTF-8";
  }
  return has_ending(path, {".tar", ".tgz", ".7z", ".rar", ".zip"}) ? "unpack the archive first"
                                                                   : "";
}

bool is_emnist_name(std::string_view path) {
  const std::vector<std::string> words = words_of(file_name(path));
  return std::count(words.begin(), words.end(), "emnist") > 0;
}

std::pair<Part, std::string> part_of(std::string_view name) {
  std::set<Part> parts;
  std::string rest;
  for (const std::string& word : words_of(name)) {
    if (const Part part = part_of_word(word); part != Part::none) {
      parts.insert(part);
    } else {
      rest += word;
    }
  }
  // MNIST's and CIFAR-10's own words.
  if (lower_case(name).find("t10k") != std::string::npos) {
    parts.insert(Part::test);
  } else if (name.starts_with("data_batch")) {
    parts.insert(Part::training);
  }
  return {parts.size() == 1 ? *parts.begin() : Part::none, rest};
}

std::optional<Part> choose_part(const std::set<Part>& present, const ReadOptions& options,
                                DataSplit& split) {
  if (present.size() < 2 || options.all_splits) {
    return std::nullopt;
  }
  split = options.test_split ? DataSplit::test : DataSplit::training;
  return options.test_split ? *present.rbegin() : *present.begin();
}

}  // namespace qixel::formats

namespace qixel {

std::vector<std::string> usual_label_paths(std::string_view path) {
  std::string name(formats::file_name(path));
  const std::string folder(path.substr(0, path.size() - name.size()));
  const std::size_t images = name.rfind("images");
  if (images == std::string::npos || !formats::may_be_array_name(name)) {
    return {};
  }
  name.replace(images, 6, "labels");
  if (const std::size_t axes = name.find("idx3", images); axes != std::string::npos) {
    name[axes + 3] = '1';
  }
  return {folder + name,
          folder + (name.ends_with(".gz") ? name.substr(0, name.size() - 3) : name + ".gz")};
}

}  // namespace qixel
