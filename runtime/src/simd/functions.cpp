// Highway's functions, or formulas in them, where those are accurate, and the C library's for the
// few other arguments. Highway includes this file once for each target.

#include "texc/functions.hpp"

#include "instantiate.hpp"
#include "simd/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <tuple>

#ifndef TEXC_SIMD_FUNCTION_TABLE
#define TEXC_SIMD_FUNCTION_TABLE
namespace texc::each {

/// The functions of one instruction set.
template <class T>
struct Table {
  using Unary = void (*)(T *, Index);
  using Binary = void (*)(T *, Index, const T *);
  Unary exp, expm1, log, log1p, sin, cos, tan, tanh, erf;
  Binary pow, atan2;
};

} // namespace texc::each
#endif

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

/// The two parts of log(2). The first is so short that its product with an exponent is exact.
template <class T>
constexpr T log2High = byPrecision<T>(355.0 / 512, 0x1.62e42feep-1);
template <class T>
constexpr T log2Low = byPrecision<T>(-0.00021219444005469057, 0x1.a39ef35793c76p-33);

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

/// The coefficients start with the constant one.
template <class D, class V, class T, size_t Count>
HWY_INLINE V polynomial(D d, V x, const std::array<T, Count> &coefficients) {
  V sum = hn::Set(d, coefficients.back());
  for (size_t power = Count - 1; power-- > 0;)
    sum = hn::MulAdd(sum, x, hn::Set(d, coefficients[power]));
  return sum;
}

/// exp(r) for |r| up to log(2)/2: 1 + r, and the rest interpolated at Chebyshev nodes.
template <class T>
constexpr std::array expFit{1.0,
                            1.0,
                            0.5000000000000001,
                            0.16666666666666669,
                            0.041666666666624136,
                            0.008333333333330063,
                            0.001388888891720967,
                            0.00019841269863050506,
                            2.4801521302241082e-05,
                            2.7557268464831627e-06,
                            2.7620085455018414e-07,
                            2.510038319586702e-08};

template <>
constexpr std::array expFit<float>{1.0F,          1.0F,           0.5F,          0.16666577F,
                                   0.0416665546F, 0.00836317763F, 0.00139261818F};

// Each has the function of a vector, the lanes in which that serves, and the function of a number.

/// 2^k exp(r). The exponent is first made too large by `raised`, so that one multiplication rounds
/// a subnormal result.
template <class T>
struct Exp {
  static constexpr int fractionBits = std::numeric_limits<T>::digits - 1;
  static constexpr int raised = fractionBits + 3;

  static auto serves(auto d, auto x) { return hn::Le(x, hn::Set(d, byPrecision<T>(69, 670))); }
  static auto ofVector(auto d, auto x) {
    const hn::RebindToUnsigned<decltype(d)> bits;
    // A sum with this is rounded to a whole number, which its last bits then hold.
    const auto shifter = hn::Set(d, T(std::uint64_t{3} << (fractionBits - 1)) + raised);
    const auto shifted = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<T>), shifter);
    const auto k = hn::Sub(shifted, shifter);
    const auto r =
        hn::NegMulAdd(k, hn::Set(d, log2Low<T>), hn::NegMulAdd(k, hn::Set(d, log2High<T>), x));
    const auto large = hn::Add(hn::BitCast(bits, polynomial(d, r, expFit<T>)),
                               hn::ShiftLeft<fractionBits>(hn::BitCast(bits, shifted)));
    const auto vanishes = hn::Lt(x, hn::Set(d, byPrecision<T>(-104, -745.2)));
    return hn::Mul(hn::IfThenZeroElse(vanishes, hn::BitCast(d, large)),
                   hn::Set(d, 1 / T(std::uint64_t{1} << raised)));
  }
  static T ofNumber(T x) { return std::exp(x); }
};

