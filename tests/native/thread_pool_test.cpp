#include <qixel/native/thread_pool.hpp>

#include <latch>

#include "support/testing.hpp"

using namespace qixel;

TEST_CASE("every task of many short loops runs once") {
  ThreadPool pool(GENERATE(1, 2, 5));
  const ParallelFor parallel_for = pool.parallel_for();
  Random random(1);
  for (int loop = 0; loop < 2000; ++loop) {
    std::vector<int> calls(random.below(12));
    parallel_for(calls.size(), [&](std::size_t i) { ++calls[i]; });
    REQUIRE(calls == std::vector<int>(calls.size(), 1));
  }
}

TEST_CASE("all threads take part, also after they fell asleep") {
  ThreadPool pool(3);
  for (int loop = 0; loop < 3; ++loop) {
    std::latch all_here(3);  // Opens only if three tasks run at once.
    pool.run(3, [&](std::size_t) { all_here.arrive_and_wait(); });
    CHECK(all_here.try_wait());
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

TEST_CASE("the first failure reaches the caller, and the pool goes on working") {
  ThreadPool pool(4);
  std::atomic<int> started = 0;
  const auto failing = [&](std::size_t i) {
    ++started;
    if (i >= 7) {
      fail("task " + std::to_string(i) + " failed");
    }
  };
  CHECK_FAILS(pool.run(1000, failing), "task 7 failed");
  CHECK(started <= 7 + pool.size());

  started = 0;
  pool.run(7, failing);
  CHECK(started == 7);
}

TEST_CASE("a task may use the pool itself") {
  ThreadPool pool(3);
  std::atomic<int> calls = 0;
  pool.run(8, [&](std::size_t) { pool.run(8, [&](std::size_t) { ++calls; }); });
  CHECK(calls == 64);
}
