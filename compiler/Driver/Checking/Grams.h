// The matrices whose Gram matrices a program inverts.
#pragma once

#include "mlir/IR/Value.h"

#include <optional>
#include <vector>

namespace texc::driver {

/// `inv(X'*X)`, `inv(X'*W*X)` and `inv(X'*X + a*I)` may be done by a QR factorization, which is the
/// safest way. But its errors are small beside each column of X, where those of a product are small
/// beside each element.
class GramFactors {
public:
  explicit GramFactors(mlir::Operation *function);

  /// If `factor` is such an X or its transpose, the dimension that the Gram matrix sums over.
  std::optional<unsigned> findSummedDimension(mlir::Value factor) const;

private:
  /// Each has the summed dimension second.
  std::vector<mlir::Value> firstFactors;
};

} // namespace texc::driver
