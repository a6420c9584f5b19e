// LU factorization with partial pivoting.
#include "dense/packed.hpp"
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "dense/sums.hpp"
#include "dense/swaps.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

namespace texc {
using namespace dense;
namespace {

/// As getrf, for a column-major A with no more columns than rows.
template <class T>
void factor(View<T, 2> a, RowNumbers swaps) {
  const auto [m, n] = a.extents();
  if (n <= 8 || !prefersPacked(m, n, n)) {
    fortran::Info info; // It can only report a zero pivot, which the caller finds.
    fortran::getrf<T>(m, n, a.data(), leadingDimension(a), swaps.data(), info);
    return;
  }
  const Index cut = n > 24 ? std::min(splitPoint(n), packedTriangleOrder) : 8;
  const Index rest = n - cut;
  factor(columnRange(a, 0, cut), segment(swaps, 0, cut));
  swapRows(columnRange(a, cut, rest), swaps, {0, cut});
  trsm(1, unitLower(diagonalBlock(a, 0, cut)), block(a, 0, cut, cut, rest));
  gemm(-1, block(a, cut, 0, m - cut, cut), block(a, 0, cut, cut, rest), 1,
       block(a, cut, cut, m - cut, rest));
  factor(block(a, cut, cut, m - cut, rest), segment(swaps, cut, rest));
  for (Index k = cut; k < n; ++k)
    swaps(k) += static_cast<std::int32_t>(cut);
  swapRows(columnRange(a, 0, cut), swaps, {cut, n});
}

/// Whether the last pivot of the factors in `a` is no larger than its rounding error.
template <class T>
bool lastPivotIsNoise(View<const T, 2> a) {
  const Index n = a.extent(0);
  Scratch scratch;
  const auto throughL = scratch.array<double>(n);
  const auto throughU = scratch.array<double>(n);
  errorGrowth(unitLower(a), throughL);
  errorGrowth(transposed(upper(a)), throughU);
  const double variance = sumOver({0, n}, [&](Index p) { return throughL(p) * throughU(p); });
  return !(noise<T> * std::sqrt(variance) < 1);
}

template <class T>
void checkFactors(View<const T, 2> a, const char *subject) {
  const Index n = a.extent(0);
  Scratch scratch;
  const auto columnSums = scratch.array<double>(n);
  forEachRange(n, 16, a.size(), [=](Range columns) {
    for (Index k = columns.begin; k < columns.end; ++k)
      columnSums(k) = sumOver({0, k + 1}, [u = &a(0, k)](Index i) { return std::abs(u[i]); });
  });
  checkFinite<double>(column(columnSums), Part::All, subject);
  checkPivots(diagonal(a), subject);

  WeakestPivot<T> weakest;
  for (Index k = 0; k < n; ++k) {
    // No element of L exceeds 1, so the column's sum usually spares a strided pass along the row.
    if (weakest.isWeaker(std::abs(a(k, k)), columnSums(k)))
      weakest.consider(k, std::abs(a(k, k)), sumOver({0, k}, [&](Index p) {
                         return std::abs(double{a(k, p)} * a(p, k));
                       }));
  }
  if (weakest.isSingular(n, [&](Index k) { return lastPivotIsNoise(diagonalBlock(a, 0, k + 1)); }))
    fail(subject, singular);
}

} // namespace

template <class T>
void lu(View<T, 2> a, RowNumbers p, const char *subject) {
  const Index n = p.size();
  Scratch scratch;
  const Staged matrix(scratch, a, Order::ByColumns);
  const auto swaps = scratch.array<std::int32_t>(n);
  factor(matrix.view(), swaps);
  checkFactors<T>(matrix.view(), subject);
  swapsToRowNumbers(swaps, p);
}

TEXC_INSTANTIATE(lu);

} // namespace texc
