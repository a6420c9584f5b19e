#include "compiler/Analysis/Positions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace texc::analysis {

std::optional<int64_t> findSlope(Value position, Value pass) {
  if (position == pass)
    return 1;
  if (position.getParentRegion()->isProperAncestor(pass.getParentRegion()))
    return 0;
  Operation *op = position.getDefiningOp();
  if (!op || !isPure(op) || op->getNumRegions() > 0)
    return std::nullopt;
  SmallVector<int64_t, 2> slopes;
  for (const Value operand : op->getOperands()) {
    const std::optional<int64_t> slope = findSlope(operand, pass);
    if (!slope)
      return std::nullopt;
    slopes.push_back(*slope);
  }
  if (llvm::count(slopes, 0) == std::ssize(slopes))
    return 0;
  if (isa<arith::AddIOp>(op))
    return llvm::checkedAdd(slopes[0], slopes[1]);
  if (isa<arith::SubIOp>(op))
    return llvm::checkedSub(slopes[0], slopes[1]);
  if (isa<arith::MulIOp>(op))
    for (const int side : {0, 1})
      if (const std::optional<int64_t> factor = getConstantIntValue(op->getOperand(side)))
        return llvm::checkedMul(*factor, slopes[1 - side]);
  return std::nullopt;
}

bool areSamePosition(Value left, Value right) {
  Operation *first = left.getDefiningOp();
  Operation *second = right.getDefiningOp();
  const auto compare = [](Value a, Value b) { return success(areSamePosition(a, b)); };
  return left == right ||
         (first && second && isPure(first) && first->getNumResults() == 1 &&
          OperationEquivalence::isEquivalentTo(first, second, compare, nullptr,
                                               OperationEquivalence::IgnoreLocations));
}

} // namespace texc::analysis
