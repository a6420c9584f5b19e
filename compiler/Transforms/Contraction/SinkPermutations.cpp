#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/Contraction/Permutations.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::contraction {

#define GEN_PASS_DEF_SINKPERMUTATIONSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

/// The einsum that permutes `value`, or null.
EinsumOp getPermutation(Value value) {
  auto einsum = value.getDefiningOp<EinsumOp>();
  return einsum && isPermutation(einsum) ? einsum : EinsumOp();
}

SmallVector<int64_t> getPositions(EinsumOp permutation) {
  const IndexNames from = permutation.getInputNames(0);
  return llvm::map_to_vector(permutation.getResultNames(), [&](const std::string &name) -> int64_t {
    return llvm::find(from, name) - from.begin();
  });
}

/// Lets `op` read its tensors unpermuted, if they are all permuted alike.
///
/// Always safe: each element is computed as before, and a norm adds the same squares.
void sink(Operation *op) {
  const auto isTensor = [](OpOperand &operand) { return isa<ShapedType>(operand.get().getType()); };
  auto tensors = llvm::make_filter_range(op->getOpOperands(), isTensor);
  EinsumOp first = tensors.empty() ? EinsumOp() : getPermutation(tensors.begin()->get());
  if (!first || !llvm::all_of(tensors, [&](OpOperand &operand) {
        const EinsumOp other = getPermutation(operand.get());
        return other && getPositions(other) == getPositions(first);
      }))
    return;

  if (!isa<NormOp>(op)) {
    OpBuilder builder(op->getContext());
    builder.setInsertionPointAfter(op);
    Value result = op->getResult(0);
    Operation *after = builder.clone(*first);
    result.replaceAllUsesWith(after->getResult(0));
    result.setType(first.getInputs().front().getType());
    after->setOperand(0, result);
    after->setLoc(op->getLoc());
  }
  for (OpOperand &operand : tensors) {
    EinsumOp permutation = getPermutation(operand.get());
    operand.set(permutation.getInputs().front());
    if (permutation->use_empty())
      permutation.erase();
  }
}

struct SinkPermutationsPass : impl::SinkPermutationsPassBase<SinkPermutationsPass> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (isa<ElementwiseOp, SumOp, ScaleOp, NormOp>(op))
        sink(op);
    });
  }
};

} // namespace

} // namespace texc::contraction
