// Prints the seconds that one job takes. Usage: qixel_sweep JOB INPUT COUNT OUTPUT MODEL
#include <algorithm>
#include <cstdio>

#include "jobs.hpp"
#include "yardstick.hpp"

using namespace qixel::bench;

namespace {

/// The best of two runs, or of up to five that start within a fifth of a second.
void print_time(const std::function<void()>& work) {
  double best = time_of(work);
  double total = best;
  for (int run = 1; run < 2 || (run < 5 && total < 0.2); ++run) {
    const double seconds = time_of(work);
    best = std::min(best, seconds);
    total += seconds;
  }
  std::printf("%.9f\n", best);
}

}  // namespace

int main(int argc, char** argv) try {
  Jobs jobs = cpp_jobs();
  jobs.merge(c_jobs());
  jobs.merge(floor_jobs());
  if (argc != 6 || !jobs.contains(argv[1])) {
    std::fputs("usage: qixel_sweep JOB INPUT COUNT OUTPUT MODEL\n", stderr);
    return 2;
  }
  jobs[argv[1]]({argv[2], std::stoul(argv[3]), argv[4], argv[5]}, print_time);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
