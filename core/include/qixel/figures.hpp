// Figures about whole sets: how good and how costly their circuits are, and how entangled.
#pragma once

#include <map>

#include <qixel/compile.hpp>

namespace qixel {

/// Means are over circuits, so over patches if there are any, and NaN if no value is known.
struct SetSummary {
  double mean_fidelity = 0;
  double mean_psnr = 0;
  double mean_cnots = 0;
  int cnots = 0;                       ///< Of the circuit with the most.
  int two_qubit_depth = 0;             ///< Likewise.
  std::vector<Wire> chain;             ///< Empty unless all circuits have the same.
  std::vector<double> class_fidelity;  ///< The mean for each of the labels' classes.
  std::vector<std::size_t> worst;      ///< The circuits of lowest fidelity, worst first.
};

/// Throws unless the data is a circuit set.
SetSummary summarize(const DataSet& data, std::size_t worst_count = 5);

/// The wires with spaces between them.
std::string chain_text(std::span<const Wire> chain);

/// A header, then a row per circuit: index, patch, name, label, fidelity, psnr, cnots,
/// two_qubit_depth and chain. Throws unless the data is a circuit set.
std::string figures_csv(const DataSet& data);

/// Averages the curves of many Compilers, in memory that does not grow with their number.
class MeanCurve {
 public:
  void add(std::span<const CurvePoint> curve);
  /// At each CNOT count that every curve can meet, the mean of their best points within it.
  std::vector<CurvePoint> points() const;

 private:
  std::map<int, double> gains_;  // What the sum of fidelities gains at each CNOT count.
  int first_cnots_ = 0;
  std::size_t count_ = 0;
};

/// A header, then a row per point: cnots, mean_fidelity.
std::string curve_csv(std::span<const CurvePoint> curve);

/// The fidelity of each state of one set with the same state of another, in double precision.
std::vector<double> fidelities_between(const DataSet& a, const DataSet& b,
                                       const ParallelFor& parallel_for = serial_for);

/// Throws unless `originals` give a circuit set its stored fidelities, which the wrong pictures, or
/// the right ones in another order, would not.
void check_originals(const DataSet& circuits, const DataSet& originals);

/// `bond_entropies` averaged over all states of a set.
std::vector<double> mean_bond_entropies(const DataSet& data, std::span<const Wire> chain,
                                        const ParallelFor& parallel_for = serial_for);

/// `truncate_bonds` on each patch of one picture's states, in place and along `picture_chain`.
/// Gives the mean fidelity that is left.
double truncate_picture(const Encoding& encoding, int bond_dimension, std::span<float> states);

}  // namespace qixel
