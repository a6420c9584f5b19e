// The Fortran interface of the BLAS and LAPACK, which every vendor has. `fortran::gemm<T>` is sgemm
// or dgemm. Arguments that Fortran takes by address are references here.
#pragma once

#include "texc/host.hpp"
#include "texc/view.hpp"

#include <cstdint>
#include <limits>

namespace texc::dense::fortran {

constexpr Index largestInteger = std::numeric_limits<std::int32_t>::max();

[[noreturn]] void rejectInteger(Index value);
[[noreturn]] void rejectArgument(const char *routine, int position);

/// An INTEGER argument.
class Integer {
public:
  Integer(Index value) : value_(static_cast<std::int32_t>(value)) {
    if (value > largestInteger || value < -largestInteger)
      rejectInteger(value);
  }

  operator double() const { return value_; }

private:
  std::int32_t value_;
};

using Int = const Integer &;
using Flag = const char &;
/// The length of a `Flag`, which is 1. Fortran expects one for each after the other arguments.
using Length = std::size_t;

/// LAPACK's report. A positive value is for the caller to read; a negative one has been thrown.
struct Info {
  std::int32_t value = 0;
};

template <class Signature>
struct Routine;

template <class... Parameters>
struct Routine<void(Parameters...)> {
  void operator()(Parameters... arguments) const {
    const detail::BlasThreads threads(cost(arguments...));
    function(arguments...);
    (check(arguments), ...);
  }

  void check(const auto &) const {}
  void check(const Info &info) const {
    if (info.value < 0)
      rejectArgument(name, -info.value);
  }

