#include <filesystem>

#include <fast_float/fast_float.h>

#include <qixel/files.hpp>
#include <qixel/native/device_files.hpp>
#include <qixel/workflows/device_trial.hpp>

#include "base/text.hpp"

namespace qixel {

Device open_device(const std::string& name_or_path) {
  if (std::optional<Device> known = built_in_device(name_or_path)) {
    return *std::move(known);
  }
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    const std::size_t at = name_or_path.rfind('@');
    double noise = 0;
    const char* end = name_or_path.data() + name_or_path.size();
    if (at != std::string::npos && at + 1 < name_or_path.size() &&
        fast_float::from_chars(&name_or_path[at + 1], end, noise).ptr == end) {
      return with_noise_scaled(open_device(name_or_path.substr(0, at)), noise);
    }
    fail("{} is neither a file nor a built-in device (superconducting, trapped-ion)", name_or_path);
  }
  const Bytes bytes = read_file(name_or_path);
  return about_file(name_or_path,
                    [&] { return read_device(std::string(bytes.begin(), bytes.end())); });
}

std::optional<MeasuredCounts> read_model_counts(const Model& model,
                                                std::span<const std::string> paths,
                                                const CountsOptions& options,
                                                const std::string& labels_path,
                                                const ReadOptions& selection) {
  // A table's rows can look like counts, as shares of a whole do.
  if (paths.empty() || (!model.encoding && file_kind(paths[0]) == FileKind::npy) ||
      !holds_counts(paths[0])) {
    return std::nullopt;
  }
  if (selection.limit || !selection.classes.empty()) {
    fail("{}: holds counts, which are taken whole; drop --limit and --classes", paths[0]);
  }
  if (paths.size() > 1) {
    fail("{}: holds counts; put those of all items into one file, as a list", paths[0]);
  }
  MeasuredCounts counts = read_counts(paths[0], counts_options_for(model, options));
  if (!labels_path.empty()) {
    const Bytes bytes = read_file(labels_path);
    about_file(labels_path, [&] { set_labels(counts, parse_labels(bytes, {}, counts.notes)); });
  }
  return counts;
}

}  // namespace qixel
