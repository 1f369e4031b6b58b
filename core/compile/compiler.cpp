#include <numbers>

#include <qixel/image.hpp>
#include <qixel/sim.hpp>

#include "base/text.hpp"
#include "compile/outer_wires.hpp"
#include "compile/search.hpp"
#include "mps/chain_order.hpp"
#include "mps/first_layer.hpp"

namespace qixel {
namespace {

// Progress stays below this until the last fit has ended.
constexpr double kMostProgress = 0.99;

// A point of the curve has at most this share of the loss of the one before, less some rounding.
constexpr double kClearlyLess = 0.9999;
constexpr double kLossNoise = 1e-10;

constexpr int kFastRefitIterations = 30;
constexpr int kRefitIterations = 200;

// Simulating a state of more qubits takes a step of its own.
constexpr std::size_t kQuickQubits = 15;

// One state with what it takes to decode it, as a set of one item.
DataSet lone_state(std::span<const double> target, const std::optional<Encoding>& encoding,
                   std::optional<double> norm) {
  const int qubits = checked_qubit_count(target);
  std::vector<double> state = normalised({target.begin(), target.end()});
  DataSet lone;
  if (encoding) {
    check(*encoding);
    check_qubits(*encoding, qubits);
    lone.encoding = patch_encoding(*encoding);
    const auto [low, high] = std::minmax_element(state.begin(), state.end());
    lone.norms = {norm.value_or(1 / std::max(-*low, *high))};
  }
  lone.items = Vectors{qubits, std::move(state)};
  return lone;
}

DataSet lone_state(const DataSet& data, std::size_t index) {
  if (const std::size_t count = item_count(data) * patch_count(data); index >= count) {
    fail("index {} is out of range for {}", index, count_of(count, "state"));
  }
  std::vector<double> state(std::size_t{1} << qubit_count(data));
  StateReader<double>(data).read_patch(index, state);
  const double norm = state_norm(data, index);
  DataSet lone =
      lone_state(state, data.encoding, std::isnan(norm) ? std::nullopt : std::optional(norm));
  if (const std::vector<double>& centre = data.preparation.centre; !centre.empty()) {
    const auto first = centre.begin() + index % patch_count(data) * state.size();
    lone.preparation.centre.assign(first, first + state.size());
  }
  return lone;
}

}  // namespace

CompileOptions options_for(const DataSet& data, CompileOptions options) {
  check(options);
  if (options.psnr && !data.encoding) {
    fail("psnr is a goal for pictures; for other states, give a fidelity");
  }
  if (item_count(data) * patch_count(data) > 1 && !needs_own_layouts(options)) {
    options.shared_layout = options.shared_layout.value_or(true);
  }
  if (!options.chain.empty()) {
    check_chain(options.chain, qubit_count(data));
  } else if (options.layout == LayoutKind::automatic &&
             (!data.encoding || data.encoding->kind == EncodingKind::amplitude)) {
    options.chain = sampled_chain(data);
  }
  return options;
}

class Compiler::Job {
 public:
  Job(DataSet lone, const CompileOptions& given)
      : lone_(std::move(lone)), target_(std::get<Vectors>(lone_.items).amplitudes) {
    const CompileOptions options = options_for(lone_, given);
    const Arrangement arrangement = arrange(qubit_count(lone_), lone_.encoding, options);
    chain_ = arrangement.chain;
    if (chain_.size() == 1) {
      return;
    }
    Plan& plan = search_.plan;
    plan = make_plan(arrangement.pattern, lone_.encoding, options);
    if (options.psnr) {
      plan.enough_loss = loss_for_psnr(*options.psnr);
    }
    search_.random = Random(options.seed);
    search_.target = in_chain_order(target_, chain_);
    if (options.layout == LayoutKind::automatic && lone_.encoding) {
      outer_ = peel_outer_wires(search_.target, plan);
    }
    if (options.psnr) {
      plan.enough_loss = 1;
      search_.shortfall = [this, goal = *options.psnr](const Candidate& inner) {
        return goal - assess(with_outer_wires(inner, outer_)).psnr;
      };
    }
    search_.fits.set_target(search_.target);
    search_.record({product_layer(search_.target)});
  }

  bool step() {
    const bool more = task_.resume();
    const double ahead = std::max(0.0, search_.progress_after_fit - search_.progress);
    const double done = search_.progress + ahead * search_.fits.fraction();
    progress_ = more ? std::max(progress_, kMostProgress * done) : 1;
    return more;
  }

  double progress() const noexcept { return progress_; }

  Compiled result() const {
    if (chain_.size() == 1) {
      Circuit rotation{so4_layout(chain_, {}), {}};
      rotation.angles.push_back(2 * std::atan2(target_[1], target_[0]));
      return assess(std::move(rotation));
    }
    return result_ ? *result_ : assess(with_outer_wires(search_.answer().candidate, outer_));
  }

  std::vector<CurvePoint> curve() const {
    std::vector<CurvePoint> points = curve_;
    const std::vector<const Candidate*> candidates = front();
    while (points.size() < candidates.size()) {
      points.push_back(point_of(*candidates[points.size()]));
    }
    return points.empty() ? std::vector<CurvePoint>{{0, result().fidelity}} : points;
  }

  Compiled result_at(std::size_t point) const {
    const std::vector<const Candidate*> candidates = front();
    if (point >= std::max<std::size_t>(candidates.size(), 1)) {
      fail("point {} is not on the curve", point);
    }
    return candidates.empty() || is_answer(*candidates[point])
               ? result()
               : assess(with_outer_wires(*candidates[point], outer_));
  }

