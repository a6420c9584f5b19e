#include "compiler/Driver/Checking/MatrixFunctions.h"

#include "compiler/Driver/Checking/Factorizations.h"
#include "compiler/Driver/Checking/Literal.h"

namespace texc::driver::literal {
namespace {

/// a A + b B
template <class T>
Dense<T> combine(T a, Dense<T> left, T b, const Dense<T> &right) {
  for (Index i = 0; i < left.size(); ++i)
    left.elements[i] = (a * left.elements[i]) + (b * right.elements[i]);
  return left;
}

template <class T>
Dense<T> identity(Index order) {
  Dense<T> matrix({order, order});
  for (Index i = 0; i < order; ++i)
    matrix(i, i) = 1;
  return matrix;
}

template <class T>
Dense<T> symmetricRoot(const Dense<T> &matrix) {
  const std::vector<Dense<T>> parts = eigh(matrix);
  const Dense<T> &values = parts[0];
  Dense<T> scaled = parts[1];
  for (Index j = 0; j < values.size(); ++j) {
    // The data may have been rounded in f32.
    if (values.elements[j] < T(-1e-5) * values.elements.back())
      throw Error("the matrix has a negative eigenvalue");
    for (Index i = 0; i < values.size(); ++i)
      scaled(i, j) *= std::sqrt(std::max<T>(values.elements[j], 0));
  }
  return multiply(scaled, transpose(parts[1]));
}

} // namespace

template <class T>
T determinant(const Dense<T> &matrix) {
  try {
    const Lu<T> lu(matrix);
    return lu.signOfDeterminant() * std::exp(lu.logAbsDeterminant());
  } catch (const Error &) {
    return 0;
  }
}

template <class T>
Dense<T> exponential(const Dense<T> &matrix) {
  const T size = norm(matrix);
  const int squarings = std::isfinite(size) && size > 0 ? std::max(std::ilogb(size) + 1, 0) : 0;
  const T scale = std::ldexp(T(1), -squarings);
  const Dense<T> one = identity<T>(matrix.rows());
  Dense<T> sum = one;
  constexpr int terms = 22;
  for (int k = terms; k > 0; --k)
    sum = combine<T>(scale / static_cast<T>(k), multiply(matrix, sum), 1, one);
  for (int step = 0; step < squarings; ++step)
    sum = multiply(sum, sum);
  return sum;
}

template <class T>
Dense<T> squareRoot(const Dense<T> &matrix) {
  if (transpose(matrix).elements == matrix.elements)
    return symmetricRoot(matrix);
  Dense<T> root = matrix;
  Dense<T> inverse = identity<T>(matrix.rows());
  constexpr int mostSteps = 100;
  // Convergence is quadratic, so one step beyond half the digits gives them all.
  for (int step = 0, left = 2; step < mostSteps; ++step) {
    Dense<T> next = combine<T>(0.5, root, 0.5, Lu<T>(inverse).invert());
    inverse = combine<T>(0.5, inverse, 0.5, Lu<T>(root).invert());
    const T change = norm(combine<T>(1, next, -1, root));
    root = std::move(next);
    if (change <= std::sqrt(std::numeric_limits<T>::epsilon()) * norm(root) && --left == 0)
      return root;
  }
  throw Error("the matrix has no real principal square root");
}

#define TEXC_INSTANTIATE(T)                                                                        \
  template T determinant(const Dense<T> &);                                                        \
  template Dense<T> exponential(const Dense<T> &);                                                 \
  template Dense<T> squareRoot(const Dense<T> &);
TEXC_INSTANTIATE(float)
TEXC_INSTANTIATE(double)
TEXC_INSTANTIATE(Wide)

} // namespace texc::driver::literal