template <class T>
struct Expm1 {
  static auto serves(auto d, auto x) { return hn::Le(x, hn::Set(d, byPrecision<T>(88, 706))); }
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

/// Least-squares fits at Chebyshev nodes. `inner` gives erf(x)/x from x^2, for x up to 1. From
/// there to 6, `outer` gives erfc(x) exp(x^2) from (x - 2)/(x + 2), and is weighted by exp(-x^2).
template <class T>
struct ErfFits {
  static constexpr std::array inner{
      1.1283791670955126,      -0.37612638903183543,    0.1128379167094513,
      -0.026866170643256995,   0.005223977607269946,    -0.0008548325982543225,
      0.00012055295112667001,  -1.4924740785377576e-05, 1.6447471190594618e-06,
      -1.6208829856810202e-07, 1.3721520406351094e-08,  -7.798543850549947e-10};
  static constexpr std::array outer{
      0.25539567631050575,    -0.4271858474139569,    0.2416581942424757,
      -0.0789785810163214,    0.0037328923980163072,  0.006997461772755876,
      -0.0008471426246477066, -0.0009819761139442803, 4.3538426507017714e-05,
      0.00017428950749313695, 2.7600337279531513e-05, -2.6677083698534772e-05,
      -1.2700500214536305e-05};
};

template <>
struct ErfFits<float> {
  static constexpr std::array inner{1.12837917F,    -0.376126269F,  0.112835975F,
                                    -0.0268543288F, 0.00518931194F, -0.000801885499F,
                                    7.88249711e-05F};
  static constexpr std::array outer{0.255396087F, -0.427188323F, 0.241459784F, -0.0808156717F,
                                    -0.00248092106F};
};

template <class T>
struct Erf {
  static auto serves(auto, auto x) { return hn::Eq(x, x); }
  static auto ofVector(auto d, auto x) {
    const auto one = hn::Set(d, T(1));
    const auto two = hn::Set(d, T(2));
    const auto a = hn::Min(hn::Abs(x), hn::Set(d, T(6)));
    const auto square = hn::Mul(a, a);
    const auto scaled = polynomial(d, hn::Div(hn::Sub(a, two), hn::Add(a, two)), ErfFits<T>::outer);
    return hn::CopySign(hn::IfThenElse(hn::Lt(a, one),
                                       hn::Mul(a, polynomial(d, square, ErfFits<T>::inner)),
                                       hn::NegMulAdd(hn::Exp(d, hn::Neg(square)), scaled, one)),
                        x);
  }
  static T ofNumber(T x) { return std::erf(x); }
};

template <class T>
struct Atan2 {
  using Limits = std::numeric_limits<T>;
  static auto serves(auto d, auto y, auto x) {
    return within(d, hn::Add(hn::Abs(y), hn::Abs(x)), Limits::min(), Limits::max());
  }
  static auto ofVector(auto d, auto y, auto x) {
    const auto rise = hn::Abs(y);
    const auto run = hn::Abs(x);
    const auto slope = hn::Div(hn::Min(rise, run), hn::Max(rise, run));
    auto angle = keepTiny(d, slope, hn::Atan(d, slope));
    angle = hn::IfThenElse(hn::Gt(rise, run), hn::Sub(hn::Set(d, std::numbers::pi_v<T> / 2), angle),
                           angle);
    angle = hn::IfThenElse(hn::Lt(x, hn::Zero(d)),
                           hn::Sub(hn::Set(d, std::numbers::pi_v<T>), angle), angle);
    return hn::CopySign(angle, y);
  }
  static T ofNumber(T y, T x) { return std::atan2(y, x); }
};

/// exp(y log(x)), with the logarithm and the product each held as the sum of two numbers.
template <class T>
struct Pow {
  using Limits = std::numeric_limits<T>;
  using Bits = hwy::MakeSigned<T>;
  static constexpr int fractionBits = Limits::digits - 1;

