// Eigenvalues by the symmetric QR algorithm, and singular values by one-sided Jacobi rotations.
#pragma once

#include "texc/fixed/products.hpp"
#include "texc/fixed/qr.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// Scales by a power of two, so that the largest element is about 1. Returns the exponent.
template <class T, Form F>
int normalize(Ref<T, F> a) {
  T largest = 0;
  for (Index i = 0; i < F.rows * F.columns; ++i)
    largest = std::max(largest, std::abs(a[i]));
  const int exponent = largest > 0 ? std::ilogb(largest) : 0;
  for (const int half : {exponent / 2, exponent - (exponent / 2)}) {
    const T factor = std::ldexp(T{1}, -half);
    for (Index i = 0; i < F.rows * F.columns; ++i)
      a[i] *= factor;
  }
  return exponent;
}

/// Column p becomes c p + s q, and column q becomes c q - s p.
template <class T, Form F>
TEXC_INLINE inline void rotate(Ref<T, F> a, Index p, Index q, T c, T s) {
  constexpr Index width = widthFor<T>(F.rows);
  forBlocks<F.rows, width, false>([&]<Index Count>(Index i) TEXC_INLINE {
    const auto x = loadPack<width, Count>(&a(i, p));
    const auto y = loadPack<width, Count>(&a(i, q));
    storePack<width, Count>((c * x) + (s * y), &a(i, p));
    storePack<width, Count>((c * y) - (s * x), &a(i, q));
  });
}

/// Sorts `values`, and the columns of the matrices with them.
template <class T, Form F>
void sortColumns(Ref<T, F> values, auto isBefore, const auto &...matrices) {
  for (Index k = 0; k < F.rows; ++k) {
    Index best = k;
    for (Index j = k; j < F.rows; ++j)
      best = isBefore(values(j), values(best)) ? j : best;
    std::swap(values(k), values(best));
    const auto exchange = [&](const auto &a) {
      for (Index i = 0; i < a.rows; ++i)
        std::swap(a(i, k), a(i, best));
    };
    (exchange(matrices), ...);
  }
}

/// S = Z T Z', with the tridiagonal T left in S.
template <class T, Index N>
void tridiagonalize(Matrix<T, N, N> s, Matrix<T, N, N> z) {
  fill(0, z);
  fill(1, diagonal(z));
  for (Index k = 0; k + 2 < N; ++k) {
    Array<T, N> v;
    Array<T, N> w;
    copy(block<N, 1>(s, 0, k), v);
    const T scale = makeReflector<T, N>(v, k + 1);
    const T below = v(k + 1);
    for (Index i = 0; i <= k + 1; ++i)
      v(i) = i > k ? 1 : 0;
    gemv(scale, s, v, 0, w);
    const T half = scale * dot(v, w) / 2;
    for (Index i = 0; i < N; ++i)
      w(i) -= half * v(i);
    for (Index j = k + 1; j < N; ++j)
      for (Index i = 0; i < N; ++i)
        s(i, j) -= (v(i) * w(j)) + (w(i) * v(j));
    s(k + 1, k) = below;
    gemv(scale, z, v, 0, w);
    ger(-1, w, v, 1, z);
  }
}

/// One step with Wilkinson's shift, on the rows from `top` to `bottom` of the tridiagonal matrix
/// with the diagonal d and the subdiagonal e.
template <class T, Index N>
void chaseBulge(Vector<T, N> d, Vector<T, N> e, Matrix<T, N, N> z, Index top, Index bottom) {
  const T last = e(bottom - 1);
  const T gap = (d(bottom - 1) - d(bottom)) / (2 * last);
  T x = d(top) - d(bottom) + (last / (gap + std::copysign(std::hypot(gap, T{1}), gap)));
  T bulge = e(top);
  for (Index k = top; k < bottom && bulge != 0; ++k) {
    const T squares = (x * x) + (bulge * bulge);
    const T length = isModerate(squares) ? std::sqrt(squares) : std::hypot(x, bulge);
    const T c = x / length;
    const T s = bulge / length;
    if (k > top)
      e(k - 1) = length;
    const T turn = (s * (d(k + 1) - d(k))) + (2 * c * e(k));
    d(k) += s * turn;
    d(k + 1) -= s * turn;
    x = e(k) = (c * turn) - e(k);
    if (k + 1 < bottom) {
      bulge = s * e(k + 1);
      e(k + 1) *= c;
    }
    rotate(z, k, k + 1, c, s);
  }
}

template <class T, Index N>
bool diagonalize(Vector<T, N> d, Vector<T, N> e, Matrix<T, N, N> z) {
  using Limits = std::numeric_limits<T>;
  const auto isNegligible = [&](Index k) {
    const T halfUnit = Limits::epsilon() / 2;
    return e(k) * e(k) <= (halfUnit * halfUnit * std::abs(d(k) * d(k + 1))) + Limits::min();
  };
  Index bottom = N - 1;
  for (Index steps = 0; bottom > 0 && steps < 30 * N;) {
    Index top = bottom;
    while (top > 0 && !isNegligible(top - 1))
      --top;
    if (top > 0)
      e(top - 1) = 0;
    if (top == bottom) {
      --bottom;
    } else {
      chaseBulge<T, N>(d, e, z, top, bottom);
      ++steps;
    }
  }
  return bottom == 0;
}

/// A column of a normalized matrix is taken for zero if the sum of its squares is below this.
template <class T>
inline constexpr T leastSquares = std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();

