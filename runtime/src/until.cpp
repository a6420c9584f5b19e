#include "texc/until.hpp"

#include "texc/lapack.hpp"

#include <fmt/core.h>

#include <cmath>

namespace texc {

static Truth decide(bool holds, double a, double b) {
  if (std::isnan(a - b))
    return Truth::Undefined;
  if (std::isinf(a) || std::isinf(b))
    return holds ? Truth::TrueByInfinity : Truth::FalseByInfinity;
  return holds ? Truth::True : Truth::False;
}

Truth less(double a, double b) { return decide(a < b, a, b); }
Truth lessOrEqual(double a, double b) { return decide(a <= b, a, b); }

void Until::test(Truth truth) {
  ++passes_;
  if (truth == Truth::Undefined)
    throw Breakdown(fmt::format("`until {}` compares a NaN or two infinities, in pass {}",
                                condition_, passes_));
  if (truth == Truth::False)
    lastFinite_ = passes_;
  // One that was never finite has an infinite bound.
  if (truth == Truth::TrueByInfinity && lastFinite_ > 0)
    reportOverflow();
  isMet_ = truth >= Truth::TrueByInfinity;
}

void Until::testFirst(Truth truth) {
  if (truth == Truth::Undefined)
    throw Breakdown(fmt::format(
        "`until {}` compares a NaN or two infinities, before the first pass", condition_));
  isMet_ = truth >= Truth::TrueByInfinity;
}

void Until::reportOverflow() const {
  throw Breakdown(fmt::format("`until {}` has overflowed, in pass {}: the loop diverges",
                              condition_, lastFinite_ + 1));
}

void Convergence::record(const Until &ended) {
  if (ended.isMet())
    return;
  if (ended.lastFinite_ > 0 && ended.passes_ - ended.lastFinite_ > 1)
    ended.reportOverflow();
  unmet = ended.condition_;
}

} // namespace texc
