#include <algorithm>

#include <qixel/formats/read_options.hpp>

#include "base/text.hpp"

namespace qixel {

void check(const ReadOptions& options) {
  check_fields(options);
  check(overridden({}, options));
  std::string letters;
  for (const std::string& axis : options.axes) {
    letters += axis == "n" || (!axis.empty() && axis.find('n') == std::string::npos) ? axis : "?";
  }
  std::sort(letters.begin(), letters.end());
  constexpr std::array kSets{"", "hw", "hnw", "chw", "chnw", "nps"};
  if (std::find(kSets.begin(), kSets.end(), letters) == kSets.end()) {
    fail("axes must name h and w once each, and may name n and c, as in n,h,w or n,chw");
  }
  if (options.as == ItemKind::vectors && (options.white || !options.axes.empty())) {
    fail("white and axes apply to pictures, not to vectors");
  }
}

bool asks_for_encoding(const ReadOptions& options) noexcept {
  return options.encoding || options.side || options.channels || options.order || options.patches;
}

Encoding overridden(Encoding encoding, const ReadOptions& options) noexcept {
  const EncodingKind kind = options.kind.value_or(encoding.kind);
  const PixelOrder order = kind == encoding.kind ? encoding.order : default_order(kind);
  return options.encoding.value_or(
      Encoding{options.side.value_or(encoding.side), options.channels.value_or(encoding.channels),
               options.order.value_or(order), options.patches.value_or(encoding.patches), kind,
               encoding.white});
}

}  // namespace qixel
