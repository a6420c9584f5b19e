#include "compiler/Analysis/Extents.h"
#include "compiler/Transforms/Buffers/AliasSets.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace texc::buffers {

#define GEN_PASS_DEF_BUFFERIZEPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

Type bufferType(Type type) {
  if (isa<kernel::SparseType>(type))
    return type;
  if (const auto tensor = dyn_cast<RankedTensorType>(type))
    return MemRefType::get(tensor.getShape(), tensor.getElementType());
  return MemRefType::get({}, type);
}

/// Gives a fresh `tensor.empty` to each destination whose contents do not matter. One that is
/// shared, as after CSE, would tie unrelated kernels to one buffer.
void refreshDestinations(func::FuncOp function) {
  function.walk([](DestinationStyleOpInterface op) {
    if (!isa<kernel::KernelOpInterface>(op.getOperation()))
      return;
    OpBuilder builder(op);
    for (OpOperand &destination : op.getDpsInitsMutable()) {
      const Value old = destination.get();
      if (auto empty = old.getDefiningOp<tensor::EmptyOp>())
        destination.set(builder.clone(*empty)->getResult(0));
      else if (isa<TensorType>(old.getType()) && kernel::overwritesDestination(op))
        destination.set(tensor::EmptyOp::create(builder, op.getLoc(),
                                                tensor::getMixedSizes(builder, op.getLoc(), old),
                                                getElementTypeOrSelf(old)));
    }
  });
}

/// Makes an argument a memref, from which the body reads its value.
void passByReference(BlockArgument argument) {
  const Type type = argument.getType();
  argument.setType(bufferType(type));
  if (argument.use_empty() || argument.getType() == type)
    return;
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  Operation *read = isa<TensorType>(type)
                        ? bufferization::ToTensorOp::create(builder, argument.getLoc(), type,
                                                            argument, /*restrict=*/true)
                              .getOperation()
                        : memref::LoadOp::create(builder, argument.getLoc(), argument);
  argument.replaceAllUsesExcept(read->getResult(0), read);
}

/// Finds or adds the argument that receives each result.
FailureOr<SmallVector<Value>> addDestinations(func::FuncOp function) {
  const auto mark = UnitAttr::get(function.getContext());
  // Setting the attributes of one argument copies those of all, so they are set together.
  SmallVector<DictionaryAttr> arguments;
  function.getAllArgAttrs(arguments);
  arguments.resize(function.getNumArguments(), DictionaryAttr::get(function.getContext()));
  DenseMap<Attribute, BlockArgument> byName;
  for (auto [argument, attributes] : llvm::zip_equal(function.getArguments(), arguments))
    if (const Attribute name = attributes.get(algebra::nameAttr))
      byName.try_emplace(name, argument);

  SmallVector<Value> destinations;
  for (auto [result, type] : llvm::enumerate(function.getResultTypes())) {
    NamedAttrList attributes(function.getResultAttrDict(result));
    const BlockArgument updated = byName.lookup(attributes.get(algebra::nameAttr));
    if (!updated) {
      attributes.set(kernel::outputAttr, mark);
      arguments.push_back(attributes.getDictionary(function.getContext()));
      destinations.push_back(function.front().addArgument(bufferType(type), function.getLoc()));
      continue;
    }
    NamedAttrList own(arguments[updated.getArgNumber()]);
    if (updated.getType() != type ||
        own.get(algebra::reversedAttr) != attributes.get(algebra::reversedAttr))
      return function.emitError() << "result " << result
                                  << " is not stored like the argument that it updates";
    passByReference(updated);
    own.set(kernel::updatedAttr, mark);
    arguments[updated.getArgNumber()] = own.getDictionary(function.getContext());
    destinations.push_back(updated);
  }
  function.setFunctionType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), function.getResultTypes()));
  function.setAllArgAttrs(arguments);
  return destinations;
}

