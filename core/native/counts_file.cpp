#include <nlohmann/json.hpp>

#include "formats/parsers.hpp"
#include "native/containers.hpp"

namespace qixel {
namespace {

using Json = nlohmann::json;

Json parse_json(const Bytes& bytes) {
  constexpr int kMaxNesting = 64;
  const auto check_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxNesting) {
      fail("the JSON is nested deeper than the limit of " + std::to_string(kMaxNesting));
    }
    return true;
  };
  Json json = Json::parse(bytes, check_nesting, false);
  if (json.is_discarded()) {
    fail("not valid JSON; write the counts with json.dump");
  }
  return json;
}

}  // namespace

bool holds_counts(const std::string& path) {
  const FileKind kind = file_kind(path);
  if (kind != FileKind::npy) {
    return kind == FileKind::json;
  }
  return about_file(path, [&] {
    return formats::npy_dtype(files::unpacked_head(path)) == kDtypeOf<std::uint32_t>;
  });
}

MeasuredCounts read_counts(const std::string& path, int qubits) {
  const Bytes bytes = read_file(path);
  return about_file(path, [&] {
    const Json json = parse_json(bytes);
    const Json& counts = json.contains("counts") ? json["counts"] : json;
    std::vector<std::pair<std::string, double>> entries;
    for (const auto& entry : counts.items()) {
      if (!counts.is_object() || !entry.value().is_number()) {
        fail(R"(expected one object of counts, such as {"011": 12, "110": 5})");
      }
      entries.emplace_back(entry.key(), entry.value().get<double>());
    }
    return from_qiskit_counts(entries, qubits);
  });
}

}  // namespace qixel
