// Bytes on their way in. JavaScript sends a file in pieces, so that it is whole only here.
#pragma once

#include <qixel/array.hpp>

#include "value.hpp"

namespace qixel::glue {

/// A flat array of the bytes of a typed array, or of the upload with this number, which it ends.
Array take_bytes(const Arg& source);

/// Each member is the bytes of an .npy file, as `take_bytes` takes them.
Members read_members(const Arg& members);

}  // namespace qixel::glue
