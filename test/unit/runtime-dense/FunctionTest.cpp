#include "texc/functions.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

namespace {

/// Every magnitude, the ordinary ones densely, the neighbours of zeros and poles, and the specials.
template <class T>
std::vector<T> drawArguments() {
  using Limits = std::numeric_limits<T>;
  std::mt19937_64 random(1);
  std::uniform_real_distribution<T> unit(0, 1);
  std::vector<T> all{0, Limits::infinity(), Limits::quiet_NaN(), Limits::max(), Limits::min()};
  for (int exponent = Limits::min_exponent - Limits::digits; exponent < Limits::max_exponent;
       ++exponent)
    for (int each = 0; each < (std::abs(exponent) < 17 ? 1000 : 4); ++each)
      all.push_back(std::ldexp(1 + unit(random), exponent));
  for (int bits = 1; bits < Limits::digits; ++bits)
    for (const T sign : {-1, 1}) {
      all.push_back(1 + std::ldexp(sign, -bits));
      for (int turn = 1; turn < 30'000; turn += 1 + (turn / 20))
        all.push_back(static_cast<T>(turn * std::numbers::pi / 2) + std::ldexp(sign, -bits));
    }
  for (const T x : std::vector(all))
    all.push_back(-x);
  return all;
}

/// `apply(values, count, first)` takes a run that starts at the position `first`, and
/// `reference(i)` is the value at one position.
template <class T>
void expectClose(const char *name, const std::vector<T> &arguments, auto apply, auto reference) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values = arguments;
  std::vector<T> shifted = arguments;
  apply(values.data(), std::ssize(values), 0);
  apply(shifted.data(), 3, 0);
  apply(shifted.data() + 3, std::ssize(values) - 3, 3);
  long double worst = 0;
  T where = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const long double exact = reference(i);
    const T rounded = static_cast<T>(exact);
    ASSERT_EQ(std::isnan(values[i]), std::isnan(rounded)) << name << " " << arguments[i];
    if (std::isnan(rounded))
      continue;
    ASSERT_EQ(values[i], shifted[i]) << name << " " << arguments[i];
    ASSERT_EQ(std::signbit(values[i]), std::signbit(rounded)) << name << " " << arguments[i];
    if (values[i] == rounded)
      continue;
    const T unit =
        std::ldexp(Limits::epsilon(), std::ilogb(std::max(std::abs(rounded), Limits::min())));
    if (const long double error = std::abs(values[i] - exact) / unit; !(error <= worst))
      std::tie(worst, where) = std::pair(error, arguments[i]);
  }
  EXPECT_LE(worst, 4) << name << " at " << where;
}

template <class T>
void expectClose(const char *name, void (*function)(T *, texc::Index),
                 long double (*reference)(long double)) {
  const std::vector<T> arguments = drawArguments<T>();
  expectClose(
      name, arguments, [&](T *values, texc::Index count, size_t) { function(values, count); },
      [&](size_t i) { return reference(arguments[i]); });
}

/// Each argument meets any other, a moderate one, a whole one, and the specials.
template <class T>
void expectClose(const char *name, void (*function)(T *, texc::Index, const T *),
                 long double (*reference)(long double, long double)) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> firsts;
  std::vector<T> seconds;
  const std::vector<T> arguments = drawArguments<T>();
  std::mt19937_64 random(2);
  std::uniform_real_distribution<T> moderate(-40, 40);
  const std::array<T, 7> specials{
      0, -T(0), 1, -1, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()};
  for (const T x : arguments)
    for (const T y :
         {arguments[random() % arguments.size()], moderate(random), moderate(random) / 40,
          std::round(moderate(random)), specials[random() % specials.size()]}) {
      firsts.push_back(x);
      seconds.push_back(y);
    }
  for (const T x : specials)
    for (const T y : specials) {
      firsts.push_back(x);
      seconds.push_back(y);
    }
  expectClose(
      name, firsts,
      [&](T *values, texc::Index count, size_t first) { function(values, count, &seconds[first]); },
      [&](size_t i) { return reference(firsts[i], seconds[i]); });
}

template <class T>
void expectAllClose() {
  expectClose<T>("exp", texc::each::exp, ::expl);
  expectClose<T>("expm1", texc::each::expm1, ::expm1l);
  expectClose<T>("log", texc::each::log, ::logl);
  expectClose<T>("log1p", texc::each::log1p, ::log1pl);
  expectClose<T>("sin", texc::each::sin, ::sinl);
  expectClose<T>("cos", texc::each::cos, ::cosl);
  expectClose<T>("tan", texc::each::tan, ::tanl);
  expectClose<T>("tanh", texc::each::tanh, ::tanhl);
  expectClose<T>("erf", texc::each::erf, ::erfl);
  expectClose<T>("pow", texc::each::pow, ::powl);
  expectClose<T>("atan2", texc::each::atan2, ::atan2l);
}

TEST(Functions, AreAccurateInDoublePrecision) { expectAllClose<double>(); }
TEST(Functions, AreAccurateInSinglePrecision) { expectAllClose<float>(); }

TEST(Functions, KeepExactPowersExact) {
  std::vector<double> values{10, 2, -3, 9, 0.1, 0.25, 7, 10};
  const std::vector<double> exponents{3, 30, 5, 0.5, 1, -1.5, 0, 22};
  texc::each::pow(values.data(), std::ssize(values), exponents.data());
  EXPECT_EQ(values, (std::vector<double>{1e3, 0x1p30, -243, 3, 0.1, 8, 1, 1e22}));
}

} // namespace
