// Leading singular vectors. The cheap way takes the eigenvectors of the smaller Gram matrix, with
// one SYRK and a partial eigensolver. The error of vector k is then s1/sk times that of an SVD,
// whatever the gaps, so the eigenvalues show whether it will do. If not, QR and an SVD follow.
#include "dense/unfolding.hpp"

#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "scaling.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

#include <string>

namespace texc {
using namespace dense;
namespace {

/// The least ratio of the last eigenvalue that is wanted to the first.
constexpr double leastRatio = 0x1p-8;

/// The eigenvectors of the largest eigenvalues, descending. Destroys the column-major `s`, and
/// returns the ratio of the last of those eigenvalues to the first.
template <class T>
T findEigenvectors(View<T, 2> s, View<T, 2> z) {
  const auto [n, count] = z.extents();
  if (count == 0)
    return 1;
  checkFinite<T>(s, Part::Lower, vectorsSubject);
  Scratch scratch;
  const auto ascending = scratch.array<T>(n, count);
  const auto values = scratch.array<T>(n);
  const auto supports = scratch.array<std::int32_t>(2 * n);
  const auto integers = scratch.array<std::int32_t>(10 * n);
  const auto decompose = [&](T *work, Index size) {
    std::int32_t found = 0;
    fortran::Info info;
    fortran::syevr<T>('V', 'I', 'L', n, s.data(), n, 0, 0, n - count + 1, n, 0, found,
                      values.data(), ascending.data(), n, supports.data(), work, size,
                      integers.data(), integers.size(), info, 1, 1, 1);
    return info.value == 0 && found == count;
  };
  const auto original = scratch.array<T>(n, n);
  copyPart(s, original, Part::Lower);
  T answer = 0;
  decompose(&answer, fortran::query);
  const Index size = fortran::workspaceSize(answer, 26.0 * n);
  // Bisection can fail to cut a cluster of equal eigenvalues; the full solver need not cut it.
  if (!decompose(scratch.array<T>(size).data(), size)) {
    eig(original, values, vectorsSubject);
    for (Index j = 0; j < count; ++j)
      values(j) = values(n - count + j);
    copyPart(columnRange(original, n - count, count), ascending, Part::All);
  }
  for (Index j = 0; j < count; ++j)
    copyPart(columnRange(ascending, count - 1 - j, 1), columnRange(z, j, 1), Part::All);
  return values(0) / values(count - 1);
}

/// Whether the eigenvectors of a Gram matrix, which this destroys, are good enough.
template <class T>
bool findGramVectors(View<T, 2> gram, View<T, 2> z) {
  using Limits = std::numeric_limits<T>;
  const T trace = total(diagonal(gram));
  return trace > Limits::min() / (Limits::epsilon() * Limits::epsilon()) &&
         trace < Limits::max() / 2 && findEigenvectors(gram, z) >= leastRatio;
}

/// A power of two that brings the elements of the contiguous `y` far from overflow and underflow.
template <class T>
T findScale(View<const T, 2> y) {
  constexpr int most = std::numeric_limits<T>::max_exponent / 2;
  const int exponent = detail::exponentOf(detail::largestOf(y.data(), y.size()));
  return std::ldexp(T{1}, std::clamp(-exponent, -most, most));
}

/// The rows that are factored at a time: few enough to stay in the cache, and enough that
/// factoring R again with them costs little.
Index blockHeight(Index columns) { return std::max(4 * columns, (Index{1} << 16) / columns); }

/// The R of `factor` Z = Q R, for which Z is not copied as a whole.
template <class T>
void triangulate(T factor, View<const T, 2> z, View<T, 2> r) {
  const auto [m, n] = z.extents();
  Scratch scratch;
  const Index height = std::min(m, n + blockHeight(n));
  const auto memory = scratch.array<T>(height, n);
  const auto scales = scratch.array<T>(n);
  for (Index done = 0, kept = 0; done < m; kept = n) {
    const Index count = std::min(height - kept, m - done);
    const View<T, 2> stacked = rowRange(memory, 0, kept + count);
    copyPart(rowRange(r, 0, kept), rowRange(stacked, 0, kept), Part::All);
    copyPart(rowRange(z, done, count), rowRange(stacked, kept, count), Part::All);
    scale(factor, rowRange(stacked, kept, count));
    qr(stacked, scales, r);
    done += count;
  }
}

/// The leading right singular vectors of a Z that is not wide, which are those of its R.
template <class T>
void findSingularVectors(T factor, View<const T, 2> z, View<T, 2> v) {
  const Index m = z.extent(0);
  const Index n = z.extent(1);
  const Index parts = host::teamFor(static_cast<double>(m) / blockHeight(n));
  Scratch scratch;
  const auto triangles = scratch.array<T>(parts * n, n);
  const auto values = scratch.array<T>(n);
  const auto right = scratch.array<T>(n, n);
  const auto r = parts == 1 ? triangles : scratch.array<T>(n, n);
  if (parts == 1) {
    triangulate(factor, z, r);
  } else {
    parallelFor(parts, [&](Index part) {
      const Range rows = Range{0, m}.share(1, part, parts);
      triangulate(factor, rowRange(z, rows.begin, rows.size()), rowRange(triangles, part * n, n));
    });
    triangulate<T>(1, triangles, r);
  }
  svd(r, values, right, vectorsSubject);
  copyPart(columnRange(right, 0, v.extent(1)), v, Part::All);
}

/// The leading right singular vectors of a contiguous Z that is not wide. Returns a factor that
/// brings Z into range.
template <class T>
T findRightVectors(View<const T, 2> z, View<T, 2> v) {
  {
    Scratch scratch;
    const auto gram = scratch.array<T>(z.extent(1), z.extent(1));
    syrk(1, transposed(z), 0, gram);
    if (findGramVectors(gram, v))
      return 1;
  }
  const T factor = findScale(z);
  findSingularVectors(factor, z, v);
  return factor;
}

/// U = Y V, orthonormalised by reflections, which also complete it if Y has too small a rank.
template <class T>
void fromRightVectors(View<const T, 2> y, View<T, 2> u) {
  const auto [m, n] = y.extents();
  const Index count = u.extent(1);
  Scratch scratch;
  const auto v = scratch.array<T>(n, count);
  const auto product = scratch.array<T>(m, count);
  const auto scales = scratch.array<T>(count);
  const auto square = scratch.array<T>(count, count);
  scale(0, v);
  scale(findRightVectors(y, columnRange(v, 0, std::min(n, count))), v);
  gemm(1, y, v, 0, product);
  qr(product, scales, square);
  setIdentity(square);
  applyQ(1, product, scales, square, u);
}

template <class T>
void settleSigns(View<T, 2> u) {
  for (Index j = 0; j < u.extent(1); ++j) {
    T largest = 0;
    for (Index i = 0; i < u.extent(0); ++i)
      if (std::abs(u(i, j)) > std::abs(largest))
        largest = u(i, j);
    if (largest < 0)
      scale(-1, columnRange(u, j, 1));
  }
}

template <class T>
void leadingVectorsOfMatrix(View<const T, 2> y, View<T, 2> u) {
  if (y.extent(0) > y.extent(1))
    fromRightVectors(y, u);
  else
    findRightVectors(transposed(y), u);
}

} // namespace

void dense::checkVectorCount(Index rows, Index count) {
  if (count > rows)
    throw Error("leading_vectors is asked for " + std::to_string(count) +
                " vectors, but its operand has only " + std::to_string(rows) + " rows");
}

template <class T>
bool dense::tryGramMatrix(Input<T, 2> gram, View<T, 2> u) {
  checkVectorCount(u.extent(0), u.extent(1));
  Scratch scratch;
  const auto copy = scratch.array<T>(gram.extent(0), gram.extent(0));
  copyPart(gram, copy, Part::Lower);
  if (!findGramVectors(copy, u))
    return false;
  settleSigns(u);
  return true;
}

template <class T>
void leadingEigenvectors(Input<T, 2> s, View<T, 2> u) {
  checkVectorCount(u.extent(0), u.extent(1));
  Scratch scratch;
  const auto copy = scratch.array<T>(s.extent(0), s.extent(0));
  copyPart(s, copy, Part::Lower);
  findEigenvectors(copy, u);
  settleSigns(u);
}

template <class T>
void leadingVectorsOfMiddle(Input<T, 3> y, View<T, 2> u) {
  const auto [before, rows, after] = y.extents();
  checkVectorCount(u.extent(0), u.extent(1));
  const auto slice = [&](Index k) {
    return rowMajor(y.data() + (k * y.stride(2)), y.extent(1), y.extent(0));
  };
  if (y.size() == 0) {
    setIdentity(u);
  } else if (before == 1) {
    leadingVectorsOfMatrix(columnMajor(y.data(), rows, after), u);
  } else if (after == 1) {
    leadingVectorsOfMatrix(slice(0), u);
  } else {
    Scratch scratch;
    const auto unfolding = scratch.array<T>(rows, before * after);
    for (Index k = 0; k < after; ++k)
      copyPart(slice(k), columnRange(unfolding, k * before, before), Part::All);
    leadingVectorsOfMatrix<T>(unfolding, u);
  }
  settleSigns(u);
}

TEXC_INSTANTIATE(dense::tryGramMatrix);
TEXC_INSTANTIATE(leadingEigenvectors);
TEXC_INSTANTIATE(leadingVectorsOfMiddle);

} // namespace texc
