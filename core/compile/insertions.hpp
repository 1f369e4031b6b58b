// Where extra blocks might help.
#pragma once

#include "compile/search.hpp"

namespace qixel {

/// The candidate with a few more blocks, each close to the identity.
Candidate with_extra_blocks(Search& search, Candidate candidate);

}  // namespace qixel
