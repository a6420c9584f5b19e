// The places of ops that a pass adds.
#pragma once

#include "mlir/IR/Location.h"

namespace texc::analysis {

/// The place of an assignment without its name, for an op that gives only a part of its value.
inline mlir::Location dropName(mlir::Location location) {
  const auto named = mlir::dyn_cast<mlir::NameLoc>(location);
  return named ? named.getChildLoc() : location;
}

} // namespace texc::analysis
