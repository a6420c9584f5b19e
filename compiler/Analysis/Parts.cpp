#include "compiler/Analysis/Parts.h"

#include "mlir/IR/OperationSupport.h"

using namespace mlir;
using texc::la::Expr;
using texc::la::Facts;

namespace texc::analysis {

/// Whether two `index` values are computed alike.
static bool areEqual(Value left, Value right) {
  Operation *first = left.getDefiningOp();
  Operation *second = right.getDefiningOp();
  return left == right || (first && second && first->getName() == second->getName() &&
                           first->getAttrDictionary() == second->getAttrDictionary() &&
                           first->getNumResults() == 1 && left.getType().isIndex() &&
                           llvm::equal(first->getOperands(), second->getOperands(), areEqual));
}

static bool startsOnDiagonal(algebra::SliceOp slice) {
  const ArrayRef<int64_t> steps = slice.getSteps();
  return steps.size() == 2 && steps[0] > 0 && steps[0] == steps[1] &&
         areEqual(slice.getOffsets()[0], slice.getOffsets()[1]);
}

bool isPrincipal(algebra::SliceOp slice, const ExtentAnalysis &extents) {
  return startsOnDiagonal(slice) && llvm::all_equal(extents.getExtents(slice));
}

/// Only a principal submatrix inherits anything.
Facts inferFacts(algebra::SliceOp slice, ExpressionReader &reader) {
  if (!startsOnDiagonal(slice) || !reader.get(slice)->isSquare())
    return {};
  const Facts whole = reader.get(slice.getInput())->facts;
  return {.lower = whole.lower,
          .upper = whole.upper,
          .unitDiagonal = whole.unitDiagonal,
          .symmetric = whole.symmetric,
          .semidefinite = whole.semidefinite,
          .definite = whole.definite};
}

Facts inferFacts(algebra::BlocksOp blocks, ExpressionReader &reader) {
  const size_t rows = blocks.getRows();
  const size_t columns = blocks.getColumns();
  const auto at = [&](size_t row, size_t column) {
    return reader.get(blocks.getBlock(row, column));
  };
  const auto any = [&](bool Facts::*fact) {
    return llvm::any_of(blocks.getBlocks(),
                        [&](Value block) { return reader.get(block)->facts.*fact; });
  };
  if (rows == 1 || columns == 1)
    return {.fullColumnRank = columns == 1 && any(&Facts::fullColumnRank),
            .fullRowRank = rows == 1 && any(&Facts::fullRowRank)};
  const auto onDiagonal = [&](function_ref<bool(Expr)> holds) {
    return llvm::all_of(llvm::seq(rows), [&](size_t i) { return holds(at(i, i)); });
  };
  if (rows != columns || !onDiagonal(std::mem_fn(&la::Expression::isSquare)))
    return {};

  bool isZeroBelow = true;
  bool isZeroAbove = true;
  bool isMirrored = true;
  for (const size_t i : llvm::seq(rows))
    for (const size_t j : llvm::seq(i)) {
      isZeroBelow &= at(i, j)->isZero();
      isZeroAbove &= at(j, i)->isZero();
      isMirrored &= reader.getPool().transpose(at(i, j)) == at(j, i);
    }
  const auto all = [&](bool Facts::*fact) {
    return onDiagonal([&](Expr block) { return block->facts.*fact; });
  };
  const auto bandwidth = [&](bool isZeroBeside, int64_t Facts::*width) {
    int64_t widest = isZeroBeside ? 0 : Facts::unbounded;
    for (const size_t i : llvm::seq(rows))
      widest = std::max(widest, at(i, i)->facts.*width);
    return widest;
  };
  const bool isDiagonal = isZeroBelow && isZeroAbove;
  return {.lower = bandwidth(isZeroBelow, &Facts::lower),
          .upper = bandwidth(isZeroAbove, &Facts::upper),
          .symmetric = isMirrored && all(&Facts::symmetric),
          .semidefinite = isDiagonal && all(&Facts::semidefinite),
          .definite = isDiagonal && all(&Facts::definite),
          .fullColumnRank = (isZeroBelow || isZeroAbove) && all(&Facts::fullColumnRank),
          .orthonormalColumns = isDiagonal && all(&Facts::orthonormalColumns)};
}

} // namespace texc::analysis
