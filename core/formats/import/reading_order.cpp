#include "formats/import/reading_order.hpp"

#include <algorithm>

#include "formats/import/collector.hpp"

namespace qixel::formats {
namespace {

std::string_view file_name(std::string_view path) noexcept {
  return path.substr(path.rfind('/') + 1);
}

std::string_view top_folder(std::string_view path) noexcept {
  const std::size_t slash = path.find('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

bool has_ending(std::string_view path, std::initializer_list<std::string_view> endings) {
  std::string lower = lower_case(path);
  lower.resize(lower.size() - (lower.ends_with(".gz") ? 3 : 0));
  return std::any_of(endings.begin(), endings.end(), [&](auto e) { return lower.ends_with(e); });
}

bool is_picture(const Step& step) {
  return is_picture_name(step.name);
}

bool is_data_file(const Step& step) {
  return has_ending(step.name, {"ubyte", ".idx", ".npy", ".npz", ".csv", ".bin", ".h5"});
}

bool is_hidden(const Step& step) {
  const std::string path = "/" + step.name;
  return path.find("/.") != std::string::npos || path.find("/__MACOSX/") != std::string::npos;
}

/// Drops the leading folders that all names share.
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

/// Where there are splits, as train/ beside test/ or train-images beside t10k-images, keeps one.
void keep_one_split(std::vector<Step>& steps, bool test_split, Notes& notes) {
  const auto in_split = [](std::initializer_list<std::string_view> names) {
    return [names](const Step& step) {
      const std::string lower = lower_case(is_picture(step) ? top_folder(step.name) : step.name);
      const std::string word = lower.substr(0, lower.find_first_of("/-_."));
      const std::string& key = is_picture(step) ? lower : word;
      return std::find(names.begin(), names.end(), key) != names.end();
    };
  };
  const std::initializer_list<std::string_view> train{"train", "training", "data"};
  const std::initializer_list<std::string_view> test{"test", "testing", "t10k"};
  const std::initializer_list<std::string_view> validation{"val", "valid", "validation"};
  const auto has = [&](auto names) {
    return std::any_of(steps.begin(), steps.end(), in_split(names));
  };
  if (!has(train) || !(has(test) || has(validation))) {
    return;
  }
  const auto keep = in_split(test_split ? (has(test) ? test : validation) : train);
  const std::size_t others = std::erase_if(steps, [&](const Step& step) { return !keep(step); });
  notes.push_back(std::string("read the ") + (test_split ? "test" : "training") +
                  " split and left out " + std::to_string(others) + " other files");
  strip_shared_folders(steps);
}

void label_by_folder(std::vector<Step>& steps, Notes& notes) {
  const auto is_loose = [](const Step& step) { return top_folder(step.name).empty(); };
  const auto loose = std::find_if(steps.begin(), steps.end(), is_loose);
  if (loose == steps.end()) {
    for (Step& step : steps) {
      step.folder_class = valid_utf8(top_folder(step.name));
    }
  } else if (!std::all_of(steps.begin(), steps.end(), is_loose)) {
    notes.push_back(excerpt(loose->name) + " is in no class folder, so folders are not labels");
  }
}

/// Applies the classes and limit before any picture is decoded, sharing the limit among classes.
void select_from_folders(std::vector<Step>& steps, const ReadOptions& options) {
  std::set<std::string> classes;
  for (const Step& step : steps) {
    classes.insert(step.folder_class);
  }
  for (const std::string& name : options.classes) {
    check_class_exists(name, classes);
  }
  std::erase_if(steps, [&](const Step& step) {
    return !options.classes.empty() &&
           std::count(options.classes.begin(), options.classes.end(), step.folder_class) == 0;
  });
  std::map<std::string, std::size_t> seen;
  std::vector<std::pair<std::size_t, std::size_t>> turns;  // Place in the class, then in the list.
  turns.reserve(steps.size());
  for (const Step& step : steps) {
    turns.emplace_back(seen[step.folder_class]++, turns.size());
  }
  std::sort(turns.begin(), turns.end());
  for (std::size_t i = options.limit.value_or(turns.size()); i < turns.size(); ++i) {
    steps[turns[i].second].folder_class.clear();
  }
  std::erase_if(steps, [](const Step& step) { return step.folder_class.empty(); });
}

/// Takes the usual labels files out of the list, and with `use` puts each before its images.
std::vector<Step> pair_with_labels(const std::vector<Step>& steps, std::span<const Input> inputs,
                                   bool use) {
  std::map<std::string_view, std::size_t> by_path;
  for (const Step& step : steps) {
    by_path.emplace(inputs[step.input].path, step.input);
  }
  std::vector<Step> paired;
  std::set<std::string> label_paths;
  for (const Step& step : steps) {
    for (bool wanted = use; const std::string& path : usual_label_paths(inputs[step.input].path)) {
      const auto found = by_path.find(path);
      if (found != by_path.end() && std::exchange(wanted, false)) {
        paired.push_back({found->second, Purpose::labels_of_next, {}, {}});
      }
      label_paths.insert(path);
    }
    paired.push_back(step);
  }
  std::erase_if(paired, [&](const Step& step) {
    return step.purpose == Purpose::data && label_paths.contains(inputs[step.input].path);
  });
  return paired;
}

}  // namespace

bool is_picture_name(std::string_view path) {
  return has_ending(path, {".png", ".jpg", ".jpeg", ".jpe", ".jfif"});
}

Plan plan_reading(std::span<const Input> inputs, const ReadOptions& options, Notes& notes) {
  Plan plan;
  std::vector<Step> named;
  std::vector<Step> found;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string& path = inputs[i].path;
    if (inputs[i].role == InputRole::labels) {
      plan.steps.push_back({i, Purpose::labels_of_all, {}, {}});
    } else if (inputs[i].role == InputRole::named) {
      named.push_back({i, Purpose::data, std::string(file_name(path)), {}});
    } else {
      found.push_back({i, Purpose::data, path, {}});
    }
  }
  const bool has_labels_file = !plan.steps.empty();
  strip_shared_folders(found);
  plan.skipped = std::erase_if(found, is_hidden);
  const bool pictures = std::any_of(found.begin(), found.end(), is_picture);
  plan.skipped += std::erase_if(
      found, [&](const Step& step) { return pictures ? !is_picture(step) : !is_data_file(step); });
  strip_shared_folders(found);
  std::sort(found.begin(), found.end(),
            [](const Step& a, const Step& b) { return natural_less(a.name, b.name); });
  keep_one_split(found, options.test_split, notes);
  if (pictures && !has_labels_file) {
    label_by_folder(found, notes);
    if (!found[0].folder_class.empty()) {
      select_from_folders(found, options);
    }
  }
  named.insert(named.end(), found.begin(), found.end());
  for (Step& step : pair_with_labels(named, inputs, !has_labels_file)) {
    plan.steps.push_back(std::move(step));
  }
  return plan;
}

}  // namespace qixel::formats

namespace qixel {

std::vector<std::string> usual_label_paths(std::string_view path) {
  std::string name(formats::file_name(path));
  const std::string folder(path.substr(0, path.size() - name.size()));
  const std::size_t images = name.rfind("images");
  if (images == std::string::npos || !formats::has_ending(name, {"ubyte", ".idx", ".npy"})) {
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
