#include "compiler/Analysis/Factors.h"

#include "compiler/Planning/Network/Pool.h"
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
  while (value.getDefiningOp() && isView(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperands().back();
  return value;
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

bool isFormedAnyway(Operation *op) {
  SmallVector<Operation *> readers(op->getUsers());
  for (size_t next = 0; next < readers.size(); ++next)
    if (isView(readers[next]))
      llvm::append_range(readers, readers[next]->getUsers());
  return llvm::any_of(readers,
                      [](Operation *reader) { return !isProduct(reader) && !isa<SumOp>(reader); });
}

/// The operands of the contraction that `value` is a view of; none if there is none.
static SmallVector<Value> getContracted(Value value) {
  Operation *op = lookThroughViews(value).getDefiningOp();
  return op && contracts(op) ? llvm::map_to_vector(op->getOperands(), lookThroughViews)
                             : SmallVector<Value>();
}

/// Whether two values are views of one, or seem to be one formula written twice.
static bool areAlike(Value first, Value second, int depth) {
  first = lookThroughViews(first);
  second = lookThroughViews(second);
  Operation *one = first.getDefiningOp();
  Operation *other = second.getDefiningOp();
  if (first == second || !one || !other || one->getName() != other->getName())
    return first == second;
  return depth == 0 || llvm::equal(one->getOperands(), other->getOperands(),
                                   [&](Value a, Value b) { return areAlike(a, b, depth - 1); });
}

bool isGramFactor(Value factor, Operation *product, const ExtentAnalysis &extents) {
  const SmallVector<Value> operands = getContracted(factor);
  double elements = 0;
  for (const Value operand : operands)
    elements += extents.estimateElements(operand);
  const auto isSum = [](Value operand) { return operand.getDefiningOp<SumOp>() != nullptr; };
  const auto isTwin = [&](Value other) {
    const SmallVector<Value> others = getContracted(other);
    return lookThroughViews(other) != lookThroughViews(factor) &&
           ((llvm::any_of(operands, isSum) && llvm::any_of(others, isSum)) ||
            std::is_permutation(operands.begin(), operands.end(), others.begin(), others.end(),
                                [](Value a, Value b) { return areAlike(a, b, /*depth=*/4); }));
  };
  return operands.size() > 1 && extents.estimateElements(factor) <= la::mostGrowth * elements &&
         llvm::any_of(product->getOperands(), isTwin);
}

} // namespace texc::analysis
