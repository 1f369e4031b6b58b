// Statistics of whole sets: how good and how costly their circuits are, and how entangled.
#pragma once

#include <map>

#include <qixel/compile.hpp>

namespace qixel {

/// Means are over circuits, so over patches if there are any, and NaN if no value is known.
struct SetSummary {
  double mean_fidelity = 0;
  double mean_psnr = 0;
  double mean_cnots = 0;
  int cnots = 0;
  std::size_t exact_cnots = 0;
  int two_qubit_depth = 0;
  std::optional<std::vector<Wire>> chain;
  std::optional<std::vector<int>> initial_layout;
  std::vector<double> class_fidelity;
  std::vector<std::size_t> worst;
};

template <>
struct Fields<SetSummary> {
  using T = SetSummary;
  static constexpr const char* name = "SetSummary";
  static constexpr std::tuple rows{
      Field{"cnots", &T::cnots, "Of the circuit with the most"},
      Field{"mean_cnots", &T::mean_cnots},
      Field{"exact_cnots", &T::exact_cnots, "What preparing a state exactly would cost"},
      Field{"two_qubit_depth", &T::two_qubit_depth, "Of the deepest circuit"},
      Field{"chain", &T::chain, "The wires along the line, if all circuits have the same"},
      Field{"initial_layout", &T::initial_layout, "The same as Qiskit takes it"},
      Field{"mean_fidelity", &T::mean_fidelity},
      Field{"class_fidelity", &T::class_fidelity, "The mean for each class"},
      Field{"mean_psnr", &T::mean_psnr},
      Field{"worst", &T::worst, "The circuits of lowest fidelity, worst first"}};
};

/// Throws unless the data is a circuit set.
SetSummary summarize(const DataSet& data, std::size_t worst_count = 5);

struct CircuitStatistics {
  std::size_t index = 0;  ///< Of the item.
  std::size_t patch = 0;
  std::optional<std::string> name;
  std::optional<std::string> label;
  double fidelity = 0;
  double psnr = 0;
  int cnots = 0;
  int two_qubit_depth = 0;
  std::vector<Wire> chain;
};

template <>
struct Fields<CircuitStatistics> {
  using T = CircuitStatistics;
  static constexpr const char* name = "CircuitStatistics";
  static constexpr std::tuple rows{
      Field{"index", &T::index},       Field{"patch", &T::patch},
      Field{"name", &T::name},         Field{"label", &T::label},
      Field{"fidelity", &T::fidelity}, Field{"psnr", &T::psnr},
      Field{"cnots", &T::cnots},       Field{"two_qubit_depth", &T::two_qubit_depth},
      Field{"chain", &T::chain}};
};

/// Of circuit number `index`, which is item * patches + patch.
CircuitStatistics circuit_statistics(const DataSet& data, std::size_t index);

/// A header, then those for each circuit. Throws unless the data is a circuit set.
std::string statistics_csv(const DataSet& data);

/// Items in each class.
std::vector<std::size_t> class_counts(const Labels& labels);

/// The wires with spaces between them.
std::string chain_text(std::span<const Wire> chain);

/// Averages the curves of many Compilers, in memory that does not grow with their number.
class MeanCurve {
 public:
  /// `circuits` is the number that the curve stands for, if it is a mean itself.
  void add(std::span<const CurvePoint> curve, std::size_t circuits = 1);
  /// At each CNOT count that every curve can meet, the mean of their best points within it.
  std::vector<CurvePoint> points() const;

 private:
  std::map<int, double> gains_;  // What the sum of fidelities gains at each CNOT count.
  int first_cnots_ = 0;
  std::size_t count_ = 0;
};

/// A header, then a row per point: cnots, mean_fidelity.
std::string curve_csv(std::span<const CurvePoint> curve);
/// A plot of the infidelity, on a logarithmic axis.
std::string curve_svg(std::span<const CurvePoint> curve);

/// Lines for people to read, each a label and its text.
using Description = std::vector<std::pair<std::string, std::string>>;

/// Such as "32x32 grey (FRQI), order hierarchical".
std::string describe(const Encoding& encoding);
/// The count, classes and encoding; for circuits also quality, cost and the worst cases.
Description describe_set(const DataSet& data, std::optional<double> no_cnot_fidelity = {});
/// A few evenly spread points, on two lines.
Description describe_curve(std::span<const CurvePoint> curve);

/// The fidelity of each state of one set with the same state of another, in double precision.
std::vector<double> fidelities_between(const DataSet& a, const DataSet& b,
                                       const ParallelFor& parallel_for = serial_for);

/// Throws unless `originals` give a circuit set its stored fidelities, which the wrong pictures, or
/// the right ones in another order, would not.
void check_originals(const DataSet& circuits, const DataSet& originals);

struct BondEntropies {
  std::vector<Wire> chain;
  std::vector<double> bits;  ///< Across each bond of the chain.
};

template <>
struct Fields<BondEntropies> {
  static constexpr const char* name = "BondEntropies";
  static constexpr std::tuple rows{Field{"chain", &BondEntropies::chain},
                                   Field{"bits", &BondEntropies::bits}};
};

Description describe_entropies(const BondEntropies& entropies);

/// Averages `bond_entropies` over all states of a set, which must outlive it.
class MeanEntropies {
 public:
  /// With no chain, it takes the one that the set's circuits share, or else the compiler's.
  explicit MeanEntropies(const DataSet& data, std::vector<Wire> chain = {});
  ~MeanEntropies();

  bool step(const ParallelFor& parallel_for);
  SetProgress progress() const;
  BondEntropies result() const;

 private:
  struct Sums;
  std::unique_ptr<Sums> sums_;
};

/// Runs MeanEntropies to its end.
std::vector<double> mean_bond_entropies(const DataSet& data, std::span<const Wire> chain,
                                        const ParallelFor& parallel_for = serial_for);

/// `truncate_bonds` on each patch of one picture's states, in place and along `picture_chain`.
/// Gives the mean fidelity that is left.
double truncate_picture(const Encoding& encoding, int bond_dimension, std::span<float> states);

}  // namespace qixel
