#include "solvers/residuals.hpp"

#include "texc/guards.hpp"
#include "texc/host.hpp"

#include <cmath>
#include <limits>

namespace texc::detail {
namespace {

using Vector = std::vector<double>;

constexpr double epsilon = std::numeric_limits<double>::epsilon();

View<double, 2> asColumns(Vector &values, Index rows) {
  return columnMajor(values.data(), rows, std::ssize(values) / rows);
}

void solve(Factorization &factors, View<double, 2> columns, bool transposed) {
  const BlasThreads threads(factors.solveCost() * columns.extent(1));
  factors.solve(columns, transposed);
}

/// Infinite if an element is NaN.
double largestOf(std::span<const double> values) {
  double largest = 0;
  for (const double value : values)
    largest = std::isnan(value) ? INFINITY : std::max(largest, std::abs(value));
  return largest;
}

/// Takes `residual` from b to b - A x, and returns |b| + |A| |x|.
Vector subtractProduct(const ScaledMatrix &matrix, bool transposed, const double *x,
                       std::span<double> residual) {
  Vector terms(residual.size());
  std::ranges::transform(residual, terms.begin(), [](double b) { return std::abs(b); });
  matrix.forEachEntry(transposed, [&](Index i, Index j, double value) {
    residual[i] -= value * x[j];
    terms[i] += std::abs(value * x[j]);
  });
  return terms;
}

/// Takes `residual` from b to b - A x, and returns the backward error of Oettli and Prager. An `x`
/// that is not finite is beyond help, and gets zeros.
double findResidual(const ScaledMatrix &matrix, bool transposed, const double *x,
                    std::span<double> residual) {
  const Vector terms = subtractProduct(matrix, transposed, x, residual);
  if (std::isinf(largestOf(terms))) {
    std::ranges::fill(residual, 0);
    return 0;
  }
  double error = 0;
  for (std::size_t i = 0; i < terms.size(); ++i)
    if (std::abs(residual[i]) > error * terms[i])
      error = std::abs(residual[i]) / terms[i];
  return error;
}

/// If A is nearly singular, inverse iteration has made `left` and `right` its null vectors. Then
/// left' A right is what is left of the smallest singular value, and is compared with what rounding
/// could make of its terms: at worst in double, and at random in the precision of the elements.
/// Scaling rows and columns changes neither side.
bool cancelsToNoise(const ScaledMatrix &matrix, const Vector &left, const Vector &right) {
  long double sum = 0;
  double magnitudes = 0;
  double squares = 0;
  matrix.forEachEntry(false, [&](Index i, Index j, double value) {
    const long double term = static_cast<long double>(left[i]) * value * right[j];
    sum += term;
    magnitudes += static_cast<double>(std::abs(term));
    squares += static_cast<double>(term * term);
  });
  return !(std::abs(sum) > std::max(epsilon * magnitudes, matrix.epsilon() * std::sqrt(squares)));
}

/// Whether the factors take A x back to x, to one binary digit at least. They cannot if x is a null
/// vector. That also finds one which lies in a block of zeros, and so has no terms to cancel.
bool recovers(const ScaledMatrix &matrix, Factorization &factors, const Vector &x) {
  std::vector<long double> product(x.size());
  matrix.forEachEntry(false,
                      [&](Index i, Index j, long double value) { product[i] += value * x[j]; });
  Vector error(product.begin(), product.end());
  solve(factors, asColumns(error, matrix.order()), false);
  std::ranges::transform(error, x, error.begin(), std::minus());
  return largestOf(error) < largestOf(x) / 2;
}

void normalize(Vector &values) {
  const double largest = largestOf(values);
  for (double &value : values)
    value /= largest;
}

} // namespace

Verdict judgeFactors(const ScaledMatrix &matrix, Factorization &factors) {
  constexpr double mostBackwardError = 1e-12;
  // The probe may happen to be nearly orthogonal to the null vector, though hardly this nearly.
  constexpr double margin = 1e-6;
  Vector residual(matrix.order());
  probe(asColumns(residual, matrix.order()));
  Vector right = residual;
  solve(factors, asColumns(right, matrix.order()), false);
  const double growth = largestOf(right);
  const double terms = largestOf(subtractProduct(matrix, false, right.data(), residual));
  if (std::isinf(growth))
    return Verdict::Singular;

  if (growth * matrix.epsilon() * std::sqrt(matrix.order()) > margin) {
    normalize(right);
    Vector left = right;
    solve(factors, asColumns(left, matrix.order()), true);
    normalize(left);
    if (cancelsToNoise(matrix, left, right) || !recovers(matrix, factors, right))
      return Verdict::Singular;
  }
  return largestOf(residual) <= mostBackwardError * terms ? Verdict::Sound : Verdict::Unstable;
}

double measureBackwardError(const ScaledMatrix &matrix, Factorization &factors) {
  Vector residual(matrix.order());
  probe(asColumns(residual, matrix.order()));
  Vector x = residual;
  solve(factors, asColumns(x, matrix.order()), false);
  return findResidual(matrix, false, x.data(), residual);
}

void solveAndRefine(const ScaledMatrix &matrix, Factorization &factors, View<double, 2> columns,
                    bool transposed) {
  constexpr int mostSteps = 10;
  const double enough = std::max(4 * epsilon, matrix.epsilon() / 1024);
  const Index order = matrix.order();
  const Vector given(columns.data(), columns.data() + columns.size());
  solve(factors, columns, transposed);
  Vector residuals;
  Vector errors(columns.extent(1), INFINITY);
  for (int step = 0; step < mostSteps; ++step) {
    residuals = given;
    bool goesOn = false;
    for (Index column = 0; column < columns.extent(1); ++column) {
      const std::span residual = std::span(residuals).subspan(column * order, order);
      const double error = findResidual(matrix, transposed, &columns(0, column), residual);
      const bool improves = error > enough && 2 * error < errors[column];
      if (!improves)
        std::ranges::fill(residual, 0);
      errors[column] = error;
      goesOn |= improves;
    }
    if (!goesOn)
      return;
    solve(factors, asColumns(residuals, order), transposed);
    for (Index p = 0; p < columns.size(); ++p)
      columns[p] += residuals[p];
  }
}

} // namespace texc::detail
