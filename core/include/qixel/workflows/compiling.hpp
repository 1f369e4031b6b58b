// Compiling a whole set: its order, resuming, shards and curve.
#pragma once

#include <qixel/compile.hpp>

namespace qixel {

using CompilingTables = Tables<CompileOptions>;

}  // namespace qixel
