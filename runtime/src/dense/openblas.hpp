// What the runtime knows of OpenBLAS beyond the standard routines. The address of each is null if
// the BLAS is another one, or a build or release of OpenBLAS that lacks it.
#pragma once

extern "C" {
[[gnu::weak]] const char *openblas_get_corename();
/// 0 without threads, 1 with its own, and 2 with OpenMP's.
[[gnu::weak]] int openblas_get_parallel();
/// Sets `blas_cpu_number`, and makes the buffers or threads for it. A lower count frees buffers.
[[gnu::weak]] void goto_set_num_threads(int count);

/// The one thread count for the whole process.
[[gnu::weak]] extern int blas_cpu_number;
/// The most threads that it takes from OpenMP: what OpenMP's count was when it started.
[[gnu::weak]] extern int blas_omp_number_max;
/// The count for calls from within a parallel region.
[[gnu::weak]] extern int blas_omp_threads_local;
/// Set for good by openblas_set_num_threads. OpenMP's count and regions are then disregarded.
[[gnu::weak]] extern int blas_is_num_threads_set_explicitly;
}

namespace texc::dense {

inline bool isOpenBlas() { return openblas_get_corename != nullptr; }

} // namespace texc::dense
