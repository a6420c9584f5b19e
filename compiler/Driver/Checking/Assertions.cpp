#include "compiler/Driver/Checking/Assertions.h"

#include "compiler/Api/Operands/Violations.h"
#include "compiler/Driver/Checking/Factorizations.h"

#include <fmt/core.h>

namespace texc::driver {

std::optional<std::string> findFalseAssertion(const Operand &output,
                                              const literal::Dense<double> &value, double noise) {
  if (output.properties == Properties())
    return std::nullopt;
  if (auto violation = findVisibleViolation(output, value.toArray(), std::nullopt, noise))
    return violation;
  if (value.extents.size() > 2)
    return std::nullopt;
  const Properties &has = output.properties;
  const double roundoff =
      0x1p-52 * literal::findLargest(value) * std::sqrt(static_cast<double>(value.size()));
  const auto report = [&](const char *property, const char *evidence) {
    return fmt::format("{} is declared {}, but {}", output.name, property, evidence);
  };
  if (has.definite && !literal::isPositiveDefinite(value, 0))
    return report("positive definite", "it has no Cholesky factorization");
  if (has.semidefinite && !has.definite && roundoff > 0 &&
      !literal::isPositiveDefinite(value, noise + roundoff))
    return report("positive semidefinite", "it has a negative eigenvalue");
  if (has.fullRank && !literal::hasFullRank(value, roundoff))
    return report("to have full rank", "it is rank deficient");
  return std::nullopt;
}

} // namespace texc::driver
