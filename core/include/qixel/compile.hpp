// The compiler: a real state vector in, a shallow RY/CNOT circuit that prepares it out.
#pragma once

#include <memory>
#include <optional>

#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>

namespace qixel {

enum class Effort : std::uint8_t { fast, normal, best };
/// `folded` is the paper's layers on the folded chain; `automatic` picks both chain and layers.
enum class LayoutKind : std::uint8_t { automatic, paper, staircase, folded };
enum class Connectivity : std::uint8_t { line, all };
/// CNOTs per block: two, one, or up to three.
enum class GateSet : std::uint8_t { so4, sparse, general };

template <>
struct Names<Effort> {
  static constexpr const char* what = "effort";
  static constexpr std::array values{"fast", "normal", "best"};
};
template <>
struct Names<LayoutKind> {
  static constexpr const char* what = "layout";
  static constexpr std::array values{"auto", "paper", "staircase", "folded"};
};
template <>
struct Names<Connectivity> {
  static constexpr const char* what = "connectivity";
  static constexpr std::array values{"line", "all"};
};
template <>
struct Names<GateSet> {
  static constexpr const char* what = "gates";
  static constexpr std::array values{"so4", "sparse", "general"};
};

/// Set at most one of `depth`, `cnots`, `fidelity` and `psnr`; with none, the depth is 4. The first
/// two are upper limits.
///
/// The states of a set get the same layout, except with `fidelity` or `psnr`, with `cnots` at the
/// best effort, with all-pairs connectivity or with general gates.
struct CompileOptions {
  std::optional<int> depth;        ///< The CNOTs of this many layers of qubits - 1 blocks.
  std::optional<int> cnots;        ///< At most this many CNOTs.
  std::optional<double> fidelity;  ///< At least this fidelity, with as few CNOTs as we can find.
  Effort effort = Effort::normal;
  LayoutKind layout = LayoutKind::automatic;
  Connectivity connectivity = Connectivity::line;
  GateSet gates = GateSet::so4;
  std::uint64_t seed = 0;
  std::optional<double> psnr{};  ///< At least so many dB, with as few CNOTs as we can find.
  /// True keeps to the layout that any target gets, and false lets blocks move at any effort.
  /// Unset, a lone state gets that layout unless it is exact with fewer CNOTs.
  std::optional<bool> shared_layout{};
  std::vector<Wire> chain{};  ///< Empty leaves it to the compiler.
};

/// The search is in single precision, and counts any higher fidelity as 1.
inline constexpr double kExactFidelity = 1 - 1e-9;

inline constexpr int kMaxCnots = 4096;

template <>
struct Fields<CompileOptions> {
  using T = CompileOptions;
  static constexpr const char* name = "CompileOptions";
  static constexpr std::tuple rows{
      Field{"depth",
            &T::depth,
            "As many CNOTs as so many layers have (default 4)",
            {1, 0.5 * kMaxCnots}},
      Field{"cnots", &T::cnots, "Or: at most so many CNOTs", {0, kMaxCnots}},
      Field{"fidelity", &T::fidelity, "Or: at least this, with the fewest CNOTs found",
            above(0, 1)},
      Field{"psnr", &T::psnr, "Or: a picture of at least so many dB, likewise", above(0, 80)},
      Field{"effort", &T::effort, "How long to search (default normal)"},
      Field{"layout", &T::layout, "Where the blocks go (default auto)"},
      Field{"shared_layout", &T::shared_layout,
            "Give all circuits the same gates (default for a set)"},
      Field{"chain", &T::chain, "The wires in their order on the line (default: to suit the data)"},
      Field{"connectivity", &T::connectivity, "Which wires a CNOT may join (default line)"},
      Field{"gates", &T::gates, "Two, one or up to three CNOTs a block (default so4)"},
      Field{"seed", &T::seed, "The same seed gives the same result (default 0)"}};
};

/// Throws an Error that names the option at fault.
void check(const CompileOptions& options);

/// Fills in what is decided for a set as a whole, so that any part of it then compiles alike:
/// whether the layout is shared, and the chain for vectors. Throws if the options do not suit it.
CompileOptions options_for(const DataSet& data, CompileOptions options);

struct Compiled {
  Circuit circuit;
  double fidelity = 0;  ///< Of `circuit` as written, in double precision.
  double psnr = 0;      ///< Of the decoded picture in dB; NaN if the target is not a picture.
  /// What a product state reaches, to judge `fidelity` by. NaN until the search has ended.
  double no_cnot_fidelity = std::numeric_limits<double>::quiet_NaN();
};

struct CurvePoint {
  int cnots = 0;
  double fidelity = 0;
};

template <>
struct Fields<CurvePoint> {
  static constexpr const char* name = "CurvePoint";
  static constexpr std::tuple rows{Field{"cnots", &CurvePoint::cnots},
                                   Field{"fidelity", &CurvePoint::fidelity}};
};

/// Fits one circuit, a short step at a time. The result depends only on the target and options.
class Compiler {
 public:
  /// `target` is any real vector of 2^n entries, not all zero; it is normalised. For the state of
  /// a picture or of one patch, pass its encoding, which decides the chain. PSNR takes the
  /// brightness of amplitudes from `norm`, or without one makes the brightest value white.
  Compiler(std::span<const double> target, const std::optional<Encoding>& encoding,
           const CompileOptions& options, std::optional<double> norm = {});
  /// Compiles state number `index` of a set, which is item * patches + patch.
  Compiler(const DataSet& data, std::size_t index, const CompileOptions& options);
  Compiler(Compiler&&) noexcept;
  Compiler& operator=(Compiler&&) noexcept;
  ~Compiler();

  /// Works for a few milliseconds. Returns false once there is nothing left to do.
  bool step();
  /// From 0 to 1.
  double progress() const noexcept;
  /// The best circuit so far; there is one from the start.
  Compiled result() const;

  /// Fidelity against CNOTs for the circuits passed on the way, both increasing.
  std::vector<CurvePoint> curve() const;
  /// The circuit behind a point of `curve()`.
  Compiled result_at(std::size_t point) const;

 private:
  class Job;
  std::unique_ptr<Job> job_;
};

/// Runs a Compiler to its end.
Compiled compile(std::span<const double> target, const std::optional<Encoding>& encoding,
                 const CompileOptions& options = {});

/// The chain on which the compiler lays out pictures of this encoding.
std::vector<Wire> picture_chain(const Encoding& encoding);

/// CNOTs to prepare a state exactly by uniformly controlled rotations, between any pairs of wires.
std::size_t exact_cnot_count(int qubits, const std::optional<Encoding>& encoding) noexcept;
std::size_t exact_cnot_count(const DataSet& data) noexcept;

}  // namespace qixel
