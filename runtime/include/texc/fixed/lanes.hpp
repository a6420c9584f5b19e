// One number from each of several problems, which are solved side by side. A kernel is written once
// for these and for plain numbers: it chooses with `select`, and branches only on `any` and `all`.
#pragma once

#include "texc/fixed/simd.hpp"

#include <cmath>

namespace texc::TEXC_FIXED {

template <class T>
struct Lanes {
  static constexpr Index width = std::max<Index>(fullWidth<T>, 2);
  using Values = Pack<T, width>;

  struct Mask {
    using Bits = decltype(Values{} < Values{});

    TEXC_INLINE Mask(Bits each) : bits(each) {}
    TEXC_INLINE Mask(bool holds) : bits(Bits{} - (holds ? 1 : 0)) {}

    TEXC_INLINE friend Mask operator&&(Mask a, Mask b) { return {a.bits & b.bits}; }
    TEXC_INLINE friend Mask operator||(Mask a, Mask b) { return {a.bits | b.bits}; }
    TEXC_INLINE friend Mask operator!(Mask a) { return {~a.bits}; }
    TEXC_INLINE friend Lanes select(Mask mask, Lanes yes, Lanes no) {
      return of(mask.bits ? yes.values : no.values);
    }
    TEXC_INLINE friend bool holdsIn(Mask mask, Index lane) { return mask.bits[lane] != 0; }
    TEXC_INLINE friend bool any(Mask mask) { return sumLanes<width>(mask.bits) != 0; }

    Bits bits;
  };

  Lanes() = default;
  TEXC_INLINE Lanes(T each) : values(broadcast<width>(each)) {}

  TEXC_INLINE static Lanes of(Values values) {
    Lanes lanes;
    lanes.values = values;
    return lanes;
  }

  TEXC_INLINE friend Lanes operator+(Lanes a, Lanes b) { return of(a.values + b.values); }
  TEXC_INLINE friend Lanes operator-(Lanes a, Lanes b) { return of(a.values - b.values); }
  TEXC_INLINE friend Lanes operator*(Lanes a, Lanes b) { return of(a.values * b.values); }
  TEXC_INLINE friend Lanes operator/(Lanes a, Lanes b) { return of(a.values / b.values); }
  TEXC_INLINE friend Lanes operator-(Lanes a) { return of(-a.values); }
  TEXC_INLINE Lanes &operator+=(Lanes other) { return *this = *this + other; }
  TEXC_INLINE Lanes &operator-=(Lanes other) { return *this = *this - other; }
  TEXC_INLINE Lanes &operator*=(Lanes other) { return *this = *this * other; }
  TEXC_INLINE Lanes &operator/=(Lanes other) { return *this = *this / other; }

  TEXC_INLINE friend Mask operator<(Lanes a, Lanes b) { return {a.values < b.values}; }
  TEXC_INLINE friend Mask operator<=(Lanes a, Lanes b) { return {a.values <= b.values}; }
  TEXC_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  TEXC_INLINE friend Mask operator>=(Lanes a, Lanes b) { return b <= a; }
  TEXC_INLINE friend Mask operator==(Lanes a, Lanes b) { return {a.values == b.values}; }
  TEXC_INLINE friend Mask operator!=(Lanes a, Lanes b) { return !(a == b); }

  Values values;
};

template <class T>
inline constexpr Index laneCount = 1;
template <class T>
inline constexpr Index laneCount<Lanes<T>> = Lanes<T>::width;

template <class T>
TEXC_INLINE inline T laneOf(T number, Index) {
  return number;
}

template <class T>
TEXC_INLINE inline T laneOf(Lanes<T> numbers, Index lane) {
  return numbers.values[lane];
}

template <class T>
TEXC_INLINE inline void setLane(T &number, Index, std::type_identity_t<T> value) {
  number = value;
}

template <class T>
TEXC_INLINE inline void setLane(Lanes<T> &numbers, Index lane, std::type_identity_t<T> value) {
  numbers.values[lane] = value;
}

/// `float` or `double`.
template <class T>
using Number = decltype(laneOf(std::declval<std::remove_const_t<T>>(), 0));

template <class T>
TEXC_INLINE inline T select(bool holds, T yes, T no) {
  return holds ? yes : no;
}

constexpr bool holdsIn(bool holds, Index) { return holds; }
constexpr bool any(bool holds) { return holds; }
TEXC_INLINE inline bool all(auto mask) { return !any(!mask); }

/// Applies a function of plain numbers to each problem's.
template <class T>
TEXC_INLINE inline T eachLane(const auto &function, T first, auto... others) {
  forEach<laneCount<T>>([&](Index lane) TEXC_INLINE {
    setLane(first, lane, function(laneOf(first, lane), laneOf(others, lane)...));
  });
  return first;
}

template <class T>
TEXC_INLINE inline T magnitude(T x) {
  return eachLane([](Number<T> each) TEXC_INLINE { return std::abs(each); }, x);
}

template <class T>
TEXC_INLINE inline T squareRoot(T x) {
  return eachLane([](Number<T> each) TEXC_INLINE { return std::sqrt(each); }, x);
}

} // namespace texc::TEXC_FIXED
