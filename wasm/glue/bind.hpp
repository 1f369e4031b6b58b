// How functions and running jobs are offered to JavaScript.
#pragma once

#include <memory>

#include "value.hpp"

namespace qixel::glue {

/// Takes its arguments by name, from one object.
using Function = val (*)(const Arg& arguments);

/// Constructing one adds functions to those that the module's `call(name, arguments)` reaches.
struct Bindings {
  Bindings(std::initializer_list<std::pair<const char*, Function>> functions);
};

/// Long work or borrowed memory, of which JavaScript holds only a number. See Job in src/job.ts.
class Job {
 public:
  virtual ~Job() = default;

  virtual bool step() { return false; }
  virtual val progress() { return val::undefined(); }
  virtual val result() { return val::undefined(); }
};

val add_job(std::unique_ptr<Job> job);
Job* job_with(const Arg& number);
void remove_job(const Arg& number);

template <class Kind = Job>
Kind& find_job(const Arg& number) {
  auto* job = dynamic_cast<Kind*>(job_with(number));
  if (job == nullptr) {
    fail("the job has been disposed of");
  }
  return *job;
}

/// A job of core/workflows, on this thread.
template <class Workflow>
struct WorkflowJob : Job {
  template <class... Arguments>
  explicit WorkflowJob(Arguments&&... arguments)
      : workflow(std::forward<Arguments>(arguments)...) {}

  bool step() override { return workflow.step(serial_for); }
  val progress() override { return to_js(workflow.progress()); }
  val result() override { return to_js(workflow.result()); }

  Workflow workflow;
};

template <class Workflow, class... Arguments>
val start_workflow(Arguments&&... arguments) {
  return add_job(std::make_unique<WorkflowJob<Workflow>>(std::forward<Arguments>(arguments)...));
}

template <class Kind>
val start(const Arg& arguments) {
  return add_job(std::make_unique<Kind>(arguments));
}

}  // namespace qixel::glue
