// Compiles every state of a data set on the thread pool.
#pragma once

#include <qixel/native/thread_pool.hpp>
#include "journal.hpp"

namespace qixel::cli {

struct CompiledSet {
  DataSet data;                   ///< The circuits, with the input's encoding, labels and names.
  std::vector<CurvePoint> curve;  ///< The mean over all circuits.
  std::size_t resumed = 0;        ///< Circuits that came from the journal.
};

/// Shows progress. With a journal it resumes from it, and saves to it when interrupted.
/// The result is the same whatever the threads, and however often the job was stopped.
CompiledSet compile_set(const DataSet& data, const CompileOptions& options, ThreadPool& pool,
                        Journal* journal = nullptr);

}  // namespace qixel::cli
