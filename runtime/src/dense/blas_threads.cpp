// A threaded BLAS follows OpenMP's count for the calling thread. OpenBLAS also has one count for
// the whole process. Its threads wait for each other, and so for ever if OpenMP grants fewer.
#include "dense/openblas.hpp"
#include "host/openmp.hpp"
#include "host/team.hpp"
#include "memory.hpp"
#include "texc/host.hpp"

#include <atomic>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <utility>

#include <pthread.h>

namespace texc::detail {
namespace {

enum class Threading : int { None, Own, OpenMp };

Threading openBlasThreading() {
  static const auto threading = openblas_get_parallel && goto_set_num_threads && &blas_cpu_number
                                    ? static_cast<Threading>(openblas_get_parallel())
                                    : Threading::None;
  return threading;
}

/// Whether OpenBLAS takes its count from OpenMP, unless the call comes from a parallel region.
bool followsOpenMp() {
  return openBlasThreading() == Threading::OpenMp &&
         !(&blas_is_num_threads_set_explicitly && blas_is_num_threads_set_explicitly != 0);
}

/// Whether the host has ever given threads to calls from parallel regions.
bool nestsThreads() {
  static std::atomic<bool> seen = false;
  if (&blas_omp_threads_local && blas_omp_threads_local != 1)
    seen = true;
  return seen;
}

/// OpenBLAS maps a buffer for each thread, and tries for ever if it cannot. Returns how many of
/// `count` threads there is room for.
int fitBuffers(int count) {
  constexpr std::size_t buffer = std::size_t{129} << 20;
  thread_local int asked = 0;
  thread_local int fitted = 0;
  if (count > asked && dense::isOpenBlas()) {
    // A new thread also takes a stack and an arena of the heap.
    int more = count - fitted;
    while (more > 0 && !fitsAddressSpace((2 * more - (fitted == 0)) * buffer))
      --more;
    if (fitted + more == 0)
      rejectSize("the BLAS's buffer", buffer);
    fitted += more;
    asked = count;
  }
  return fitted > 0 ? std::min(count, fitted) : count;
}

/// OpenBLAS's count, borrowed from the host for as long as calls are in progress. Calls that want
/// the same number run side by side, and one that wants another waits for them.
///
/// openblas_set_num_threads would not do. It frees buffers that the host's calls on other threads
/// may be using, and in newer releases it parts OpenBLAS from OpenMP for good.
class SharedCount {
public:
  /// Returns the count that OpenBLAS has. It is above the host's only if `mayRaise`.
  int enter(int count, bool mayRaise) {
    const std::scoped_lock turn(queue_);
    std::unique_lock lock(mutex_);
    if (!mayRaise)
      count = std::min(count, calls_ > 0 ? hosts_ : blas_cpu_number);
    idle_.wait(lock, [&] { return calls_ == 0 || count == wanted_; });
    if (calls_++ == 0)
      borrow(count);
    return granted_;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    if (--calls_ > 0)
      return;
    // Any other count is one that the host has set meanwhile.
    if (blas_cpu_number == granted_)
      blas_cpu_number = hosts_;
    if (&blas_omp_threads_local)
      blas_omp_threads_local = hostsNested_;
    if (&blas_omp_number_max)
      blas_omp_number_max = hostsCap_;
    idle_.notify_one();
  }

  /// Waits for the calls in progress, and holds up new ones until `resume`.
  void pause() {
    queue_.lock();
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [&] { return calls_ == 0; });
  }

  void resume() { queue_.unlock(); }

private:
  void borrow(int count) {
    wanted_ = count;
    hosts_ = blas_cpu_number;
    if (&blas_omp_threads_local)
      hostsNested_ = std::exchange(blas_omp_threads_local, 1);
    if (&blas_omp_number_max)
      hostsCap_ = std::exchange(blas_omp_number_max, std::max(blas_omp_number_max, count));
    if (count > std::max(hosts_, prepared_)) {
      // Older releases change OpenMP's count too, and to less if they cannot have so many.
      const TeamSettings before = host::fixTeam(count);
      goto_set_num_threads(count);
      host::fixTeam(count);
      host::restoreTeam(before);
      prepared_ = blas_cpu_number;
    } else {
      blas_cpu_number = count;
    }
    granted_ = std::min(count, blas_cpu_number);
  }

  /// Held by the one call that waits, so that later ones cannot pass it for ever.
  std::mutex queue_;
  std::mutex mutex_;
  std::condition_variable idle_;
  int calls_ = 0;
  int wanted_ = 0;
  int granted_ = 0;
  /// The most that OpenBLAS has made threads or buffers for. It replaces any that it has freed.
  int prepared_ = 0;
  int hosts_ = 0;
  int hostsNested_ = 0;
  int hostsCap_ = 0;
};

SharedCount sharedCount;

// A child would inherit calls that never end. OpenBLAS also stops its threads and frees their
// buffers before a fork, in a handler that was registered earlier and so runs after this one.
[[gnu::constructor]] void pauseForForks() {
  const auto resume = [] { sharedCount.resume(); };
  pthread_atfork([] { sharedCount.pause(); }, resume, resume);
}

} // namespace

BlasThreads::BlasThreads() : BlasThreads(HUGE_VAL) {}

BlasThreads::BlasThreads(double multiplications) {
  // OpenBLAS gives threads to some routines at any size.
  int count = host::teamFor(multiplications / host::leastMultiplications);
  if (count > 1 && openBlasThreading() != Threading::Own && !host::isTeamAssured())
    count = 1;
  count = fitBuffers(count);
  const bool follows = followsOpenMp();
  // With one thread from OpenMP, OpenBLAS does not look at its own count.
  sharesCount_ = follows ? count > 1 || nestsThreads() : openBlasThreading() != Threading::None;
  if (sharesCount_)
    count = sharedCount.enter(count, follows || threadsWereSet());
  hosts_ = host::fixTeam(count);
}

BlasThreads::~BlasThreads() {
  host::restoreTeam(hosts_);
  if (sharesCount_)
    sharedCount.leave();
}

} // namespace texc::detail
