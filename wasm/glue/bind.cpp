#include "bind.hpp"

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <malloc.h>

#include <map>

namespace qixel::glue {
namespace {

std::map<std::string, Function>& functions() {
  static std::map<std::string, Function> functions;
  return functions;
}

std::map<int, std::unique_ptr<Job>> jobs;
int last_job = 0;

// Failures are returned, for the caller to throw: an exception that crossed into JavaScript would
// leave the stack pointer where it was.
val call(const std::string& name, const val& arguments) {
  try {
    const auto found = functions().find(name);
    if (found == functions().end()) {
      fail("this call needs qixel.wasm, not qixel-lite.wasm");
    }
    return found->second(Arg(arguments, ""));
  } catch (const std::bad_alloc&) {
    return val::global("Error").new_(to_js("out of memory: WebAssembly has 2 GB in all"));
  } catch (const std::exception& error) {
    return val::global("Error").new_(to_js(error.what()));
  }
}

val memory(const Arg& /*arguments*/) {
  return object({{"reserved", to_js(emscripten_get_heap_size())},
                 {"heap", to_js(mallinfo().uordblks)},
                 {"stack", to_js(emscripten_stack_get_base() - emscripten_stack_get_current())}});
}

val step(const Arg& arguments) {
  Job& job = find_job(arguments["job"]);
  const double milliseconds = arguments["milliseconds"].number();
  const double end = emscripten_get_now() + milliseconds;
  bool running = job.step();
  while (running && milliseconds > 0 && emscripten_get_now() < end) {
    running = job.step();
  }
  return val(running);
}

val dispose(const Arg& arguments) {
  remove_job(arguments["job"]);
  return val::undefined();
}

const Bindings kBindings{
    {"version", [](const Arg&) { return to_js(version()); }},
    {"memory", memory},
    {"step", step},
    {"progress", [](const Arg& arguments) { return find_job(arguments["job"]).progress(); }},
    {"result", [](const Arg& arguments) { return find_job(arguments["job"]).result(); }},
    {"dispose", dispose},
};

}  // namespace

Bindings::Bindings(std::initializer_list<std::pair<const char*, Function>> added) {
  functions().insert(added.begin(), added.end());
}

val add_job(std::unique_ptr<Job> job) {
  jobs[++last_job] = std::move(job);
  return to_js(last_job);
}

Job* job_with(const Arg& number) {
  const auto found = jobs.find(number.integer());
  return found == jobs.end() ? nullptr : found->second.get();
}

void remove_job(const Arg& number) {
  jobs.erase(number.integer());
}

EMSCRIPTEN_BINDINGS(qixel) {
  emscripten::function("call", &call);
}

}  // namespace qixel::glue
