// How the positions of parts move from one pass of a loop to the next.
#pragma once

#include "mlir/IR/Value.h"

#include <optional>

namespace texc::analysis {

/// What `position` gains in each turn of the loop whose counter is `pass`: 0 if it stays the same,
/// and nothing unless that is a fixed number and it has one value in each turn.
std::optional<int64_t> findSlope(mlir::Value position, mlir::Value pass);

/// Whether that gain is fixed, and is not 0.
inline bool movesEvenly(mlir::Value position, mlir::Value pass) {
  return findSlope(position, pass).value_or(0) != 0;
}

/// Whether both are computed alike.
bool areSamePosition(mlir::Value left, mlir::Value right);

} // namespace texc::analysis
