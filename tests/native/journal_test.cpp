#include <unistd.h>

#include <filesystem>
#include <fstream>

#include <qixel/native.hpp>

#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

namespace fs = std::filesystem;

struct JournalFolder {
  JournalFolder() { fs::create_directories(path); }
  ~JournalFolder() { fs::remove_all(path); }

  fs::path path = fs::temp_directory_path() / ("qixel-journal-" + std::to_string(::getpid()));
};

CompileJob job_with_seed(std::uint64_t seed) {
  Random random(1);
  std::vector<double> values(12 * 32);
  std::generate(values.begin(), values.end(), [&] { return random.normal(); });
  CompileSetOptions options;
  options.effort = Effort::fast;
  options.depth = 2;
  options.seed = seed;
  return plan_compile(vector_set(values, 32), options);
}

CompiledSet run_on_threads(JournalledCompiler& compiler) {
  ThreadPool pool(4);
  while (compiler.step(pool.parallel_for())) {
  }
  return compiler.result();
}

}  // namespace

TEST_CASE("a journal written by four threads resumes to the result of one, up to any damage") {
  const JournalFolder folder;
  const std::string output = (folder.path / "set.npz").string();
  const CompileJob job = job_with_seed(0);
  const CompiledSet alone = compile_set(job);
  const auto check_same = [&](const CompiledSet& result) {
    CHECK(circuits_of(result.data).angles == circuits_of(alone.data).angles);
    CHECK(result.no_cnot_fidelities == alone.no_cnot_fidelities);
    CHECK(curve_csv(result.curve) == curve_csv(alone.curve));
  };
  {
    JournalledCompiler first(job, output);
    CHECK(first.resumed() == 0);
    check_same(run_on_threads(first));
    CHECK(first.save() == 12);
    CHECK_FAILS(JournalledCompiler(job, output), "already running");
  }
  const fs::path journal = fs::directory_iterator(folder.path)->path();
  const std::uintmax_t size = fs::file_size(journal);  // Of twelve records of about one size.

  const CompileJob other_job = job_with_seed(1);
  const JournalledCompiler other(other_job, output);
  CHECK(other.resumed() == 0);
  CHECK(other.notes().at(0).find("is from other data or options") != std::string::npos);

  if (GENERATE(true, false)) {
    fs::resize_file(journal, size * 11 / 24);
  } else {
    std::fstream(journal, std::ios::in | std::ios::out | std::ios::binary).seekp(size * 11 / 24)
        << "damage";
  }
  JournalledCompiler second(job, output);
  CHECK(second.resumed() == 5);
  CHECK(second.progress().done == 5);
  check_same(run_on_threads(second));
  second.remove_journal();
  CHECK(fs::is_empty(folder.path));
}