  /// k and m, with x = 2^k m and m between sqrt(1/2) and sqrt(2).
  static void split(auto d, auto x, auto &k, auto &m) {
    const hn::RebindToSigned<decltype(d)> bits;
    const auto least = hn::BitCast(bits, hn::Set(d, std::numbers::sqrt2_v<T> / 2));
    const auto exponent = hn::ShiftRight<fractionBits>(hn::Sub(hn::BitCast(bits, x), least));
    k = hn::ConvertTo(d, exponent);
    m = hn::BitCast(d, hn::Sub(hn::BitCast(bits, x), hn::ShiftLeft<fractionBits>(exponent)));
  }

  static auto isWhole(auto x) { return hn::Eq(x, hn::Round(x)); }

  /// The C library gets these right, as it does 10^2 and 9^0.5, to the last bit.
  static auto mayBeExact(auto d, auto x, auto y) {
    const hn::RebindToSigned<decltype(d)> bits;
    const auto tail =
        hn::And(hn::BitCast(bits, x), hn::Set(bits, (Bits{1} << (fractionBits / 2)) - 1));
    return hn::Or(hn::Eq(y, hn::Set(d, T(1))),
                  hn::And(hn::RebindMask(d, hn::Eq(tail, hn::Zero(bits))), isWhole(hn::Add(y, y))));
  }

  /// The errors of the series grow with y, and exact products take a fused multiply-add.
  static auto serves(auto d, auto x, auto y) {
    auto k = x;
    auto m = x;
    split(d, hn::Abs(x), k, m);
    const auto isNormal = within(d, hn::Abs(x), Limits::min(), Limits::max());
    const auto isReal = hn::Or(hn::Gt(x, hn::Zero(d)), isWhole(y));
    const auto isModerate =
        hn::And(within(d, y, T(-32), T(32)), within(d, hn::Mul(y, k), T(Limits::min_exponent + 24),
                                                    T(Limits::max_exponent - 24)));
    return hn::AndNot(
        mayBeExact(d, x, y),
        hn::And(hn::And(isNormal, isReal),
                hn::And(isModerate, hn::FirstN(d, HWY_NATIVE_FMA ? hn::Lanes(d) : 0))));
  }

  /// log(2^k m) = k log(2) + 2 atanh(s), for s = (m - 1)/(m + 1).
  static void takeLogarithm(auto d, auto x, auto &high, auto &low) {
    constexpr auto series = [] {
      std::array<T, std::is_same_v<T, float> ? 5 : 11> terms{};
      for (size_t term = 0; term < terms.size(); ++term)
        terms[term] = T(2) / T((2 * term) + 3);
      return terms;
    }();
    const auto one = hn::Set(d, T(1));
    auto k = x;
    auto m = x;
    split(d, x, k, m);
    const auto numerator = hn::Sub(m, one);
    const auto denominator = hn::Add(m, one);
    const auto reciprocal = hn::Div(one, denominator);
    const auto s = hn::Mul(numerator, reciprocal);
    const auto roundedOff = hn::Sub(m, hn::Sub(denominator, one));
    const auto sLow =
        hn::Mul(hn::NegMulAdd(s, roundedOff, hn::NegMulAdd(s, denominator, numerator)), reciprocal);
    const auto square = hn::Mul(s, s);
    const auto twice = hn::Add(s, s);
    const auto whole = hn::Mul(k, hn::Set(d, log2High<T>));
    const auto first = hn::Add(whole, twice);
    auto rest = hn::MulAdd(k, hn::Set(d, log2Low<T>), hn::Add(hn::Sub(whole, first), twice));
    rest = hn::MulAdd(hn::Add(sLow, sLow), hn::Add(one, square), rest);
    rest = hn::MulAdd(hn::Mul(s, square), polynomial(d, square, series), rest);
    high = hn::Add(first, rest);
    low = hn::Add(hn::Sub(first, high), rest);
  }

