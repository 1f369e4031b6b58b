#include <qixel/workflows/compiling.hpp>

#include "base/text.hpp"
#include "workflows/task_queue.hpp"

namespace qixel {

class SetCompiler::Work {
 public:
  Work(const CompileJob& job, Observer observer)
      : job_(job),
        observer_(std::move(observer)),
        total_(item_count(job.data) * patch_count(job.data)),
        queue_(total_, [this](std::size_t index) { return compile_state(index); }) {}

  // Puts circuits in order as they finish, and holds back only those that overtook another.
  void add(FinishedCircuit finished) {
    const std::size_t index = finished.index;
    if (index >= total_ || has(index)) {
      return;
    }
    ++finished_;
    early_.emplace(index, std::move(finished));
    while (!early_.empty() && early_.begin()->first == circuits_.size()) {
      append(early_.extract(early_.begin()).mapped());
    }
  }

  bool step(const ParallelFor& parallel_for) { return queue_.step(parallel_for); }
  std::size_t finished_count() const noexcept { return finished_; }

  SetProgress progress() const {
    SetProgress progress{static_cast<double>(finished_count()), static_cast<double>(total_)};
    for (const auto& [index, fraction] : under_way_) {
      progress.done += fraction;
    }
    return progress;
  }

  CompiledSet result() {
    if (circuits_.size() != total_) {
      fail("only {} of {} are compiled", circuits_.size(), count_of(total_, "circuit"));
    }
    return {with_items(job_.data, std::move(circuits_)), std::move(no_cnot_), curve_.points()};
  }

 private:
  bool has(std::size_t index) const { return index < circuits_.size() || early_.contains(index); }

  // Where a state's task shows its progress; null if it has nothing to do.
  double* begin(std::size_t index) {
    const std::lock_guard lock(mutex_);
    return has(index) ? nullptr : &under_way_[index];
  }

  Task compile_state(std::size_t index) {
    double* fraction = begin(index);
    if (fraction == nullptr) {
      co_return;
    }
    Compiler compiler(job_.data, index, job_.options);
    do {
      *fraction = compiler.progress();
      co_await Pause{};
    } while (compiler.step());
    finish(index, compiler);
  }

  void finish(std::size_t index, const Compiler& compiler) {
    FinishedCircuit finished{index, compiler.result(), {}};
    if (job_.curve) {
      finished.curve = compiler.curve();
    }
    const std::lock_guard lock(mutex_);
    under_way_.erase(index);
    if (observer_) {
      observer_(finished);
    }
    add(std::move(finished));
  }

  void append(const FinishedCircuit& finished) {
    const Compiled& compiled = finished.compiled;
    if (circuits_.size() == 0) {
      // Growing by doubling would hold most of the angles twice.
      circuits_.angles.reserve(total_ * compiled.circuit.angles.size());
    }
    circuits_.add(compiled.circuit, compiled.fidelity, compiled.psnr);
    no_cnot_.push_back(compiled.no_cnot_fidelity);
    if (job_.curve) {
      curve_.add(finished.curve);
    }
  }

  const CompileJob& job_;
  Observer observer_;
  std::size_t total_;
  std::mutex mutex_;  // Guards the members below during a step.
  std::size_t finished_ = 0;
  std::map<std::size_t, double> under_way_;
  std::map<std::size_t, FinishedCircuit> early_;
  CircuitSet circuits_;
  std::vector<double> no_cnot_;
  MeanCurve curve_;
  TaskQueue queue_;
};

SetCompiler::SetCompiler(const CompileJob& job, Observer observer)
    : work_(std::make_unique<Work>(job, std::move(observer))) {}

SetCompiler::~SetCompiler() = default;

void SetCompiler::resume_with(FinishedCircuit circuit) {
  check(circuit.compiled.circuit);
  work_->add(std::move(circuit));
}

bool SetCompiler::step(const ParallelFor& parallel_for) {
  return work_->step(parallel_for);
}

SetProgress SetCompiler::progress() const {
  return work_->progress();
}

std::size_t SetCompiler::finished_count() const noexcept {
  return work_->finished_count();
}

CompiledSet SetCompiler::result() {
  return work_->result();
}

CompiledSet compile_set(const CompileJob& job, const ParallelFor& parallel_for) {
  SetCompiler compiler(job);
  while (compiler.step(parallel_for)) {
  }
  return compiler.result();
}

CompiledSet join_compiled(std::vector<CompiledSet> parts) {
  const auto count = static_cast<std::uint32_t>(parts.size());
  std::vector<Part> runs;
  std::vector<double> no_cnot;
  MeanCurve curve;
  bool has_curve = true;
  for (CompiledSet& part : parts) {
    const std::size_t circuits = circuits_of(part.data).size();
    no_cnot.insert(no_cnot.end(), part.no_cnot_fidelities.begin(), part.no_cnot_fidelities.end());
    has_curve = has_curve && !part.curve.empty();
    if (has_curve) {
      curve.add(part.curve, circuits);
    }
    const auto index = static_cast<std::uint32_t>(runs.size());
    runs.push_back({formatted("parts[{}]", index), {index + 1, count}, std::move(part.data)});
  }
  CompiledSet whole{merge_parts(std::move(runs)), std::move(no_cnot), {}};
  if (whole.no_cnot_fidelities.size() != circuits_of(whole.data).size()) {
    whole.no_cnot_fidelities.clear();
  }
  if (has_curve) {
    whole.curve = curve.points();
  }
  return whole;
}

}  // namespace qixel