/// Rotates the columns of A until they are orthogonal, and those of V alike.
template <class T, Index M, Index N>
bool orthogonalize(Matrix<T, M, N> a, Matrix<T, N, N> v) {
  const T tolerance = std::sqrt(T{M + 4}) * std::numeric_limits<T>::epsilon();
  bool isDone = false;
  for (int sweep = 0; sweep < 60 && !isDone; ++sweep) {
    isDone = true;
    // Pairs that follow each other share no column, so the processor can overlap them.
    for (Index round = 0; round < N; ++round)
      for (Index p = 0; p < N; ++p) {
        const Index q = (round + N - p) % N;
        if (p >= q)
          continue;
        const auto x = block<M, 1>(a, 0, p);
        const auto y = block<M, 1>(a, 0, q);
        const T xx = dot(x, x);
        const T yy = dot(y, y);
        const T xy = dot(x, y);
        if (std::min(xx, yy) < leastSquares<T> ||
            std::abs(xy) <= tolerance * std::sqrt(xx) * std::sqrt(yy))
          continue;
        isDone = false;
        const T ratio = (xx - yy) / (2 * xy);
        const T root =
            std::abs(ratio) < T(0x1p30) ? std::sqrt(1 + (ratio * ratio)) : std::abs(ratio);
        const T tangent = 1 / (ratio + std::copysign(root, ratio));
        const T c = 1 / std::sqrt(1 + (tangent * tangent));
        rotate(a, p, q, c, c * tangent);
        rotate(v, p, q, c, c * tangent);
      }
  }
  return isDone;
}

/// Makes column k a unit vector that is orthogonal to those before it.
template <class T, Index M, Index N>
void completeBasis(Matrix<T, M, N> u, Index k) {
  const auto column = block<M, 1>(u, 0, k);
  for (Index j = k; j < N; ++j)
    fill(0, block<M, 1>(u, 0, j));
  Array<T, M> weights;
  rowDots(1, u, u, weights);
  Array<T, M> x;
  fill(0, x);
  x(std::min_element(weights.data(), weights.data() + M) - weights.data()) = 1;
  for (int pass = 0; pass < 2; ++pass) {
    Array<T, N> along;
    gemv(1, transposed(u), x, 0, along);
    gemv(-1, u, along, 1, x);
  }
  const T length = norm(x);
  for (Index i = 0; i < M; ++i)
    column(i) = x(i) / length;
}

template <class T, Form F>
void invertAboveCutoff(Ref<T, F> x, Index length) {
  T largest = 0;
  for (Index i = 0; i < F.rows; ++i)
    largest = std::max(largest, std::abs(x(i)));
  const T cutoff = T(std::max<Index>(length, 8)) * std::numeric_limits<T>::epsilon() * largest;
  for (Index i = 0; i < F.rows; ++i)
    x(i) = std::abs(x(i)) <= cutoff ? 0 : 1 / x(i);
}

} // namespace detail

/// S = Z diag(w) Z', with Z over all of S and w ascending.
template <class T, Form S, Form W>
Status eig(Ref<T, S> s, Ref<T, W> w, const char *subject = "the matrix") {
  constexpr Index n = S.rows;
  if (!detail::isFinite(lower(s)))
    return detail::report<T>(detail::notFinite, subject);
  Array<T, n, n> work;
  Array<T, n, n> z;
  Array<T, n> d;
  Array<T, n> e;
  copy(symmetric(s), work);
  const int exponent = detail::normalize(work);
  detail::tridiagonalize<T, n>(work, z);
  for (Index k = 0; k < n; ++k) {
    d(k) = work(k, k);
    e(k) = k + 1 < n ? work(k + 1, k) : 0;
  }
  if (!detail::diagonalize<T, n>(d, e, z))
    return detail::report<T>("$ has eigenvalues that did not converge", subject);
  detail::sortColumns(d, [](T a, T b) { return a < b; }, z);
  for (Index k = 0; k < n; ++k)
    w(k) = std::ldexp(d(k), exponent);
  copy(z, s);
  return {};
}

/// A = U diag(s) V', with U over A and s descending. If A has more columns than rows, the surplus
/// columns of U and elements of s are zero.
template <class T, Form A, Form S, Form V>
Status svd(Ref<T, A> a, Ref<T, S> s, Ref<T, V> v, const char *subject = "the matrix") {
  constexpr Index m = A.rows;
  constexpr Index n = A.columns;
  Array<T, n, n> right;
  if constexpr (m < n) {
    fill(0, v);
    copy(transposed(a), block<n, m>(v, 0, 0));
    TEXC_TRY(svd(v, s, right, subject));
    fill(0, a);
    copy(block<m, m>(right, 0, 0), block<m, m>(a, 0, 0));
  } else {
    if (!detail::isFinite(a))
      return detail::report<T>(detail::notFinite, subject);
    Array<T, m, n> left;
    copy(a, left);
    fill(0, right);
    fill(1, diagonal(right));
    const int exponent = detail::normalize(left);
    if (!detail::orthogonalize<T, m, n>(left, right))
      return detail::report<T>("$ has singular values that did not converge", subject);
    for (Index j = 0; j < n; ++j)
      s(j) = norm(block<m, 1>(left, 0, j));
    detail::sortColumns(s, [](T x, T y) { return x > y; }, left, right);
    for (Index j = 0; j < n; ++j) {
      if (s(j) * s(j) < 2 * detail::leastSquares<T>)
        detail::completeBasis<T, m, n>(left, j);
      else
        for (Index i = 0; i < m; ++i)
          left(i, j) /= s(j);
      s(j) = std::ldexp(s(j), exponent);
    }
    copy(left, a);
    copy(right, v);
  }
  return {};
}

void invertNonzeros(const auto &x) { detail::invertAboveCutoff(x, x.rows); }

void invertSingularValues(const auto &u, const auto &s) {
  detail::invertAboveCutoff(s, std::max(u.rows, u.columns));
}

} // namespace texc::TEXC_FIXED
