#include "texc/parallel.hpp"

#include "host/container.hpp"
#include "host/openmp.hpp"
#include "texc/host.hpp"

#include <cmath>
#include <exception>
#include <mutex>
#include <string>

namespace texc {
namespace {

/// What this thread has given to `setThreads`, or 0. OpenMP's own count belongs to the host.
thread_local int chosenThreads = 0;

/// OpenMP counts the processors that the process may run on, but not its quota of their time.
int defaultThreads() {
  static const double quota =
      std::getenv("OMP_NUM_THREADS") ? HUGE_VAL : std::ceil(host::limits().processors);
  return static_cast<int>(std::min<double>(host::defaultTeam(), quota));
}

} // namespace

void setThreads(int count) {
  if (count < 1)
    throw Error("the number of threads cannot be " + std::to_string(count));
  chosenThreads = count;
}

int threads() {
  const int wanted = chosenThreads > 0 ? chosenThreads : defaultThreads();
  return wanted == 1 ? 1 : std::min(wanted, host::largestTeam());
}

bool detail::threadsWereSet() { return chosenThreads > 0; }

void detail::parallelRanges(Index count, const void *body,
                            void (*run)(const void *, Index, Index)) {
  const int size = count < 2 ? 1 : threads();
  if (size == 1) {
    run(body, 0, count);
    return;
  }
  // An exception that leaves an OpenMP region ends the program.
  std::exception_ptr failure;
  Index failedThread = 0;
  std::mutex mutex;
  host::runTeam(size, [&](Index thread, Index team) {
    try {
      run(body, count * thread / team, count * (thread + 1) / team);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure || thread < failedThread) {
        failedThread = thread;
        failure = std::current_exception();
      }
    }
  });
  if (failure)
    std::rethrow_exception(failure);
}

} // namespace texc
