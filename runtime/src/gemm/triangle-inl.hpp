// Products and solves with a packed triangle. As in BLIS's fused gemmtrsm, the micro-kernel sums
// what lies beside a diagonal block, and the substitution follows in the same registers.

#include "gemm/microkernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

/// Substitution with the diagonal block whose first summed point is `first`.
template <bool IsLower, class T, Index Vectors>
HWY_INLINE void substitute(MicroKernel<T, Vectors, tileColumns> &kernel, Index first) {
  auto &x = kernel.sums;
  TEXC_UNROLL
  for (Index step = 0; step < tileColumns; ++step) {
    const Index k = IsLower ? step : tileColumns - 1 - step;
    const Vector<T> reciprocal = kernel.broadcast(k, first + k);
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      x[k][i] = hn::Mul(x[k][i], reciprocal);
    TEXC_UNROLL
    for (Index j = 0; j < tileColumns; ++j) {
      if (IsLower ? j <= k : j >= k)
        continue;
      const Vector<T> element = kernel.broadcast(j, first + k);
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        x[j][i] = hn::NegMulAdd(x[k][i], element, x[j][i]);
    }
  }
}

/// Overwrites the tile of `x` that starts at the summed point `first`.
template <Index Vectors, class T>
HWY_INLINE void applyToTile(const PackedTriangle<T> &t, Packed<T> x, Index first) {
  MicroKernel<T, Vectors, tileColumns> kernel(x, t.packed, {0, Vectors, first, tileColumns});
  // A product includes the diagonal block in its sum. All is near, so the sweep stands still.
  const Index own = t.invert ? 0 : tileColumns;
  kernel.accumulate(t.isLower ? 0 : first + tileColumns - own, t.isLower ? first + own : t.order,
                    {}, Sweep(x.data));

  const simd::Update<T> update{t.invert ? -1 : t.alpha, t.invert ? t.alpha : 0};
  TEXC_UNROLL
  for (Index j = 0; j < tileColumns; ++j) {
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      kernel.sums[j][i] = updated(kernel.sums[j][i], x.strip(i) + ((first + j) * lanes<T>), update);
  }
  if (t.invert && t.isLower)
    substitute<true>(kernel, first);
  else if (t.invert)
    substitute<false>(kernel, first);
  TEXC_UNROLL
  for (Index j = 0; j < tileColumns; ++j) {
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      hn::Store(kernel.sums[j][i], Tag<T>(), x.strip(i) + ((first + j) * lanes<T>));
  }
}

template <class T, Index Vectors = tileVectors>
void applyTriangle(const PackedTriangle<T> &t, Packed<T> x, Index rows) {
  if constexpr (Vectors > 1)
    if (rows <= (Vectors - 1) * lanes<T>)
      return applyTriangle<T, Vectors - 1>(t, x, rows);
  // A solve needs the new values of the other tiles, and a product the old ones.
  for (Index step = 0; step < t.order; step += tileColumns)
    applyToTile<Vectors>(t, x, t.isLower == t.invert ? step : t.order - tileColumns - step);
}

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
