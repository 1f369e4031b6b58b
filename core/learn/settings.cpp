// From options to settings.
#include <algorithm>
#include <utility>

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
          .measured_wires = defaults.measured_wires,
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
      {"depth", recipe.depth},         {"copies", recipe.copies},       {"bond", recipe.bond},
      {"warm_start", recipe.bond},     {"penalty", recipe.penalty},     {"epochs", recipe.epochs},
      {"batch", recipe.batch},         {"rate", recipe.rate},           {"patience", recipe.epochs},
      {"readout_decay", recipe.depth}, {"measured_wires", recipe.depth}};
  return std::none_of(sizes.begin(), sizes.end(),
                      [&](const auto& size) { return size.first == name && size.second == 0; });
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

void adapt_steps(Settings& settings, const TrainOptions& options, std::size_t items,
                 std::size_t fewest_steps) {
  constexpr std::size_t kSmallestBatch = 32;
  const std::size_t batch = std::max(items * settings.epochs / fewest_steps, kSmallestBatch);
  if (!options.batch && std::cmp_less(batch, settings.batch)) {
    // Of even size, since a last batch of a few items would take as long a step as any other.
    settings.batch = static_cast<int>(chunk_count(items, chunk_count(items, batch)));
  }
  const auto epochs =
      static_cast<int>(chunk_count(fewest_steps, chunk_count(items, settings.batch)));
  settings.epochs = options.epochs.value_or(std::max(settings.epochs, epochs));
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
