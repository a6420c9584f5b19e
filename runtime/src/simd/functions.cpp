// Highway's functions where they are accurate, and the C library's for the few other arguments.
// Highway includes this file once for each target.

#include "texc/functions.hpp"

#include "instantiate.hpp"
#include "simd/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/functions.cpp"
#include <hwy/foreach_target.h>
// It has to follow.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace texc::each::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
constexpr T byPrecision(double single, double twice) {
  return static_cast<T>(std::is_same_v<T, float> ? single : twice);
}

/// Whether low <= x <= high, which no NaN is.
template <class D, class V, class T>
HWY_INLINE auto within(D d, V x, T low, T high) {
  return hn::And(hn::Ge(x, hn::Set(d, low)), hn::Le(x, hn::Set(d, high)));
}

/// For a function that is x to working precision near 0. This keeps zeros' signs, and subnormals.
template <class D, class V>
HWY_INLINE V keepTiny(D d, V x, V value) {
  using T = hn::TFromD<D>;
  const V least = hn::Set(d, std::numeric_limits<T>::epsilon() / 4);
  return hn::IfThenElse(hn::Lt(hn::Abs(x), least), x, value);
}

// Each has the function of a vector, the lanes in which that serves, and the function of a number.

template <class T>
struct Exp {
  static constexpr T high = byPrecision<T>(88, 706);
  static auto serves(auto d, auto x) { return hn::Le(x, hn::Set(d, high)); }
  static auto ofVector(auto d, auto x) { return hn::Exp(d, x); }
  static T ofNumber(T x) { return std::exp(x); }
};

template <class T>
struct Expm1 : Exp<T> {
  static auto ofVector(auto d, auto x) { return keepTiny(d, x, hn::Expm1(d, x)); }
  static T ofNumber(T x) { return std::expm1(x); }
};

template <class T>
struct Log {
  using Limits = std::numeric_limits<T>;
  static auto serves(auto d, auto x) { return within(d, x, Limits::min(), Limits::max()); }
  static auto ofVector(auto d, auto x) { return hn::Log(d, x); }
  static T ofNumber(T x) { return std::log(x); }
};

template <class T>
struct Log1p {
  static auto serves(auto d, auto x) { return within(d, x, T(-0.999), T(1e30)); }
  static auto ofVector(auto d, auto x) { return keepTiny(d, x, hn::Log1p(d, x)); }
  static T ofNumber(T x) { return std::log1p(x); }
};

/// Near a zero other than 0, the reduced argument has too few digits left.
template <class T>
struct Periodic {
  static auto serves(auto d, auto x) {
    using std::numbers::inv_pi;
    const auto quarters = hn::Mul(x, hn::Set(d, T(2 * inv_pi)));
    const auto nearest = hn::Round(quarters);
    const auto isClear = hn::Gt(hn::Abs(hn::Sub(quarters, nearest)), hn::Set(d, T(0x1p-10)));
    const T high = byPrecision<T>(200, 39000);
    return hn::And(within(d, x, -high, high), hn::Or(isClear, hn::Eq(nearest, hn::Zero(d))));
  }
};

template <class T>
struct Sin : Periodic<T> {
  static auto ofVector(auto d, auto x) { return keepTiny(d, x, hn::Sin(d, x)); }
  static T ofNumber(T x) { return std::sin(x); }
};

template <class T>
struct Cos : Periodic<T> {
  static auto ofVector(auto d, auto x) { return hn::Cos(d, x); }
  static T ofNumber(T x) { return std::cos(x); }
};

template <class T>
struct Tan : Periodic<T> {
  static auto ofVector(auto d, auto x) {
    return keepTiny(d, x, hn::Div(hn::Sin(d, x), hn::Cos(d, x)));
  }
  static T ofNumber(T x) { return std::tan(x); }
};

template <class T>
struct Tanh {
  static auto serves(auto, auto x) { return hn::Eq(x, x); }
  static auto ofVector(auto d, auto x) { return keepTiny(d, x, hn::Tanh(d, x)); }
  static T ofNumber(T x) { return std::tanh(x); }
};

template <template <class> class Function, class T>
HWY_INLINE void applyToVector(T *values) {
  const hn::ScalableTag<T> d;
  const auto x = hn::LoadU(d, values);
  const auto serves = Function<T>::serves(d, x);
  const auto result = Function<T>::ofVector(d, hn::IfThenElse(serves, x, hn::Set(d, T(1))));
  hn::StoreU(hn::IfThenElse(serves, result, x), d, values);
  if (HWY_LIKELY(hn::AllTrue(d, serves)))
    return;
  T isDone[hn::MaxLanes(d)];
  hn::StoreU(hn::IfThenElseZero(serves, hn::Set(d, T(1))), d, isDone);
  for (size_t lane = 0; lane < hn::Lanes(d); ++lane)
    if (isDone[lane] == 0)
      values[lane] = Function<T>::ofNumber(values[lane]);
}

template <template <class> class Function, class T>
HWY_FLATTEN void apply(T *values, Index count) {
  constexpr auto lanes = static_cast<Index>(hn::MaxLanes(hn::ScalableTag<T>()));
  for (; count >= lanes; values += lanes, count -= lanes)
    applyToVector<Function>(values);
  if (count <= 0)
    return;
  T rest[lanes];
  std::fill(std::copy_n(values, count, rest), rest + lanes, T(1));
  applyToVector<Function>(rest);
  std::copy_n(rest, count, values);
}

template <class T>
using Table = std::array<void (*)(T *, Index), 8>;

template <class T>
constexpr Table<T> table{apply<Exp, T>, apply<Expm1, T>, apply<Log, T>, apply<Log1p, T>,
                         apply<Sin, T>, apply<Cos, T>,   apply<Tan, T>, apply<Tanh, T>};
constexpr std::tuple tables{table<float>, table<double>};

const std::tuple<Table<float>, Table<double>> *findTables() { return &tables; }

} // namespace texc::each::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::each {

HWY_EXPORT(findTables);

#define TEXC_DEFINE(function, row)                                                                 \
  template <class T>                                                                               \
  void function(T *values, Index count) {                                                          \
    std::get<std::is_same_v<T, double>>(*HWY_DYNAMIC_DISPATCH(findTables)())[row](values, count);  \
  }                                                                                                \
  TEXC_INSTANTIATE(function)

TEXC_DEFINE(exp, 0);
TEXC_DEFINE(expm1, 1);
TEXC_DEFINE(log, 2);
TEXC_DEFINE(log1p, 3);
TEXC_DEFINE(sin, 4);
TEXC_DEFINE(cos, 5);
TEXC_DEFINE(tan, 6);
TEXC_DEFINE(tanh, 7);

} // namespace texc::each
#endif
