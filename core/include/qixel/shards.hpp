// One compile job spread over many runs: cutting it into parts, and putting those together again.
#pragma once

#include <qixel/array.hpp>
#include <qixel/compile.hpp>

namespace qixel {

/// A 64-bit hash of `bytes`, going on from `digest`. It tells accidents apart, not forgeries.
std::uint64_t digest_bytes(std::uint64_t digest, ByteView bytes) noexcept;

/// Stands for all that decides a job's result: the release, options, items, preparation and labels.
/// File names play no part, since they may differ between machines.
std::uint64_t job_digest(const DataSet& data, const CompileOptions& options);

/// Part `index` of `count`, counting from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
  std::uint64_t job = 0;  ///< The `job_digest` of the whole.
};

/// A shard's run of consecutive items. Throws if there is no such shard, or too few items.
DataSet shard_of(const DataSet& data, const Shard& shard);

/// Marks a stored circuit set as a part, by the members `shard` and `job`.
void put_shard(Members& members, const Shard& shard);
/// Validated. Absent for a whole set.
std::optional<Shard> get_shard(const Members& members);

struct Part {
  std::string name;  ///< For messages.
  Shard shard;
  DataSet data;
};

/// Reads a stored circuit set. Throws unless it is a part.
Part part_from_members(std::string name, Members members);

/// The set that one run would have made, from its parts in any order.
/// Throws on a part that is missing, repeated or from another job.
DataSet merge_parts(std::vector<Part> parts);

}  // namespace qixel
