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
        x[k][p] = roundedProduct(x[k][p], reciprocals(first + k, 0));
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

/// Whether a substitution is written out in full.
template <class T>
constexpr bool isUnrolled(Index order, Index rightSides) {
  return packsFor(rightSides, widthFor<T>(rightSides)) * order * order <= 300;
}

/// X = X inv(T'), so a column of the tile holds one unknown for all the right-hand sides.
template <class U, Form F, class T, Index Sides, Index N, Index Width>
  requires(F.rows == N && F.columns == N && (F.below == 0 || F.above == 0))
TEXC_INLINE inline void substitute(Ref<U, F> t, Tile<T, Sides, N, Width> &x) {
  constexpr bool unrolled = isUnrolled<T>(N, Sides);
  constexpr Index packs = packsFor(Sides, Width);
  const auto l = [&]() TEXC_INLINE {
    if constexpr (F.above == 0)
      return t;
    else
      return reversed(t);
  }();
  const auto reciprocals = invertPivots(l);
  forBlocks<packs, std::min<Index>(packs, 2), unrolled>([&]<Index Height>(Index top) TEXC_INLINE {
    forBlocks<N, 8 / Height, unrolled>([&]<Index Count>(Index first) TEXC_INLINE {
      substituteBlock<Count, Height, unrolled>(
          l, reciprocals, first, [&](Index i, Index p) TEXC_INLINE -> auto & {
            return x.packs[F.above == 0 ? i : N - 1 - i][top + p];
          });
    });
  });
}

/// Solves with each of the triangles in turn.
template <class T, Form B>
TEXC_INLINE inline void solve(Scalar<T> alpha, Ref<T, B> b, auto... triangles) {
  inlinedIf<isUnrolled<T>(B.rows, B.columns)>([=]() TEXC_INLINE {
    auto x = load<T>(transposed(b));
    (substitute(triangles, x), ...);
    accumulate(alpha, x, 0, transposed(b));
  });
}

} // namespace detail

/// B = alpha inv(T) B.
template <class U, Form F, class T, Form B>
TEXC_INLINE inline void trsm(Scalar<T> alpha, Ref<U, F> t, Ref<T, B> b) {
  detail::solve(alpha, b, t);
}

/// B = alpha inv(L L') B.
template <class U, Form F, class T, Form B>
TEXC_INLINE inline void choleskySolve(Scalar<T> alpha, Ref<U, F> l, Ref<T, B> b) {
  detail::solve(alpha, b, l, transposed(l));
}

template <class U, Form F>
TEXC_INLINE inline void trsv(auto alpha, Ref<U, F> t, const auto &x) {
  trsm(alpha, t, x);
}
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
