#include "compiler/Conversion/Tensors.h"

#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::conversion {
namespace {

struct Dimension {
  Value tensor;
  unsigned position;
};

/// A dimension of an operand that has the same extent as `result`, if one is known.
std::optional<Dimension> findOrigin(Dimension result) {
  Operation *op = result.tensor.getDefiningOp();
  if (isa_and_present<tensor::CastOp, sparse_tensor::ConvertOp>(op) &&
      isa<RankedTensorType>(op->getOperand(0).getType()))
    return Dimension{op->getOperand(0), result.position};
  if (auto writer = dyn_cast_if_present<DestinationStyleOpInterface>(op))
    return Dimension{writer.getTiedOpOperand(cast<OpResult>(result.tensor))->get(),
                     result.position};
  auto indexed = dyn_cast_if_present<IndexedOpInterface>(op);
  if (!indexed)
    return std::nullopt;
  const IndexMap map = indexed.getIndexMap();
  const unsigned index =
      map.results[cast<OpResult>(result.tensor).getResultNumber()][result.position];
  for (auto [operand, indices] : llvm::zip_equal(op->getOperands(), map.operands))
    if (const auto *found = llvm::find(indices, index);
        found != indices.end() && isa<TensorType>(operand.getType()))
      return Dimension{operand, static_cast<unsigned>(found - indices.begin())};
  return std::nullopt;
}

bool isScaffolding(Operation *op) {
  return isa<arith::ConstantOp, tensor::EmptyOp, tensor::DimOp, tensor::CastOp,
             tensor::FromElementsOp, sparse_tensor::ConvertOp, SparseOp>(op) ||
         op->getName().getStringRef() == "linalg.fill";
}

/// Knows which of the ops that were there at the start have been erased since.
struct ErasureListener : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) override { erased.insert(op); }
  llvm::DenseSet<Operation *> erased;
};

} // namespace

Value createExtent(OpBuilder &builder, Location location, Value tensor, unsigned dimension) {
  Dimension current{tensor, dimension};
  while (cast<ShapedType>(current.tensor.getType()).isDynamicDim(current.position)) {
    if (auto empty = current.tensor.getDefiningOp<tensor::EmptyOp>())
      return empty.getDynamicSize(current.position);
    const std::optional<Dimension> origin = findOrigin(current);
    if (!origin)
      return tensor::DimOp::create(builder, location, current.tensor, current.position);
    current = *origin;
  }
  return arith::ConstantIndexOp::create(
      builder, location, cast<ShapedType>(current.tensor.getType()).getDimSize(current.position));
}

bool isEncoded(Type type) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getEncoding();
}

void replaceAndTidy(RewriterBase &rewriter, Operation *op, Value replacement) {
  rewriter.replaceAllOpUsesWith(op, replacement);
  llvm::SetVector<Operation *> dead;
  dead.insert(op);
  while (!dead.empty()) {
    Operation *next = dead.pop_back_val();
    const SmallVector<Value> operands(next->getOperands());
    llvm::SetVector<Operation *> sources;
    for (const Value operand : operands)
      if (Operation *source = operand.getDefiningOp(); source && isScaffolding(source))
        sources.insert(source);
    rewriter.eraseOp(next);
    dead.insert_range(llvm::make_filter_range(sources, isOpTriviallyDead));
  }
}

void applyInOrder(Operation *root, RewritePatternSet &&patterns) {
  const FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  ErasureListener listener;
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(&listener);
  for (Operation *op : llvm::drop_end(ops))
    if (!listener.erased.contains(op))
      (void)applicator.matchAndRewrite(op, rewriter);
}

} // namespace texc::conversion
