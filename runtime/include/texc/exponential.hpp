// The matrix exponential, by scaling and squaring around the Pade approximant of degree 13. The
// scaling follows Al-Mohy and Higham, SIAM J. Matrix Anal. Appl. 31 (2009): it goes by the norms of
// powers, which for a matrix far from normal are much smaller than powers of the norm.
#pragma once

#include "texc/view.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace texc::detail {

/// How many arrays `exponentiate` takes from its space.
inline constexpr Index exponentialMatrices = 7;
inline constexpr Index exponentialVectors = 3;

/// A `Space` has `makeMatrix()` and `makeVector()` of the matrix's order, `multiply(a, b, beta, c)`
/// for C = A B + beta C, and `solve(a, b)` for B = inv(A) B, which may overwrite A.
template <class Space>
class Exponential {
public:
  using Matrix = View<double, 2>;

  explicit Exponential(Space &arrays)
      : space(arrays), sums(space.makeVector()), next(space.makeVector()), n(sums.size()) {}

  /// Overwrites A, and returns another matrix of the space.
  Matrix of(Matrix a) {
    const View<double, 1> diagonal = space.makeVector();
    for (Index i = 0; i < n; ++i)
      diagonal(i) = a(i, i);
    const bool hasEigenvalues = isTriangular(a);
    const Powers powers{space.makeMatrix(), space.makeMatrix(), space.makeMatrix()};
    // The sixth power must not overflow.
    int squarings = countHalvings(0x1p-128 * norm1(a));
    halve(a, squarings);
    space.multiply(a, a, 0, powers[0]);
    space.multiply(powers[0], powers[0], 0, powers[1]);
    space.multiply(powers[1], powers[0], 0, powers[2]);
    const int halvings = chooseScaling(a, powers[1], powers[2]);
    halve(a, halvings);
    for (int k = 0; k < 3; ++k)
      halve(powers[k], 2 * (k + 1) * halvings);

    Matrix result = approximate(a, powers);
    for (squarings += halvings; squarings > 0; --squarings) {
      space.multiply(result, result, 0, a);
      std::swap(result, a);
      // Otherwise each squaring would double the error of a slow mode of a stiff system.
      for (Index i = 0; hasEigenvalues && i < n; ++i)
        result(i, i) = std::exp(std::ldexp(diagonal(i), 1 - squarings));
    }
    return result;
  }

  double norm1(Matrix a) { return measureMagnitudes(a, 1); }

private:
  /// The second, the fourth and the sixth.
  using Powers = std::array<Matrix, 3>;

  static constexpr int degree = 13;

  /// Of the numerator, with the last one 1.
  static constexpr std::array<double, degree + 1> coefficients = [] {
    std::array<double, degree + 1> all{};
    std::uint64_t whole = 1;
    for (int k = degree; k >= 0; --k) {
      all[k] = static_cast<double>(whole);
      whole = whole * ((2 * degree) - k + 1) * k / (degree - k + 1);
    }
    return all;
  }();

  /// The least whole s >= 0 with x <= 2^s.
  static int countHalvings(double x) {
    return x > 1 ? static_cast<int>(std::ceil(std::log2(x))) : 0;
  }

  void halve(Matrix a, int times) const {
    const double factor = std::ldexp(1, -times);
    for (Index i = 0; times > 0 && i < n * n; ++i)
      a[i] *= factor;
  }

  bool isTriangular(Matrix a) const {
    bool hasBelow = false;
    bool hasAbove = false;
    for (Index j = 0; j < n; ++j)
      for (Index i = 0; i < j; ++i) {
        hasAbove |= a(i, j) != 0;
        hasBelow |= a(j, i) != 0;
      }
    return !hasBelow || !hasAbove;
  }

  /// The 1-norm of |A|^power, to the power 1/power. It is NaN if an element is.
  double measureMagnitudes(Matrix a, int power) {
    std::fill_n(sums.data(), n, 1.0);
    double root = 1;
    for (int step = 0; step < power; ++step) {
      double largest = 0;
      for (Index j = 0; j < n; ++j) {
        double sum = 0;
        for (Index i = 0; i < n; ++i)
          sum += sums[i] * std::abs(a[i + (n * j)]);
        next[j] = sum;
        largest = sum <= largest || std::isnan(largest) ? largest : sum;
      }
      if (largest == 0 || !std::isfinite(largest))
        return largest;
      root *= std::pow(largest, 1.0 / power);
      for (Index j = 0; j < n; ++j)
        sums[j] = next[j] / largest;
    }
    return root;
  }

  /// How often A must be halved for the approximant to have a backward error of one rounding.
  int chooseScaling(Matrix a, Matrix fourth, Matrix sixth) {
    constexpr double radius = 4.25;
    const int byPowers = countHalvings(
        std::max(std::pow(norm1(fourth), 1.0 / 4), std::pow(norm1(sixth), 1.0 / 6)) / radius);
    // Powers that are small only by cancellation do not bound the rounding errors. The first term
    // of the error's series is 8.83e-36 A^27.
    constexpr int order = (2 * degree) + 1;
    const double root = measureMagnitudes(a, order);
    if (root == 0)
      return byPowers;
    return std::max(byPowers, countHalvings(root * std::pow(8.83e-36 * 0x1p53 * root / norm1(a),
                                                            0.5 / degree)));
  }

  Matrix approximate(Matrix a, const Powers &powers) {
    const Matrix even = space.makeMatrix();
    const Matrix odd = space.makeMatrix();
    const Matrix part = space.makeMatrix();
    const auto combine = [&](int lowest, Matrix into) {
      for (Index i = 0; i < n * n; ++i)
        into[i] = (coefficients[lowest + 4] * powers[2][i]) +
                  (coefficients[lowest + 2] * powers[1][i]) + (coefficients[lowest] * powers[0][i]);
    };
    // Every other term from `first` on, as a polynomial in A^2.
    const auto evaluate = [&](int first) {
      combine(first + 8, part);
      combine(first + 2, even);
      space.multiply(powers[2], part, 1, even);
      for (Index i = 0; i < n; ++i)
        even(i, i) += coefficients[first];
    };
    evaluate(1);
    space.multiply(a, even, 0, odd);
    evaluate(0);
    // The approximant is I + 2 inv(even - odd) odd, which keeps the digits of a small A. Within the
    // radius, the denominator has no zero.
    for (Index i = 0; i < n * n; ++i) {
      even[i] -= odd[i];
      odd[i] *= 2;
    }
    space.solve(even, odd);
    for (Index i = 0; i < n; ++i)
      odd(i, i) += 1;
    return odd;
  }

  Space &space;
  View<double, 1> sums;
  View<double, 1> next;
  Index n;
};

/// B = exp(A), computed in double. It is NaN if an element of A is not finite.
template <class T, class Space>
void exponentiate(Space &space, View<const T, 2> a, View<T, 2> b) {
  const Index n = a.extent(0);
  View<double, 2> wide = space.makeMatrix();
  for (Index j = 0; j < n; ++j)
    for (Index i = 0; i < n; ++i)
      wide(i, j) = a(i, j);
  Exponential exponential(space);
  const bool isFinite = std::isfinite(exponential.norm1(wide));
  if (isFinite)
    wide = exponential.of(wide);
  for (Index j = 0; j < n; ++j)
    for (Index i = 0; i < n; ++i)
      b(i, j) = isFinite ? static_cast<T>(wide(i, j)) : std::numeric_limits<T>::quiet_NaN();
}

} // namespace texc::detail
