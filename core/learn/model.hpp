// What the trainer and the predictor ask of a model, whatever its kind.
#pragma once

#include "learn/family.hpp"

namespace qixel {

inline constexpr double kMebibyte = 1 << 20;

/// Fills in the recipe's choices. Throws on an option that the model does not have.
Settings decide_settings(const TrainOptions& options);

/// Throws if an option contradicts a preparation that is settled. `owner` says whose it is.
void check_agrees(const PreparationOptions& options, const Preparation& done, const char* owner);

/// Throws on a value out of range.
void check(const Settings& settings);

/// Throws if training on so many items takes more than `limit` MiB, and says what would fit.
void check_memory(const Model& model, std::size_t items, double limit);

/// Whether `prepare_for` would leave the set as it is.
bool is_prepared_for(const Model& model, const DataSet& data) noexcept;

/// Epochs since the best one: the most accurate, and among those the one with the lowest loss.
int epochs_since_best(const std::vector<Epoch>& curve) noexcept;

/// Whether training ends on its best epoch and not on its last.
bool keeps_best(const Settings& settings) noexcept;

}  // namespace qixel
