// From options to settings.
#include <algorithm>
#include <cmath>

#include <qixel/learn/hardware.hpp>

#include "base/text.hpp"
#include "learn/chunks.hpp"
#include "learn/model.hpp"

namespace qixel {
namespace {

/// Calls `visit(field, a's member, b's member)` for each of the `setting_rows`.
template <class A, class B, class Visit>
void for_each_setting(A& a, B& b, Visit visit) {
  constexpr const auto& kRowsA = Fields<std::remove_const_t<A>>::rows;
  constexpr const auto& kRowsB = Fields<std::remove_const_t<B>>::rows;
  [&]<std::size_t... I>(std::index_sequence<I...> /*rows*/) {
    (visit(std::get<I>(kRowsA), a.*std::get<I>(kRowsA).member, b.*std::get<I>(kRowsB).member), ...);
  }
  (std::make_index_sequence<std::tuple_size_v<decltype(Fields<Settings>::rows)>>{});
}

Settings recipe_settings(ModelKind kind, Recipe recipe) {
  if (recipe == Recipe::demo && kind != ModelKind::vqc) {
    fail("the demo recipe is for the vqc model only");
  }
  const Defaults defaults = family_of(kind).defaults(recipe);
  return {.kind = kind,
          .recipe = recipe,
          .depth = defaults.depth,
          .copies = defaults.copies,
          .bond = defaults.bond,
          .warm_start = defaults.warm_start,
          .penalty = defaults.penalty,
          .epochs = defaults.epochs,
          .batch = defaults.batch,
          .rate = defaults.rate,
          .validation = defaults.validation};
}

/// Whether a model has this setting, given its recipe's.
bool has_setting(const Settings& recipe, std::string_view name) {
  const std::initializer_list<std::pair<std::string_view, double>> sizes{
      {"depth", recipe.depth},        {"copies", recipe.copies},   {"bond", recipe.bond},
      {"warm_start", recipe.bond},    {"penalty", recipe.penalty}, {"epochs", recipe.epochs},
      {"batch", recipe.batch},        {"rate", recipe.rate},       {"patience", recipe.epochs},
      {"readout_decay", recipe.depth}};
  return std::none_of(sizes.begin(), sizes.end(),
                      [&](const auto& size) { return size.first == name && size.second == 0; });
}

/// Rows that all have length 1 are states, and stay as they are.
bool holds_features(const DataSet& data) {
  return std::holds_alternative<Vectors>(data.items) && !data.encoding &&
         std::any_of(data.norms.begin(), data.norms.end(),
                     [](double norm) { return std::abs(norm - 1) > 1e-3; });
}

}  // namespace

Settings decide_settings(const TrainOptions& options) {
  check_fields(options);
  if (options.folds && options.validation) {
    fail("give either folds or a validation share, not both");
  }
  if (options.fold && !options.folds) {
    fail("fold picks one of the folds, so give those too");
  }
  const Settings recipe = recipe_settings(options.model.value_or(ModelKind::vqc),
                                          options.recipe.value_or(Recipe::standard));
  Settings settings = recipe;
  for_each_setting(options, settings, [&](const FieldInfo& field, auto option, auto& setting) {
    if (option && !has_setting(recipe, field.name)) {
      fail("the {} model has no {} option", name_of(recipe.kind), field.name);
    }
    setting = option.value_or(setting);
  });
  const bool is_linear = recipe.kind == ModelKind::vqc || recipe.kind == ModelKind::vqc_su4;
  if ((options.device || options.shots) && (!is_linear || recipe.recipe != Recipe::standard)) {
    fail("device and shots are for the vqc and vqc-su4 models, in the default recipe");
  }
  if (options.cnots && !options.device && !options.shots) {
    fail("cnots is the budget for loading an item, so give a device or shots too");
  }
  if (options.folds) {
    settings.validation = 0;
  }
  check(settings);
  return settings;
}

void adapt_settings(Model& model, const TrainOptions& options, std::size_t items) {
  // Tuned on tables of 150 to 1,800 rows.
  constexpr std::size_t kFewestSteps = 400;
  constexpr double kDecayTimesRows = 3000;
  Settings& settings = model.settings;
  if (const auto adapt = family_of(settings.kind).adapt) {
    adapt(settings, patch_count(model), options);
  }
  if (settings.recipe != Recipe::standard || settings.depth == 0) {
    return;
  }
  if (!options.epochs) {
    const std::size_t epochs = chunk_count(kFewestSteps, chunk_count(items, settings.batch));
    settings.epochs = std::max(settings.epochs, static_cast<int>(epochs));
  }
  // A readout can have more weights than a table has rows, and would overfit.
  if (!options.readout_decay && !model.preparation.feature_means.empty()) {
    settings.readout_decay = std::min(kDecayTimesRows / static_cast<double>(items), 20.0);
  }
}

PreparationOptions decide_preparation(const TrainOptions& options, const DataSet& data) {
  return {.standardise = options.standardise.value_or(holds_features(data)),
          .centre = options.centre,
          .deskew = options.deskew,
          .components = options.components};
}

void check_agrees(const PreparationOptions& options, const Preparation& done, const char* owner) {
  const auto compare = [owner](const char* name, std::optional<bool> asked, bool was) {
    if (asked.value_or(was) != was) {
      fail("the {} option differs from {}, which is {}", name, owner, was ? "on" : "off");
    }
  };
  compare("standardise", options.standardise, !done.feature_means.empty());
  compare("centre", options.centre, !done.centre.empty());
  compare("deskew", options.deskew, done.deskew);
  if (const int kept = std::max<int>(done.offsets.size(), 1) - 1;
      options.components.value_or(kept) != kept) {
    fail("the components option differs from {}, which is {}", owner, kept);
  }
}

void check(const TrainOptions& options) {
  decide_settings(options);
}

void check_resumable(const Model& model, const TrainOptions& options) {
  check_fields(options);
  if (model.settings.epochs == 0) {
    fail("the {} model has no epochs to resume", name_of(model.settings.kind));
  }
  const auto compare = [](std::string_view name, auto option, auto saved) {
    if (option && *option != saved && name != "epochs") {
      fail(
          "the {} option differs from the saved model's, and only the epochs can change when "
          "training resumes",
          name);
    }
  };
  for_each_setting(options, model.settings, [&](const FieldInfo& field, auto option, auto saved) {
    compare(field.name, option, saved);
  });
  compare("patches", options.patches, patch_count(model));
  const Hardware hardware = model.hardware.value_or(Hardware{});
  compare("shots", options.shots, hardware.shots);
  compare("cnots", options.cnots, hardware.cnots);
  if (options.device) {
    compare("device", std::optional(place(*options.device, model)), hardware.device);
  }
  check_agrees(options, model.preparation, "the saved model's");
}

void check(const Settings& settings) {
  const Settings recipe = recipe_settings(settings.kind, settings.recipe);
  const std::string_view other_split = settings.folds == 0 ? "folds" : "validation";
  for_each_field(settings, [&]<class T>(const FieldInfo& field, const T& value) {
    const bool used = has_setting(recipe, field.name) && field.name != other_split;
    check_field(field.name, value, used ? field.range : Range{0, 0});
  });
  check_range("fold", settings.fold, {0, std::max(settings.folds - 1.0, 0.0)});
}

bool keeps_best(const Settings& settings) noexcept {
  return settings.epochs > 0 && (settings.patience > 0 || settings.recipe == Recipe::paper);
}

}  // namespace qixel
