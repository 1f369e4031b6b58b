#include <cmath>

#include <qixel/fields.hpp>

#include "base/text.hpp"

namespace qixel {

void check_range(std::string_view name, double value, const Range& range) {
  const auto [least, most, excludes_least, excludes_most] = range;
  if (std::isfinite(value) && (excludes_least ? value > least : value >= least) &&
      (excludes_most ? value < most : value <= most)) {
    return;
  }
  std::string bounds = formatted("{} {}", excludes_least ? "above" : "at least", least);
  if (std::isinf(least)) {
    bounds = "a finite number";
  } else if (!excludes_least && !excludes_most && std::isfinite(most)) {
    bounds = formatted("from {} to {}", least, most);
  } else if (std::isfinite(most)) {
    append_format(bounds, " and {} {}", excludes_most ? "below" : "at most", most);
  }
  fail("{} must be {}, not {}", name, bounds, value);
}

}  // namespace qixel