Value createTemporaryCopy(OpBuilder &builder, Value buffer) {
  const Value copy = memref::AllocOp::create(
      builder, buffer.getLoc(), memref::getMixedSizes(builder, buffer.getLoc(), buffer),
      getElementTypeOrSelf(buffer));
  memref::CopyOp::create(builder, buffer.getLoc(), buffer, copy);
  return copy;
}

/// The buffer or scalar that holds a result just before any destination is written.
Value createSource(OpBuilder &builder, Value result, ArrayRef<Value> destinations, Value own) {
  if (isa<kernel::SparseType>(result.getType()) && result != own &&
      llvm::is_contained(destinations, result))
    return kernel::SparseLoadOp::create(builder, result.getLoc(), result.getType(), result);
  if (!isa<TensorType>(result.getType()))
    return result;
  auto argument = result.getDefiningOp<bufferization::ToTensorOp>();
  if (!argument)
    return bufferization::ToBufferOp::create(builder, result.getLoc(), bufferType(result.getType()),
                                             result, /*read_only=*/true);
  const Value buffer = argument.getBuffer();
  return buffer != own && llvm::is_contained(destinations, buffer)
             ? createTemporaryCopy(builder, buffer)
             : buffer;
}

void createWrite(OpBuilder &builder, Value source, Value destination) {
  if (isa<MemRefType>(source.getType()))
    memref::CopyOp::create(builder, source.getLoc(), source, destination);
  else if (isa<kernel::SparseType>(source.getType()))
    kernel::SparseStoreOp::create(builder, source.getLoc(), source, destination);
  else
    memref::StoreOp::create(builder, source.getLoc(), source, destination);
}

/// Gives each destination its value, as if all at once.
void createWrites(OpBuilder &builder, ValueRange values, ArrayRef<Value> destinations) {
  SmallVector<Value> sources;
  for (auto [value, destination] : llvm::zip_equal(values, destinations))
    sources.push_back(createSource(builder, value, destinations, destination));
  for (auto [source, destination] : llvm::zip_equal(sources, destinations))
    if (source != destination)
      createWrite(builder, source, destination);
}

/// Makes a buffer for each tensor variable of a loop, with the variable's name.
DenseMap<Value, Value> allocateVariables(func::FuncOp function) {
  DenseMap<Value, Value> buffers;
  const SmallVector<algebra::RepeatOp> loops = algebra::findLoops(function);
  if (loops.empty())
    return buffers;
  const analysis::ExtentAnalysis extents(function);
  for (algebra::RepeatOp loop : loops) {
    ImplicitLocOpBuilder builder(loop.getLoc(), loop.getOperation());
    for (const auto &[initial, current, next, final, name, reversed] : loop.getVariables()) {
      if (!isa<TensorType>(current.getType()))
        continue;
      auto alloc = memref::AllocOp::create(
          builder, cast<MemRefType>(bufferType(current.getType())),
          extents.createSizes(builder, builder.getLoc(), extents.getExtents(current)));
      alloc->setAttr(algebra::nameAttr, name);
      if (reversed)
        alloc->setAttr(algebra::reversedAttr, builder.getUnitAttr());
      buffers[current] = alloc;
    }
  }
  return buffers;
}

/// To the body of a loop, a variable is what an updated argument is to the function: it is read
/// from its buffer, and written back at the end.
void keepVariablesInBuffers(algebra::RepeatOp loop, const DenseMap<Value, Value> &buffers) {
  OpBuilder builder(loop.getOperation());
  const auto read = [&](Value value, Value buffer) {
    value.replaceAllUsesWith(bufferization::ToTensorOp::create(
        builder, value.getLoc(), value.getType(), buffer, /*restrict=*/true));
  };
  SmallVector<OpOperand *> yielded;
  SmallVector<Value> destinations;
  for (const auto &[initial, current, next, final, name, reversed] : loop.getVariables()) {
    const Value buffer = buffers.lookup(current);
    if (!buffer)
      continue;
    builder.setInsertionPoint(loop.getOperation());
    if (!current.use_empty() || loop.mayBeSkipped())
      createWrites(builder, initial->get(), buffer);
    builder.setInsertionPointAfter(loop.getOperation());
    read(final, buffer);
    builder.setInsertionPointToStart(loop.getBody());
    read(current, buffer);
    yielded.push_back(next);
    destinations.push_back(buffer);
  }
  builder.setInsertionPoint(loop.getYield());
  createWrites(builder, llvm::map_to_vector(yielded, std::mem_fn(&OpOperand::get)), destinations);
  loop.removeUnusedVariables();
}

