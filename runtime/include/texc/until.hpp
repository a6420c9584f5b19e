// The conditions that end loops, and whether they were met.
#pragma once

#include "texc/status.hpp"

#include <cstdint>

namespace texc {

/// The value of a comparison that may have met an infinity or a NaN. `Undefined` does not matter
/// beside a true value in an `or`, or beside a false one in an `and`.
// GCC and Clang disagree on who widens a smaller integer. NOLINTNEXTLINE(performance-enum-size)
enum class Truth : int { False, FalseByInfinity, Undefined, TrueByInfinity, True };

constexpr Truth operator&&(Truth a, Truth b) { return a < b ? a : b; }
constexpr Truth operator||(Truth a, Truth b) { return a < b ? b : a; }

namespace detail {

constexpr Truth decide(bool holds, double a, double b) {
  if (__builtin_isnan(a - b))
    return Truth::Undefined;
  if (__builtin_isinf(a) || __builtin_isinf(b))
    return holds ? Truth::TrueByInfinity : Truth::FalseByInfinity;
  return holds ? Truth::True : Truth::False;
}

} // namespace detail

/// Undefined for a NaN, and for two infinities of one sign.
constexpr Truth less(double a, double b) { return detail::decide(a < b, a, b); }
constexpr Truth lessOrEqual(double a, double b) { return detail::decide(a <= b, a, b); }

/// The condition of one run of a loop.
class Until {
public:
  explicit Until(const char *condition) : condition_(condition) {}

  /// Ends a pass. Fails if the condition is undefined, or is met only by an overflow.
  Status test(Truth truth) {
    ++passes_;
    if (truth == Truth::Undefined)
      return fail("`until $` compares a NaN or two infinities, in pass #", passes_);
    if (truth == Truth::False)
      lastFinite_ = passes_;
    // One that was never finite has an infinite bound.
    if (truth == Truth::TrueByInfinity && lastFinite_ > 0)
      return reportOverflow();
    isMet_ = truth >= Truth::TrueByInfinity;
    return {};
  }

  /// The same before the first pass.
  Status testFirst(Truth truth) {
    if (truth == Truth::Undefined)
      return fail("`until $` compares a NaN or two infinities, before the first pass", 0);
    isMet_ = truth >= Truth::TrueByInfinity;
    return {};
  }

  bool isMet() const { return isMet_; }

private:
  friend struct Convergence;

  Status fail(const char *format, std::int64_t pass) const {
    return {TEXC_FAILED, format, {condition_}, {static_cast<double>(pass)}};
  }

  Status reportOverflow() const {
    return fail("`until $` has overflowed, in pass #: the loop diverges", lastFinite_ + 1);
  }

  const char *condition_;
  std::int64_t passes_ = 0;
  /// The last pass that left the condition false without an infinity, or 0.
  std::int64_t lastFinite_ = 0;
  bool isMet_ = false;
};

/// What a function with an `until` returns. It is false if a loop has ended by its count.
struct Convergence {
  /// The condition of the last such loop, as the program spells it.
  const char *unmet = nullptr;

  explicit operator bool() const { return unmet == nullptr; }

  /// Fails if the loop has diverged: its condition was finite, and has not been in the last two
  /// passes.
  Status record(const Until &ended) {
    if (ended.isMet())
      return {};
    if (ended.lastFinite_ > 0 && ended.passes_ - ended.lastFinite_ > 1)
      return ended.reportOverflow();
    unmet = ended.condition_;
    return {};
  }

  Status status() const {
    if (!unmet)
      return {};
    return {TEXC_NOT_CONVERGED, "a loop ended by its count, before `$`", {unmet}};
  }

#ifdef __cpp_exceptions
  /// The reverse of `status`. Throws for any other failure.
  static Convergence of(const Status &status) {
    status.orThrow();
    return {status ? nullptr : status.cause.subjects[0]};
  }
#endif
};

} // namespace texc
