#include "compiler/Transforms/Buffers/AliasSets.h"

#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace texc::buffers {

static constexpr int mostUpdates = 32;
static constexpr size_t mostReaders = 8;

static bool isKernel(Operation *op) {
  return isa<kernel::KernelOpInterface>(op) && isa<DestinationStyleOpInterface>(op);
}

/// Whether `tensor` has a whole buffer that only kernels may overwrite. The analysis has to see all
/// reads of one that goes into another dialect's tensors, whose effects are not known here.
static bool staysAmongKernels(Value tensor) {
  Operation *source = tensor.getDefiningOp();
  if (isa_and_present<bufferization::ToTensorOp>(source))
    return true;
  return source && isKernel(source) && llvm::all_of(tensor.getUsers(), [](Operation *user) {
           return isKernel(user) ||
                  llvm::none_of(user->getResultTypes(), llvm::IsaPred<TensorType>);
         });
}

void breakLongUpdates(Operation *function) {
  DenseMap<Value, int> updates;
  function->walk([&](DestinationStyleOpInterface op) {
    if (!isKernel(op))
      return;
    for (OpOperand &destination : op.getDpsInitsMutable()) {
      const Value old = destination.get();
      const auto type = dyn_cast<RankedTensorType>(old.getType());
      if (!type)
        continue;
      const int count = updates.lookup(old);
      updates[op.getTiedOpResult(&destination)] = (count + 1) % (mostUpdates + 1);
      if (count < mostUpdates)
        continue;
      OpBuilder builder(op);
      destination.set(bufferization::AllocTensorOp::create(builder, op.getLoc(), type, {}, old));
    }
  });
}

void spreadManyReads(Operation *function) {
  llvm::MapVector<Value, llvm::SmallSetVector<Operation *, 2>> readers;
  function->walk([&](Operation *op) {
    for (const Value operand : op->getOperands())
      if (isa<RankedTensorType>(operand.getType()) && isKernel(op))
        readers[operand].insert(op);
  });
  OpBuilder builder(function->getContext());
  for (const auto &[tensor, kernels] : readers) {
    if (kernels.size() <= mostReaders || !staysAmongKernels(tensor))
      continue;
    const auto type = cast<RankedTensorType>(tensor.getType());
    builder.setInsertionPointAfterValue(tensor);
    const Value buffer = bufferization::ToBufferOp::create(
        builder, tensor.getLoc(), MemRefType::get(type.getShape(), type.getElementType()), tensor,
        /*read_only=*/true);
    for (ArrayRef<Operation *> rest = kernels.getArrayRef(); rest.size() > mostReaders;
         rest = rest.drop_front(mostReaders)) {
      const Value view = bufferization::ToTensorOp::create(builder, tensor.getLoc(), type, buffer,
                                                           /*restrict=*/true);
      for (Operation *kernel : rest.take_front(mostReaders))
        kernel->replaceUsesOfWith(tensor, view);
    }
  }
}

} // namespace texc::buffers
