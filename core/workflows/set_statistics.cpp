// The summary and tables of a circuit set, from the statistics that it stores.
#include <algorithm>
#include <cmath>

#include <qixel/formats.hpp>
#include <qixel/line_plot.hpp>
#include <qixel/statistics.hpp>

#include "base/text.hpp"
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

/// The mean of the values that are known.
class KnownMean {
 public:
  void add(double value) noexcept {
    if (!std::isnan(value)) {
      sum_ += value;
      ++count_;
    }
  }
  double value() const noexcept { return count_ == 0 ? NAN : sum_ / count_; }

 private:
  double sum_ = 0;
  std::size_t count_ = 0;
};

std::vector<std::size_t> worst_circuits(std::span<const double> fidelities, std::size_t count) {
  std::vector<std::size_t> known;
  for (std::size_t i = 0; i < fidelities.size(); ++i) {
    if (!std::isnan(fidelities[i])) {
      known.push_back(i);
    }
  }
  std::vector<std::size_t> worst(std::min(count, known.size()));
  std::partial_sort_copy(known.begin(), known.end(), worst.begin(), worst.end(),
                         [&](std::size_t a, std::size_t b) {
                           return std::pair(fidelities[a], a) < std::pair(fidelities[b], b);
                         });
  return worst;
}

}  // namespace

SetSummary summarize(const DataSet& data, std::size_t worst_count) {
  const CircuitSet& set = circuits_of(data);
  SetSummary summary;
  std::vector<int> layout_cnots;
  bool one_chain = !set.layouts.empty();
  for (const Layout& layout : set.layouts) {
    layout_cnots.push_back(cnot_count(layout));
    one_chain = one_chain && layout.chain == set.layouts.front().chain;
    summary.cnots = std::max(summary.cnots, layout_cnots.back());
    summary.two_qubit_depth = std::max(summary.two_qubit_depth, two_qubit_depth(layout));
  }
  if (one_chain) {
    summary.chain = set.layouts.front().chain;
    summary.initial_layout = initial_layout(set.layouts.front().chain);
  }
  summary.exact_cnots = exact_cnot_count(data);

  KnownMean fidelity;
  KnownMean psnr;
  KnownMean cnots;
  std::vector<KnownMean> by_class(data.labels.classes.size());
  for (std::size_t i = 0; i < set.size(); ++i) {
    fidelity.add(set.fidelities[i]);
    psnr.add(set.psnrs[i]);
    cnots.add(layout_cnots[set.layout_of[i]]);
    if (!data.labels.class_of.empty()) {
      by_class[data.labels.class_of[i / patch_count(data)]].add(set.fidelities[i]);
    }
  }
  summary.mean_fidelity = fidelity.value();
  summary.mean_psnr = psnr.value();
  summary.mean_cnots = cnots.value();
  for (const KnownMean& mean : by_class) {
    summary.class_fidelity.push_back(mean.value());
  }
  summary.worst = worst_circuits(set.fidelities, worst_count);
  return summary;
}

std::string chain_text(std::span<const Wire> chain) {
  return wire_list(chain, " ");
}

std::vector<std::size_t> class_counts(const Labels& labels) {
  std::vector<std::size_t> counts(labels.classes.size());
  for (const std::uint32_t index : labels.class_of) {
    ++counts[index];
  }
  return counts;
}

CircuitStatistics circuit_statistics(const DataSet& data, std::size_t index) {
  const CircuitSet& set = circuits_of(data);
  const Layout& layout = set.layout(index);
  const Labels& labels = data.labels;
  const std::size_t item = index / patch_count(data);
  return {
      item,
      index % patch_count(data),
      data.names.empty() ? std::nullopt : std::optional(data.names[item]),
      labels.class_of.empty() ? std::nullopt : std::optional(labels.classes[labels.class_of[item]]),
      set.fidelities[index],
      set.psnrs[index],
      cnot_count(layout),
      two_qubit_depth(layout),
      layout.chain};
}

std::string statistics_csv(const DataSet& data) {
  const CircuitSet& set = circuits_of(data);
  const Labels& labels = data.labels;
  std::vector<std::string> layouts;
  for (const Layout& layout : set.layouts) {
    layouts.push_back(formatted("{},{},{}", cnot_count(layout), two_qubit_depth(layout),
                                chain_text(layout.chain)));
  }
  std::vector<std::string> classes(labels.classes.size());
  std::transform(labels.classes.begin(), labels.classes.end(), classes.begin(), csv_text);
  const std::size_t patches = patch_count(data);
  std::string csv = "index,patch,name,label,fidelity,psnr,cnots,two_qubit_depth,chain\n";
  for (std::size_t i = 0; i < set.size(); ++i) {
    const std::size_t item = i / patches;
    append_format(csv, "{},{},{},{},{},{},{}\n", item, i % patches,
                  data.names.empty() ? "" : csv_text(data.names[item]),
                  labels.class_of.empty() ? "" : classes[labels.class_of[item]],
                  csv_number(set.fidelities[i]), csv_number(set.psnrs[i]),
                  layouts[set.layout_of[i]]);
  }
  return csv;
}

void MeanCurve::add(std::span<const CurvePoint> curve, std::size_t circuits) {
  if (curve.empty()) {
    fail("a curve needs at least one point");
  }
  double previous = 0;
  for (const CurvePoint& point : curve) {
    gains_[point.cnots] += circuits * (point.fidelity - previous);
    previous = point.fidelity;
  }
  first_cnots_ = std::max(first_cnots_, curve.front().cnots);
  count_ += circuits;
}

std::vector<CurvePoint> MeanCurve::points() const {
  std::vector<CurvePoint> points;
  double sum = 0;
  for (const auto& [cnots, gain] : gains_) {
    sum += gain;
    if (cnots >= first_cnots_) {
      points.push_back({cnots, sum / count_});
    }
  }
  return points;
}

std::string curve_csv(std::span<const CurvePoint> curve) {
  std::string csv = "cnots,mean_fidelity\n";
  for (const CurvePoint& point : curve) {
    append_format(csv, "{},{}\n", point.cnots, csv_number(point.fidelity));
  }
  return csv;
}

std::string curve_svg(std::span<const CurvePoint> curve) {
  Plot plot{"CNOTs", "mean infidelity", {PlotLine{}}, true};
  for (const CurvePoint& point : curve) {
    plot.lines[0].x.push_back(point.cnots);
    plot.lines[0].y.push_back(1 - std::min(point.fidelity, kExactFidelity));
  }
  return plot_svg({&plot, 1});
}

}  // namespace qixel
