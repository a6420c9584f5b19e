// Sums, norms and determinants, with the meanings of the library's.
#pragma once

#include "texc/fixed/lu.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// Cuts the longer side.
template <class T, Form F>
TEXC_INLINE inline auto halves(Ref<T, F> a) {
  constexpr Index rows = F.rows > F.columns ? F.rows / 2 : 0;
  constexpr Index columns = F.rows > F.columns ? 0 : F.columns / 2;
  return std::pair(block<(rows > 0 ? rows : F.rows), (columns > 0 ? columns : F.columns)>(a, 0, 0),
                   block<F.rows - rows, F.columns - columns>(a, rows, columns));
}

} // namespace detail

template <class U, Form A, class V, Form B>
TEXC_INLINE inline auto dot(Ref<U, A> a, Ref<V, B> b) {
  using T = decltype(a(0) * b(0));
  if constexpr (A.rows == 1 ? A.columns > 1
                            : detail::movesByRows<2>(A) && detail::movesByRows<2>(B)) {
    return dot(transposed(a), transposed(b));
  } else if constexpr (isLongSum<T>(packsFor(A.rows, widthFor<T>(A.rows)) * A.columns)) {
    const auto [first, second] = detail::halves(a);
    const auto [firstMatch, secondMatch] = detail::halves(b);
    return dot(first, firstMatch) + dot(second, secondMatch);
  } else {
    // So few are sooner added one by one.
    constexpr Index width = A.rows * A.columns <= 6 ? 1 : widthFor<T>(A.rows);
    auto left = load<T, width>(a);
    const auto right = load<T, width>(b);
    Pack<T, width> sums[2]{};
    left.forEachPack([&](auto pack, Index top, Index j) TEXC_INLINE {
      sums[0] = std::exchange(sums[1], sums[0] + (pack * right.packs[j][top / width]));
    });
    return T(sumLanes<width>(sums[0] + sums[1]));
  }
}

template <class T, Form F>
TEXC_INLINE inline Scalar<T> total(Ref<T, F> x) {
  if constexpr (isLongSum<T>(packsFor(F.rows, widthFor<Scalar<T>>(F.rows)))) {
    return total(detail::halves(x).first) + total(detail::halves(x).second);
  } else {
    auto tile = load<Scalar<T>>(x);
    typename decltype(tile)::Part sum{};
    tile.forEachPack([&](auto pack, Index, Index) TEXC_INLINE { sum += pack; });
    return sumLanes<decltype(tile)::width>(sum);
  }
}

namespace detail {

/// `results`, where they are `valid`. For each other problem, `function` gets an `Array` of its
/// numbers.
template <class T, Form F>
TEXC_INLINE inline Scalar<T> mend(Scalar<T> results, auto valid, Ref<T, F> a,
                                  const auto &function) {
  if (all(valid)) [[likely]]
    return results;
  for (Index lane = 0; lane < laneCount<Scalar<T>>; ++lane)
    if (!holdsIn(valid, lane)) {
      Array<Number<T>, F.rows, F.columns> one;
      copyLane(a, one, lane);
      setLane(results, lane, function(one));
    }
  return results;
}

template <class T>
[[gnu::cold, gnu::noinline]] T scaledNorm(const T *x, Index count) {
  T largest = 0;
  for (Index i = 0; i < count; ++i)
    largest = std::max(largest, std::abs(x[i]));
  const int exponent = largest > 0 && std::isfinite(largest) ? std::ilogb(largest) : 0;
  T squares = 0;
  for (Index i = 0; i < count; ++i)
    squares += std::ldexp(x[i], -exponent) * std::ldexp(x[i], -exponent);
  return std::ldexp(std::sqrt(squares), exponent);
}

/// With the exponents kept apart.
template <class T>
[[gnu::cold, gnu::noinline]] T scaledProduct(const T *x, Index count) {
  T fraction = 1;
  int exponent = 0;
  const auto split = [&](T number) {
    int power = 0;
    number = std::frexp(number, &power);
    exponent += std::isfinite(number) ? power : 0;
    return number;
  };
  for (Index i = 0; i < count; ++i)
    fraction = split(fraction * split(x[i]));
  return std::ldexp(fraction, exponent);
}

/// Whether a number is so far within the range that its rounding error is too.
template <class T>
TEXC_INLINE inline auto isModerate(T x) {
  using Limits = std::numeric_limits<Number<T>>;
  return x >= T(Limits::min() / (Limits::epsilon() * Limits::epsilon())) && x <= T(Limits::max());
}

} // namespace detail