 private:
  Task run() {
    if (chain_.size() == 1) {
      co_return;
    }
    co_await search();
    Candidate whole = with_outer_wires(search_.answer().candidate, outer_);
    Candidate product = search_.found.begin()->second.candidate;
    const bool large = chain_.size() > kQuickQubits;
    if (!outer_.blocks.empty()) {
      // The outer blocks were fitted to the target alone, and gain a little from adapting.
      co_await Pause{};
      std::vector<double> ordered = in_chain_order(target_, chain_);
      search_.fits.set_target(ordered);
      product.blocks = product_layer(std::move(ordered));
      co_await search_.fits.fit(product, kProductIterations);
      const bool fast = search_.plan.effort == Effort::fast;
      if (!search_.shortfall) {  // More fidelity can be less PSNR.
        co_await search_.fits.fit(whole, fast ? kFastRefitIterations : kRefitIterations);
      }
    }
    if (large) {
      co_await Pause{};
    }
    no_cnot_fidelity_ = fidelity(target_, simulate(circuit_of(std::move(product))));
    if (large) {
      co_await Pause{};
    }
    result_ = assess(std::move(whole));
    const std::vector<const Candidate*> candidates = front();
    while (large && curve_.size() < candidates.size()) {
      co_await Pause{};
      curve_.push_back(point_of(*candidates[curve_.size()]));
    }
  }

  Task search() {
    Plan& plan = search_.plan;
    if (plan.connectivity == Connectivity::all && chain_.size() <= kQuickQubits &&
        outer_.blocks.empty()) {
      const Candidate exact = exact_circuit(search_.target, places_of(chain_).front());
      search_.record(exact);
      plan.max_cnots = std::min(plan.max_cnots, std::max(0, cnot_count(exact) - 1));
    }
    Candidate current = search_.found.begin()->second.candidate;
    co_await grow_layers(search_, current);
    co_await restart_fits(search_, current);
    if (plan.own_layout && search_.answer().enough) {
      plan.moves_blocks = plan.cheap_openers = true;
    }
    if (plan.moves_blocks) {
      co_await move_blocks(search_, current);
      if (!search_.answer().enough) {
        co_await restart_fits(search_, current);
      }
      co_await drop_single_cnots(search_);
    }
  }

  // What is about enough, if all of the error shows in the picture.
  double loss_for_psnr(double decibels) const {
    const double squared_error = std::pow(10, -decibels / 10);
    const double per_error = search_.plan.is_frqi ? std::numbers::pi * std::numbers::pi / 4
                                                  : target_.size() / std::pow(lone_.norms[0], 2);
    return std::min(1.0, per_error * squared_error / 2);
  }

  bool is_answer(const Candidate& candidate) const {
    return &candidate == &search_.answer().candidate;
  }

  // The circuits up to the answer that are clearly better than all shorter ones.
  std::vector<const Candidate*> front() const {
    std::vector<const Candidate*> candidates;
    for (const auto& [cnots, found] : search_.found) {
      if (candidates.empty() ||
          found.candidate.loss < kClearlyLess * candidates.back()->loss - kLossNoise) {
        candidates.push_back(&found.candidate);
      }
      if (is_answer(found.candidate)) {
        break;
      }
    }
    return candidates;
  }

  // The outer blocks keep a fixed share of the overlap, so only the inner state is simulated.
  CurvePoint point_of(const Candidate& inner) const {
    if (result_ && is_answer(inner)) {
      return {cnot_count(result_->circuit.layout), result_->fidelity};
    }
    const int cnots = cnot_count(with_outer_wires(inner, outer_));
    if (outer_.blocks.empty()) {
      return {cnots, fidelity(target_, simulate(circuit_of(inner)))};
    }
    const Circuit circuit = to_circuit(plain_chain(search_.plan.pattern.qubits), inner.blocks);
    return {cnots, outer_.overlap * outer_.overlap * fidelity(search_.target, simulate(circuit))};
  }

  Circuit circuit_of(Candidate whole) const {
    for (OrthogonalBlock& block : whole.blocks) {
      block.wires = {chain_[block.wires.first], chain_[block.wires.second]};
    }
    return to_circuit(chain_, whole.blocks);
  }

  std::vector<float> decoded(std::span<const double> state) const {
    std::vector<float> pixels(picture_size(lone_.encoding.value_or(Encoding{})));
    decode_item(lone_, 0, std::vector<float>(state.begin(), state.end()), std::span(pixels));
    return pixels;
  }

  Compiled assess(Candidate whole) const { return assess(circuit_of(std::move(whole))); }

  Compiled assess(Circuit circuit) const {
    const std::vector<double> state = simulate(circuit);
    return {std::move(circuit), fidelity(target_, state),
            lone_.encoding ? psnr(decoded(target_), decoded(state)) : NAN,
            chain_.size() == 1 ? 1 : no_cnot_fidelity_};
  }

  DataSet lone_;
  std::span<const double> target_;
  std::vector<Wire> chain_;
  OuterWires outer_;
  Search search_;
  double progress_ = 0;
  double no_cnot_fidelity_ = NAN;
  std::optional<Compiled> result_;
  std::vector<CurvePoint> curve_;  // Computed ahead only for a large state.
  Task task_ = run();
};

Compiler::Compiler(std::span<const double> target, const std::optional<Encoding>& encoding,
                   const CompileOptions& options, std::optional<double> norm)
    : job_(std::make_unique<Job>(lone_state(target, encoding, norm), options)) {}

Compiler::Compiler(const DataSet& data, std::size_t index, const CompileOptions& options)
    : job_(std::make_unique<Job>(lone_state(data, index), options_for(data, options))) {}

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
