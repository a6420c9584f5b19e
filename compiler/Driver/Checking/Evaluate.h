// Evaluates the front end's IR just as it is written: products from the left, explicit inverses,
// and no use of any property.
#pragma once

#include "compiler/Driver/Checking/Dense.h"

#include <map>
#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace texc::driver {

struct LiteralInputs {
  std::map<std::string, literal::Dense<double>> values;
  /// Those that are missing have their estimates.
  std::map<std::string, Index> runTimeSizes;
  /// The program's.
  ElementType type = ElementType::F64;
};

/// What an evaluation met on its way.
struct Encounters {
  /// For each comparison that was made, its left side minus its right.
  std::vector<double> margins;
  /// The largest condition number of a matrix that was inverted.
  double condition = 0;
  /// The same, by a measure that no scaling of rows and columns changes.
  double scaledCondition = 0;
};

template <class T>
struct Evaluation {
  std::vector<literal::Dense<T>> results;
  Encounters encounters;
};

/// Thrown if `op` has no value, as for the inverse of a singular matrix.
struct EvaluationFailure {
  mlir::Operation *op;
  std::string reason;
};

/// In the program's own precision. Each `sample` but 0 has other, random rounding errors.
Evaluation<double> evaluateAsWritten(mlir::Operation *function, const LiteralInputs &inputs,
                                     unsigned sample);

/// In f64 for an f32 program, and in `long double` for an f64 one.
Evaluation<literal::Wide> evaluatePrecisely(mlir::Operation *function, const LiteralInputs &inputs);

} // namespace texc::driver
