// This program is a host that uses OpenMP and the BLAS itself. Runtime/hosts.test also builds it
// with GCC's OpenMP. With TEXC_TEST_BLAS_THREADS set, it first gives OpenBLAS that many threads.
#include "texc/blas.hpp"
#include "texc/contraction.hpp"
#include "texc/lapack.hpp"
#include "texc/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include <dlfcn.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

template <class Function>
Function *find(const char *name, void *scope = RTLD_DEFAULT) {
  return reinterpret_cast<Function *>(dlsym(scope, name));
}

/// The most threads among which OpenBLAS has shared a call from this thread.
thread_local long widestCall = 1;
int gemmtCalls = 0;

} // namespace

/// Spies on OpenBLAS's way to its threads.
extern "C" int exec_blas(long count, void *tasks) {
  static auto *const real = find<decltype(exec_blas)>("exec_blas", RTLD_NEXT);
  widestCall = std::max(widestCall, count);
  return real(count, tasks);
}

/// Stands in for a routine that only one test could reach, and that one must not.
extern "C" void dgemmt_() { ++gemmtCalls; }

namespace texc {
namespace {

constexpr Index order = 264;
using Numbers = std::vector<double>;

View<double, 2> square(Numbers &numbers) { return columnMajor(numbers.data(), order, order); }

template <class Element>
Numbers tabulate(const Element &element) {
  Numbers numbers(order * order);
  for (Index j = 0; j < order; ++j)
    for (Index i = 0; i < order; ++i)
      square(numbers)(i, j) = static_cast<double>(element(i, j));
  return numbers;
}

/// Runs kernels whose threads wait for each other, and others that split their work in advance, on
/// a triangle of ones and its square.
bool kernelsAreRight() {
  Numbers l = tabulate([](Index i, Index j) { return i >= j; });
  const Numbers expected = tabulate([](Index i, Index j) { return std::min(i, j) + 1; });
  Numbers product(l.size()), contracted(l.size());
  gemm(1, square(l), transposed(square(l)), 0, square(product));
  gett(1, indexed(square(l), "ik"), indexed(square(l), "jk"), 0, indexed(square(contracted), "ij"));
  Numbers solved = expected, factor = expected;
  trsm(1, lower(square(l)), square(solved));
  cholesky(square(factor));
  return product == expected && contracted == expected &&
         solved == tabulate([](Index i, Index j) { return i <= j; }) &&
         factor == tabulate([](Index i, Index j) { return i >= j ? 1 : i + 1; });
}

/// Large enough to repay every team that is tried.
constexpr int symvOrder = 500;

template <class Symv>
long threadsOfSymv(const Symv &multiply) {
  Numbers s(Index{symvOrder} * symvOrder, 1), x(symvOrder, 1), y(symvOrder);
  widestCall = 1;
  multiply(s.data(), x.data(), y.data());
  EXPECT_EQ(y, Numbers(symvOrder, symvOrder));
  return widestCall;
}

/// The threads that the BLAS takes for a call of the runtime's.
long guestsBlasThreads() {
  return threadsOfSymv([](double *s, double *x, double *y) {
    symv(1, columnMajor(s, symvOrder, symvOrder), columnMajor(x, symvOrder), 0,
         columnMajor(y, symvOrder));
  });
}

/// The same for a call of the host's own.
long hostsBlasThreads() {
  return threadsOfSymv([](double *s, double *x, double *y) {
    using Int = const int &;
    using Real = const double &;
    find<void(const char *, Int, Real, double *, Int, double *, Int, Real, double *, Int, size_t)>(
        "dsymv_")("L", symvOrder, 1, s, symvOrder, x, 1, 0, y, 1, 1);
  });
}

int openBlasAnswer(const char *question) {
  auto *const ask = find<int()>(question);
  return ask ? ask() : 0;
}

/// Runs on a new thread, whose settings end with it.
template <class Body>
void onItsOwn(const Body &body) {
  std::thread(body).join();
}

/// The alarm is there to end a hang.
bool childIsRight() {
  const pid_t child = fork();
  if (child == 0) {
    alarm(100);
    _exit(kernelsAreRight() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

class Guest : public testing::Test {
protected:
  static void SetUpTestSuite() {
    auto *const set = find<void(int)>("openblas_set_num_threads");
    if (const char *count = std::getenv("TEXC_TEST_BLAS_THREADS"); count && set)
      set(std::stoi(count));
  }

  /// What the environment leaves of a team.
  static int allowed(int count) {
    return omp_get_max_active_levels() == 0 ? 1 : std::min(count, omp_get_thread_limit());
  }
};

TEST_F(Guest, ItsCountReachesTheBlas) {
  if (openBlasAnswer("openblas_get_parallel") == 0)
    GTEST_SKIP() << "the BLAS is not a threaded OpenBLAS";
  onItsOwn([] {
    for (const int count : {1, 3, 2, 1}) {
      setThreads(count);
      EXPECT_EQ(threads(), allowed(count));
      EXPECT_EQ(guestsBlasThreads(), allowed(count));
      EXPECT_TRUE(kernelsAreRight());
    }
  });
}

TEST_F(Guest, FollowsTheHostsCountUntilItIsGivenOne) {
  onItsOwn([] {
    omp_set_num_threads(1);
    EXPECT_EQ(threads(), 1);
    EXPECT_EQ(guestsBlasThreads(), 1);
    omp_set_num_threads(2);
    EXPECT_EQ(threads(), allowed(2));
    setThreads(3);
    EXPECT_EQ(threads(), allowed(3));
  });
}

TEST_F(Guest, LeavesTheHostsSettingsAlone) {
  const auto settings = [] {
    return std::tuple(omp_get_max_threads(), omp_get_dynamic(),
                      openBlasAnswer("openblas_get_num_threads"));
  };
  for (const int hostsCount : {2, 1})
    onItsOwn([&] {
      omp_set_num_threads(hostsCount);
      omp_set_dynamic(1);
      const long blasThreads = hostsBlasThreads();
      const auto before = settings();
      for (const int count : {3, 1, 2}) {
        setThreads(count);
        EXPECT_TRUE(kernelsAreRight());
        guestsBlasThreads();
        EXPECT_EQ(settings(), before);
        EXPECT_EQ(hostsBlasThreads(), blasThreads);
      }
    });
}

TEST_F(Guest, StaysOnItsThreadInTheHostsRegion) {
  for (const int levels : {1, 4})
    onItsOwn([=] {
      omp_set_dynamic(0);
      if (allowed(2) == 2)
        omp_set_max_active_levels(levels);
#pragma omp parallel num_threads(2)
      {
        setThreads(3);
        EXPECT_EQ(threads(), 1);
        EXPECT_EQ(guestsBlasThreads(), 1);
        EXPECT_TRUE(kernelsAreRight());
      }
    });
}

TEST_F(Guest, RunsItsLoopsOnTheHostsThreads) {
  onItsOwn([] {
    omp_set_dynamic(0);
    setThreads(2);
    EXPECT_TRUE(kernelsAreRight());
    const int team = allowed(2);
    parallelFor(2, [=](Index) {
      EXPECT_EQ(omp_get_num_threads(), team);
      EXPECT_EQ(guestsBlasThreads(), 1);
      EXPECT_TRUE(kernelsAreRight());
    });
  });
}

TEST_F(Guest, IsRightWithFewerThreadsThanItAsksFor) {
  onItsOwn([] {
    // A dynamic team has no more threads than there are processors.
    omp_set_dynamic(1);
    setThreads(omp_get_num_procs() + 3);
    EXPECT_TRUE(kernelsAreRight());
    std::vector<int> visits(1000);
    parallelFor(std::ssize(visits), [&](Index i) { ++visits[i]; });
    EXPECT_EQ(visits, std::vector(1000, 1));

    const int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(0);
    EXPECT_EQ(threads(), 1);
    EXPECT_TRUE(kernelsAreRight());
    omp_set_max_active_levels(levels);
  });
}

TEST_F(Guest, WorksInAForkedChild) {
  onItsOwn([] {
    setThreads(2);
    // At first only the host has used this thread's pool.
    std::atomic<int> team = 0;
#pragma omp parallel num_threads(2)
    ++team;
    EXPECT_TRUE(childIsRight());
    EXPECT_TRUE(kernelsAreRight());
    EXPECT_TRUE(childIsRight());
    EXPECT_EQ(threads(), allowed(2));
  });
}

TEST_F(Guest, SurvivesForksDuringItsCalls) {
  if (allowed(2) == 1)
    GTEST_SKIP() << "a call with one thread does not hold up a fork";
  const std::jthread caller([](const std::stop_token &stop) {
    setThreads(2);
    while (!stop.stop_requested())
      guestsBlasThreads();
  });
  onItsOwn([] {
    setThreads(3);
    for (int trial = 0; trial < 8; ++trial)
      ASSERT_TRUE(childIsRight());
  });
}

TEST_F(Guest, AvoidsTheSlowGemmtOfOpenBlas) {
  if (!find<void()>("openblas_get_config"))
    GTEST_SKIP() << "the BLAS is not OpenBLAS";
  Numbers ones(order * order, 1), s(order * order);
  gemmt(1, square(ones), square(ones), 0, square(s));
  EXPECT_EQ(s, tabulate([](Index i, Index j) { return i >= j ? order : 0; }));
  EXPECT_EQ(gemmtCalls, 0);
}

} // namespace
} // namespace texc
