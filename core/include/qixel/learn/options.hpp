// What a user can choose about training and prediction. Include <qixel/learn.hpp>.
#pragma once

#include <qixel/device.hpp>
#include <qixel/preparation.hpp>

namespace qixel {

enum class ModelKind : std::uint8_t { vqc, vqc_su4, vqc_nonlinear, svm, mps, mpo };

template <>
struct Names<ModelKind> {
  static constexpr const char* what = "model";
  static constexpr std::array values{"vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo"};
};

/// Whose definition of a model and its training to follow: ours, the PennyLane demo's (vqc only)
/// or the paper's.
enum class Recipe : std::uint8_t { standard, demo, paper };

template <>
struct Names<Recipe> {
  static constexpr const char* what = "recipe";
  static constexpr std::array values{"default", "demo", "paper"};
};

/// What is left unset comes from the recipe, or from the model that is resumed. Setting an option
/// that the model does not have is an error.
struct TrainOptions : PreparationOptions {
  std::optional<ModelKind> model;
  std::optional<Recipe> recipe;
  std::optional<int> depth;
  std::optional<int> measured_wires;
  std::optional<int> copies;
  std::optional<int> bond;
  std::optional<bool> warm_start;
  std::optional<double> penalty;
  std::optional<int> epochs;
  std::optional<int> batch;
  std::optional<double> rate;
  std::optional<double> readout_decay;
  std::optional<int> patience;
  std::optional<double> validation;
  std::optional<int> folds;
  std::optional<int> fold;
  std::optional<std::uint64_t> seed;
  std::optional<int> patches;
  std::optional<Device> device;
  std::optional<std::uint32_t> shots;
  std::optional<int> cnots;
  /// In MiB, besides the data. The default for WebAssembly is half of what it can address.
  double memory = sizeof(void*) < 8 ? 1024 : 2048;
};

/// Throws on options that no data could suit.
void check(const TrainOptions& options);

/// The options that a model keeps, with everything decided. What it does not have is zero.
struct Settings {
  ModelKind kind = ModelKind::vqc;
  Recipe recipe = Recipe::standard;
  int depth = 0;
  int measured_wires = 0;
  int copies = 0;
  int bond = 0;
  bool warm_start = false;
  double penalty = 0;
  int epochs = 0;
  int batch = 0;
  double rate = 0;
  double readout_decay = 0;
  int patience = 0;
  double validation = 0;
  int folds = 0;
  int fold = 0;
  std::uint64_t seed = 0;

  bool operator==(const Settings&) const = default;
};

/// The rows that TrainOptions and Settings share. Each is also a member of a model file.
template <class T, class Kind>
constexpr auto setting_rows(Kind T::*kind) {
  return std::tuple{
      Field{"model", kind, "Default vqc"},
      Field{"recipe", &T::recipe, "Ours, or the demo's or the paper's definition"},
      Field{"depth", &T::depth, "Layers of a VQC", {1, 1024}},
      Field{"measured_wires", &T::measured_wires, "Wires that a VQC measures, at most", {1, 12}},
      Field{"copies", &T::copies, "Copies of the state, for svm, mps and mpo", {1, 4}},
      Field{"bond", &T::bond, "Bond dimension of mps and mpo", {1, 1024}},
      Field{"warm_start", &T::warm_start, "Start mps and mpo from sums of training states"},
      // Beyond these, single precision cannot hold the weights to the solver's tolerance.
      Field{"penalty", &T::penalty, "The SVM's penalty on errors, C", {1e-4, 1e4}},
      Field{"epochs", &T::epochs, "Passes over the data, in all", {1, 100'000}},
      Field{"batch", &T::batch, "Items per step", {1, 1'000'000}},
      Field{"rate", &T::rate, "Adam's peak learning rate", above(0, 10)},
      Field{"readout_decay",
            &T::readout_decay,
            "Weight decay of a VQC's readout, as in AdamW",
            {0, 1000}},
      Field{"patience",
            &T::patience,
            "Stop after so many epochs with no gain, and keep the best",
            {0, 100'000}},
      Field{"validation",
            &T::validation,
            "Share of each class to hold out, such as 0.1 or 0",
            {.least = 0, .most = 1, .excludes_most = true}},
      Field{"folds", &T::folds, "Cross-validate on so many parts of the data", {2, 100}},
      Field{"fold", &T::fold, "Hold out only this one of those parts, from 0", {0, 99}},
      Field{"seed", &T::seed, "The same seed gives the same result (default 0)"}};
}

template <>
struct Fields<Settings> {
  static constexpr const char* name = "Settings";
  static constexpr auto rows = setting_rows(&Settings::kind);
};

template <>
struct Fields<TrainOptions> {
  using T = TrainOptions;
  static constexpr const char* name = "TrainOptions";
  static constexpr auto rows = std::tuple_cat(
      setting_rows(&T::model), Fields<PreparationOptions>::rows,
      std::tuple{Field{"patches", &T::patches, "Cut pictures into 1, 4 or 16 squares", {1, 16}},
                 Field{"components",
                       &T::components,
                       "Keep only so many principal components; 0 for all the state",
                       {0, 255}},
                 Field{"device", &T::device,
                       "Train under this device's noise, choosing what is left open"},
                 Field{"shots",
                       &T::shots,
                       "Train for so many measurements an item (1000 with a device)",
                       {1, 1e9}},
                 Field{"cnots", &T::cnots, "With either: the CNOTs that load an item", {0, 4096}},
                 Field{"memory", &T::memory, "Refuse a model that needs more MiB (default 2048)",
                       above(0, 1e9)}});
};

struct PredictOptions {
  std::uint32_t shots = 0;
  std::uint64_t seed = 0;
  std::optional<Device> device{};
};

template <>
struct Fields<PredictOptions> {
  using T = PredictOptions;
  static constexpr const char* name = "PredictOptions";
  static constexpr std::tuple rows{
      Field{"shots", &T::shots, "Estimate a linear VQC's probabilities from so many measurements"},
      Field{"device", &T::device, "Load and measure each item under this device's simulated noise"},
      Field{"seed", &T::seed, "The same seed gives the same result (default 0)"}};
};

}  // namespace qixel
