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
  row.set("index", item).set("patch", index % patch_count(data));
  row.set("name", data.names.empty() ? Json() : data.names[item]);
  row.set("label", labels.class_of.empty() ? Json() : labels.classes[labels.class_of[item]]);
  row.set("fidelity", set.fidelities[index]).set("psnr", set.psnrs[index]);
  row.set("cnots", cnot_count(set.layout(index)));
  row.set("two_qubit_depth", two_qubit_depth(set.layout(index)));
  row.set("chain", set.layout(index).chain);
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
    text += format("%s%s (%zu)", i == 0 ? "" : ", ", labels.classes[i].c_str(), counts[i]);
  }
  if (counts.size() > kMaxListedClasses) {
    text += format(" and %zu more", counts.size() - kMaxListedClasses);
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
    rows.push(circuit_json(data, index));
    const std::size_t item = index / patches;
    std::string text = format("%.6f  index %zu", set.fidelities[index], item);
    text += patches == 1 ? "" : format(", patch %zu", index % patches);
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
  report.set("chain", summary.chain.empty() ? Json() : summary.chain);
  report.set("mean_fidelity", summary.mean_fidelity);
  report.set("class_fidelity", summary.class_fidelity);
  report.set("mean_psnr", summary.mean_psnr);

  const std::string cnots =
      summary.mean_cnots == summary.cnots
          ? std::to_string(summary.cnots)
          : format("%.1f on average, at most %d", summary.mean_cnots, summary.cnots);
  report.row("CNOTs", format("%s (exact preparation: %zu)", cnots.c_str(), exact));
  report.row("two-qubit depth", std::to_string(summary.two_qubit_depth));
  report.row("qubit mapping", summary.chain.empty() ? "differs by circuit; see --figures"
                                                    : chain_text(summary.chain));
  if (!std::isnan(summary.mean_fidelity)) {
    report.row("mean fidelity", format("%.6f", summary.mean_fidelity));
  }
  if (!std::isnan(summary.mean_psnr)) {
    report.row("mean PSNR", format("%.1f dB", summary.mean_psnr));
  }
  report_worst(report, data, summary.worst);
}

}  // namespace

void report_encoding(Report& report, const Encoding& encoding) {
  report.set("side", encoding.side);
  report.set("channels", encoding.channels);
  report.set("order", name_of(encoding.order));
  report.set("patches", encoding.patches);
  std::string text = format("%dx%d %s, order ", encoding.side, encoding.side,
                            encoding.channels == 1 ? "grey (FRQI)" : "colour (MCRQI)");
  text += name_of(encoding.order);
  if (encoding.patches > 1) {
    text += format(", %d patches; the figures below are per patch", encoding.patches);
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
  parser.text({"--figures", "FILE", "Each circuit's fidelity, PSNR and cost, as .csv or .json"},
              path);
}

void write_figures(OutputFile& file, const DataSet& data) {
  if (extension_of(file.path()) == ".json") {
    std::string text = "[";
    for (std::size_t i = 0; i < std::get<CircuitSet>(data.items).size(); ++i) {
      text.append(i == 0 ? "\n" : ",\n").append(circuit_json(data, i).dump());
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
    points.push(Json().set("cnots", point.cnots).set("mean_fidelity", point.fidelity));
  }
  return points;
}

void write_curve(OutputFile& file, std::span<const CurvePoint> curve) {
  file.write(extension_of(file.path()) == ".json" ? curve_json(curve).dump() + "\n"
                                                  : curve_csv(curve));
  file.commit();
}

void print_curve(const Report& report, std::span<const CurvePoint> curve) {
  const std::size_t columns = std::min(curve.size(), kMaxCurveColumns);
  std::string cnots;
  std::string fidelities;
  for (std::size_t column = 1; column <= columns; ++column) {
    const CurvePoint& point = curve[column * curve.size() / columns - 1];
    cnots += format(column == 1 ? "%6d" : "%7d", point.cnots);
    fidelities += format(column == 1 ? "%6.4f" : "%7.4f", point.fidelity);
  }
  if (columns > 1) {
    report.row("curve: CNOTs", cnots);
    report.row("       fidelity", fidelities);
  }
}

}  // namespace qixel::cli
