#include "dense/staging.hpp"
#include "texc/blas.hpp"
#include "texc/matrix_functions.hpp"

#include <cmath>

namespace texc {
using namespace dense;
namespace {

template <class T>
T multiply(View<const T, 1> x) {
  double fraction = 1;
  Index exponent = 0;
  const auto split = [&](double number) {
    int power = 0;
    number = std::frexp(number, &power);
    exponent += std::isfinite(number) ? power : 0;
    return number;
  };
  for (Index i = 0; i < x.size(); ++i)
    fraction = split(fraction * split(x(i)));
  constexpr Index beyondRange = 4096;
  return static_cast<T>(
      std::ldexp(fraction, static_cast<int>(std::clamp(exponent, -beyondRange, beyondRange))));
}

template <class T>
T determinant(View<const T, 2> a) {
  const Index n = a.extent(0);
  if (n == 0)
    return 1;
  Scratch scratch;
  const auto factors = scratch.array<T>(n, n);
  const auto swaps = scratch.array<std::int32_t>(n);
  copy(a, factors);
  fortran::Info info; // It can only report a zero pivot, which makes the product zero.
  fortran::getrf<T>(n, n, factors.data(), n, swaps.data(), info);
  T value = multiply<T>(diagonal(factors));
  for (Index i = 0; i < n && value != 0; ++i)
    if (swaps(i) != i + 1)
      value = -value;
  return value;
}

} // namespace

float product(View<const float, 1> x) { return multiply(x); }
double product(View<const double, 1> x) { return multiply(x); }

float det(View<const float, 2> a) { return determinant(a); }
double det(View<const double, 2> a) { return determinant(a); }

} // namespace texc
