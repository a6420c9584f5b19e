// The function that stands for a program's formulas when its results are judged.
#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

namespace texc::driver {

/// The front end's function, in which a Kronecker product or an unfolding is a matrix like any
/// other. Only where forming those would cost much is it the canonical form, which has their
/// factors in their place.
class ReferenceFunction {
public:
  /// `runTimeSizes` replace the estimates of `written`.
  explicit ReferenceFunction(mlir::Operation *written,
                             const std::map<std::string, int64_t> &runTimeSizes = {});

  mlir::Operation *get() const { return *function; }
  /// Of one evaluation, in operations of a matrix product or their equivalent in time.
  double getCost() const { return cost; }

private:
  mlir::OwningOpRef<mlir::Operation *> function;
  double cost;
};

} // namespace texc::driver
