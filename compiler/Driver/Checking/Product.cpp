#include "compiler/Driver/Checking/Product.h"

#include "texc/host.hpp"

#include <fmt/core.h>

#include <bit>

// Fortran passes the length of each character argument after all the others.
extern "C" {
void sgemm_(const char *, const char *, const int *m, const int *n, const int *k,
            const float *alpha, const float *a, const int *lda, const float *b, const int *ldb,
            const float *beta, float *c, const int *ldc, size_t, size_t);
void dgemm_(const char *, const char *, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc, size_t, size_t);
}

namespace texc::driver::literal {
namespace {

template <class T, class Gemm>
void callGemm(Gemm gemm, T sign, Block<const T> a, Block<const T> b, Block<T> c) {
  const int m = narrow(c.rows);
  const int n = narrow(c.columns);
  const int k = narrow(a.columns);
  const int lda = narrow(a.stride);
  const int ldb = narrow(b.stride);
  const int ldc = narrow(c.stride);
  const T one = 1;
  const detail::BlasThreads threads;
  if (m > 0 && n > 0 && k > 0)
    gemm("N", "N", &m, &n, &k, &sign, a.data, &lda, b.data, &ldb, &one, c.data, &ldc, 1, 1);
}

template <class Visit>
void forEach(Index rows, Index columns, const Visit &visit) {
  for (Index j = 0; j < columns; ++j)
    for (Index i = 0; i < rows; ++i)
      visit(i, j);
}

void raise(Wide &largest, Wide value) {
  if (std::abs(value) > largest && std::isfinite(value))
    largest = std::abs(value);
}

/// The least power of two above `magnitude`.
Wide roundUp(Wide magnitude) {
  int exponent = 0;
  std::frexp(magnitude, &exponent);
  return std::ldexp(Wide(1), exponent);
}

/// Powers of two that bring A and B within [-1, 1] and leave the product as it is, but for its
/// rows and columns: A is multiplied by `rows` and `innerOfA`, and B by `innerOfB` and `columns`.
struct Scaling {
  Scaling(Block<const Wide> a, Block<const Wide> b)
      : rows(a.rows), innerOfA(a.columns), innerOfB(b.rows), columns(b.columns) {
    forEach(a.rows, a.columns, [&](Index i, Index k) { raise(innerOfA[k], a(i, k)); });
    forEach(b.rows, b.columns, [&](Index k, Index j) { raise(innerOfB[k], b(k, j)); });
    for (Index k = 0; k < a.columns; ++k) {
      const bool isZero = innerOfA[k] == 0 || innerOfB[k] == 0;
      innerOfA[k] = isZero ? 0 : roundUp(std::sqrt(innerOfB[k] / innerOfA[k]));
      innerOfB[k] = isZero ? 0 : 1 / innerOfA[k];
    }
    forEach(a.rows, a.columns, [&](Index i, Index k) { raise(rows[i], a(i, k) * innerOfA[k]); });
    forEach(b.rows, b.columns, [&](Index k, Index j) { raise(columns[j], b(k, j) * innerOfB[k]); });
    for (std::vector<Wide> *scales : {&rows, &columns})
      for (Wide &scale : *scales)
        scale = 1 / roundUp(scale);
  }

  std::vector<Wide> rows, innerOfA, innerOfB, columns;
};

/// A scaled matrix as a sum of two, of which `head` holds multiples of 2^-bits.
struct Split {
  Split(Block<const Wide> matrix, const std::vector<Wide> &rows, const std::vector<Wide> &columns,
        int bits)
      : head({matrix.rows, matrix.columns}), tail(head.extents) {
    const double shift = std::ldexp(1.5, 52 - bits);
    forEach(matrix.rows, matrix.columns, [&](Index i, Index j) {
      const Wide scaled = matrix(i, j) * rows[i] * columns[j];
      head(i, j) = (static_cast<double>(scaled) + shift) - shift;
      tail(i, j) = static_cast<double>(scaled - head(i, j));
    });
  }

  Dense<double> head, tail;
};

/// Ozaki's splitting: the heads have so few bits that their product has no rounding error, and the
/// tails are so small that theirs do not matter.
void addBySplitting(int sign, Block<const Wide> a, Block<const Wide> b, Block<Wide> c) {
  const int bits = (53 - std::bit_width(static_cast<size_t>(a.columns))) / 2;
  const Scaling scaling(a, b);
  const Split left(a, scaling.rows, scaling.innerOfA, bits);
  Split right(b, scaling.innerOfB, scaling.columns, bits);
  Dense<double> exact({c.rows, c.columns});
  Dense<double> rest(exact.extents);
  addProduct(sign, left.head.block(), right.head.block(), exact.block());
  addProduct(sign, left.head.block(), right.tail.block(), rest.block());
  Dense<double> &whole = right.head;
  std::ranges::transform(whole.elements, right.tail.elements, whole.elements.begin(), std::plus());
  addProduct(sign, left.tail.block(), whole.block(), rest.block());
  forEach(c.rows, c.columns, [&](Index i, Index j) {
    c(i, j) += (Wide(exact(i, j)) + rest(i, j)) / (scaling.rows[i] * scaling.columns[j]);
  });
}

} // namespace

int narrow(Index extent) {
  if (extent > std::numeric_limits<int>::max())
    throw Error(fmt::format("an extent of {} is too large for the BLAS", extent));
  return static_cast<int>(extent);
}

void addProduct(int sign, Block<const float> a, Block<const float> b, Block<float> c) {
  callGemm<float>(sgemm_, sign, a, b, c);
}

void addProduct(int sign, Block<const double> a, Block<const double> b, Block<double> c) {
  callGemm<double>(dgemm_, sign, a, b, c);
}

void addProduct(int sign, Block<const Wide> a, Block<const Wide> b, Block<Wide> c) {
  if (std::min({c.rows, c.columns, a.columns}) > 8)
    return addBySplitting(sign, a, b, c);
  // Panels keep the rows of A in the cache.
  constexpr Index panel = 32;
  for (Index first = 0; first < a.columns; first += panel)
    forEach(c.rows, c.columns, [&](Index i, Index j) {
      Wide sum = 0;
      for (Index k = first; k < std::min(first + panel, a.columns); ++k)
        sum += a(i, k) * b(k, j);
      c(i, j) += sign * sum;
    });
}

} // namespace texc::driver::literal
