#include "compiler/Analysis/Factors.h"

#include "dialects/Algebra/AlgebraOps.h"

#include <algorithm>

using namespace mlir;
using namespace texc::algebra;

namespace texc::analysis {

bool isView(Operation *op) {
  if (auto einsum = dyn_cast<EinsumOp>(op))
    return einsum.getInputs().size() == 1 &&
           std::ranges::is_permutation(einsum.getInputNames(0), einsum.getResultNames());
  return isa<ScaleOp, TransposeOp, AssumeOp>(op);
}

Value lookThroughViews(Value value) {
  Operation *op = value.getDefiningOp();
  return op && isView(op) ? lookThroughViews(op->getOperands().back()) : value;
}

bool contracts(Operation *op) {
  auto einsum = dyn_cast<EinsumOp>(op);
  if (!einsum)
    return isa<ProductOp>(op);
  const IndexNames result = einsum.getResultNames();
  return llvm::any_of(einsum.getInputIndices(), [&](Attribute names) {
    return llvm::any_of(getIndexNames(names),
                        [&](const std::string &name) { return !llvm::is_contained(result, name); });
  });
}

/// The operands of the contraction that `value` is a view of; none if there is none.
static SmallVector<Value> getContracted(Value value) {
  Operation *op = lookThroughViews(value).getDefiningOp();
  return op && contracts(op) ? llvm::map_to_vector(op->getOperands(), lookThroughViews)
                             : SmallVector<Value>();
}

bool isGramFactor(Value factor, Operation *product, const ExtentAnalysis &extents) {
  constexpr double mostGrowth = 8;
  const SmallVector<Value> operands = getContracted(factor);
  double elements = 0;
  for (const Value operand : operands)
    elements += extents.estimateElements(operand);
  const auto isTwin = [&](Value other) {
    return lookThroughViews(other) != lookThroughViews(factor) &&
           std::ranges::is_permutation(getContracted(other), operands);
  };
  return operands.size() > 1 && extents.estimateElements(factor) <= mostGrowth * elements &&
         llvm::any_of(product->getOperands(), isTwin);
}

} // namespace texc::analysis
