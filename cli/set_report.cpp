#include "set_report.hpp"

#include <algorithm>
#include <cmath>

#include <qixel/figures.hpp>

#include "outputs.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr std::size_t kMaxListedClasses = 20;
constexpr std::size_t kMaxCurveColumns = 8;

Json circuit_json(const DataSet& data, std::size_t index) {
  const auto& set = std::get<CircuitSet>(data.items);
  const std::size_t item = index / patch_count(data);
  const Labels& labels = data.labels;
  Json row;
  row["index"] = item;
  row["patch"] = index % patch_count(data);
  row["name"] = data.names.empty() ? Json() : Json(data.names[item]);
  row["label"] = labels.class_of.empty() ? Json() : Json(labels.classes[labels.class_of[item]]);
  row["fidelity"] = set.fidelities[index];
  row["psnr"] = set.psnrs[index];
  row["cnots"] = cnot_count(set.layout(index));
  row["two_qubit_depth"] = two_qubit_depth(set.layout(index));
  row["chain"] = set.layout(index).chain;
  return row;
}

void report_classes(Report& report, const Labels& labels) {
  std::vector<std::size_t> counts(labels.classes.size());
  for (const std::uint32_t index : labels.class_of) {
    ++counts[index];
  }
  report.set("classes", labels.classes);
  report.set("class_counts", counts);
  std::string text;
  for (std::size_t i = 0; i < std::min(counts.size(), kMaxListedClasses); ++i) {
    text += formatted("{}{} ({})", i == 0 ? "" : ", ", labels.classes[i], counts[i]);
  }
  if (counts.size() > kMaxListedClasses) {
    text += formatted(" and {} more", counts.size() - kMaxListedClasses);
  }
  if (!counts.empty()) {
    report.row("classes", text);
  }
}

void report_worst(Report& report, const DataSet& data, std::span<const std::size_t> worst) {
  const auto& set = std::get<CircuitSet>(data.items);
  const std::size_t patches = patch_count(data);
  Json rows = Json::array();
  for (const std::size_t index : worst) {
    rows.push_back(circuit_json(data, index));
    const std::size_t item = index / patches;
    std::string text = formatted("{:.6f}  index {}", set.fidelities[index], item);
    text += patches == 1 ? "" : formatted(", patch {}", index % patches);
    text += data.names.empty() ? "" : ", " + data.names[item];
    if (set.size() > 1) {
      report.row(index == worst.front() ? "worst" : "", text);
    }
  }
  report.set("worst", rows);
}

void report_circuits(Report& report, const DataSet& data) {
  const SetSummary summary = summarize(data);
  const std::size_t exact = exact_cnot_count(qubit_count(data), data.encoding);
  report.set("cnots", summary.cnots);
  report.set("mean_cnots", summary.mean_cnots);
  report.set("exact_cnots", exact);
  report.set("two_qubit_depth", summary.two_qubit_depth);
  report.set("chain", summary.chain.empty() ? Json() : Json(summary.chain));
  report.set("mean_fidelity", summary.mean_fidelity);
  report.set("class_fidelity", summary.class_fidelity);
  report.set("mean_psnr", summary.mean_psnr);

  const std::string cnots =
      summary.mean_cnots == summary.cnots
          ? std::to_string(summary.cnots)
          : formatted("{:.1f} on average, at most {}", summary.mean_cnots, summary.cnots);
  report.row("CNOTs", formatted("{} (exact preparation: {})", cnots, exact));
  report.row("two-qubit depth", std::to_string(summary.two_qubit_depth));
  report.row("qubit mapping", summary.chain.empty() ? "differs by circuit; see --figures"
                                                    : chain_text(summary.chain));
  if (!std::isnan(summary.mean_fidelity)) {
    report.row("mean fidelity", formatted("{:.6f}", summary.mean_fidelity));
  }
  if (!std::isnan(summary.mean_psnr)) {
    report.row("mean PSNR", formatted("{:.1f} dB", summary.mean_psnr));
  }
  report_worst(report, data, summary.worst);
}

}  // namespace

void report_encoding(Report& report, const Encoding& encoding) {
  report.set("side", encoding.side);
  report.set("channels", encoding.channels);
  report.set("order", name_of(encoding.order));
  report.set("patches", encoding.patches);
  std::string text = formatted("{}x{} {}, order ", encoding.side, encoding.side,
                               encoding.channels == 1 ? "grey (FRQI)" : "colour (MCRQI)");
  text += name_of(encoding.order);
  if (encoding.patches > 1) {
    text += formatted(", {} patches; the figures below are per patch", encoding.patches);
  }
  report.row("encoding", text);
}

void report_set(Report& report, const DataSet& data) {
  report.set("count", item_count(data));
  report.row("count", count_of(item_count(data), data.encoding ? "picture" : "state"));
  report_classes(report, data.labels);
  if (data.encoding) {
    report_encoding(report, *data.encoding);
  }
  report.count("qubits", qubit_count(data));
  if (std::holds_alternative<CircuitSet>(data.items)) {
    report_circuits(report, data);
  }
}

void add_figures(Parser& parser, std::string& path) {
  parser.output({"--figures", "FILE", "Each circuit's fidelity, PSNR and cost, as .csv or .json"},
                path, {".csv", ".json"});
}

void write_figures(OutputFile& file, const DataSet& data) {
  if (extension_of(file.path()) == ".json") {
    std::string text = "[";
    for (std::size_t i = 0; i < std::get<CircuitSet>(data.items).size(); ++i) {
      text.append(i == 0 ? "\n" : ",\n").append(json_text(circuit_json(data, i)));
    }
    file.write(text.append("\n]\n"));
  } else {
    file.write(figures_csv(data));
  }
  file.commit();
}

Json curve_json(std::span<const CurvePoint> curve) {
  Json points = Json::array();
  for (const CurvePoint& point : curve) {
    points.push_back(Json{{"cnots", point.cnots}, {"mean_fidelity", point.fidelity}});
  }
  return points;
}

void write_curve(OutputFile& file, std::span<const CurvePoint> curve) {
  file.write(extension_of(file.path()) == ".json" ? json_text(curve_json(curve)) + "\n"
                                                  : curve_csv(curve));
  file.commit();
}

void print_curve(const Report& report, std::span<const CurvePoint> curve) {
  const std::size_t columns = std::min(curve.size(), kMaxCurveColumns);
  std::string cnots;
  std::string fidelities;
  for (std::size_t column = 1; column <= columns; ++column) {
    const CurvePoint& point = curve[column * curve.size() / columns - 1];
    cnots += formatted("{:{}}", point.cnots, column == 1 ? 6 : 7);
    fidelities += formatted("{:{}.4f}", point.fidelity, column == 1 ? 6 : 7);
  }
  if (columns > 1) {
    report.row("curve: CNOTs", cnots);
    report.row("       fidelity", fidelities);
  }
}

}  // namespace qixel::cli
