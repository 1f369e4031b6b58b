// How functions and running jobs are offered to JavaScript.
#pragma once

#include <memory>

#include "convert.hpp"

namespace qixel::glue {

/// A function that the module's `call(name, arguments)` reaches. `arguments` is one object.
struct Binding {
  Binding(const char* spelling, std::function<val(const Arg& arguments)> whole)
      : name(spelling), run(std::move(whole)) {}

  /// Reads the space-separated `parameters` as the function's own types, and converts its result.
  template <class Function>
  Binding(const char* spelling, const char* parameters, Function function)
      : name(spelling), run([=](const Arg& arguments) {
          return apply(std::function(function), parameters, arguments);
        }) {}

  const char* name;
  std::function<val(const Arg&)> run;

 private:
  /// Reads the first of `names` and removes it.
  template <class T>
  static T next(std::string_view& names, const Arg& arguments) {
    const std::string key(names.substr(0, names.find(' ')));
    names.remove_prefix(std::min(names.size(), key.size() + 1));
    const Arg value = arguments[key.c_str()];
    if constexpr (HasFields<T> && !HasConverter<T>) {
      return key == "options" ? value.options<T>() : value.as<T>();
    } else if constexpr (std::is_same_v<T, Arg>) {
      return value;
    } else {
      return value.as<T>();
    }
  }

  template <class Result, class... Values>
  static val apply(const std::function<Result(Values...)>& function,
                   [[maybe_unused]] std::string_view names, const Arg& arguments) {
    // Braces read from left to right, so that the first wrong argument is the one named.
    std::tuple<std::decay_t<Values>...> values{next<std::decay_t<Values>>(names, arguments)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, std::move(values));
      return val::undefined();
    } else if constexpr (std::is_same_v<Result, val>) {
      return std::apply(function, std::move(values));
    } else {
      return to_js(std::apply(function, std::move(values)));
    }
  }
};

/// Constructing one adds functions to the module.
struct Bindings {
  Bindings(std::initializer_list<Binding> added);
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
