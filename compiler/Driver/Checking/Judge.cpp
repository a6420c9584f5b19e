#include "compiler/Driver/Checking/Judge.h"

namespace texc::driver {

using literal::Dense;
using literal::Wide;

constexpr double infinity = std::numeric_limits<double>::infinity();

Judge::Judge(Dense<Wide> exactValue, const Dense<double> &written, ElementType type)
    : exact(std::move(exactValue)), first(written), noise(exact.size()) {
  const Wide least = byPrecision(type, 0x1p-126, 0x1p-1022);
  const Wide most = byPrecision<Wide>(type, std::numeric_limits<float>::max(),
                                      std::numeric_limits<double>::max());
  Wide squares = 0;
  for (Index i = 0; i < exact.size(); ++i) {
    const Wide magnitude = std::abs(exact.elements[i]);
    const bool counts = magnitude <= most && std::isfinite(written.elements[i]);
    // No result can be better than the nearest number of its type.
    noise[i] =
        counts ? static_cast<double>(getEpsilon(type) * std::max(magnitude, least)) : infinity;
    squares += counts ? magnitude * magnitude : 0;
  }
  scale = squares > 0 ? std::sqrt(squares) : 1;
  noiseNorm = getEpsilon(type) * std::sqrt(squares + (least * least * exact.size()));
  observe(written);
}

void Judge::observe(const Dense<double> &written) {
  for (Index i = 0; i < exact.size(); ++i) {
    noise[i] = std::max(noise[i], static_cast<double>(getError(written.elements[i], i)));
    hasSkipped |= noise[i] == infinity;
  }
  noiseNorm = std::max(noiseNorm, getErrorNorm(written));
}

Wide Judge::getError(double value, Index position) const {
  if (noise[position] == infinity)
    return 0;
  return std::isfinite(value) ? std::abs(value - exact.elements[position]) : infinity;
}

Wide Judge::getErrorNorm(const Dense<double> &values) const {
  Wide squares = 0;
  for (Index i = 0; i < exact.size(); ++i) {
    const Wide error = getError(values.elements[i], i);
    squares += error * error;
  }
  return std::sqrt(squares);
}

Comparison Judge::compare(const Dense<double> &actual) const {
  const Wide errorNorm = getErrorNorm(actual);
  const bool failsInNorm = errorNorm > slack * noiseNorm;
  Comparison comparison;
  comparison.norm = {static_cast<double>(errorNorm / scale),
                     static_cast<double>(getErrorNorm(first) / scale)};
  Wide worst = failsInNorm ? 0 : slack;
  for (Index i = 0; i < exact.size(); ++i) {
    // What cancellation has left of an element, or a zero, has no accuracy of its own to keep.
    if (!failsInNorm && !(10 * noise[i] < std::abs(exact.elements[i])))
      continue;
    if (const Wide excess = getError(actual.elements[i], i) / (failsInNorm ? 1 : noise[i]);
        excess > worst) {
      worst = excess;
      comparison.wrong = i;
    }
  }
  if (comparison.wrong && !failsInNorm) {
    const Index i = *comparison.wrong;
    const auto relative = [&](const Dense<double> &values) {
      return static_cast<double>(getError(values.elements[i], i) / std::abs(exact.elements[i]));
    };
    comparison.element = {relative(actual), relative(first)};
  }
  return comparison;
}

} // namespace texc::driver
