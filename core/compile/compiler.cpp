#include <qixel/image.hpp>
#include <qixel/sim.hpp>

#include "compile/fringe.hpp"
#include "compile/search.hpp"
#include "mps/chain_order.hpp"

namespace qixel {
namespace {

// Progress stays below this until the last fit has ended.
constexpr double kMostProgress = 0.99;

// A point of the curve has at most this share of the loss of the one before, less some rounding.
constexpr double kClearlyLess = 0.9999;
constexpr double kLossNoise = 1e-10;

constexpr int kFastRefitIterations = 30;
constexpr int kRefitIterations = 200;

std::vector<float> decoded(const Encoding& encoding, std::span<const double> state) {
  std::vector<float> pixels(picture_size(encoding));
  decode(encoding, std::vector<float>(state.begin(), state.end()), std::span(pixels));
  return pixels;
}

std::vector<double> state_at(const DataSet& data, std::size_t index) {
  if (const std::size_t count = item_count(data) * patch_count(data); index >= count) {
    fail("index " + std::to_string(index) + " is out of range for " + std::to_string(count) +
         " states");
  }
  std::vector<double> state(std::size_t{1} << qubit_count(data));
  StateReader<double>(data).read_patch(index, state);
  return state;
}

}  // namespace

class Compiler::Job {
 public:
  Job(std::span<const double> target, const std::optional<Encoding>& encoding,
      const CompileOptions& options) {
    check(options);
    const int qubits = checked_qubit_count(target);
    if (encoding) {
      check(*encoding);
      check_qubits(*encoding, qubits);
      encoding_ = patch_encoding(*encoding);
    }
    target_ = normalised({target.begin(), target.end()});
    const Arrangement arrangement = arrange(qubits, encoding_, options);
    chain_ = arrangement.chain;
    if (qubits == 1) {
      return;
    }

    search_.plan = make_plan(arrangement.shape, options);
    search_.random = Random(options.seed);
    search_.target = in_chain_order<double>(target_, chain_);
    if (options.layout == LayoutKind::automatic && encoding) {
      fringe_ = peel_fringe(search_.target, search_.plan);
    }
    search_.bench.aim_at(search_.target);
    grow_layers(search_, [this](Candidate grown) {
      if (!search_.plan.moves_blocks) {
        return refit_with_fringe();
      }
      move_blocks(search_, std::move(grown), [this](const Candidate&) { refit_with_fringe(); });
    });
  }

  bool step() {
    const bool more = search_.bench.step();
    progress_ = more ? std::max(progress_, kMostProgress * search_.progress) : 1;
    return more;
  }

  double progress() const noexcept { return progress_; }

  Compiled result() const {
    if (chain_.size() == 1) {
      Circuit rotation{so4_layout(chain_, {}), {}};
      rotation.angles.push_back(2 * std::atan2(target_[1], target_[0]));
      return assess(std::move(rotation));
    }
    return result_for(search_.answer());
  }

  std::vector<CurvePoint> curve() const {
    std::vector<CurvePoint> points;
    for (const Candidate* candidate : front()) {
      const Circuit circuit = circuit_for(*candidate);
      points.push_back({cnot_count(circuit.layout), fidelity(target_, simulate(circuit))});
    }
    return points.empty() ? std::vector<CurvePoint>{{0, result().fidelity}} : points;
  }

  Compiled result_at(std::size_t point) const {
    const std::vector<const Candidate*> candidates = front();
    if (point >= std::max<std::size_t>(candidates.size(), 1)) {
      fail("point " + std::to_string(point) + " is not on the curve");
    }
    return candidates.empty() ? result() : result_for(*candidates[point]);
  }

 private:
  // The fringe was fitted to the target alone, and gains a little from adapting to the rest.
  void refit_with_fringe() {
    if (!fringe_.blocks.empty()) {
      search_.bench.aim_at(in_chain_order<double>(target_, chain_));
      search_.bench.fit(
          with_fringe(search_.answer(), fringe_),
          search_.plan.effort == Effort::fast ? kFastRefitIterations : kRefitIterations,
          [this](Candidate whole) { refitted_ = std::move(whole); });
    }
  }

  // The circuits up to the answer that are clearly better than all shorter ones.
  std::vector<const Candidate*> front() const {
    std::vector<const Candidate*> candidates;
    const Candidate* answer = search_.found.empty() ? nullptr : &search_.answer();
    for (const auto& [cnots, candidate] : search_.found) {
      if (candidates.empty() ||
          candidate.loss < kClearlyLess * candidates.back()->loss - kLossNoise) {
        candidates.push_back(&candidate);
      }
      if (&candidate == answer) {
        break;
      }
    }
    return candidates;
  }

  Circuit circuit_for(const Candidate& core) const {
    Candidate whole =
        refitted_ && &core == &search_.answer() ? *refitted_ : with_fringe(core, fringe_);
    for (OrthogonalBlock& block : whole.blocks) {
      block.wires = {chain_[block.wires.first], chain_[block.wires.second]};
    }
    return to_circuit(chain_, whole.blocks);
  }

  Compiled result_for(const Candidate& core) const { return assess(circuit_for(core)); }

  Compiled assess(Circuit circuit) const {
    const std::vector<double> state = simulate(circuit);
    return {std::move(circuit), fidelity(target_, state),
            encoding_ ? psnr(decoded(*encoding_, target_), decoded(*encoding_, state)) : NAN};
  }

  std::optional<Encoding> encoding_;
  std::vector<double> target_;
  std::vector<Wire> chain_;
  Fringe fringe_;
  Search search_;
  std::optional<Candidate> refitted_;
  double progress_ = 0;
};

Compiler::Compiler(std::span<const double> target, const std::optional<Encoding>& encoding,
                   const CompileOptions& options)
    : job_(std::make_unique<Job>(target, encoding, options)) {}

Compiler::Compiler(const DataSet& data, std::size_t index, const CompileOptions& options)
    : Compiler(state_at(data, index), data.encoding, options) {}

Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

bool Compiler::step() {
  return job_->step();
}

double Compiler::progress() const noexcept {
  return job_->progress();
}

Compiled Compiler::result() const {
  return job_->result();
}

std::vector<CurvePoint> Compiler::curve() const {
  return job_->curve();
}

Compiled Compiler::result_at(std::size_t point) const {
  return job_->result_at(point);
}

Compiled compile(std::span<const double> target, const std::optional<Encoding>& encoding,
                 const CompileOptions& options) {
  Compiler compiler(target, encoding, options);
  while (compiler.step()) {
  }
  return compiler.result();
}

}  // namespace qixel
