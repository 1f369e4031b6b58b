#include "bind.hpp"

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <malloc.h>

#include <map>

namespace qixel::glue {
namespace {

auto& functions() {
  static std::map<std::string, std::function<val(const Arg&)>> functions;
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

val memory() {
  return object({{"reserved", to_js(emscripten_get_heap_size())},
                 {"heap", to_js(mallinfo().uordblks)},
                 {"stack", to_js(emscripten_stack_get_base() - emscripten_stack_get_current())}});
}

bool step(const Arg& number, double milliseconds) {
  Job& job = find_job(number);
  const double end = emscripten_get_now() + milliseconds;
  bool running = job.step();
  while (running && milliseconds > 0 && emscripten_get_now() < end) {
    running = job.step();
  }
  return running;
}

const Bindings kBindings{
    {"version", "", version},
    {"memory", "", memory},
    {"step", "job milliseconds", step},
    {"progress", "job", [](const Arg& job) { return find_job(job).progress(); }},
    {"result", "job", [](const Arg& job) { return find_job(job).result(); }},
    {"dispose", "job", remove_job},
};

}  // namespace

Bindings::Bindings(std::initializer_list<Binding> added) {
  for (const Binding& binding : added) {
    functions().emplace(binding.name, binding.run);
  }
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
