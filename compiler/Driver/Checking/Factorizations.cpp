#include "compiler/Driver/Checking/Factorizations.h"

#include "compiler/Driver/Checking/Literal.h"
#include "texc/host.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

// Fortran passes the length of each character argument after all the others.
extern "C" {
void dpotrf_(const char *, const int *n, double *a, const int *lda, int *info, size_t);
void dgeqrf_(const int *m, const int *n, double *a, const int *lda, double *tau, double *work,
             const int *length, int *info);
void sgesvd_(const char *, const char *, const int *m, const int *n, float *a, const int *lda,
             float *s, float *u, const int *ldu, float *vt, const int *ldvt, float *work,
             const int *length, int *info, size_t, size_t);
void dgesvd_(const char *, const char *, const int *m, const int *n, double *a, const int *lda,
             double *s, double *u, const int *ldu, double *vt, const int *ldvt, double *work,
             const int *length, int *info, size_t, size_t);
}

namespace texc::driver::literal {
namespace {

// The solves and the elimination halve their matrices, so that nearly all their work is products.

constexpr Index smallestHalved = 16;

/// B = inv(L) B, for the unit lower triangle of `l`.
template <class T>
void solveLower(Block<const T> l, Block<T> b) {
  if (const Index half = l.rows / 2; l.rows >= smallestHalved) {
    solveLower(l.top(half).left(half), b.top(half));
    addProduct(-1, l.below(half).left(half), b.top(half), b.below(half));
    return solveLower(l.below(half).after(half), b.below(half));
  }
  for (Index j = 0; j < b.columns; ++j)
    for (Index i = 0; i < b.rows; ++i) {
      T rest = b(i, j);
      for (Index k = 0; k < i; ++k)
        rest -= l(i, k) * b(k, j);
      b(i, j) = rest;
    }
}

/// B = inv(U) B, for the upper triangle of `u`.
template <class T>
void solveUpper(Block<const T> u, Block<T> b) {
  if (const Index half = u.rows / 2; u.rows >= smallestHalved) {
    solveUpper(u.below(half).after(half), b.below(half));
    addProduct(-1, u.top(half).after(half), b.below(half), b.top(half));
    return solveUpper(u.top(half).left(half), b.top(half));
  }
  for (Index j = 0; j < b.columns; ++j)
    for (Index i = b.rows - 1; i >= 0; --i) {
      T rest = b(i, j);
      for (Index k = i + 1; k < b.rows; ++k)
        rest -= u(i, k) * b(k, j);
      b(i, j) = rest / u(i, i);
    }
}

/// Row i changes places with the one `pivots[i]` below it.
template <class T>
void swapRows(Block<T> matrix, std::span<const Index> pivots) {
  for (Index j = 0; j < matrix.columns; ++j)
    for (Index i = 0; i < std::ssize(pivots); ++i)
      std::swap(matrix(i, j), matrix(i + pivots[i], j));
}

template <class T>
T *findLargestIn(T *first, Index count) {
  return std::ranges::max_element(first, first + count, {}, [](T x) { return std::abs(x); });
}

template <class T>
void eliminate(Block<T> panel, std::span<Index> pivots) {
  if (panel.columns == 1) {
    pivots[0] = findLargestIn(panel.data, panel.rows) - panel.data;
    swapRows(panel, pivots);
    if (panel(0, 0) == 0)
      throw Error("the matrix is singular");
    for (Index i = 1; i < panel.rows; ++i)
      panel(i, 0) /= panel(0, 0);
    return;
  }
  const Index half = panel.columns / 2;
  const Block<T> left = panel.left(half);
  const Block<T> right = panel.after(half);
  eliminate(left, pivots.first(half));
  swapRows(right, pivots.first(half));
  solveLower<T>(left.top(half), right.top(half));
  addProduct(-1, left.below(half), right.top(half), right.below(half));
  eliminate(right.below(half), pivots.subspan(half));
  swapRows(left.below(half), pivots.subspan(half));
}

template <class T, class Gesvd>
void callGesvd(Gesvd gesvd, Dense<T> tall, Svd<T> &svd) {
  const int m = narrow(tall.rows());
  const int n = narrow(tall.columns());
  const int length = narrow(m + (Index{128} * (n + 1)) + (Index{n} * n));
  std::vector<T> scratch(length);
  int info = 0;
  const detail::BlasThreads threads;
  gesvd("S", "S", &m, &n, tall.elements.data(), &m, svd.values.data(), svd.u.elements.data(), &m,
        svd.v.elements.data(), &n, scratch.data(), &length, &info, 1, 1);
  if (info != 0)
    throw Error("the singular value decomposition did not converge");
  svd.v = transpose(svd.v);
}

Wide dotColumns(const Dense<Wide> &matrix, Index first, Index second) {
  const Wide *data = matrix.elements.data();
  const Index rows = matrix.rows();
  return std::inner_product(data + (first * rows), data + ((first + 1) * rows),
                            data + (second * rows), Wide(0));
}

/// A step of Jacobi's method: makes two columns of `w` orthogonal, and turns those of `v` alike.
/// Returns false if they were orthogonal already.
bool orthogonalize(Dense<Wide> &w, Dense<Wide> &v, Index p, Index q) {
  const Wide pp = dotColumns(w, p, p);
  const Wide qq = dotColumns(w, q, q);
  const Wide pq = dotColumns(w, p, q);
  if (std::abs(pq) <= 4 * std::numeric_limits<Wide>::epsilon() * std::sqrt(pp * qq))
    return false;
  const Wide ratio = (qq - pp) / (2 * pq);
  const Wide tangent = std::copysign(Wide(1), ratio) / (std::abs(ratio) + std::hypot(1, ratio));
  const Wide cosine = 1 / std::hypot(1, tangent);
  for (Dense<Wide> *matrix : {&w, &v})
    for (Index i = 0; i < matrix->rows(); ++i) {
      const Wide x = (*matrix)(i, p);
      const Wide y = (*matrix)(i, q);
      (*matrix)(i, p) = cosine * (x - (tangent * y));
      (*matrix)(i, q) = cosine * (y + (tangent * x));
    }
  return true;
}

/// Jacobi's method needs only a few sweeps when it starts from the vectors in f64.
void refine(const Dense<Wide> &tall, Svd<Wide> &svd) {
  const Index n = tall.columns();
  // A step of the Newton-Schulz iteration makes V orthogonal in the higher precision.
  Dense<Wide> correction = multiply(transpose(svd.v), svd.v);
  for (Index j = 0; j < n; ++j)
    for (Index i = 0; i < n; ++i)
      correction(i, j) = ((i == j ? 3 : 0) - correction(i, j)) / 2;
  svd.v = multiply(svd.v, correction);
  Dense<Wide> w = multiply(tall, svd.v);
  bool hasTurned = true;
  for (int sweep = 0; sweep < 10 && std::exchange(hasTurned, false); ++sweep)
    for (Index q = 0; q < n; ++q)
      for (Index p = 0; p < q; ++p)
        hasTurned |= orthogonalize(w, svd.v, p, q);
  for (Index j = 0; j < n; ++j) {
    svd.values[j] = std::sqrt(dotColumns(w, j, j));
    // The left vector of a zero is arbitrary, and the first one is as good as any.
    if (svd.values[j] > std::numeric_limits<double>::epsilon() * svd.values[0])
      for (Index i = 0; i < w.rows(); ++i)
        svd.u(i, j) = w(i, j) / svd.values[j];
  }
}

void decompose(const Dense<float> &tall, Svd<float> &svd) { callGesvd(sgesvd_, tall, svd); }
void decompose(const Dense<double> &tall, Svd<double> &svd) { callGesvd(dgesvd_, tall, svd); }
void decompose(const Dense<Wide> &tall, Svd<Wide> &svd) {
  const Svd<double> rough{Dense<double>(tall)};
  svd.u = Dense<Wide>(rough.u);
  svd.values.assign(rough.values.begin(), rough.values.end());
  svd.v = Dense<Wide>(rough.v);
  if (static_cast<double>(tall.size()) * static_cast<double>(tall.columns()) <= svd.mostRefined &&
      std::isfinite(rough.values[0]))
    refine(tall, svd);
}

} // namespace

template <class T>
Lu<T>::Lu(Dense<T> matrix) : factors(std::move(matrix)), pivots(factors.rows()) {
  if (!pivots.empty())
    eliminate(factors.block(), pivots);
}

template <class T>
Dense<T> Lu<T>::invert() const {
  Dense<T> inverse({factors.rows(), factors.rows()});
  for (Index i = 0; i < factors.rows(); ++i)
    inverse(i, i) = 1;
  swapRows(inverse.block(), pivots);
  solveLower(factors.block(), inverse.block());
  solveUpper(factors.block(), inverse.block());
  return inverse;
}

template <class T>
T Lu<T>::logAbsDeterminant() const {
  T sum = 0;
  for (Index i = 0; i < factors.rows(); ++i)
    sum += std::log(std::abs(factors(i, i)));
  return sum;
}

template <class T>
T Lu<T>::signOfDeterminant() const {
  T sign = 1;
  for (Index i = 0; i < factors.rows(); ++i)
    sign *= (pivots[i] == 0 ? 1 : -1) * factors(i, i) / std::abs(factors(i, i));
  return sign;
}

template <class T>
Svd<T>::Svd(const Dense<T> &matrix) : values(std::min(matrix.rows(), matrix.columns())) {
  const bool isWide = matrix.rows() < matrix.columns();
  const Index count = std::ssize(values);
  u = Dense<T>({std::max(matrix.rows(), matrix.columns()), count});
  v = Dense<T>({count, count});
  if (!std::ranges::all_of(matrix.elements, [](T x) { return std::isfinite(x); }))
    for (std::vector<T> *part : {&u.elements, &values, &v.elements})
      std::ranges::fill(*part, std::numeric_limits<T>::quiet_NaN());
  else if (count > 0)
    decompose(isWide ? transpose(matrix) : matrix, *this);
  if (isWide)
    std::swap(u, v);
}

template <class T>
Dense<T> Svd<T>::pseudoinvert(T cutoff) const {
  Dense<T> scaled = v;
  for (Index j = 0; j < v.columns(); ++j)
    for (Index i = 0; i < v.rows(); ++i)
      scaled(i, j) = values[j] <= cutoff ? 0 : v(i, j) / values[j];
  return multiply(scaled, transpose(u));
}

template <class T>
Dense<T> cholesky(const Dense<T> &matrix) {
  Dense<T> l(matrix.extents);
  for (Index j = 0; j < l.rows(); ++j)
    for (Index i = j; i < l.rows(); ++i) {
      T rest = matrix(i, j);
      for (Index k = 0; k < j; ++k)
        rest -= l(i, k) * l(j, k);
      if (i == j && !(rest > 0))
        throw Error("the matrix is not positive definite");
      l(i, j) = i == j ? std::sqrt(rest) : rest / l(j, j);
    }
  return l;
}

template <class T>
std::vector<Dense<T>> qr(const Dense<T> &tall) {
  struct Rotation {
    Index upper, lower;
    T cosine, sine;

    void apply(Dense<T> &matrix, T direction) const {
      for (Index j = 0; j < matrix.columns(); ++j) {
        const T x = matrix(upper, j);
        matrix(upper, j) = (cosine * x) + (direction * sine * matrix(lower, j));
        matrix(lower, j) = (cosine * matrix(lower, j)) - (direction * sine * x);
      }
    }
  };
  const Index n = tall.columns();
  Dense<T> work = tall;
  std::vector<Rotation> rotations;
  for (Index j = 0; j < n; ++j)
    for (Index i = j + 1; i < tall.rows(); ++i)
      if (const T length = std::hypot(work(j, j), work(i, j)); length != 0) {
        rotations.push_back({j, i, work(j, j) / length, work(i, j) / length});
        rotations.back().apply(work, 1);
      }
  Dense<T> q(tall.extents);
  Dense<T> r({n, n});
  for (Index j = 0; j < n; ++j) {
    q(j, j) = 1;
    std::copy_n(&work(0, j), j + 1, &r(0, j));
  }
  for (auto rotation = rotations.rbegin(); rotation != rotations.rend(); ++rotation)
    rotation->apply(q, -1);
  return {q, r};
}

// A shift by twice the norm makes the matrix definite, and its singular vectors eigenvectors.
template <class T>
std::vector<Dense<T>> eigh(const Dense<T> &lower) {
  const Index n = lower.rows();
  Dense<T> shifted = lower;
  for (Index j = 0; j < n; ++j)
    for (Index i = 0; i < j; ++i)
      shifted(i, j) = lower(j, i);
  const T shift = 2 * norm(shifted);
  for (Index j = 0; j < n; ++j)
    shifted(j, j) += shift;
  Svd<T> svd(shifted);
  Dense<T> values({n});
  Dense<T> vectors({n, n});
  for (Index j = 0; j < n; ++j) {
    values.elements[j] = svd.values[n - 1 - j] - shift;
    std::copy_n(&svd.v(0, n - 1 - j), n, &vectors(0, j));
  }
  return {values, vectors};
}

template <class T>
Dense<T> leadingVectors(const Dense<T> &tensor, size_t mode, Index count) {
  const Index m = tensor.extents[mode];
  if (count > m)
    throw Error(fmt::format("there are no {} vectors to take from {} rows", count, m));
  Dense<T> leading({m, count});
  if (count == 0)
    return leading;
  // Columns of zeros leave the vectors as they are, and see to it that there are enough.
  Dense<T> unfolding({m, std::max(tensor.size() / m, count)});
  const Index faster = std::reduce(tensor.extents.begin(), tensor.extents.begin() + mode, Index{1},
                                   std::multiplies());
  for (Index p = 0; p < tensor.size(); ++p)
    unfolding(p / faster % m, (p % faster) + (p / faster / m * faster)) = tensor.elements[p];
  Dense<T> u = Svd<T>(unfolding).u;
  for (Index j = 0; j < count; ++j) {
    const bool isNegative = *findLargestIn(&u(0, j), m) < 0;
    for (Index i = 0; i < m; ++i)
      leading(i, j) = isNegative ? -u(i, j) : u(i, j);
  }
  return leading;
}

#define INSTANTIATE(T)                                                                             \
  template class Lu<T>;                                                                            \
  template struct Svd<T>;                                                                          \
  template Dense<T> cholesky(const Dense<T> &);                                                    \
  template std::vector<Dense<T>> qr(const Dense<T> &);                                             \
  template std::vector<Dense<T>> eigh(const Dense<T> &);                                           \
  template Dense<T> leadingVectors(const Dense<T> &, size_t, Index);
INSTANTIATE(float)
INSTANTIATE(double)
INSTANTIATE(Wide)

bool isPositiveDefinite(Dense<double> matrix, double shift) {
  const int n = narrow(matrix.rows());
  for (Index i = 0; i < n; ++i)
    matrix(i, i) += shift;
  int info = 0;
  if (const detail::BlasThreads threads; n > 0)
    dpotrf_("L", &n, matrix.elements.data(), &n, &info, 1);
  return info == 0;
}

bool hasFullRank(const Dense<double> &matrix, double noise) {
  Dense<double> tall = matrix.rows() < matrix.columns() ? transpose(matrix) : matrix;
  const int m = narrow(tall.rows());
  const int n = narrow(tall.columns());
  const int length = narrow(Index{64} * (n + 1));
  std::vector<double> scales(n);
  std::vector<double> scratch(length);
  int info = 0;
  if (const detail::BlasThreads threads; n > 0)
    dgeqrf_(&m, &n, tall.elements.data(), &m, scales.data(), scratch.data(), &length, &info);
  for (Index i = 0; i < n; ++i)
    if (std::abs(tall(i, i)) <= noise)
      return false;
  return true;
}

} // namespace texc::driver::literal
