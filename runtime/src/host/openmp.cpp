#include "host/openmp.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <span>

#include <dlfcn.h>
#include <omp.h>
#include <pthread.h>
#include <strings.h>

// What GCC compiles `omp parallel` and `omp barrier` to.
extern "C" {
void GOMP_parallel(void (*run)(void *), void *body, unsigned size, unsigned flags);
void GOMP_barrier();
}

namespace texc::host {
namespace {

template <class Function>
Function *lookUp(void *scope, const char *name, Function *linked) {
  void *found = dlsym(scope, name);
  return found ? reinterpret_cast<Function *>(found) : linked;
}

/// The file that holds an address. Both are null if there is none.
Dl_info fileOf(void *address) {
  Dl_info file{};
  return address && dladdr(address, &file) != 0 ? file : Dl_info{};
}

/// The first OpenMP library in a scope. A plain call would reach the one that the runtime is linked
/// with, because LLVM's has versions of its own for these symbols.
struct Library {
  void *scope = RTLD_DEFAULT;

#define TEXC_FIND(name) decltype(&::name) name = lookUp(scope, #name, &::name)
  TEXC_FIND(GOMP_barrier);
  TEXC_FIND(GOMP_parallel);
  TEXC_FIND(omp_get_dynamic);
  TEXC_FIND(omp_get_max_active_levels);
  TEXC_FIND(omp_get_max_threads);
  TEXC_FIND(omp_get_num_threads);
  TEXC_FIND(omp_get_thread_limit);
  TEXC_FIND(omp_get_thread_num);
  TEXC_FIND(omp_in_parallel);
  TEXC_FIND(omp_set_dynamic);
  TEXC_FIND(omp_set_num_threads);
#undef TEXC_FIND

  /// Whether it is LLVM's or Intel's, which are akin, and not GCC's.
  bool isLlvms = fileOf(dlsym(scope, "__kmpc_fork_call")).dli_fbase ==
                 fileOf(reinterpret_cast<void *>(GOMP_parallel)).dli_fbase;
};

/// The first is the runtime's. The others count where a host such as Python loads its modules
/// apart: the BLAS or the caller may then have been bound to them.
struct Libraries {
  Libraries() {
    for (const char *file : {fileOf(dlsym(RTLD_DEFAULT, "dgemm_")).dli_fname, "libgomp.so.1"})
      if (void *scope = file ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : nullptr) {
        const auto found =
            reinterpret_cast<decltype(&GOMP_parallel)>(dlsym(scope, "GOMP_parallel"));
        if (found && std::ranges::count(all, found, &Library::GOMP_parallel) == 0)
          all[count++] = {scope};
      }
    // A name that was not found is no error of the host's.
    dlerror();
  }

  std::array<Library, std::tuple_size_v<TeamSettings>> all;
  std::size_t count = 1;
};

std::span<const Library> libraries() {
  static const Libraries found;
  return {found.all.data(), found.count};
}

/// Whether this thread came through a fork from a process with other threads, which may have been
/// its pool. Threads that the child starts get pools of their own.
thread_local bool lostPool = false;
thread_local bool forksAmongThreads = false;
/// The same for any thread of the process.
std::atomic<bool> isChildOfThreads = false;
/// glibc's flag, which is set until a process starts its second thread.
const char *isSingleThreaded = nullptr;

// The pool may be the host's, so this cannot wait for the first call.
[[gnu::constructor]] void watchForks() {
  isSingleThreaded = static_cast<const char *>(dlsym(RTLD_DEFAULT, "__libc_single_threaded"));
  pthread_atfork([] { forksAmongThreads = !isSingleThreaded || *isSingleThreaded == 0; }, nullptr,
                 [] {
                   if (forksAmongThreads)
                     isChildOfThreads = lostPool = true;
                 });
}

bool canStartTeam(const Library &library) {
  // In a forked child LLVM's starts a new pool, while GCC's waits for the old one.
  return (library.isLlvms || !lostPool) && library.omp_get_max_active_levels() > 0;
}

/// Whether the caller is in a region of LLVM's library, which Clang's code uses even if GCC's comes
/// first. An idle library is not asked, because that would start it.
bool isInLlvmRegion() {
  using Query = int (*)(void *location);
  static const auto threads =
      reinterpret_cast<Query>(dlsym(RTLD_DEFAULT, "__kmpc_global_num_threads"));
  static const auto isActive = reinterpret_cast<Query>(dlsym(RTLD_DEFAULT, "__kmpc_in_parallel"));
  return threads && isActive && threads(nullptr) > 1 && isActive(nullptr) != 0;
}

/// Whether LLVM's library has been given a limit that OpenMP's functions do not report.
bool hasHiddenLimit() {
  const char *mode = std::getenv("KMP_LIBRARY");
  return (mode && strncasecmp(mode, "s", 1) == 0) || std::getenv("KMP_DEVICE_THREAD_LIMIT") ||
         std::getenv("KMP_ALL_THREADS") || std::getenv("KMP_MAX_THREADS");
}

} // namespace

int defaultTeam() { return libraries().front().omp_get_max_threads(); }

int largestTeam() {
  const Library &own = libraries().front();
  for (const Library &library : libraries())
    if (library.omp_in_parallel())
      return 1;
  if (!own.isLlvms && isInLlvmRegion())
    return 1;
  return canStartTeam(own) ? own.omp_get_thread_limit() : 1;
}

bool isTeamAssured() {
  static const bool isLimited = hasHiddenLimit();
  // A child may have neither its pool nor, with LLVM's library, the locks that the BLAS has made.
  return !isLimited && !isChildOfThreads &&
         std::ranges::all_of(libraries().subspan(1), canStartTeam);
}

void runTeam(int size, void *body, void (*run)(void *)) {
  libraries().front().GOMP_parallel(run, body, size, 0);
}

int threadInTeam() { return libraries().front().omp_get_thread_num(); }

int sizeOfTeam() { return libraries().front().omp_get_num_threads(); }

void waitForTeam() { libraries().front().GOMP_barrier(); }

TeamSettings fixTeam(int size) {
  TeamSettings displaced;
  for (std::size_t at = 0; const Library &library : libraries()) {
    auto &[oldSize, wasDynamic] = displaced[at++];
    if (const int found = library.omp_get_max_threads(); found != size) {
      oldSize = found;
      library.omp_set_num_threads(size);
    }
    wasDynamic = size > 1 && library.omp_get_dynamic() != 0;
    if (wasDynamic)
      library.omp_set_dynamic(0);
  }
  return displaced;
}

void restoreTeam(const TeamSettings &displaced) {
  for (std::size_t at = 0; const Library &library : libraries()) {
    const auto [size, isDynamic] = displaced[at++];
    if (size > 0)
      library.omp_set_num_threads(size);
    if (isDynamic)
      library.omp_set_dynamic(1);
  }
}

} // namespace texc::host
