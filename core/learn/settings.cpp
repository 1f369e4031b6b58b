// From options to settings, and whether those fit in memory.
#include <cmath>

#include "learn/model.hpp"

namespace qixel {
namespace {

constexpr int kMaxDepth = 1024;
constexpr int kMaxEpochs = 100'000;
constexpr int kMaxBatch = 1'000'000;
constexpr int kMaxCopies = 4;
constexpr int kMaxBond = 1024;
constexpr int kMaxFolds = 100;

Defaults defaults_of(ModelKind kind, Recipe recipe) {
  if (recipe == Recipe::demo && kind != ModelKind::vqc) {
    fail("the demo recipe is for the vqc model only");
  }
  return family_of(kind).defaults(recipe);
}

void check_range(const char* name, int value, int low, int high) {
  if (value < low || value > high) {
    fail(std::string(name) + " must be from " + std::to_string(low) + " to " +
         std::to_string(high) + ", not " + std::to_string(value));
  }
}

double training_bytes(const Model& model, std::size_t items) {
  // The parameters, their gradient, two moments, the best epoch, and a copy while saving.
  constexpr double kBytesPerParameter = 6 * sizeof(double);
  const Family& family = family_of(model.settings.kind);
  double bytes = family.working_memory(model, items);
  for (const Parameter& parameter : family.shapes(model)) {
    bytes += kBytesPerParameter * element_count(parameter.shape);
  }
  return bytes;
}

/// The largest value from 1 to below `above` that fits, or 0. Smaller values fit more easily.
std::size_t largest_fitting(std::size_t above, const std::function<bool(std::size_t)>& fits) {
  std::size_t low = 0;
  while (low + 1 < above) {
    const std::size_t middle = low + (above - low) / 2;
    (fits(middle) ? low : above) = middle;
  }
  return low;
}

std::string what_would_fit(const Model& model, std::size_t items, double limit) {
  constexpr std::array<std::pair<const char*, int Settings::*>, 4> kSizes{
      {{"depth", &Settings::depth},
       {"bond", &Settings::bond},
       {"copies", &Settings::copies},
       {"batch", &Settings::batch}}};
  std::string choices;
  const auto offer = [&](const std::string& choice) {
    choices += (choices.empty() ? "" : " or ") + choice;
  };
  for (const auto& size : kSizes) {
    Model smaller = model;
    const std::size_t most = largest_fitting(model.settings.*size.second, [&](std::size_t value) {
      smaller.settings.*size.second = static_cast<int>(value);
      return training_bytes(smaller, items) <= limit;
    });
    if (most > 0) {
      offer(std::string(size.first) + " " + std::to_string(most));
    }
  }
  const std::size_t most = largest_fitting(
      items, [&](std::size_t count) { return training_bytes(model, count) <= limit; });
  if (most >= model.classes.size()) {
    offer(std::to_string(most) + " training items");
  }
  return choices.empty() ? "use smaller pictures or raise the limit" : choices + " would fit";
}

std::string megabytes(double bytes) {
  return std::to_string(std::llround(std::ceil(bytes / (1 << 20)))) + " MiB";
}

}  // namespace

Settings decide_settings(const TrainOptions& options) {
  const Defaults defaults = defaults_of(options.model, options.recipe);
  const auto choose = [&](const char* name, const auto& option, auto fallback, bool applies) {
    if (option && !applies) {
      fail("the " + std::string(name_of(options.model)) + " model has no " + name + " option");
    }
    return option.value_or(fallback);
  };
  if (options.folds != 0 && options.validation) {
    fail("give either folds or a validation share, not both");
  }
  const Settings settings{
      .kind = options.model,
      .recipe = options.recipe,
      .depth = choose("depth", options.depth, defaults.depth, defaults.depth > 0),
      .epochs = choose("epochs", options.epochs, defaults.epochs, defaults.epochs > 0),
      .batch = choose("batch", options.batch, defaults.batch, defaults.batch > 0),
      .rate = choose("rate", options.rate, defaults.rate, defaults.rate > 0),
      .patience = choose("patience", options.patience, 0, defaults.epochs > 0),
      .copies = choose("copies", options.copies, defaults.copies, defaults.copies > 0),
      .bond = choose("bond", options.bond, defaults.bond, defaults.bond > 0),
      .warm_start = choose("start", options.warm_start, defaults.warm_start, defaults.bond > 0),
      .penalty = choose("penalty", options.penalty, defaults.penalty, defaults.penalty > 0),
      .validation = options.folds != 0 ? 0 : options.validation.value_or(defaults.validation),
      .folds = options.folds,
      .fold = options.fold,
      .seed = options.seed};
  check(settings);
  return settings;
}

void check(const TrainOptions& options) {
  decide_settings(options);
}

void check_resumable(const Model& model, const TrainOptions& options) {
  const Settings& saved = model.settings;
  const TrainOptions unset;
  const auto agrees = [](const auto& option, auto kept) { return !option || *option == kept; };
  const std::initializer_list<std::pair<const char*, bool>> checks{
      {"model", options.model == unset.model || options.model == saved.kind},
      {"recipe", options.recipe == unset.recipe || options.recipe == saved.recipe},
      {"seed", options.seed == unset.seed || options.seed == saved.seed},
      {"depth", agrees(options.depth, saved.depth)},
      {"batch", agrees(options.batch, saved.batch)},
      {"rate", agrees(options.rate, saved.rate)},
      {"patience", agrees(options.patience, saved.patience)},
      {"copies", agrees(options.copies, saved.copies)},
      {"bond", agrees(options.bond, saved.bond)},
      {"start", agrees(options.warm_start, saved.warm_start)},
      {"penalty", agrees(options.penalty, saved.penalty)},
      {"validation", agrees(options.validation, saved.validation)}};
  for (const auto& [name, same] : checks) {
    if (!same) {
      fail(std::string("the ") + name + " option differs from the saved model's, and only the " +
           "epochs can change when training resumes");
    }
  }
}

void check(const Settings& settings) {
  const Defaults defaults = defaults_of(settings.kind, settings.recipe);
  const auto check_size = [](const char* name, int value, int fallback, int most) {
    check_range(name, value, fallback > 0 ? 1 : 0, fallback > 0 ? most : 0);
  };
  check_size("depth", settings.depth, defaults.depth, kMaxDepth);
  check_size("epochs", settings.epochs, defaults.epochs, kMaxEpochs);
  check_size("batch", settings.batch, defaults.batch, kMaxBatch);
  check_size("copies", settings.copies, defaults.copies, kMaxCopies);
  check_size("bond", settings.bond, defaults.bond, kMaxBond);
  check_range("patience", settings.patience, 0, kMaxEpochs);
  if (defaults.rate > 0 && !(settings.rate > 0 && settings.rate <= 10)) {
    fail("rate must be above 0 and at most 10");
  }
  if (defaults.penalty > 0 && !(settings.penalty > 0 && std::isfinite(settings.penalty))) {
    fail("penalty must be a finite number above 0");
  }
  if (settings.folds != 0) {
    check_range("folds", settings.folds, 2, kMaxFolds);
    check_range("fold", settings.fold, 0, settings.folds - 1);
  } else if (!(settings.validation > 0 && settings.validation < 1)) {
    fail("the validation share must be above 0 and below 1, or one side of the split is empty");
  }
}

void check_memory(const Model& model, std::size_t items, std::uint64_t limit) {
  const double needed = training_bytes(model, items);
  const auto allowed = static_cast<double>(limit);
  if (needed > allowed) {
    fail("training this model takes " + megabytes(needed) + ", above the memory limit of " +
         megabytes(allowed) + "; " + what_would_fit(model, items, allowed));
  }
}

bool keeps_best(const Settings& settings) noexcept {
  return settings.epochs > 0 && (settings.patience > 0 || settings.recipe == Recipe::paper);
}

}  // namespace qixel