  void (*function)(Parameters...);
  const char *name;
  /// The multiplications of a matrix product that would repay as many threads.
  double (*cost)(Parameters...);
};

template <class T, class Single, class Double>
constexpr auto *choose(Single *forFloat, Double *forDouble) {
  if constexpr (std::is_same_v<T, float>)
    return forFloat;
  else
    return forDouble;
}

/// `cost`, or no limit for a call that OpenBLAS keeps on one thread by itself. A lower count makes
/// LLVM's OpenMP disband its team, which would slow a blocked kernel at each of its small blocks.
double unlessAlone(bool isAlone, double cost);

// Reading an element of a matrix takes as long as about eight of a product's multiplications. The
// routines that reduce a matrix column by column share out only one column's work at a time.
// NOLINTBEGIN(misc-unused-parameters): a cost takes all the arguments of its routine.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define TEXC_ROUTINE(name, cost, ...)                                                              \
  template <class T>                                                                               \
  using name##Signature = void(__VA_ARGS__);                                                       \
  extern "C" name##Signature<float> s##name##_;                                                    \
  extern "C" name##Signature<double> d##name##_;                                                   \
  template <class T>                                                                               \
  constexpr Routine<name##Signature<T>> name {                                                     \
    choose<T>(s##name##_, d##name##_), #name, [](__VA_ARGS__) -> double { return cost; }           \
  }

TEXC_ROUTINE(gemv, unlessAlone((m * n) < 9000, (8 * m * n)), Flag trans, Int m, Int n,
             const T &alpha, const T *a, Int lda, const T *x, Int incx, const T &beta, T *y,
             Int incy, Length);
TEXC_ROUTINE(symv, (8 * n * n), Flag uplo, Int n, const T &alpha, const T *a, Int lda, const T *x,
             Int incx, const T &beta, T *y, Int incy, Length);
TEXC_ROUTINE(trmv, (4 * n * n), Flag uplo, Flag trans, Flag diag, Int n, const T *a, Int lda, T *x,
             Int incx, Length, Length, Length);
TEXC_ROUTINE(trsv, unlessAlone(true, (4 * n * n)), Flag uplo, Flag trans, Flag diag, Int n,
             const T *a, Int lda, T *x, Int incx, Length, Length, Length);

TEXC_ROUTINE(gemm, unlessAlone((m * n * k) < 2e5, (m * n * k)), Flag transa, Flag transb, Int m,
             Int n, Int k, const T &alpha, const T *a, Int lda, const T *b, Int ldb, const T &beta,
             T *c, Int ldc, Length, Length);
TEXC_ROUTINE(gemmt, (n * n * k / 2), Flag uplo, Flag transa, Flag transb, Int n, Int k,
             const T &alpha, const T *a, Int lda, const T *b, Int ldb, const T &beta, T *c, Int ldc,
             Length, Length, Length);
TEXC_ROUTINE(symm, (m * n * (side == 'L' ? m : n)), Flag side, Flag uplo, Int m, Int n,
             const T &alpha, const T *a, Int lda, const T *b, Int ldb, const T &beta, T *c, Int ldc,
             Length, Length);
TEXC_ROUTINE(syrk, (n * n * k / 2), Flag uplo, Flag trans, Int n, Int k, const T &alpha, const T *a,
             Int lda, const T &beta, T *c, Int ldc, Length, Length);
TEXC_ROUTINE(syr2k, (n * n * k), Flag uplo, Flag trans, Int n, Int k, const T &alpha, const T *a,
             Int lda, const T *b, Int ldb, const T &beta, T *c, Int ldc, Length, Length);
TEXC_ROUTINE(trmm, (m * n * (side == 'L' ? m : n) / 2), Flag side, Flag uplo, Flag trans, Flag diag,
             Int m, Int n, const T &alpha, const T *a, Int lda, T *b, Int ldb, Length, Length,
             Length, Length);
TEXC_ROUTINE(trsm, (m * n * (side == 'L' ? m : n) / 2), Flag side, Flag uplo, Flag trans, Flag diag,
             Int m, Int n, const T &alpha, const T *a, Int lda, T *b, Int ldb, Length, Length,
             Length, Length);

TEXC_ROUTINE(potrf, unlessAlone(n < 64, (n * n * n / 6)), Flag uplo, Int n, T *a, Int lda, Info &,
             Length);
TEXC_ROUTINE(pstrf, (8 * n * n), Flag uplo, Int n, T *a, Int lda, std::int32_t *pivots,
             std::int32_t &rank, const T &tolerance, T *work, Info &, Length);
TEXC_ROUTINE(getrf, unlessAlone((m * n) < 10000, (m * n * std::min<double>(m, n) / 3)), Int m,
             Int n, T *a, Int lda, std::int32_t *swaps, Info &);
TEXC_ROUTINE(trtri, (n * n * n / 6), Flag uplo, Flag diag, Int n, T *a, Int lda, Info &, Length,
             Length);
TEXC_ROUTINE(lauum, (n * n * n / 6), Flag uplo, Int n, T *a, Int lda, Info &, Length);
TEXC_ROUTINE(geqrf, (8 * m * n), Int m, Int n, T *a, Int lda, T *scales, T *work, Int lwork,
             Info &);
TEXC_ROUTINE(syevd, (8 * n * n), Flag job, Flag uplo, Int n, T *a, Int lda, T *w, T *work,
             Int lwork, std::int32_t *iwork, Int liwork, Info &, Length, Length);
TEXC_ROUTINE(syevr, (8 * n * n), Flag job, Flag range, Flag uplo, Int n, T *a, Int lda,
             const T &lowest, const T &highest, Int first, Int last, const T &tolerance,
             std::int32_t &found, T *w, T *z, Int ldz, std::int32_t *supports, T *work, Int lwork,
             std::int32_t *iwork, Int liwork, Info &, Length, Length, Length);
TEXC_ROUTINE(gesdd, (8 * m * n), Flag job, Int m, Int n, T *a, Int lda, T *s, T *u, Int ldu, T *vt,
             Int ldvt, T *work, Int lwork, std::int32_t *iwork, Info &, Length);
TEXC_ROUTINE(pbtrf, (16 * kd * kd), Flag uplo, Int n, Int kd, T *ab, Int ldab, Info &, Length);
TEXC_ROUTINE(gbtrf, (32 * kl * (kl + ku)), Int m, Int n, Int kl, Int ku, T *ab, Int ldab,
             std::int32_t *swaps, Info &);

#undef TEXC_ROUTINE
#pragma GCC diagnostic pop
// NOLINTEND(misc-unused-parameters)

/// As an lwork, asks for the best size of the workspace.
constexpr Index query = -1;

/// Throws unless an INTEGER can count the `least` workspace that a routine needs for a matrix of
/// so many `columns`.
void checkWorkspace(const char *subject, Index columns, double least);

/// The lwork to pass. The `answer` to a query may have been rounded down to fit a T, or have
/// wrapped around in LAPACK's own arithmetic.
template <class T>
Index workspaceSize(T answer, double least) {
  const double best = (answer * (1.0 + std::numeric_limits<T>::epsilon())) + 1;
  return static_cast<Index>(std::min<double>(std::max(best, least), largestInteger));
}

} // namespace texc::dense::fortran