/// The Frobenius norm, free of undue overflow and underflow.
template <class T, Form F>
TEXC_INLINE inline Scalar<T> norm(Ref<T, F> a) {
  const Scalar<T> squares = dot(a, a);
  return detail::mend(squareRoot(squares), detail::isModerate(squares), a, [](const auto &one) {
    return detail::scaledNorm(one.data(), F.rows * F.columns);
  });
}

/// The norm of each slice along the middle dimension of a `Before` x n x `After` array.
template <Index Before, Index After, class T, Form F>
void columnNorms(const auto &y, Ref<T, F> norms) {
  for (Index j = 0; j < F.rows; ++j)
    norms(j) = norm(matrixAt<Before, After, 1, Before * F.rows>(y, Before * j));
}

/// The product of the elements. It overflows or underflows only if its value does.
template <class U, Form F>
TEXC_INLINE inline Scalar<U> product(Ref<U, F> x) {
  Scalar<U> value = 1;
  auto isInRange = value == value;
  forEach<F.rows, (F.rows <= 16)>([&](Index i) TEXC_INLINE {
    value *= x(i);
    isInRange = isInRange && detail::isOrdinary(magnitude(value));
  });
  return detail::mend(value, isInRange, x,
                      [](const auto &one) { return detail::scaledProduct(one.data(), F.rows); });
}

/// The logarithm of the absolute product. One logarithm serves, and the product's rounding errors
/// are added to it, which matters if it is near 0.
template <class U, Form F>
TEXC_INLINE inline Scalar<U> logProduct(Ref<U, F> x) {
  using T = Scalar<U>;
  using N = Number<U>;
  T value = x(0);
  T error = 0;
  auto isInRange = detail::isModerate(magnitude(value));
  forRange<F.rows, (F.rows <= 16)>(1, F.rows, [&](Index i) TEXC_INLINE {
    const T next = value * x(i);
    error = (error * x(i)) + eachLane([](N a, N b, N c) TEXC_INLINE { return std::fma(a, b, -c); },
                                      value, x(i), next);
    value = next;
    isInRange = isInRange && detail::isModerate(magnitude(value));
  });
  const T logarithm =
      eachLane([](N each) { return std::log(each); }, magnitude(value)) + (error / value);
  return detail::mend(logarithm, isInRange, x, [](const auto &one) {
    N sum = 0;
    for (Index i = 0; i < F.rows; ++i)
      sum += std::log(std::abs(one(i)));
    return sum;
  });
}

/// 1 or -1; 0 if an element is zero, and NaN if one is NaN.
template <class U, Form F>
TEXC_INLINE inline Scalar<U> signProduct(Ref<U, F> x) {
  using T = Scalar<U>;
  T sign = 1;
  for (Index i = 0; i < F.rows; ++i)
    sign *= select(x(i) > T(0), T(1), select(x(i) < T(0), T(-1), x(i)));
  return sign;
}

namespace detail {

/// `value`, negated if the row numbers are an odd permutation.
template <class T, class R, Form P>
TEXC_INLINE inline T withParity(T value, Ref<R, P> p) {
  for (Index i = 0; i < P.rows; ++i)
    for (Index j = 0; j < i; ++j)
      value = select(p(j) > p(i), -value, value);
  return value;
}

} // namespace detail

TEXC_INLINE inline auto luSign(const auto &pivots, const auto &p) {
  return detail::withParity(signProduct(pivots), p);
}

template <class T, Form F>
Scalar<T> bandLuSign(Ref<T, F> pivots, const auto &swaps) {
  Scalar<T> sign = signProduct(pivots);
  for (Index i = 0; i < F.rows; ++i)
    sign = swaps(i) == i ? sign : -sign;
  return sign;
}

/// The determinant. A singular matrix is no error.
template <class U, Form F>
TEXC_INLINE inline Scalar<U> det(Ref<U, F> a) {
  using T = Scalar<U>;
  return inlinedIf<(F.rows <= 8)>([=]() TEXC_INLINE {
    using Row = std::conditional_t<laneCount<T> == 1, std::int32_t, T>;
    Row numbers[F.rows];
    const auto rows = detail::factorRows(a, numbers);
    T elements[F.rows];
    const Vector<T, F.rows> pivots{elements};
    forEach<F.rows>([&](Index k) TEXC_INLINE { pivots(k) = rows(k, k); });
    // Adding zero gives a zero a plus sign.
    return detail::withParity(product(pivots), Vector<Row, F.rows>{numbers}) + T(0);
  });
}

} // namespace texc::TEXC_FIXED
