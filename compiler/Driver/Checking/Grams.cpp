#include "compiler/Driver/Checking/Grams.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::driver {
namespace {

struct Root {
  Value value;
  bool isTransposed = false;
};

Root findRoot(Value value) {
  Root root{value};
  while (isa_and_nonnull<AssumeOp, DenseOp, TransposeOp>(root.value.getDefiningOp())) {
    root.isTransposed ^= isa<TransposeOp>(root.value.getDefiningOp());
    root.value = root.value.getDefiningOp()->getOperand(0);
  }
  return root;
}

/// The front end makes an expression anew each time that it is written.
bool isSame(Value first, Value second, int depth = 6) {
  if (first == second)
    return true;
  Operation *left = first.getDefiningOp();
  Operation *right = second.getDefiningOp();
  return depth > 0 && left && right && left->getName() == right->getName() &&
         left->getNumRegions() == 0 && left->getAttrDictionary() == right->getAttrDictionary() &&
         std::ranges::equal(llvm::to_vector(left->getOperands()),
                            llvm::to_vector(right->getOperands()),
                            [&](Value a, Value b) { return isSame(a, b, depth - 1); });
}

/// Nothing unless `second` is `first` or its transpose, and then whether it is the transpose.
std::optional<bool> matchTransposed(Value first, Value second) {
  const Root left = findRoot(first);
  const Root right = findRoot(second);
  if (!isSame(left.value, right.value))
    return std::nullopt;
  return left.isTransposed != right.isTransposed;
}

/// A sum of Gram matrices is that of their factors stacked. One with a weight is left out there: it
/// is the covariance of a filter, whose small elements are to be judged in their own units.
void collectFirstFactors(Value inverted, bool isTerm, std::vector<Value> &factors) {
  Operation *op = findRoot(inverted).value.getDefiningOp();
  if (auto scale = dyn_cast_or_null<ScaleOp>(op))
    collectFirstFactors(scale.getInput(), isTerm, factors);
  if (auto sum = dyn_cast_or_null<SumOp>(op); sum && !isTerm)
    for (const Value term : sum.getTerms())
      collectFirstFactors(term, /*isTerm=*/true, factors);
  auto product = dyn_cast_or_null<ProductOp>(op);
  if (product && isa<RankedTensorType>(product.getType()) &&
      (!isTerm || product.getFactors().size() == 2) &&
      matchTransposed(product.getFactors().front(), product.getFactors().back()) == true)
    factors.push_back(product.getFactors().front());
}

} // namespace

GramFactors::GramFactors(Operation *function) {
  function->walk([&](InverseOp inverse) {
    collectFirstFactors(inverse.getInput(), /*isTerm=*/false, firstFactors);
  });
}

std::optional<unsigned> GramFactors::findSummedDimension(Value factor) const {
  for (const Value first : firstFactors)
    if (const std::optional<bool> isTransposed = matchTransposed(first, factor))
      return *isTransposed ? 0 : 1;
  return std::nullopt;
}

} // namespace texc::driver
