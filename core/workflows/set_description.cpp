// Statistics in words.
#include <algorithm>
#include <cmath>

#include <qixel/preparation.hpp>
#include <qixel/statistics.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

constexpr std::size_t kMostListedClasses = 20;
constexpr std::size_t kMostCurveColumns = 8;

std::string classes_with_counts(const Labels& labels) {
  const std::vector<std::size_t> counts = class_counts(labels);
  std::string text;
  for (std::size_t i = 0; i < std::min(counts.size(), kMostListedClasses); ++i) {
    append_format(text, "{}{} ({})", i == 0 ? "" : ", ", labels.classes[i], counts[i]);
  }
  if (counts.size() > kMostListedClasses) {
    append_format(text, " and {} more", counts.size() - kMostListedClasses);
  }
  return text;
}

void describe_circuits(Description& lines, const DataSet& data, std::optional<double> no_cnot) {
  const SetSummary summary = summarize(data, circuits_of(data).size() > 1 ? 5 : 0);
  if (!std::isnan(summary.mean_psnr)) {
    lines.emplace_back("mean PSNR", formatted("{:.1f} dB", summary.mean_psnr));
  }
  if (!std::isnan(summary.mean_fidelity)) {
    const std::string beside = no_cnot ? formatted(" (with no CNOTs: {:.6f})", *no_cnot) : "";
    lines.emplace_back("mean fidelity", formatted("{:.6f}{}", summary.mean_fidelity, beside));
  }
  const std::string mean = summary.mean_cnots == summary.cnots
                               ? ""
                               : formatted("{:.1f} on average, at most ", summary.mean_cnots);
  lines.emplace_back(
      "CNOTs", formatted("{}{} (exact preparation: {})", mean, summary.cnots, summary.exact_cnots));
  lines.emplace_back("two-qubit depth", formatted("{}", summary.two_qubit_depth));
  std::string places;
  for (const int place : summary.initial_layout.value_or(std::vector<int>{})) {
    append_format(places, "{}{}", places.empty() ? "" : " ", place);
  }
  lines.emplace_back("initial_layout", places.empty() ? "differs by circuit" : places);
  for (const std::size_t index : summary.worst) {
    const CircuitStatistics worst = circuit_statistics(data, index);
    lines.emplace_back(index == summary.worst.front() ? "worst" : "",
                       formatted("{:.6f}  index {}{}{}", worst.fidelity, worst.index,
                                 patch_count(data) == 1 ? "" : formatted(", patch {}", worst.patch),
                                 worst.name ? ", " + *worst.name : ""));
  }
}

}  // namespace

std::string describe(const Encoding& encoding) {
  std::string text = formatted("{0}x{0} {1} ({2}), order {3}", encoding.side,
                               encoding.channels == 1 ? "grey" : "colour", encoding_name(encoding),
                               name_of(encoding.order));
  if (encoding.patches > 1) {
    append_format(text, ", {} patches; the statistics below are per patch", encoding.patches);
  }
  return text;
}

Description describe_set(const DataSet& data, std::optional<double> no_cnot_fidelity) {
  const char* noun = data.encoding ? "picture" : data.length > 0 ? "vector" : "state";
  Description lines{{"count", count_of(item_count(data), noun)}};
  if (!data.labels.classes.empty()) {
    lines.emplace_back("classes", classes_with_counts(data.labels));
  }
  if (data.encoding) {
    lines.emplace_back("encoding", describe(*data.encoding));
  } else if (data.length > 0) {
    lines.emplace_back("encoding", "amplitudes of " + count_of(data.length, "value"));
  }
  if (data.preparation != Preparation{}) {
    lines.emplace_back("preparation", describe(data.preparation));
  }
  lines.emplace_back("qubits", formatted("{}", qubit_count(data)));
  if (std::holds_alternative<CircuitSet>(data.items)) {
    describe_circuits(lines, data, no_cnot_fidelity);
  }
  return lines;
}

Description describe_curve(std::span<const CurvePoint> curve) {
  const std::size_t columns = std::min(curve.size(), kMostCurveColumns);
  Description lines{{"curve: CNOTs", ""}, {"       fidelity", ""}};
  for (std::size_t column = 1; column <= columns; ++column) {
    const CurvePoint& point = curve[column * curve.size() / columns - 1];
    append_format(lines[0].second, "{:{}}", point.cnots, column == 1 ? 6 : 7);
    append_format(lines[1].second, "{:{}.4f}", point.fidelity, column == 1 ? 6 : 7);
  }
  return columns > 1 ? lines : Description{};
}

Description describe_entropies(const BondEntropies& entropies) {
  const auto& [chain, bits] = entropies;
  Description lines;
  for (std::size_t bond = 0; bond < bits.size(); ++bond) {
    lines.emplace_back(
        bond == 0 ? "mean entropy" : "",
        formatted("{:.4f} bits across wires {} | {}", bits[bond], chain[bond], chain[bond + 1]));
  }
  return lines;
}

}  // namespace qixel
