// Each tensor variable of a loop lives in the buffer of its initial value. The body reads it there,
// and a pass ends by copying in each new value that was not computed in place.
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace texc::algebra {
namespace {

/// Has the readers of `tensor`, bufferized or not, read `buffer`.
void replaceByBuffer(RewriterBase &rewriter, Value tensor, Value buffer) {
  for (Operation *user : llvm::to_vector(tensor.getUsers()))
    if (isa<ToBufferOp>(user) && user->getResult(0).getType() == buffer.getType())
      rewriter.replaceOp(user, buffer);
  rewriter.replaceAllUsesWith(
      tensor, ToTensorOp::create(rewriter, tensor.getLoc(), tensor.getType(), buffer));
}

FailureOr<Value> createCopy(RewriterBase &rewriter, Value buffer,
                            const BufferizationOptions &options) {
  const auto type = cast<MemRefType>(buffer.getType());
  SmallVector<Value> sizes;
  for (auto [dimension, extent] : llvm::enumerate(type.getShape()))
    if (ShapedType::isDynamic(extent))
      sizes.push_back(memref::DimOp::create(rewriter, buffer.getLoc(), buffer, dimension));
  const FailureOr<Value> copy = options.createAlloc(
      rewriter, buffer.getLoc(), MemRefType::get(type.getShape(), type.getElementType()), sizes);
  if (failed(copy) || failed(options.createMemCpy(rewriter, buffer.getLoc(), buffer, *copy)))
    return failure();
  return copy;
}

/// Assigns the new values as if all at once: one that may lie in a variable's buffer is set aside
/// before any is written.
LogicalResult assign(RewriterBase &rewriter, RepeatOp loop, ArrayRef<Value> values,
                     ArrayRef<Value> buffers, const BufferizationOptions &options,
                     BufferizationState &state) {
  rewriter.setInsertionPoint(loop.getYield());
  SmallVector<std::pair<Value, Value>> copies;
  for (auto [value, buffer] : llvm::zip_equal(values, buffers)) {
    FailureOr<Value> source = getBuffer(rewriter, value, options, state);
    if (succeeded(source) && *source == buffer)
      continue;
    if (succeeded(source) &&
        (!source->getDefiningOp<memref::AllocOp>() || llvm::is_contained(buffers, *source)))
      source = createCopy(rewriter, *source, options);
    if (failed(source))
      return failure();
    copies.emplace_back(*source, buffer);
  }
  for (auto [source, buffer] : copies)
    if (failed(options.createMemCpy(rewriter, loop.getLoc(), source, buffer)))
      return failure();
  return success();
}

// A model hides the defaults of its base.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
struct RepeatModel : BufferizableOpInterface::ExternalModel<RepeatModel, RepeatOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &, const AnalysisState &) const {
    return true;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &, const AnalysisState &) const {
    return true;
  }
  bool isWritable(Operation *, Value, const AnalysisState &) const { return true; }

  AliasingValueList getAliasingValues(Operation *op, OpOperand &initial,
                                      const AnalysisState &) const {
    return {
        {cast<LoopLikeOpInterface>(op).getTiedLoopResult(&initial), BufferRelation::Equivalent}};
  }

  FailureOr<BufferLikeType> getBufferType(Operation *op, Value value,
                                          const BufferizationOptions &options,
                                          const BufferizationState &state,
                                          SmallVector<Value> &pending) const {
    auto loop = cast<LoopLikeOpInterface>(op);
    OpOperand *initial = isa<OpResult>(value) ? loop.getTiedLoopInit(cast<OpResult>(value))
                                              : loop.getTiedLoopInit(cast<BlockArgument>(value));
    return bufferization::getBufferType(initial->get(), options, state, pending);
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options, BufferizationState &state) const {
    auto loop = cast<RepeatOp>(op);
    SmallVector<OpOperand *> yielded;
    SmallVector<Value> buffers;
    for (const RepeatOp::Variable &variable : loop.getVariables()) {
      if (!isa<TensorType>(variable.current.getType()))
        continue;
      rewriter.setInsertionPoint(loop);
      const FailureOr<Value> buffer = getBuffer(rewriter, variable.initial->get(), options, state);
      if (failed(buffer))
        return failure();
      rewriter.setInsertionPointToStart(loop.getBody());
      replaceByBuffer(rewriter, variable.current, *buffer);
      rewriter.setInsertionPointAfter(loop);
      replaceByBuffer(rewriter, variable.final, *buffer);
      yielded.push_back(variable.next);
      buffers.push_back(*buffer);
    }
    const auto values = llvm::map_to_vector(yielded, std::mem_fn(&OpOperand::get));
    if (failed(assign(rewriter, loop, values, buffers, options, state)))
      return failure();
    loop.removeUnusedVariables(rewriter.getListener());
    return success();
  }
};

/// The loop bufferizes it.
struct YieldModel : BufferizableOpInterface::ExternalModel<YieldModel, YieldOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &, const AnalysisState &) const {
    return true;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &, const AnalysisState &) const {
    return false;
  }
  AliasingValueList getAliasingValues(Operation *, OpOperand &, const AnalysisState &) const {
    return {};
  }
  LogicalResult bufferize(Operation *, RewriterBase &, const BufferizationOptions &,
                          BufferizationState &) const {
    return success();
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

} // namespace

void registerBufferization(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AlgebraDialect *) {
    RepeatOp::attachInterface<RepeatModel>(*context);
    YieldOp::attachInterface<YieldModel>(*context);
  });
}

} // namespace texc::algebra
