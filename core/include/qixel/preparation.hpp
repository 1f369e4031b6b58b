// Learning a Preparation from training items, and applying it to any.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>

namespace qixel {

struct PreparationOptions {
  std::optional<bool> standardise;
  std::optional<bool> centre;
  std::optional<bool> deskew;
  std::optional<int> components{};  ///< Only training offers it: a set would not keep its source.
};

template <>
struct Fields<PreparationOptions> {
  using T = PreparationOptions;
  static constexpr const char* name = "PreparationOptions";
  static constexpr std::tuple rows{
      Field{"standardise", &T::standardise,
            "Give each feature mean 0 and variance 1 (default to train a table)"},
      Field{"centre", &T::centre, "Subtract most of the mean training picture from each state"},
      Field{"deskew", &T::deskew, "Shear each figure upright"}};
};

/// At most so many of the items, evenly spaced.
std::vector<std::size_t> spread_items(std::span<const std::size_t> items, std::size_t most);

/// Looks only at `items`, and not at labels. What is unset is left out. Throws if a step does not
/// suit the kind of item.
Preparation learn_preparation(const DataSet& data, std::span<const std::size_t> items,
                              const PreparationOptions& options);

/// Makes the set's states the prepared ones; vectors may gain a qubit, and components are vectors.
/// Does nothing to a set that has this preparation already, and throws if it has another or cannot
/// take this one.
void apply_preparation(const Preparation& preparation, DataSet& data);

/// Such as "deskewed and centred"; empty if it does nothing.
std::string describe(const Preparation& preparation);

}  // namespace qixel
