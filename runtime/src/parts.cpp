#include "texc/parts.hpp"

#include "errors.hpp"

#include <fmt/core.h>

#include <cmath>

namespace texc {

void detail::rejectSpan(const char *label, Span span, Index extent) {
  if (span.count < 0)
    throw OperandError(fmt::format("{} would have {} elements", label, span.count));
  const Index position =
      span.first < 0 ? span.first : span.first + wrappingProduct(span.count - 1, span.step);
  throw OperandError(
      fmt::format("{} is out of range: it has the position {}, where the extent is {}", label,
                  position + 1, extent));
}

Index wholeNumber(const char *label, double value) {
  if (!(std::abs(value) < 0x1p53) || value != std::floor(value))
    throw OperandError(fmt::format("{} must be a whole number, but is {}", label, value));
  return static_cast<Index>(value);
}

void require(bool holds, const char *message) {
  if (!holds)
    throw OperandError(message);
}

} // namespace texc