  static auto ofVector(auto d, auto x, auto y) {
    auto high = x;
    auto low = x;
    takeLogarithm(d, hn::Abs(x), high, low);
    const auto product = hn::Mul(y, high);
    const auto power = hn::Exp(d, product);
    const auto magnitude =
        hn::MulAdd(power, hn::MulAdd(y, low, hn::MulSub(y, high, product)), power);
    return hn::IfThenElse(isWhole(hn::Mul(y, hn::Set(d, T(0.5)))), magnitude,
                          hn::CopySign(magnitude, x));
  }
  static T ofNumber(T x, T y) { return std::pow(x, y); }
};

/// `others` has the second arguments, if there are any.
template <template <class> class Function, class T>
HWY_INLINE void applyToVector(T *values, const auto *...others) {
  const hn::ScalableTag<T> d;
  const auto one = hn::Set(d, T(1));
  const auto x = hn::LoadU(d, values);
  const auto serves = Function<T>::serves(d, x, hn::LoadU(d, others)...);
  if (HWY_LIKELY(hn::AllTrue(d, serves)))
    return hn::StoreU(Function<T>::ofVector(d, x, hn::LoadU(d, others)...), d, values);
  const auto result = Function<T>::ofVector(d, hn::IfThenElse(serves, x, one),
                                            hn::IfThenElse(serves, hn::LoadU(d, others), one)...);
  hn::StoreU(hn::IfThenElse(serves, result, x), d, values);
  T isDone[hn::MaxLanes(d)];
  hn::StoreU(hn::IfThenElseZero(serves, one), d, isDone);
  for (size_t lane = 0; lane < hn::Lanes(d); ++lane)
    if (isDone[lane] == 0)
      values[lane] = Function<T>::ofNumber(values[lane], others[lane]...);
}

template <template <class> class Function, class T, class... Others>
HWY_FLATTEN void apply(T *values, Index count, const Others *...others) {
  constexpr auto lanes = static_cast<Index>(hn::MaxLanes(hn::ScalableTag<T>()));
  Index done = 0;
  for (; done + lanes <= count; done += lanes)
    applyToVector<Function>(values + done, (others + done)...);
  if (done >= count)
    return;
  const auto padded = [&](const T *all) {
    std::array<T, lanes> rest;
    std::fill(std::copy(all + done, all + count, rest.begin()), rest.end(), T(1));
    return rest;
  };
  auto rest = padded(values);
  applyToVector<Function>(rest.data(), padded(others).data()...);
  std::copy_n(rest.begin(), count - done, values + done);
}

template <class T>
constexpr Table<T> table{apply<Exp, T>, apply<Expm1, T>,  apply<Log, T>,     apply<Log1p, T>,
                         apply<Sin, T>, apply<Cos, T>,    apply<Tan, T>,     apply<Tanh, T>,
                         apply<Erf, T>, apply<Pow, T, T>, apply<Atan2, T, T>};
constexpr std::tuple tables{table<float>, table<double>};

const std::tuple<Table<float>, Table<double>> *findTables() { return &tables; }

} // namespace texc::each::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::each {

HWY_EXPORT(findTables);

template <class T>
static const Table<T> &getTable() {
  return std::get<Table<T>>(*HWY_DYNAMIC_DISPATCH(findTables)());
}

#define TEXC_UNARY(function)                                                                       \
  template <class T>                                                                               \
  void function(T *values, Index count) {                                                          \
    getTable<T>().function(values, count);                                                         \
  }                                                                                                \
  TEXC_INSTANTIATE(function)

#define TEXC_BINARY(function)                                                                      \
  template <class T>                                                                               \
  void function(T *values, Index count, const T *others) {                                         \
    getTable<T>().function(values, count, others);                                                 \
  }                                                                                                \
  TEXC_INSTANTIATE(function)

TEXC_UNARY(exp);
TEXC_UNARY(expm1);
TEXC_UNARY(log);
TEXC_UNARY(log1p);
TEXC_UNARY(sin);
TEXC_UNARY(cos);
TEXC_UNARY(tan);
TEXC_UNARY(tanh);
TEXC_UNARY(erf);
TEXC_BINARY(pow);
TEXC_BINARY(atan2);

} // namespace texc::each
#endif
