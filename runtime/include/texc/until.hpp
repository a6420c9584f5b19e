// The conditions that end loops, and whether they were met.
#pragma once

#include <cstdint>

namespace texc {

/// The value of a comparison that may have met an infinity or a NaN. `Undefined` does not matter
/// beside a true value in an `or`, or beside a false one in an `and`.
// GCC and Clang disagree on who widens a smaller integer. NOLINTNEXTLINE(performance-enum-size)
enum class Truth : int { False, FalseByInfinity, Undefined, TrueByInfinity, True };

constexpr Truth operator&&(Truth a, Truth b) { return a < b ? a : b; }
constexpr Truth operator||(Truth a, Truth b) { return a < b ? b : a; }

/// Undefined for a NaN, and for two infinities of one sign.
Truth less(double a, double b);
Truth lessOrEqual(double a, double b);

/// The condition of one run of a loop.
class Until {
public:
  explicit Until(const char *condition) : condition_(condition) {}

  /// Ends a pass. Throws a `Breakdown` if the condition is undefined, or is met only by an
  /// overflow.
  void test(Truth truth);
  /// The same before the first pass.
  void testFirst(Truth truth);
  bool isMet() const { return isMet_; }

private:
  friend struct Convergence;

  [[noreturn]] void reportOverflow() const;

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

  /// Throws a `Breakdown` if the loop has diverged: its condition was finite, and has not been in
  /// the last two passes.
  void record(const Until &ended);
};

} // namespace texc
