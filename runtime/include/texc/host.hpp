// How the runtime shares the BLAS with the rest of the process. Generated code needs none of this.
#pragma once

#include <array>

namespace texc::detail {

/// What the host had asked of one OpenMP library for the calling thread, where it was
/// overridden.
struct TeamSetting {
  int size = 0;
  bool isDynamic = false;
};

/// For the process's first library, the BLAS's own, and GCC's, as far as they differ.
using TeamSettings = std::array<TeamSetting, 3>;

/// Held around each call to the BLAS or LAPACK. It gives the call the caller's `threads()`, or as
/// many as are sure to be granted, and then puts the host's settings back. It must not be nested.
class BlasThreads {
public:
  BlasThreads();
  /// No more threads than would repay a matrix product of so many multiplications.
  explicit BlasThreads(double multiplications);
  BlasThreads(const BlasThreads &) = delete;
  BlasThreads &operator=(const BlasThreads &) = delete;
  ~BlasThreads();

private:
  TeamSettings hosts_;
  bool sharesCount_ = false;
};

/// Whether the calling thread has called `setThreads`.
bool threadsWereSet();

/// Whether the BLAS is an OpenBLAS that uses SSE where there is AVX2. It picks its kernels by the
/// processor's model, and this is what it may do with one that is newer than itself.
bool blasFellBackOnSse();

} // namespace texc::detail
