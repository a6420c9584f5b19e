#include "compiler/Analysis/Estimates.h"

#include "dialects/Algebra/AlgebraDialect.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace texc::analysis {

Estimates::Estimates(Operation *root, const ExtentAnalysis &extents) {
  root->walk([&](FunctionOpInterface function) {
    if (!function.isExternal())
      for (const BlockArgument argument : function.getArguments())
        addArgument(function, argument, extents);
  });
  const auto isEstimated = [&](Value size) {
    return matchPattern(size, m_Constant()) || !isGuess(extents.getSize(size));
  };
  root->walk([&](Operation *op) {
    if (!isSizeArithmetic(op) || !llvm::all_of(op->getOperands(), isEstimated))
      return;
    const Extent size = extents.getSize(op->getResult(0));
    known.try_emplace(size.symbol, size.estimate);
  });
}

void Estimates::addArgument(FunctionOpInterface function, BlockArgument argument,
                            const ExtentAnalysis &extents) {
  const unsigned position = argument.getArgNumber();
  if (argument.getType().isIndex() && function.getArgAttr(position, algebra::estimateAttr))
    known.try_emplace(extents.getSize(argument).symbol, extents.getSize(argument).estimate);
  if (const auto given = function.getArgAttrOfType<DenseI64ArrayAttr>(position, estimatesAttr))
    for (auto [extent, estimate] : llvm::zip(extents.getExtents(argument), given.asArrayRef()))
      if (!extent.isFixed() && estimate > 0)
        known.try_emplace(extent.symbol, estimate);
}

LogicalResult Estimates::verify(FunctionOpInterface function) {
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    const Attribute attribute = function.getArgAttr(position, estimatesAttr);
    const auto given = dyn_cast_if_present<DenseI64ArrayAttr>(attribute);
    const auto tensor = dyn_cast<RankedTensorType>(type);
    if (attribute && (!given || !tensor || given.size() != tensor.getRank() ||
                      llvm::any_of(given.asArrayRef(), [](int64_t each) { return each < 0; })))
      return emitError(function.getLoc())
             << estimatesAttr << " of argument " << position
             << " must be an array<i64> with an extent, or 0, for each dimension of a tensor";
  }
  return success();
}

} // namespace texc::analysis
