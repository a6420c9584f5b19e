// The matrix exponential, by scaling and squaring around the Pade approximant of degree 13. The
// scaling follows Al-Mohy and Higham, SIAM J. Matrix Anal. Appl. 31 (2009): it goes by the norms of
// powers, which for a matrix far from normal are much smaller than powers of the norm.
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "dense/swaps.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/matrix_functions.hpp"

namespace texc {
using namespace dense;
namespace {

using Matrix = View<double, 2>;
constexpr int degree = 13;

/// Of the numerator, with the last one 1.
constexpr std::array<double, degree + 1> coefficients = [] {
  std::array<double, degree + 1> all{};
  std::uint64_t next = 1;
  for (int k = degree; k >= 0; --k) {
    all[k] = static_cast<double>(next);
    next = next * ((2 * degree) - k + 1) * k / (degree - k + 1);
  }
  return all;
}();

/// The 1-norm of |A|^power, to the power 1/power. It is NaN if an element is.
double measureMagnitudes(Matrix a, int power) {
  const Index n = a.extent(0);
  std::vector<double> sums(n, 1);
  std::vector<double> next(n);
  double root = 1;
  for (int step = 0; step < power; ++step) {
    double largest = 0;
    for (Index j = 0; j < n; ++j) {
      next[j] = 0;
      for (Index i = 0; i < n; ++i)
        next[j] += sums[i] * std::abs(a(i, j));
      largest = next[j] <= largest || std::isnan(largest) ? largest : next[j];
    }
    if (largest == 0 || !std::isfinite(largest))
      return largest;
    root *= std::pow(largest, 1.0 / power);
    std::ranges::transform(next, sums.begin(), [&](double sum) { return sum / largest; });
  }
  return root;
}

double norm1(Matrix a) { return measureMagnitudes(a, 1); }

/// The least whole s >= 0 with x <= 2^s.
int countHalvings(double x) { return x > 1 ? static_cast<int>(std::ceil(std::log2(x))) : 0; }

/// How often A must be halved for the approximant to have a backward error of one rounding.
int chooseScaling(Matrix a, Matrix fourth, Matrix sixth) {
  constexpr double radius = 4.25;
  const int byPowers = countHalvings(
      std::max(std::pow(norm1(fourth), 1.0 / 4), std::pow(norm1(sixth), 1.0 / 6)) / radius);
  // Powers that are small only by cancellation do not bound the rounding errors. The first term of
  // the error's series is 8.83e-36 A^27.
  constexpr int order = (2 * degree) + 1;
  const double root = measureMagnitudes(a, order);
  if (root == 0)
    return byPowers;
  return std::max(
      byPowers, countHalvings(root * std::pow(8.83e-36 * 0x1p53 * root / norm1(a), 0.5 / degree)));
}

/// Over A.
/// Empty unless the matrix is triangular.
std::vector<double> findEigenvalues(Matrix a) {
  bool hasBelow = false;
  bool hasAbove = false;
  std::vector<double> diagonal;
  for (Index j = 0; j < a.extent(0); ++j) {
    diagonal.push_back(a(j, j));
    for (Index i = 0; i < j; ++i) {
      hasAbove |= a(i, j) != 0;
      hasBelow |= a(j, i) != 0;
    }
  }
  return hasBelow && hasAbove ? std::vector<double>() : diagonal;
}

void exponentiate(Matrix a) {
  const Index n = a.extent(0);
  const std::vector<double> eigenvalues = findEigenvalues(a);
  Scratch scratch;
  const auto make = [&] { return scratch.array<double>(n, n); };
  const std::array powers{make(), make(), make()};
  Matrix even = make();
  Matrix odd = make();
  const Matrix part = make();
  // The sixth power must not overflow.
  int squarings = countHalvings(0x1p-128 * norm1(a));
  scale(std::ldexp(1, -squarings), a);
  gemm(1, a, a, 0, powers[0]);
  gemm(1, powers[0], powers[0], 0, powers[1]);
  gemm(1, powers[1], powers[0], 0, powers[2]);
  const int halvings = chooseScaling(a, powers[1], powers[2]);
  squarings += halvings;
  scale(std::ldexp(1, -halvings), a);
  for (int k = 0; k < 3; ++k)
    scale(std::ldexp(1, -2 * (k + 1) * halvings), powers[k]);

  // Every other term from `first` on, as a polynomial in A^2.
  const auto evaluate = [&](int first, Matrix sum) {
    const auto combine = [&](int lowest, Matrix into) {
      forEachElement(into, Part::All, [&](Index i, Index j) {
        into(i, j) = (coefficients[lowest + 4] * powers[2](i, j)) +
                     (coefficients[lowest + 2] * powers[1](i, j)) +
                     (coefficients[lowest] * powers[0](i, j));
      });
    };
    combine(first + 8, part);
    combine(first + 2, sum);
    gemm(1, powers[2], part, 1, sum);
    for (Index i = 0; i < n; ++i)
      sum(i, i) += coefficients[first];
  };
  evaluate(1, even);
  gemm(1, a, even, 0, odd);
  evaluate(0, even);

  // The approximant is I + 2 inv(even - odd) odd, which keeps the digits of a small A.
  forEachElement(even, Part::All, [&](Index i, Index j) { even(i, j) -= odd(i, j); });
  const auto swaps = scratch.array<std::int32_t>(n);
  fortran::Info info; // Within the radius, the denominator has no zero.
  fortran::getrf<double>(n, n, even.data(), n, swaps.data(), info);
  swapRows(odd, swaps, {0, n});
  trsm(2, unitLower(even), odd);
  trsm(1, upper(even), odd);
  for (Index i = 0; i < n; ++i)
    odd(i, i) += 1;
  for (; squarings > 0; --squarings) {
    gemm(1, odd, odd, 0, even);
    std::swap(odd, even);
    // Otherwise each squaring would double the error of a slow mode of a stiff system.
    for (Index i = 0; i < std::ssize(eigenvalues); ++i)
      odd(i, i) = std::exp(std::ldexp(eigenvalues[i], 1 - squarings));
  }
  copy(odd, a);
}

} // namespace

template <class T>
void expm(Input<T, 2> a, View<T, 2> b) {
  const Index n = a.extent(0);
  if (n == 0)
    return;
  Scratch scratch;
  const auto wide = scratch.array<double>(n, n);
  forEachElement(wide, Part::All, [=](Index i, Index j) { wide(i, j) = a(i, j); });
  const bool isFinite = std::isfinite(norm1(wide));
  if (isFinite)
    exponentiate(wide);
  forEachElement(b, Part::All, [=](Index i, Index j) {
    b(i, j) = isFinite ? static_cast<T>(wide(i, j)) : std::numeric_limits<T>::quiet_NaN();
  });
}

TEXC_INSTANTIATE(expm);

} // namespace texc
