// Whether one output is about as accurate as the formula as written.
#pragma once

#include "compiler/Driver/Checking/Dense.h"
#include "compiler/Driver/Support/Library.h"

#include <optional>

namespace texc::driver {

/// A plan's error may be this many times that of the formula as written.
inline constexpr double slack = 100;

/// Relative to the exact value, unless that is zero.
struct Errors {
  double plan = 0;
  /// Of the first evaluation as written.
  double written = 0;
};

struct Comparison {
  /// In the Frobenius norm.
  Errors norm;
  /// The position of an element that is too far off, if the output fails.
  std::optional<Index> wrong;
  /// The errors of that element, if the norm hides them.
  std::optional<Errors> element;
};

/// Elements whose exact value is not finite in the program's type are left out.
class Judge {
public:
  /// `written` is the formula's value in the program's own precision.
  Judge(literal::Dense<literal::Wide> exact, const literal::Dense<double> &written,
        ElementType type);

  /// Takes another value of the formula as written. The largest errors count.
  void observe(const literal::Dense<double> &written);

  /// The norm of the error must be within `slack` of that as written, and so must the error of each
  /// element of which the formula as written gets a digit right.
  Comparison compare(const literal::Dense<double> &actual) const;

  const literal::Dense<literal::Wide> &getExact() const { return exact; }
  /// The norm of the error that passes, absolute and relative.
  double getAllowance() const { return static_cast<double>(slack * noiseNorm); }
  double getTolerance() const { return static_cast<double>(slack * noiseNorm / scale); }
  /// Whether the exact value, and each one as written, is finite throughout.
  bool isFinite() const { return !hasSkipped; }

private:
  /// Infinite if `value` is not finite, and zero for an element that is left out.
  literal::Wide getError(double value, Index position) const;
  literal::Wide getErrorNorm(const literal::Dense<double> &values) const;

  literal::Dense<literal::Wide> exact;
  literal::Dense<double> first;
  /// The largest error as written in each element; infinite for one that is left out.
  std::vector<double> noise;
  literal::Wide noiseNorm = 0;
  literal::Wide scale = 1;
  bool hasSkipped = false;
};

} // namespace texc::driver
