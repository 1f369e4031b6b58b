// Times the core on one thread, natively or in WebAssembly, on the inputs of bench/prepare.
//
//   qixel_bench [SIMD TARGET] [simulation] [training] [pixels]   a table; by default all three
//   qixel_bench [SIMD TARGET] GROUP --json FOLDER                JSON, and arrays in FOLDER
//   qixel_bench [SIMD TARGET] --yardstick                        Y in seconds
//   qixel_bench --targets                                        this machine's, best first
//
// The groups `import` and `svm` take their inputs from FOLDER.
#include <algorithm>
#include <cstdio>
#include <fstream>

#include "base/text.hpp"
#include "works.hpp"
#include "yardstick.hpp"

namespace qixel::bench {
namespace {

std::vector<Timing> time_group(const std::string& group, double y, const std::string& folder) {
  if (group == "simulation") {
    return time_simulation(y);
  }
  if (group == "training") {
    return time_training(y);
  }
  if (group == "pixels") {
    return time_pixels();
  }
  if (folder.empty() || (group != "import" && group != "svm")) {
    fail("'" + group + "' is not simulation, training, pixels or a SIMD target of this machine");
  }
  return group == "svm" ? time_svm(folder) : time_import(folder);
}

void print_table(const std::string& target, double y, const std::vector<std::string>& groups) {
  std::printf("%s: Y = %.2f us. Multiples of Y are per 40 blocks and 2,048 amplitudes.\n",
              target.c_str(), y * 1e6);
  for (const std::string& group : groups) {
    const std::vector<Timing> timings = time_group(group, y, "");
    std::printf("\n%-42s %10s %7s %7s\n", group.c_str(), "us", "Y", "goal");
    for (const Timing& timing : timings) {
      std::printf("  %-40s %10.2f %7.2f %7.2f\n", timing.work.c_str(), timing.seconds * 1e6,
                  timing.seconds / timing.size / y, timing.goal);
    }
  }
}

/// A line of JSON for each timing. The arrays of the first go to `folder`/0-NAME.npy, and so on.
void print_json(const std::vector<Timing>& timings, const std::string& folder) {
  for (std::size_t i = 0; i < timings.size(); ++i) {
    const Timing& timing = timings[i];
    const std::string prefix = folder + "/" + std::to_string(i) + "-";
    for (const auto& [name, array] : timing.arrays) {
      std::ofstream file(prefix + name + ".npy", std::ios::binary);
      if (!(file << text_of(write_npy(array)) << std::flush)) {
        fail("cannot write in " + folder);
      }
    }
    std::puts(formatted(R"({{"work": "{}", "seconds": {}}})", timing.work, timing.seconds).c_str());
  }
}

void run(std::vector<std::string> words) {
  const std::vector<std::string> targets = simd_targets();
  std::string target = targets.front();
  if (!words.empty() && std::count(targets.begin(), targets.end(), words.front()) > 0) {
    target = words.front();
    words.erase(words.begin());
  }
  use_simd_target(target);
  const double y = yardstick();
  if (words.empty()) {
    print_table(target, y, {"simulation", "training", "pixels"});
  } else if (words.front() == "--yardstick") {
    std::printf("%g\n", y);
  } else if (words.front() == "--targets") {
    for (const std::string& name : targets) {
      std::puts(name.c_str());
    }
  } else if (words.size() == 3 && words[1] == "--json") {
    print_json(time_group(words[0], y, words[2]), words[2]);
  } else {
    print_table(target, y, words);
  }
}

}  // namespace
}  // namespace qixel::bench

int main(int argc, char** argv) try {
  qixel::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "qixel_bench: %s\n", error.what());
  return 1;
}
