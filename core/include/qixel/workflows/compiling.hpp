// Compiling a whole set: first a CompilePlanner, then a SetCompiler on its job.
#pragma once

#include <qixel/device.hpp>
#include <qixel/preparation.hpp>
#include <qixel/shards.hpp>
#include <qixel/statistics.hpp>

namespace qixel {

struct CompileSetOptions : CompileOptions, PreparationOptions {
  std::optional<Device> device{};
  std::optional<std::uint32_t> shots{};
};

template <>
struct Fields<CompileSetOptions> {
  using T = CompileSetOptions;
  static constexpr const char* name = "CompileSetOptions";
  static constexpr auto rows = std::tuple_cat(
      Fields<CompileOptions>::rows, Fields<PreparationOptions>::rows,
      std::tuple{
          Field{"device", &T::device, "Spend only as much of the budget as pays under its noise"},
          Field{
              "shots", &T::shots, "That a picture gets on the device (default 10000)", {1, 1e9}}});
};

void check(const CompileSetOptions& options);

/// The budget that does best under a device's simulated noise, on a few of the states.
struct DeviceBudget {
  int cnots = 0;
  double fidelity = 0;
  double psnr = 0;
};

template <>
struct Fields<DeviceBudget> {
  using T = DeviceBudget;
  static constexpr const char* name = "DeviceBudget";
  static constexpr std::tuple rows{
      Field{"cnots", &T::cnots},
      Field{"fidelity", &T::fidelity, "The circuits' own, times the share of shots with no error"},
      Field{"psnr", &T::psnr, "Of the pictures decoded from noisy counts; NaN for other states"}};
};

/// All that is decided for the set as a whole, so that any of its items then compiles alone.
struct CompileJob {
  DataSet data;  ///< Prepared, and cut to the shard.
  CompileOptions options;
  std::uint64_t digest = 0;  ///< The `job_digest` of the whole set.
  std::optional<Shard> shard{};
  std::optional<DeviceBudget> device{};
  Notes notes{};
  bool curve = true;  ///< Whether to measure the smaller circuits passed on the way.
};

/// Learns the preparation and chooses chain and budget, from the whole set even for a shard.
/// Only a device takes more than one step.
class CompilePlanner {
 public:
  CompilePlanner(DataSet data, const CompileSetOptions& options, std::optional<Shard> shard = {});
  ~CompilePlanner();

  bool step(const ParallelFor& parallel_for);
  SetProgress progress() const;
  /// Call it once, after the last step.
  CompileJob result();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Runs a CompilePlanner to its end.
CompileJob plan_compile(DataSet data, const CompileSetOptions& options,
                        std::optional<Shard> shard = {},
                        const ParallelFor& parallel_for = serial_for);

struct FinishedCircuit {
  std::uint64_t index = 0;  ///< Of the state in the job's set.
  Compiled compiled;
  std::vector<CurvePoint> curve;
};

struct CompiledSet {
  DataSet data;                            ///< The circuits, in place of the job's items.
  std::vector<double> no_cnot_fidelities;  ///< Per circuit; empty if unknown.
  std::vector<CurvePoint> curve;           ///< The mean over all circuits; empty if not asked for.
};

/// Compiles each state of a job, which must outlive it. The result is the same whatever the
/// threads, and however often the work was stopped and resumed.
class SetCompiler {
 public:
  using Observer = std::function<void(const FinishedCircuit&)>;

  /// `observer` sees each new circuit, on any of the threads but one at a time.
  explicit SetCompiler(const CompileJob& job, Observer observer = {});
  ~SetCompiler();

  /// Takes a circuit that an earlier run of this job finished. Call it before the first step.
  void resume_with(FinishedCircuit circuit);

  bool step(const ParallelFor& parallel_for);
  /// In circuits, with fractions for those under way.
  SetProgress progress() const;
  std::size_t finished_count() const noexcept;
  /// Call it once, after the last step.
  CompiledSet result();

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

/// Runs a SetCompiler to its end.
CompiledSet compile_set(const CompileJob& job, const ParallelFor& parallel_for = serial_for);

/// Joins the results for consecutive runs of items. It keeps what all of them have.
CompiledSet join_compiled(std::vector<CompiledSet> parts);

/// What a result's fidelity does not say.
struct CompileQuality {
  double no_cnot_fidelity = 0;
  std::optional<std::size_t> unreached{};
  std::optional<int> suggested_cnots{};
  Notes notes{};
};

template <>
struct Fields<CompileQuality> {
  using T = CompileQuality;
  static constexpr const char* name = "CompileQuality";
  static constexpr std::tuple rows{
      Field{"no_cnot_fidelity", &T::no_cnot_fidelity, "What circuits with no CNOT reach"},
      Field{"unreached", &T::unreached, "With a goal, the circuits that miss it"},
      Field{"suggested_cnots", &T::suggested_cnots,
            "If the pictures will be hard to recognise, about the budget that they need"},
      Field{"notes", &T::notes, "The same for people, a line each"}};
};

CompileQuality judge_quality(const CompiledSet& result, const CompileOptions& options);

using CompilingTables =
    Tables<CompileOptions, CompileSetOptions, CurvePoint, DeviceBudget, CompileQuality, SetSummary>;

}  // namespace qixel
