// An encoding in the words of a message.
#pragma once

#include <qixel/encoding.hpp>

#include "base/text.hpp"

namespace qixel {

/// Such as "32x32 grey pictures in hierarchical order".
inline std::string encoding_text(const Encoding& encoding) {
  return formatted("{0}x{0} {1} pictures{2} in {3} order{4}", encoding.side,
                   encoding.channels == 3 ? "colour" : "grey",
                   encoding.kind == EncodingKind::amplitude ? " as amplitudes" : "",
                   name_of(encoding.order),
                   encoding.patches > 1 ? formatted(" and {} patches", encoding.patches) : "");
}

}  // namespace qixel
