// The sparse kernels that are not loop nests, and the handles that stand for sparse values.
#include "compiler/Conversion/KernelToRuntime/Call.h"
#include "compiler/Conversion/KernelToRuntime/Lowering.h"
#include "dialects/Algebra/Parts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::conversion {
namespace {

using namespace kernel;

/// Ends `call` with a new sparse tensor for the result of `op`, runs it, and returns the tensor.
FailureOr<Value> runInto(ImplicitLocOpBuilder &builder, Call &call, StringRef name, Operation *op) {
  const auto type = cast<SparseType>(op->getResult(0).getType());
  const FailureOr<Value> result = createSparse(builder, type);
  if (failed(result))
    return failure();
  call.addHandle(*result);
  if (failed(call.run(name, type.getElementType())))
    return failure();
  return result;
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseAddOp op) {
  call.addWidth(op);
  call.addScalar(op.getAlpha());
  call.addHandle(op.getLeft());
  call.addScalar(op.getBeta());
  call.addHandle(op.getRight());
  return runInto(builder, call, "sparse_add", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseBandsOp op) {
  call.addWidth(op);
  call.addTensor(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getUpper()));
  return runInto(builder, call, "sparse_bands", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseCompressOp op) {
  call.addWidth(op);
  call.addTensor(op.getInput());
  return runInto(builder, call, "sparse_compress", op);
}

/// Adds the extents of a sparse value, whose dynamic ones are `sizes`.
void addExtents(ImplicitLocOpBuilder &builder, Call &call, SparseType type, ValueRange sizes) {
  auto size = sizes.begin();
  const auto getExtent = [&](int64_t extent) -> Value {
    return ShapedType::isDynamic(extent) ? *size++
                                         : arith::ConstantIndexOp::create(builder, extent);
  };
  call.addVector(builder.getIndexType(), llvm::map_to_vector(type.getShape(), getExtent));
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseIdentityOp op) {
  call.addWidth(op);
  addExtents(builder, call, op.getType(), op.getSizes());
  return runInto(builder, call, "sparse_identity", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseReshapeOp op) {
  call.addWidthAndHandle(op.getInput());
  addExtents(builder, call, op.getType(), op.getSizes());
  return runInto(builder, call, "sparse_reshape", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseZeroOp op) {
  call.addWidth(op);
  addExtents(builder, call, op.getType(), op.getSizes());
  return runInto(builder, call, "sparse_zero", op);
}

void addSpans(ImplicitLocOpBuilder &builder, Call &call, ArrayRef<algebra::PartSpan> spans) {
  SmallVector<Value> words;
  for (const auto &[offset, count, step] : spans)
    words.append({offset, getValueOrCreateConstantIndexOp(builder, builder.getLoc(), count),
                  arith::ConstantIndexOp::create(builder, step)});
  call.addVector(builder.getIndexType(), words);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseExtractOp op) {
  call.addWidthAndHandle(op.getInput());
  addSpans(builder, call, algebra::getSpans(op, op.getType()));
  return runInto(builder, call, "sparse_extract", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseInsertOp op) {
  call.addWidthAndHandle(op.getPart());
  call.addHandle(op.getInput());
  addSpans(builder, call, algebra::getSpans(op, op.getPart().getType()));
  return runInto(builder, call, "sparse_insert", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseTriangleOp op) {
  call.addWidthAndHandle(op.getInput());
  call.addInteger(op.getUpper());
  call.addInteger(op.getDiagonal());
  return runInto(builder, call, "sparse_triangle", op);
}

/// One call for each factor after the first.
FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &, SparseKronOp op) {
  FailureOr<Value> product = op.getInputs().front();
  for (const Value next : op.getInputs().drop_front()) {
    Call call(builder);
    call.addWidthAndHandle(*product);
    call.addHandle(next);
    product = runInto(builder, call, "sparse_kron", op);
    if (failed(product))
      break;
  }
  return product;
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseFactorOp op) {
  const FailureOr<Value> factors = createSparse(builder, op.getType());
  if (failed(factors))
    return failure();
  call.addWidthAndHandle(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getKind()));
  call.addHandle(*factors);
  if (failed(call.run("sparse_factor", op.getType().getElementType(), op.getSubject())))
    return failure();
  return factors;
}

/// Factors have no width of indices, so these calls give any.
void addFactors(Call &call, Value factors) {
  call.addInteger(0);
  call.addHandle(factors);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseSolveOp op) {
  addFactors(call, op.getFactors());
  call.addInteger(op.getTransposed());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addTensor(op.getOutput());
  return call.run("sparse_solve", getElementTypeOrSelf(op.getOutput()));
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseLogdetOp op) {
  addFactors(call, op.getFactors());
  return call.reduce("sparse_logdet", op.getType());
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseDetSignOp op) {
  addFactors(call, op.getFactors());
  return call.reduce("sparse_det_sign", op.getType());
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseLoadOp op) {
  call.addWidthAndHandle(op.getArgument());
  return runInto(builder, call, "sparse_copy", op);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseStoreOp op) {
  call.addWidthAndHandle(op.getValue());
  call.addHandle(op.getArgument());
  return call.run("sparse_copy", getElementTypeOrSelf(op.getValue()));
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseConvertOp op) {
  call.addWidthAndHandle(op.getInput());
  call.addFormat(op.getLayout());
  return call.run("sparse_convert", getElementTypeOrSelf(op.getInput()));
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseNormOp op) {
  call.addWidthAndHandle(op.getInput());
  return call.reduce("sparse_norm", op.getType());
}

FailureOr<Value> lower(ImplicitLocOpBuilder &, Call &call, SparseLeadingVectorsOp op) {
  call.addWidthAndHandle(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addView({op.getGram()}, 2);
  call.addView({op.getOutput()}, 2);
  return call.run("sparse_leading_vectors", getElementTypeOrSelf(op.getOutput()));
}

/// A copy, and a loop over its values.
FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Call &call, SparseMapOp op) {
  const Type element = op.getType().getElementType();
  const FailureOr<Value> result = createSparse(builder, op.getType());
  if (failed(result))
    return failure();
  call.addWidthAndHandle(op.getInput());
  call.addHandle(*result);
  const FailureOr<Value> values = call.borrow("sparse_copy_values", element, element);
  if (failed(values))
    return failure();
  const Value zero = arith::ConstantIndexOp::create(builder, 0);
  const Value one = arith::ConstantIndexOp::create(builder, 1);
  auto loop = scf::ForOp::create(builder, zero, memref::DimOp::create(builder, *values, zero), one);
  builder.setInsertionPointToStart(loop.getBody());
  Block &body = *op.getBody();
  IRMapping mapped;
  mapped.map(body.getArgument(0),
             memref::LoadOp::create(builder, *values, loop.getInductionVar()).getResult());
  for (Operation &inner : body.without_terminator())
    builder.clone(inner, mapped);
  memref::StoreOp::create(builder, mapped.lookup(body.getTerminator()->getOperand(0)), *values,
                          loop.getInductionVar());
  return result;
}

} // namespace

FailureOr<Value> createSparseCall(ImplicitLocOpBuilder &builder, Operation *op) {
  Call call(builder);
  return llvm::TypeSwitch<Operation *, FailureOr<Value>>(op)
      .Case<SparseAddOp, SparseBandsOp, SparseCompressOp, SparseConvertOp, SparseDetSignOp,
            SparseExtractOp, SparseFactorOp, SparseInsertOp, SparseZeroOp, SparseIdentityOp,
            SparseKronOp, SparseLeadingVectorsOp, SparseLoadOp, SparseLogdetOp, SparseMapOp,
            SparseNormOp, SparseReshapeOp, SparseSolveOp, SparseStoreOp, SparseTriangleOp>(
          [&](auto kernel) { return lower(builder, call, kernel); })
      .Default(failure());
}

void convertSparseTypes(Operation *module) {
  const Type handle = LLVM::LLVMPointerType::get(module->getContext());
  const auto convert = [&](Type type) {
    return isa<SparseType, SparseFactorsType>(type) ? handle : type;
  };
  module->walk([&](func::FuncOp function) {
    const FunctionType type = function.getFunctionType();
    function.setType(type.clone(llvm::map_to_vector(type.getInputs(), convert), type.getResults()));
    for (BlockArgument argument : function.getArguments())
      argument.setType(convert(argument.getType()));
  });
  // In program order, so that the input of each cast is a handle by then.
  module->walk([&](UnrealizedConversionCastOp cast) {
    if (cast.getNumOperands() == 1 && cast.getNumResults() == 1 &&
        cast.getOperand(0).getType() == handle && convert(cast.getType(0)) == handle) {
      cast->replaceAllUsesWith(cast.getOperands());
      cast.erase();
    }
  });
}

} // namespace texc::conversion
