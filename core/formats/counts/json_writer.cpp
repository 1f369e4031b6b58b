// One circuit's counts as JSON, with what it takes to decode them.
#include <bit>
#include <cmath>

#include <nlohmann/json.hpp>

#include <qixel/formats/counts.hpp>

namespace qixel {

std::string counts_json(std::span<const std::uint32_t> counts, const DataSet& data,
                        std::size_t index) {
  using Json = nlohmann::ordered_json;
  const std::size_t patches = patch_count(data);
  Json json;
  if (!data.names.empty()) {
    json["name"] = data.names[index / patches];
  }
  if (!data.labels.class_of.empty()) {
    json["label"] = data.labels.classes[data.labels.class_of[index / patches]];
  }
  if (const auto& encoding = data.encoding) {
    json["encoding"] = {{"kind", name_of(encoding->kind)},
                        {"side", encoding->side},
                        {"channels", encoding->channels},
                        {"order", name_of(encoding->order)},
                        {"patches", patches}};
  }
  if (patches > 1) {
    json["patch"] = index % patches;
  }
  if (data.length > 0) {
    json["length"] = data.length;
  }
  if (const double norm = state_norm(data, index); !std::isnan(norm)) {
    json["norm"] = norm;
  }
  if (data.preparation.brings_signs()) {
    json["signed"] = true;
  }
  json["key_order"] = name_of(KeyOrder::qiskit);
  // Inserting by key would search all the keys before it.
  auto& outcomes = (json["counts"] = Json::object()).get_ref<Json::object_t&>();
  for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
    if (counts[outcome] > 0) {
      outcomes.emplace_back(qiskit_key(outcome, std::countr_zero(counts.size())), counts[outcome]);
    }
  }
  return json.dump(1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace qixel
