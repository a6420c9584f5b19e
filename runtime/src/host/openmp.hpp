// The OpenMP libraries of the process.
//
// A host may be built on another library than the runtime is: GCC's, say, beside LLVM's. Both
// export GCC's entry points, so the runtime calls those, in whichever library comes first, as the
// BLAS does. All three then share one pool of threads, and see each other's parallel regions.
#pragma once

#include "texc/host.hpp"

namespace texc::host {

using detail::TeamSettings;

/// What a parallel region of the calling thread gets if it asks for no number.
int defaultTeam();

/// The most threads that a region of the calling thread may have: 1 within another region, and
/// where fork has left the pool behind.
int largestTeam();

/// Whether the BLAS, in whichever library it runs, is sure to be granted a team of up to
/// `largestTeam` that is not dynamic.
bool isTeamAssured();

/// Calls `run(body)` on each of at most `size` threads. It must not throw.
void runTeam(int size, void *body, void (*run)(void *));

/// These three are for the threads of `runTeam`.
int threadInTeam();
int sizeOfTeam();
void waitForTeam();

/// Calls `body(thread, team)` on each thread of a team of at most `size`. It must not throw.
template <class Body>
void runTeam(int size, Body body) {
  runTeam(size, &body,
          [](void *erased) { (*static_cast<Body *>(erased))(threadInTeam(), sizeOfTeam()); });
}

/// Makes the calling thread's regions ask for exactly `size` threads. Returns what that displaced.
TeamSettings fixTeam(int size);
void restoreTeam(const TeamSettings &displaced);

} // namespace texc::host
