#include "compiler/Transforms/Buffers/Reversals.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::buffers {

static int64_t rankOf(Value tensor) { return cast<ShapedType>(tensor.getType()).getRank(); }

/// The tensor that `value` is the reversal of, or null.
static Value findReversed(Value value) {
  if (auto transpose = value.getDefiningOp<algebra::TransposeOp>())
    return rankOf(value) == 2 && rankOf(transpose.getInput()) == 2 ? transpose.getInput() : Value();
  auto einsum = value.getDefiningOp<algebra::EinsumOp>();
  return einsum && einsum.getInputs().size() == 1 && rankOf(value) > 1 &&
                 llvm::equal(einsum.getInputNames(0), llvm::reverse(einsum.getResultNames()))
             ? einsum.getInputs().front()
             : Value();
}

RankedTensorType reversed(Type type) {
  const auto tensor = cast<RankedTensorType>(type);
  return tensor.clone(llvm::to_vector(llvm::reverse(tensor.getShape())));
}

Value createReversal(OpBuilder &builder, Value value) {
  if (const Value original = findReversed(value);
      original && value.getDefiningOp<algebra::EinsumOp>())
    return original;
  const RankedTensorType type = reversed(value.getType());
  if (type.getRank() == 2)
    return algebra::TransposeOp::create(builder, value.getLoc(), type, value);
  algebra::IndexNames indices;
  for (int64_t dimension = 0; dimension < type.getRank(); ++dimension)
    indices.push_back("i" + std::to_string(dimension));
  return algebra::EinsumOp::create(builder, value.getLoc(), type, ValueRange(value),
                                   ArrayRef<algebra::IndexNames>(indices),
                                   algebra::IndexNames(indices.rbegin(), indices.rend()));
}

static void reverseOperands(MutableOperandRange operands) {
  operands.assign(llvm::to_vector(llvm::reverse(OperandRange(operands))));
}

template <class Op>
static void reversePart(Op op) {
  reverseOperands(op.getOffsetsMutable());
  reverseOperands(op.getSizesMutable());
  op.setSteps(llvm::to_vector(llvm::reverse(op.getSteps())));
}

static void reverseArguments(algebra::SliceOp op) {
  reversePart(op);
  if (rankOf(op) > 1 && !op->removeAttr(algebra::reversedAttr))
    op->setAttr(algebra::reversedAttr, UnitAttr::get(op.getContext()));
}

static void reverseArguments(algebra::UpdateOp op) {
  reversePart(op);
  OpBuilder builder(op);
  if (rankOf(op.getPart()) > 1)
    op.getPartMutable().assign(createReversal(builder, op.getPart()));
}

static void reverseArguments(algebra::ReduceOp op) {
  op.setKept(llvm::map_to_vector(llvm::reverse(op.getKept()), [&](int64_t dimension) {
    return rankOf(op.getInput()) - 1 - dimension;
  }));
}

/// Always safe: the same elements are moved. A product takes its factors in another order.
template <class Op>
static void sink(Op op) {
  while (true) {
    Value input = op.getInput();
    while (auto assume = input.getDefiningOp<algebra::AssumeOp>())
      input = assume.getInput();
    const Value stored = findReversed(input);
    if (!stored)
      return;
    op.getInputMutable().assign(stored);
    reverseArguments(op);
    Value result = op.getResult();
    if (rankOf(result) < 2)
      continue;
    result.setType(reversed(result.getType()));
    OpBuilder builder(op->getNextNode());
    const Value logical = createReversal(builder, result);
    result.replaceAllUsesExcept(logical, logical.getDefiningOp());
  }
}

void sinkReversals(Operation *function) {
  function->walk([](Operation *op) {
    if (auto slice = dyn_cast<algebra::SliceOp>(op))
      sink(slice);
    else if (auto update = dyn_cast<algebra::UpdateOp>(op))
      sink(update);
    else if (auto reduce = dyn_cast<algebra::ReduceOp>(op))
      sink(reduce);
  });
}

} // namespace texc::buffers
