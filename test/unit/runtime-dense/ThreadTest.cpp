#include "Reference.h"
#include "texc/blas.hpp"
#include "texc/parallel.hpp"

#include <thread>

namespace texc::testing {
namespace {

TEST(Threads, ExceptionsLeaveAParallelLoop) {
  std::jthread([] {
    setThreads(3);
    const auto failFrom = [](Index first) {
      return errorOf([=] {
        parallelFor(9, [=](Index i) {
          if (i >= first)
            throw Error(std::to_string(i));
        });
      });
    };
    EXPECT_EQ(failFrom(1), "1");
    EXPECT_EQ(failFrom(4), "4");
    EXPECT_EQ(failFrom(9), "");
  });
}

TEST(Threads, LittleWorkStaysOnItsThread) {
  std::jthread([] {
    setThreads(2);
    const auto isShared = [](Index work) {
      std::array<std::thread::id, 2> workers;
      parallelFor(2, work, [&](Index i) { workers[i] = std::this_thread::get_id(); });
      return workers[0] != workers[1];
    };
    EXPECT_FALSE(isShared(leastParallelWork - 1));
    EXPECT_TRUE(isShared(leastParallelWork));
  });
}

TEST(Threads, CountMustBePositive) {
  EXPECT_EQ(errorOf([] { setThreads(0); }), "the number of threads cannot be 0");
}

/// Each thread of a symv sums into a buffer of the BLAS. Whole numbers keep the sums exact.
TEST(Threads, CallersWithDifferentCountsShareTheBlas) {
  constexpr Index n = 300;
  std::vector<std::jthread> callers;
  for (const int count : {1, 2, 3, 5, 2})
    callers.emplace_back([count] {
      setThreads(count);
      const Matrix s(n, n, [=](Index i, Index j) { return (count + i + j) % 7; });
      const Matrix x(n, 1, [=](Index i, Index) { return i % (count + 2); });
      const Matrix expected = s * x;
      Operand<double> matrix(s, Storage::ColumnMajor), vector(x, Storage::ColumnMajor);
      Operand<double> y(x, Storage::ColumnMajor);
      Index wrong = 0;
      for (int call = 0; call < 300; ++call) {
        symv(1, matrix.view(), vector.vector(), 0, y.vector());
        for (Index i = 0; i < n; ++i)
          wrong += y.vector()(i) != expected(i, 0);
      }
      EXPECT_EQ(wrong, 0);
      EXPECT_EQ(threads(), count);
    });
}

} // namespace
} // namespace texc::testing