/// Replaces the function's results by writes to `destinations`.
void writeResults(func::FuncOp function, ArrayRef<Value> destinations) {
  Operation *terminator = function.front().getTerminator();
  OpBuilder builder(terminator);
  createWrites(builder, terminator->getOperands(), destinations);
  terminator->setOperands({});
  function.removeResAttrsAttr();
  function.setFunctionType(builder.getFunctionType(function.front().getArgumentTypes(), {}));
}

LogicalResult convertSignature(func::FuncOp function) {
  const FailureOr<SmallVector<Value>> destinations = addDestinations(function);
  if (failed(destinations))
    return failure();
  for (const BlockArgument argument : function.getArguments())
    if (isa<RankedTensorType>(argument.getType()))
      passByReference(argument);
  writeResults(function, *destinations);
  return success();
}

/// Keeps sizes from depending on temporaries, which later passes move and merge, and removes what
/// bufferization has left unused.
void cleanUp(func::FuncOp function) {
  OpBuilder builder(function.getContext());
  function.walk([&](memref::DimOp dim) {
    if (!dim.getSource().getDefiningOp<memref::AllocOp>())
      return;
    builder.setInsertionPoint(dim);
    SmallVector<Value> size;
    if (succeeded(builder.tryFold(dim, size)) && !size.empty())
      dim.replaceAllUsesWith(size.front());
  });
  // From the function, since the walk of a region or a block takes its own ops forwards.
  function->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

struct Bufferize : impl::BufferizePassBase<Bufferize> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.getBody().hasOneBlock() || isForeign(function))
      return;
    refreshDestinations(function);
    breakLongUpdates(function);
    cleanUp(function);
    const DenseMap<Value, Value> buffers = allocateVariables(function);
    if (failed(convertSignature(function)))
      return signalPassFailure();
    // Outer loops first: a value that is only passed on is then known by its buffer.
    for (algebra::RepeatOp loop : llvm::to_vector(llvm::reverse(algebra::findLoops(function))))
      keepVariablesInBuffers(loop, buffers);
    if (!buffers.empty())
      cleanUp(function);
    spreadManyReads(function);

    bufferization::OneShotBufferizationOptions options;
    options.allowUnknownOps = true;
    options.bufferAlignment = 0;
    options.unknownTypeConverterFn = [](TensorType type, Attribute space, const auto &) {
      return bufferization::getMemRefTypeWithStaticIdentityLayout(type, space);
    };
    bufferization::BufferizationState state;
    if (failed(bufferization::runOneShotBufferize(function, options, state)))
      return signalPassFailure();
    cleanUp(function);
  }
};

} // namespace

bool isForeign(Operation *function) {
  const auto isOurs = [](StringRef name) {
    return name.starts_with("algebra.") || name.starts_with("kernel.");
  };
  const auto findAttribute = [&](DictionaryAttr attributes) {
    return llvm::any_of(attributes, [&](NamedAttribute named) { return isOurs(named.getName()); })
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  const auto findOp = [&](Operation *op) {
    return isOurs(op->getName().getStringRef()) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return !function->getAttrDictionary().walk(findAttribute).wasInterrupted() &&
         !function->walk(findOp).wasInterrupted();
}

} // namespace texc::buffers
