// Finds the counts in JSON, and what is said around them.
#include <nlohmann/json.hpp>

#include <qixel/formats/counts.hpp>
#include <qixel/formats/file_kind.hpp>

#include "formats/import/labels.hpp"

namespace qixel {
namespace {

constexpr int kMaxJsonNesting = 64;
constexpr std::array kBraketMembers{"measurement_counts", "measurementCounts",
                                    "measurement_probabilities", "measurementProbabilities"};
/// Ours, and those on the way down through Qiskit's results.
constexpr std::array kOuterMembers{"counts", "results", "data", "quasi_dists"};

struct JsonCounts {
  CountsOptions options;
  std::vector<KeyedCounts> circuits{};
  DataSet about{};
  std::vector<std::string> labels{};
  std::vector<int> patches{};
  bool signs_lost = false;

  void collect(const nlohmann::json& json, int depth) {
    if (depth > kMaxJsonNesting) {
      fail("the JSON is nested deeper than the limit of {}", kMaxJsonNesting);
    }
    if (json.is_array()) {
      for (const nlohmann::json& item : json) {
        collect(item, depth + 1);
      }
      return;
    }
    for (const char* name : kBraketMembers) {
      if (json.contains(name) && json[name].is_object()) {
        options.key_order = options.key_order.value_or(KeyOrder::braket);
        return collect(json[name], depth + 1);
      }
    }
    for (const char* name : kOuterMembers) {
      if (json.contains(name)) {
        describe(json);
        return collect(json[name], depth + 1);
      }
    }
    KeyedCounts& counts = circuits.emplace_back();
    for (const auto& entry : json.items()) {
      if (!json.is_object() || !entry.value().is_number()) {
        fail(R"(expected an object of counts, such as {"011": 12, "110": 5}, or a list of them)");
      }
      counts.emplace_back(entry.key(), entry.value().get<double>());
    }
  }

  void describe(const nlohmann::json& json) {
    if (json.contains("key_order") && !options.key_order) {
      options.key_order = from_name<KeyOrder>(json["key_order"].get<std::string>());
    }
    if (json.contains("layout") && json["layout"].is_array() && options.layout.empty()) {
      json["layout"].get_to(options.layout);
    }
    if (json.contains("encoding")) {
      const nlohmann::json& given = json["encoding"];
      const Encoding encoding{given.at("side").get<int>(), given.at("channels").get<int>(),
                              from_name<PixelOrder>(given.at("order").get<std::string>()),
                              given.value("patches", 1),
                              from_name<EncodingKind>(given.value("kind", "frqi"))};
      check(encoding);
      if (about.encoding.value_or(encoding) != encoding) {
        fail("its counts are of different encodings");
      }
      about.encoding = encoding;
      patches.push_back(json.value("patch", 0));
    }
    about.length = json.value("length", about.length);
    signs_lost |= json.value("signed", false);
    if (json.contains("norm")) {
      about.norms.push_back(json["norm"].get<double>());
    }
    if (json.value("patch", 0) == 0 && json.contains("name") && json["name"].is_string()) {
      about.names.push_back(json["name"].get<std::string>());
    }
    if (json.value("patch", 0) == 0 && json.contains("label")) {
      const nlohmann::json& label = json["label"];
      labels.push_back(label.is_number() ? label.dump() : label.get<std::string>());
    }
  }

  MeasuredCounts finish() && {
    if (about.encoding && options.qubits == 0) {
      options.qubits = qubit_count(*about.encoding);
    }
    MeasuredCounts counts = counts_from_keys(circuits, options);
    if (about.encoding) {
      const std::size_t each = about.encoding->patches;
      bool whole = circuits.size() % each == 0;
      for (std::size_t i = 0; i < patches.size(); ++i) {
        whole &= std::cmp_equal(patches[i], i % each);
      }
      about.encoding = whole ? about.encoding : patch_encoding(*about.encoding);
      counts.table.shape[1] = whole ? each : 1;
      counts.table.shape[0] /= counts.table.shape[1];
    }
    // What only some of the circuits have says nothing about the file.
    about.norms.resize(about.norms.size() == circuits.size() ? circuits.size() : 0);
    about.names.resize(about.names.size() == counts.count() ? counts.count() : 0);
    about.labels = labels.size() == counts.count() ? formats::labels_from_texts(labels) : Labels{};
    counts.about = std::move(about);
    counts.signs_lost = signs_lost;
    return counts;
  }
};

}  // namespace

MeasuredCounts parse_counts(ByteView bytes, const CountsOptions& options) {
  if (sniff(bytes) == FileKind::npy) {
    return counts_from_array(read_npy(bytes), options);
  }
  const nlohmann::json json = nlohmann::json::parse(text_of(bytes), nullptr, false);
  if (json.is_discarded()) {
    fail("not valid JSON; write the counts with json.dump");
  }
  JsonCounts found{options};
  try {
    found.collect(json, 0);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();
    fail("a member beside the counts is wrong: {}", reason.substr(reason.find(' ') + 1));
  }
  return std::move(found).finish();
}

}  // namespace qixel
