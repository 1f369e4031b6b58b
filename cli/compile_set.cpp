#include "compile_set.hpp"

#include <map>

#include <qixel/figures.hpp>

#include "interrupt.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

/// Puts circuits in order as they finish. It holds back only those that overtook another.
class InOrder {
 public:
  explicit InOrder(std::size_t total) : total_(total) {}

  void add(Finished finished) {
    if (finished.index >= total_ || has(finished.index)) {
      return;
    }
    const std::size_t index = finished.index;
    early_.emplace(index, std::move(finished));
    while (!early_.empty() && early_.begin()->first == circuits_.size()) {
      append(early_.begin()->second);
      early_.erase(early_.begin());
    }
  }

  bool has(std::size_t index) const { return index < circuits_.size() || early_.contains(index); }
  std::size_t size() const noexcept { return circuits_.size() + early_.size(); }
  std::vector<CurvePoint> curve() const { return curve_.points(); }
  CircuitSet take_circuits() { return std::move(circuits_); }

 private:
  void append(const Finished& finished) {
    const Compiled& compiled = finished.compiled;
    if (circuits_.size() == 0) {
      // Growing by doubling would hold most of the angles twice.
      circuits_.angles.reserve(total_ * compiled.circuit.angles.size());
    }
    circuits_.add(compiled.circuit, compiled.fidelity, compiled.psnr);
    curve_.add(finished.curve);
  }

  std::size_t total_;
  std::map<std::size_t, Finished> early_;
  CircuitSet circuits_;
  MeanCurve curve_;
};

Finished compile_one(const DataSet& data, std::size_t index, const CompileOptions& options,
                     Progress& progress) {
  Compiler compiler(data, index, options);
  double shown = 0;
  while (compiler.step()) {
    throw_if_interrupted();
    progress.advance(compiler.progress() - shown);
    shown = compiler.progress();
  }
  progress.advance(1 - shown);
  return {index, compiler.result(), compiler.curve()};
}

void resume(Journal& journal, InOrder& done) {
  journal.replay([&](Finished finished) { done.add(std::move(finished)); });
  if (done.size() > 0) {
    note("resuming with " + count_of(done.size(), "circuit") + " done");
  }
  for (const std::string& other : journal.others()) {
    note(other + ": is from other data or options, so it is neither used nor removed");
  }
}

}  // namespace

CompiledSet compile_set(const DataSet& data, const CompileOptions& options, ThreadPool& pool,
                        Journal* journal) {
  const std::size_t total = item_count(data) * patch_count(data);
  InOrder done(total);
  if (journal != nullptr) {
    resume(*journal, done);
  }
  const std::size_t resumed = done.size();
  std::vector<std::size_t> left;
  for (std::size_t index = 0; index < total; ++index) {
    if (!done.has(index)) {
      left.push_back(index);
    }
  }

  const InterruptGuard guard;
  try {
    Progress progress("compile", total, resumed);
    std::mutex mutex;
    pool.run(left.size(), [&](std::size_t task) {
      throw_if_interrupted();
      Finished finished = compile_one(data, left[task], options, progress);
      const std::lock_guard lock(mutex);
      if (journal != nullptr) {
        journal->add(finished);
      }
      done.add(std::move(finished));
    });
    throw_if_interrupted();
  } catch (const Interrupted&) {
    if (journal != nullptr && done.size() > 0) {
      journal->save();
      note("stopped with " + count_of(done.size(), "circuit") +
           " saved; run the same command to resume");
    }
    throw;
  }
  if (journal != nullptr && journal->on_disk()) {
    journal->save();  // Writing the output may yet fail.
  }
  return {{done.take_circuits(), data.encoding, data.labels, data.names}, done.curve(), resumed};
}

}  // namespace qixel::cli
