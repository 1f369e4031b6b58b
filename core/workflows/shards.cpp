#include <algorithm>
#include <cstring>
#include <numeric>

#include <qixel/formats/stored.hpp>
#include <qixel/shards.hpp>

#include "base/text.hpp"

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

  /// A number, an option that may be unset, or a struct with a field table.
  template <class T>
  void add_value(const T& value) {
    if constexpr (HasFields<T>) {
      for_each_field(value, [this](const FieldInfo& /*field*/, const auto& member) {
        this->add_value(member);
      });
    } else if constexpr (kIsOptional<T>) {
      value ? add_value(*value) : add("unset");
    } else if constexpr (kIsVector<T>) {
      add(value);
    } else if constexpr (std::is_enum_v<T>) {
      add(name_of(value));
    } else {
      add(formatted("{}", value));
    }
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

void check_shard(const Shard& shard) {
  if (shard.index < 1 || shard.index > shard.count) {
    fail("there is no shard {}/{}", shard.index, shard.count);
  }
}

void check_same_job(const Part& part, const Part& first) {
  if (part.shard.count != first.shard.count) {
    fail("{}: is one of {} parts, but {} is one of {}", part.name, part.shard.count, first.name,
         first.shard.count);
  }
  const DataSet& a = part.data;
  const DataSet& b = first.data;
  if (part.shard.job != first.shard.job || a.encoding != b.encoding ||
      qubit_count(a) != qubit_count(b) || a.labels.classes != b.labels.classes ||
      a.preparation != b.preparation) {
    fail("{}: was compiled from other data, with other options or by another release than {}",
         part.name, first.name);
  }
}

/// The parts are of one job, and sorted.
void check_complete(std::span<const Part> parts) {
  constexpr int kMaxListed = 10;
  const std::uint32_t count = parts.front().shard.count;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].shard.index == parts[i - 1].shard.index) {
      fail("{}: repeats part {}/{}, given as {}", parts[i].name, parts[i].shard.index, count,
           parts[i - 1].name);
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
      missing += listed++ < kMaxListed ? formatted("{}/{}", index, count) : "...";
    }
  }
  fail("{}: its job is missing {} of {} parts: {}", parts.front().name, count - parts.size(), count,
       missing);
}

template <class T>
void append_values(std::vector<T>& to, const std::vector<T>& from) {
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
  digest.add_value(options);
  const Encoding encoding = data.encoding.value_or(Encoding{.side = 0});
  digest.add(formatted("{} {} {} {} {} {} {}", qubit_count(data), data.length, encoding.side,
                       encoding.channels, encoding.patches, name_of(encoding.order),
                       name_of(encoding.kind)));
  digest.add_value(data.preparation);
  digest.add(data.norms);
  std::visit([&](const auto& items) { digest.add(items); }, data.items);
  for (const std::string& name : data.labels.classes) {
    digest.add(name);
  }
  digest.add(data.labels.class_of);
  return digest.value();
}

DataSet shard_of(const DataSet& data, const Shard& shard) {
  check_shard(shard);
  const std::uint64_t count = item_count(data);
  if (count < shard.count) {
    fail("cannot make {} shards from a set of {}", shard.count, count);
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
  check_shard(shard);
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
  DataSet whole = subset(first, {});
  auto& circuits = std::get<CircuitSet>(whole.items);
  circuits.angles.reserve(angle_count);
  for (Part& part : parts) {
    const DataSet data = std::move(part.data);  // Freed once copied, so the set is held about once.
    append_circuits(circuits, circuits_of(data));
    append_values(whole.labels.class_of, data.labels.class_of);
    append_values(whole.names, data.names);
    append_values(whole.norms, data.norms);
  }
  check(whole);
  return whole;
}

}  // namespace qixel
