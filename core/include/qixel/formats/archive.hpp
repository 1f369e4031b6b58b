// The limits on a zip file, whichever library reads it.
#pragma once

#include <qixel/base.hpp>

namespace qixel {

/// Throws if an entry is over the limit, or if the archive looks like a bomb. `packed` and
/// `unpacked` are the sizes that it claims for each entry.
void check_archive_size(std::uint64_t file_size, const std::vector<double>& packed,
                        const std::vector<double>& unpacked);

}  // namespace qixel
