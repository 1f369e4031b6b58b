#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include <qixel/image.hpp>
#include <qixel/workflows/compiling.hpp>
#include <qixel/workflows/device_trial.hpp>

#include "base/text.hpp"
#include "workflows/task_queue.hpp"

namespace qixel {
namespace {

constexpr std::uint32_t kDefaultDeviceShots = 10'000;
// Runs on the device for each budget: of different states if there are enough, else of other seeds.
constexpr std::size_t kDeviceTrials = 4;
// Each budget that is tried has at least this many times the CNOTs of the one before.
constexpr double kBudgetRatio = 1.2;
// Faulty trajectories for each run, and for large states the amplitudes that those may hold in all.
constexpr std::size_t kMostTrajectories = 2048;
constexpr std::size_t kTrajectoryAmplitudes = std::size_t{1} << 24;

// Runs circuits for one of a set's states on a simulated device.
class DeviceTrial {
 public:
  DeviceTrial(const DataSet& data, std::size_t index, std::uint32_t shots, Random random)
      : shots_(shots), random_(random) {
    if (!data.encoding || !data.preparation.centre.empty()) {
      return;
    }
    encoding_ = patch_encoding(*data.encoding);
    if (const double norm = state_norm(data, index); !std::isnan(norm)) {
      norms_ = {norm};
    }
    std::vector<float> state(state_size(*encoding_));
    StateReader<float>(data).read_patch(index, state);
    original_.resize(picture_size(*encoding_));
    decode(*encoding_, state, original_, norms_);
  }

  DeviceBudget run(const Device& device, const Compiled& compiled) {
    const std::size_t trajectories = std::clamp<std::size_t>(
        kTrajectoryAmplitudes >> compiled.circuit.layout.qubits, 1, kMostTrajectories);
    const DeviceRun tried =
        try_on_device(compiled.circuit, device, shots_, random_, encoding_ ? trajectories : 1);
    return {
        cnot_count(compiled.circuit.layout), compiled.fidelity * tried.error_free_share,
        encoding_ ? psnr(original_, decode_counts(*encoding_, tried.counts, norms_).pixels) : NAN};
  }

 private:
  std::uint32_t shots_;
  Random random_;
  std::optional<Encoding> encoding_;  // Only if counts can be decoded.
  std::vector<double> norms_;
  std::vector<float> original_;
};

// At each budget, every trial takes its longest circuit within it, or else its shortest.
DeviceBudget best_budget(std::span<const std::vector<DeviceBudget>> trials) {
  const auto score = [](const DeviceBudget& b) { return std::isnan(b.psnr) ? b.fidelity : b.psnr; };
  DeviceBudget best{0, -1, NAN};
  for (const DeviceBudget& tried : trials.front()) {
    DeviceBudget mean{tried.cnots};
    for (const std::vector<DeviceBudget>& outcomes : trials) {
      const auto within =
          std::find_if(outcomes.rbegin(), outcomes.rend() - 1,
                       [&](const DeviceBudget& b) { return b.cnots <= tried.cnots; });
      mean.fidelity += within->fidelity / trials.size();
      mean.psnr += within->psnr / trials.size();
    }
    best = score(mean) > score(best) ? mean : best;
  }
  return best;
}

}  // namespace

void check(const CompileSetOptions& options) {
  check_fields(options);
  check(static_cast<const CompileOptions&>(options));
  if (options.device && (options.fidelity || options.psnr)) {
    fail("a device chooses within a depth or cnots, so give no fidelity or psnr with it");
  }
  if (options.shots && !options.device) {
    fail("shots apply only with a device");
  }
}

struct CompilePlanner::State {
  Task try_on_device(std::size_t trial) {
    const std::uint64_t states = item_count(job.data) * patch_count(job.data);
    const std::size_t index = trial * states / kDeviceTrials;
    CompileOptions options = job.options;
    options.effort = std::min(options.effort, Effort::normal);
    Compiler compiler(job.data, index, options);
    while (compiler.step()) {
      co_await Pause{};
    }
    DeviceTrial runner(job.data, index, shots, Random(options.seed, trial));
    const std::vector<CurvePoint> curve = compiler.curve();
    std::vector<DeviceBudget>& outcomes = trials[trial];
    for (std::size_t point = curve.size(); point-- > 0; ++points_done) {
      if (outcomes.empty() || curve[point].cnots * kBudgetRatio <= outcomes.front().cnots) {
        co_await Pause{};
        outcomes.insert(outcomes.begin(), runner.run(device, compiler.result_at(point)));
      }
      points_each = curve.size();
    }
  }

  CompileJob job;
  Device device;
  std::uint32_t shots = 0;
  std::vector<std::vector<DeviceBudget>> trials;  // By rising CNOTs.
  std::atomic<std::size_t> points_done = 0;
  std::atomic<std::size_t> points_each = 1;
  std::optional<TaskQueue> queue;
};

CompilePlanner::CompilePlanner(DataSet data, const CompileSetOptions& options,
                               std::optional<Shard> shard)
    : state_(std::make_unique<State>()) {
  check(options);
  std::vector<std::size_t> items(item_count(data));
  if (items.empty()) {
    fail("there is nothing to compile");
  }
  std::iota(items.begin(), items.end(), 0);
  if (const Preparation learnt = learn_preparation(data, items, options); learnt != Preparation{}) {
    apply_preparation(learnt, data);
  }
  check_has_states(data);
  CompileJob& job = state_->job;
  job.options = options_for(data, options);
  job.data = std::move(data);
  job.shard = shard;
  if (options.device) {
    state_->device = *options.device;
    state_->shots = options.shots.value_or(kDefaultDeviceShots);
    state_->trials.resize(kDeviceTrials);
    state_->queue.emplace(kDeviceTrials, std::bind_front(&State::try_on_device, state_.get()));
  }
}

CompilePlanner::~CompilePlanner() = default;

bool CompilePlanner::step(const ParallelFor& parallel_for) {
  return state_->queue && state_->queue->step(parallel_for);
}

SetProgress CompilePlanner::progress() const {
  return {1.0 * state_->points_done / state_->points_each, kDeviceTrials};
}

CompileJob CompilePlanner::result() {
  CompileJob& job = state_->job;
  if (state_->queue) {
    const DeviceBudget best = job.device.emplace(best_budget(state_->trials));
    job.options.depth.reset();
    job.options.cnots = best.cnots;
    const int most = state_->trials.front().back().cnots;
    job.notes.push_back(formatted(
        "under the simulated noise of {}, {} of up to {} CNOTs do best: {}{}",
        one_line(state_->device.name), best.cnots, most,
        std::isnan(best.psnr)
            ? formatted("a fidelity of about {:.3f}", best.fidelity)
            : formatted("about {:.1f} dB from {}", best.psnr, count_of(state_->shots, "shot")),
        best.cnots == most ? "; a larger budget may do better" : ""));
  }
  job.digest = job_digest(job.data, job.options);
  if (job.shard) {
    job.shard->job = job.digest;
    job.data = shard_of(job.data, *job.shard);
  }
  return std::move(job);
}

CompileJob plan_compile(DataSet data, const CompileSetOptions& options, std::optional<Shard> shard,
                        const ParallelFor& parallel_for) {
  CompilePlanner planner(std::move(data), options, shard);
  while (planner.step(parallel_for)) {
  }
  return planner.result();
}

}  // namespace qixel
