#include <algorithm>
#include <cstring>
#include <numeric>

#include <qixel/shards.hpp>

#include "formats/parsers.hpp"

namespace qixel {
namespace {

class Digest {
 public:
  void add(std::string_view text) noexcept { value_ = digest_bytes(value_, bytes_of(text)); }

  /// Values must have no padding, and the same size on every platform.
  template <class T>
  void add(const std::vector<T>& values) noexcept {
    value_ = digest_bytes(
        value_, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)});
  }

  void add(const Pictures& pictures) noexcept { add(pictures.pixels); }
  void add(const Vectors& vectors) noexcept { add(vectors.amplitudes); }
  void add(const CircuitSet& set) noexcept {
    for (const Layout& layout : set.layouts) {
      add(layout.gates);
    }
    add(set.layout_of);
    add(set.angles);
  }

  std::uint64_t value() const noexcept { return value_; }

 private:
  std::uint64_t value_ = 0;
};

std::string shard_text(std::uint32_t index, std::uint32_t count) {
  return std::to_string(index) + "/" + std::to_string(count);
}

void check(const Shard& shard) {
  if (shard.index < 1 || shard.index > shard.count) {
    fail("there is no shard " + shard_text(shard.index, shard.count));
  }
}

void check_same_job(const Part& part, const Part& first) {
  if (part.shard.count != first.shard.count) {
    fail(part.name + ": is one of " + std::to_string(part.shard.count) + " parts, but " +
         first.name + " is one of " + std::to_string(first.shard.count));
  }
  const DataSet& a = part.data;
  const DataSet& b = first.data;
  if (part.shard.job != first.shard.job || a.encoding != b.encoding ||
      qubit_count(a) != qubit_count(b) || a.labels.classes != b.labels.classes) {
    fail(part.name + ": was compiled from other data, with other options or by another release " +
         "than " + first.name);
  }
}

/// The parts are of one job, and sorted.
void check_complete(std::span<const Part> parts) {
  constexpr int kMaxListed = 10;
  const std::uint32_t count = parts.front().shard.count;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].shard.index == parts[i - 1].shard.index) {
      fail(parts[i].name + ": repeats part " + shard_text(parts[i].shard.index, count) +
           ", given as " + parts[i - 1].name);
    }
  }
  if (parts.size() == count) {
    return;
  }
  std::string missing;
  std::size_t next = 0;
  for (std::uint32_t index = 1, listed = 0; index <= count && listed <= kMaxListed; ++index) {
    if (next < parts.size() && parts[next].shard.index == index) {
      ++next;
    } else {
      missing += listed == 0 ? "" : ", ";
      missing += listed++ < kMaxListed ? shard_text(index, count) : "...";
    }
  }
  fail(parts.front().name + ": its job is missing " + std::to_string(count - parts.size()) +
       " of " + std::to_string(count) + " parts: " + missing);
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& from) {
  to.insert(to.end(), from.begin(), from.end());
}

}  // namespace

std::uint64_t digest_bytes(std::uint64_t digest, ByteView bytes) noexcept {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof digest) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
    digest = Random(digest, word).bits();
  }
  return Random(digest, bytes.size()).bits();
}

std::uint64_t job_digest(const DataSet& data, const CompileOptions& options) {
  Digest digest;
  digest.add(version());
  digest.add(std::vector<double>{static_cast<double>(options.depth.value_or(-1)),
                                 static_cast<double>(options.cnots.value_or(-1)),
                                 options.fidelity.value_or(-1)});
  digest.add(std::to_string(options.seed));
  const Encoding encoding = data.encoding.value_or(Encoding{.side = 0});
  digest.add(
      std::vector<int>{qubit_count(data), encoding.side, encoding.channels, encoding.patches});
  for (const std::string_view name :
       {name_of(options.effort), name_of(options.layout), name_of(options.connectivity),
        name_of(options.gates), name_of(encoding.order)}) {
    digest.add(name);
  }
  std::visit([&](const auto& items) { digest.add(items); }, data.items);
  for (const std::string& name : data.labels.classes) {
    digest.add(name);
  }
  digest.add(data.labels.class_of);
  return digest.value();
}

DataSet shard_of(const DataSet& data, const Shard& shard) {
  check(shard);
  const std::uint64_t count = item_count(data);
  if (count < shard.count) {
    fail("cannot make " + std::to_string(shard.count) + " shards from a set of " +
         std::to_string(count));
  }
  const std::size_t first = count * (shard.index - 1) / shard.count;
  std::vector<std::size_t> items(count * shard.index / shard.count - first);
  std::iota(items.begin(), items.end(), first);
  return subset(data, items);
}

void put_shard(Members& members, const Shard& shard) {
  members["shard"] = copy_array(std::array{shard.index, shard.count});
  members["job"] = copy_array(std::array{static_cast<std::uint32_t>(shard.job >> 32),
                                         static_cast<std::uint32_t>(shard.job)});
}

std::optional<Shard> get_shard(const Members& members) {
  if (!members.contains("shard")) {
    return std::nullopt;
  }
  const auto place = member_values<std::uint32_t>(members, "shard", {2});
  const auto job = member_values<std::uint32_t>(members, "job", {2});
  const Shard shard{place[0], place[1], std::uint64_t{job[0]} << 32 | job[1]};
  check(shard);
  return shard;
}

Part part_from_members(std::string name, Members members) {
  check_stored(members, FileKind::circuit_set);
  const std::optional<Shard> shard = get_shard(members);
  if (!shard) {
    fail("is a whole circuit set, not a part of one");
  }
  return {std::move(name), *shard, circuit_set_from_members(std::move(members))};
}

DataSet merge_parts(std::vector<Part> parts) {
  if (parts.empty()) {
    fail("there are no parts to merge");
  }
  std::size_t angle_count = 0;
  for (const Part& part : parts) {
    check_same_job(part, parts.front());
    angle_count += std::get<CircuitSet>(part.data.items).angles.size();
  }
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Part& a, const Part& b) { return a.shard.index < b.shard.index; });
  check_complete(parts);

  const DataSet& first = parts.front().data;
  DataSet whole{CircuitSet{}, first.encoding, {first.labels.classes, {}}, {}};
  auto& circuits = std::get<CircuitSet>(whole.items);
  circuits.angles.reserve(angle_count);
  for (Part& part : parts) {
    const DataSet data = std::move(part.data);  // Freed once copied, so the set is held about once.
    append_circuits(circuits, circuits_of(data));
    append(whole.labels.class_of, data.labels.class_of);
    append(whole.names, data.names);
  }
  check(whole);
  return whole;
}

}  // namespace qixel
