#include "set_report.hpp"

#include "outputs.hpp"

namespace qixel::cli {

namespace {

void set_encoding_members(Report& report, const Encoding& encoding) {
  report.set("encoding", encoding.kind);
  report.set("side", encoding.side);
  report.set("channels", encoding.channels);
  report.set("order", encoding.order);
  report.set("patches", encoding.patches);
}

}  // namespace

void print_rows(const Report& report, const Description& rows) {
  for (const auto& [label, text] : rows) {
    report.row(label, text);
  }
}

void report_encoding(Report& report, const Encoding& encoding) {
  set_encoding_members(report, encoding);
  report.row("encoding", describe(encoding));
}

void report_set(Report& report, const DataSet& data, std::optional<double> no_cnot_fidelity) {
  print_rows(report, describe_set(data, no_cnot_fidelity));
  report.set("count", item_count(data));
  report.set("classes", data.labels.classes);
  report.set("class_counts", class_counts(data.labels));
  if (data.encoding) {
    set_encoding_members(report, *data.encoding);
  }
  report.set("qubits", qubit_count(data));
  if (std::holds_alternative<CircuitSet>(data.items)) {
    const SetSummary summary = summarize(data);
    report.set_fields(summary);
    Json worst = Json::array();
    for (const std::size_t index : summary.worst) {
      worst.push_back(json_of(circuit_statistics(data, index)));
    }
    report.set("worst", worst);
  }
}

void add_statistics(Parser& parser, std::string& path) {
  parser.output(
      {"--statistics,--figures", "FILE", "Each circuit's quality and cost, as .csv or .json"}, path,
      {".csv", ".json"});
}

void write_statistics(OutputFile& file, const DataSet& data) {
  if (extension_of(file.path()) == ".json") {
    std::string text = "[";
    for (std::size_t i = 0; i < circuits_of(data).size(); ++i) {
      text.append(i == 0 ? "\n" : ",\n").append(json_text(json_of(circuit_statistics(data, i))));
    }
    file.write(text.append("\n]\n"));
  } else {
    file.write(statistics_csv(data));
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

}  // namespace qixel::cli
