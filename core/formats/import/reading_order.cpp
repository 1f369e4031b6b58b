#include "formats/import/reading_order.hpp"

#include <algorithm>

#include "formats/import/collector.hpp"
#include "formats/import/file_names.hpp"
#include "formats/import/splits.hpp"

namespace qixel::formats {
namespace {

/// So few pictures beside a training and a test file are illustrations.
constexpr std::size_t kMostIllustrations = 9;

std::string_view top_folder(std::string_view path) noexcept {
  const std::size_t slash = path.find('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

bool is_hidden(const Step& step) {
  const std::string path = "/" + step.name;
  return path.find("/.") != std::string::npos || path.find("/__MACOSX/") != std::string::npos;
}

/// Keeps the pictures, or without any the other data files.
void keep_readable(std::vector<Step>& steps, Notes& notes) {
  std::vector<Step> pictures;
  std::vector<Step> others;
  std::set<Part> parts;
  std::string advice;
  for (Step& step : steps) {
    if (is_picture_name(step.name)) {
      pictures.push_back(std::move(step));
    } else if (is_data_name(step.name)) {
      parts.insert(part_of(file_name(step.name)).first);
      others.push_back(std::move(step));
    } else if (advice.empty() && !advice_for_name(step.name).empty()) {
      advice = formatted("cannot read {}: {}", one_line(step.name), advice_for_name(step.name));
    }
  }
  const bool has_splits = parts.contains(Part::training) && parts.contains(Part::test);
  steps = std::move(pictures.size() > (has_splits ? kMostIllustrations : 0) ? pictures : others);
  if (!advice.empty()) {
    if (steps.empty()) {
      fail(advice);
    }
    notes.push_back(advice);
  }
}

/// torchvision keeps each file both packed and unpacked.
void drop_packed_twins(std::vector<Step>& steps, std::span<const Input> inputs) {
  std::set<std::string_view> paths;
  for (const Step& step : steps) {
    paths.insert(inputs[step.input].path);
  }
  std::erase_if(steps, [&](const Step& step) {
    const std::string_view path = inputs[step.input].path;
    return path.ends_with(".gz") && paths.contains(path.substr(0, path.size() - 3));
  });
}

void label_by_folder(std::vector<Step>& steps, Notes& notes) {
  const auto is_loose = [](const Step& step) { return top_folder(step.name).empty(); };
  const auto loose = std::find_if(steps.begin(), steps.end(), is_loose);
  if (loose == steps.end()) {
    for (Step& step : steps) {
      step.folder_class = escaped_text(top_folder(step.name));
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
        paired.push_back({found->second, Purpose::labels_of_next, {}});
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

/// Pictures named by a relative path keep it, so that `cross/0.jpg` differs from `ring/0.jpg`.
std::vector<Step> plan_named(std::vector<Step> steps, std::span<const Input> inputs,
                             const ReadOptions& options, DataSplit& split) {
  drop_packed_twins(steps, inputs);
  const auto is_picture = [](const Step& step) { return is_picture_name(step.name); };
  const auto is_outside = [](const Step& step) { return step.name.find_first_of("/.") == 0; };
  const bool has_pictures = std::any_of(steps.begin(), steps.end(), is_picture);
  if (!has_pictures || std::any_of(steps.begin(), steps.end(), is_outside)) {
    strip_shared_folders(steps);
  }
  if (!has_pictures) {
    split = keep_split(steps, options);
  }
  return steps;
}

}  // namespace

Plan plan_reading(std::span<const Input> inputs, const ReadOptions& options, Notes& notes) {
  Plan plan;
  std::vector<Step> named;
  std::vector<Step> found;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].role == InputRole::labels) {
      plan.steps.push_back({i, Purpose::labels_of_all});
    } else {
      (inputs[i].role == InputRole::named ? named : found)
          .push_back({i, Purpose::data, inputs[i].path});
    }
  }
  const bool has_labels_file = !plan.steps.empty();
  plan.skipped = found.size();
  strip_shared_folders(found);
  std::erase_if(found, is_hidden);
  std::sort(found.begin(), found.end(),
            [](const Step& a, const Step& b) { return natural_less(a.name, b.name); });
  keep_readable(found, notes);
  plan.skipped -= found.size();
  strip_shared_folders(found);
  const bool has_pictures = !found.empty() && is_picture_name(found[0].name);
  if (!has_pictures) {
    drop_packed_twins(found, inputs);
  }
  plan.split = keep_split(found, options);
  if (has_pictures && !has_labels_file) {
    label_by_folder(found, notes);
    if (!found[0].folder_class.empty()) {
      select_from_folders(found, options);
    }
  }
  const bool is_one_folder_of_splits =
      named.empty() && !has_pictures && plan.split != DataSplit::whole;
  if (!named.empty()) {
    named = plan_named(std::move(named), inputs, options, plan.split);
  }
  named.insert(named.end(), found.begin(), found.end());
  std::vector<Step> steps = pair_with_labels(named, inputs, !has_labels_file);
  const auto may_pair = [&](const Step& step) {
    return step.purpose == Purpose::data && may_be_array_name(inputs[step.input].path);
  };
  if (!has_labels_file && steps.size() == 2 && may_pair(steps[0]) && may_pair(steps[1])) {
    steps[0].purpose = Purpose::first_of_pair;
    steps[1].purpose = Purpose::second_of_pair;
    plan.steps.push_back({steps[1].input, Purpose::look_for_labels});
  } else if (is_one_folder_of_splits) {
    std::vector<Step> data;
    std::copy_if(steps.begin(), steps.end(), std::back_inserter(data),
                 [](const Step& step) { return step.purpose == Purpose::data; });
    check_one_data_set(data);
  }
  std::move(steps.begin(), steps.end(), std::back_inserter(plan.steps));
  return plan;
}

}  // namespace qixel::formats
