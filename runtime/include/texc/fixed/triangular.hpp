// Substitution, with a vector along each row of the right-hand sides.
#pragma once

#include "texc/fixed/copies.hpp"
#include "texc/fixed/pivots.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// The same triangle with its rows and columns in reverse order.
template <class T, Form F>
TEXC_INLINE constexpr auto reversed(Ref<T, F> t) {
  constexpr Form form{F.rows,  F.columns, -F.down, -F.across, F.above,
                      F.below, F.isUnit,  false,   F.isPacked};
  return Ref<T, form>{&t(F.rows - 1, F.columns - 1)};
}

/// Solves for the `Count` unknowns from `first` on, in `Height` vectors of right-hand sides.
/// `unknown(i, p)` is vector p of unknown i.
template <Index Count, Index Height, bool IsUnrolled, class U, Form L>
TEXC_INLINE inline void substituteBlock(Ref<U, L> l, const auto &reciprocals, Index first,
                                        const auto &unknown) {
  std::remove_reference_t<decltype(unknown(0, 0))> x[Count][Height];
  forEach<Count * Height>([&](Index n) TEXC_INLINE {
    x[n / Height][n % Height] = unknown(first + (n / Height), n % Height);
  });
  const auto eliminate = [&](Index i, Index k, const auto &known) TEXC_INLINE {
    if (L.below >= L.rows - 1 || first + i - k <= L.below)
      forEach<Height>([&](Index p) TEXC_INLINE { x[i][p] -= known(p) * l(first + i, k); });
  };
  forRange<L.rows, IsUnrolled>(
      std::max<Index>(first - L.below, 0), first, [&](Index k) TEXC_INLINE {
        forEach<Count>([&](Index i) TEXC_INLINE {
          eliminate(i, k, [&](Index p) TEXC_INLINE { return unknown(k, p); });
        });
      });
  forEach<Count>([&](Index k) TEXC_INLINE {
    forEach<Height>([&](Index p) TEXC_INLINE {
      if constexpr (!L.isUnit)
        x[k][p] *= reciprocals(first + k, 0);
      unknown(first + k, p) = x[k][p];
    });
    forRange<Count>(k + 1, Count, [&](Index i) TEXC_INLINE {
      eliminate(i, first + k, [&](Index p) TEXC_INLINE { return x[k][p]; });
    });
  });
}

template <class U, Form L>
TEXC_INLINE inline auto invertPivots(Ref<U, L> l) {
  using T = std::remove_const_t<U>;
  Tile<T, L.rows, 1, 1> reciprocals;
  if constexpr (!L.isUnit)
    forEach<L.rows>([&](Index i) TEXC_INLINE { reciprocals.packs[0][i] = T(1) / l(i, i); });
  return reciprocals;
}

} // namespace detail

/// B = alpha inv(T) B.
template <class U, Form F, class T, Form B>
  requires(F.rows == B.rows && F.columns == B.rows && (F.below == 0 || F.above == 0))
TEXC_INLINE inline void trsm(Scalar<T> alpha, Ref<U, F> t, Ref<T, B> b) {
  constexpr Index n = B.rows;
  using Rows = Tile<T, B.columns, n>;
  constexpr bool unrolled = Rows::height * n * n <= 300;
  constexpr Index height = std::min<Index>(Rows::height, 2);
  inlinedIf<unrolled>([=]() TEXC_INLINE {
    const auto l = [&]() TEXC_INLINE {
      if constexpr (F.above == 0)
        return t;
      else
        return detail::reversed(t);
    }();
    const auto reciprocals = detail::invertPivots(l);
    Rows x = load<T>(transposed(b));
    forBlocks<Rows::height, height, unrolled>([&]<Index Height>(Index top) TEXC_INLINE {
      forBlocks<n, 8 / Height, unrolled>([&]<Index Count>(Index first) TEXC_INLINE {
        detail::substituteBlock<Count, Height, unrolled>(
            l, reciprocals, first, [&](Index i, Index p) TEXC_INLINE -> auto & {
              return x.packs[F.above == 0 ? i : n - 1 - i][top + p];
            });
      });
    });
    accumulate(alpha, x, 0, transposed(b));
  });
}

TEXC_INLINE inline void trsv(auto alpha, const auto &t, const auto &x) { trsm(alpha, t, x); }
TEXC_INLINE inline void tbsm(auto alpha, const auto &t, const auto &b) { trsm(alpha, t, b); }

/// B = alpha inv(A) B from the results of `bandLu`, or inv(A') for transposed factors.
template <class U, Form F, class T, Form B>
void bandSolve(Scalar<T> alpha, Ref<U, F> factors, const auto &swaps, Ref<T, B> b) {
  constexpr bool isTransposed = F.down != 1;
  const auto exchange = [&](Index k, Index j) { std::swap(b(k, j), b(swaps(k), j)); };
  if constexpr (isTransposed)
    trsm(alpha, lower(factors), b);
  for (Index j = 0; j < B.columns; ++j)
    for (Index step = 0; step < B.rows; ++step)
      if constexpr (isTransposed) {
        const Index k = B.rows - 1 - step;
        for (Index i = k + 1; i < std::min(B.rows, k + F.above + 1); ++i)
          b(k, j) -= factors(k, i) * b(i, j);
        exchange(k, j);
      } else {
        exchange(step, j);
        for (Index i = step + 1; i < std::min(B.rows, step + F.below + 1); ++i)
          b(i, j) -= factors(i, step) * b(step, j);
      }
  if constexpr (!isTransposed)
    trsm(alpha, upper(factors), b);
}

/// T = inv(T).
template <class T, Form F>
TEXC_INLINE inline Status trtri(Ref<T, F> t, const char *subject = "the matrix") {
  if constexpr (!F.isUnit)
    TEXC_TRY(checkPivots(diagonal(t), subject));
  T elements[F.rows * F.rows];
  const Matrix<T, F.rows, F.rows> inverse{elements};
  fill(0, inverse);
  fill(1, diagonal(inverse));
  trsm(1, t, transposed(inverse));
  copy(transposed(inverse), t);
  return {};
}

} // namespace texc::TEXC_FIXED
