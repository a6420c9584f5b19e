#include "compiler/Conversion/KernelToRuntime/Lowering.h"
#include "compiler/Conversion/Parts.h"
#include "compiler/Conversion/Passes.h"
#include "compiler/Conversion/Repeat.h"
#include "compiler/Conversion/Tensors.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "compiler/Transforms/Loops/Lowering.h"
#include "dialects/Kernel/Strides.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::conversion {

#define GEN_PASS_DEF_LOWERTORUNTIMEPASS
#include "compiler/Conversion/Passes.h.inc"

namespace {

/// Whether the pass must remove `op`. The ops within a `nest.step` go with it.
bool isOurs(Operation *op) {
  if (isa_and_present<nest::NestDialect>(op->getDialect()))
    return !op->getParentOfType<nest::StepOp>();
  return isa<algebra::ShowOp>(op) || (isa_and_present<kernel::KernelDialect>(op->getDialect()) &&
                                      !op->hasTrait<OpTrait::IsTerminator>());
}

/// Why the runtime cannot take `op`; empty if it can.
StringRef findObstacle(Operation *op) {
  for (const Type type : llvm::concat<const Type>(llvm::to_vector(op->getOperandTypes()),
                                                  llvm::to_vector(op->getResultTypes()))) {
    if (isa<TensorType>(type))
      return "is still on tensors; run one-shot-bufferize first";
    if (auto array = dyn_cast<MemRefType>(type);
        array && (!array.isStrided() || array.getMemorySpace()))
      return "needs strided memrefs in the default memory space";
  }
  if (isa<kernel::SparseLoopsOp>(op) && !loops::canLowerToLoops(op))
    return "needs contiguous column-major memrefs, such as texc-pipeline gives";
  if (isa<kernel::RefuseOp>(op))
    return "stands for a safe plan that exceeds the memory limit, and only safe plans are lowered";
  return {};
}

/// The runtime's loops are threaded and vectorised, which repays a call beyond a small size.
bool isWorthCalling(const Contraction &contraction) {
  constexpr double mostInlineTurns = 4096;
  if (contraction.outputs.empty() || contraction.inputs.empty() || contraction.inputs.size() > 2)
    return false;
  llvm::StringMap<int64_t> extents;
  double turns = 1;
  for (const auto &[array, indices] :
       llvm::concat<const kernel::IndexedArray>(contraction.inputs, contraction.outputs))
    for (auto [name, extent] :
         llvm::zip_equal(indices, cast<ShapedType>(array.getType()).getShape())) {
      if (ShapedType::isDynamic(extent))
        return true;
      if (extents.try_emplace(name, extent).second)
        turns *= static_cast<double>(extent);
    }
  return turns > mostInlineTurns;
}

bool becomesLoops(Operation *op) {
  auto plain = dyn_cast<kernel::LoopsOp>(op);
  return loops::canLowerToLoops(op) && findObstacle(op).empty() &&
         !(plain && isWorthCalling(Contraction(plain)));
}

/// Only the identity layout can be allocated, so a column-major array is a view of a vector.
Value allocate(ImplicitLocOpBuilder &builder, MemRefType type, ValueRange sizes) {
  if (type.getLayout().isIdentity())
    return memref::AllocOp::create(builder, type, sizes);
  const SmallVector<OpFoldResult> extents =
      getMixedValues(type.getShape(), sizes, builder.getContext());
  SmallVector<Value> strides{arith::ConstantIndexOp::create(builder, 1)};
  for (const OpFoldResult extent : extents)
    strides.push_back(builder.createOrFold<arith::MulIOp>(
        strides.back(), getValueOrCreateConstantIndexOp(builder, builder.getLoc(), extent)));
  const Value elements = memref::AllocOp::create(
      builder, ArrayRef<OpFoldResult>(strides.pop_back_val()), type.getElementType());
  SmallVector<OpFoldResult> typed(strides.begin(), strides.end());
  for (auto [stride, known] : llvm::zip_equal(typed, type.getStridesAndOffset().first))
    if (ShapedType::isStatic(known))
      stride = builder.getIndexAttr(known);
  return memref::ReinterpretCastOp::create(builder, type, elements, builder.getIndexAttr(0),
                                           extents, typed);
}

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Operation *op) {
  using namespace kernel;
  return llvm::TypeSwitch<Operation *, FailureOr<Value>>(op)
      .Case<CallInterface, ColumnNormsOp, FitOp, LeadingVectorsOp, LoopGemmOp, algebra::ShowOp>(
          [&](auto call) { return createCall(builder, call); })
      .Case([&](GettOp gett) {
        return createCall(builder, Contraction(gett),
                          gett.getBlocking().value_or(ArrayRef<int64_t>()));
      })
      .Case<PermuteOp, LoopsOp>([&](auto call) { return createCall(builder, Contraction(call)); })
      .Case([&](ViewOp view) { return lowerPart(builder, view); })
      .Case([&](WorkspaceOp workspace) {
        return allocate(builder, workspace.getType(), workspace.getSizes());
      })
      .Default([&](Operation *) { return createSparseCall(builder, op); });
}

/// Replaces a guard by its safe plan, or a branch on sizes by its first. Each suits all operands.
void keepOneVersion(RewriterBase &rewriter, Operation *op) {
  Block &plan = op->getRegion(isa<kernel::GuardOp>(op) ? 1 : 0).front();
  rewriter.eraseOp(plan.getTerminator());
  rewriter.inlineBlockBefore(&plan, op);
  rewriter.eraseOp(op);
}

/// The runtime has no `cholesky_solve`, which is two substitutions.
void splitSolve(RewriterBase &rewriter, kernel::CholeskySolveOp solve) {
  const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(solve);
  ImplicitLocOpBuilder builder(solve.getLoc(), rewriter);
  builder.setInsertionPoint(solve);
  const Value one =
      arith::ConstantOp::create(builder, builder.getFloatAttr(operands[0].value.getType(), 1));
  kernel::TrsmOp::create(builder, ArrayRef<kernel::Operand>{{one}, operands[1]},
                         ArrayRef(operands[2]), kernel::Step());
  kernel::TrsmOp::create(builder, ArrayRef<kernel::Operand>{operands[0], operands[1].transposed()},
                         ArrayRef(operands[2]), kernel::Step());
  rewriter.eraseOp(solve);
}

/// LLVM's stack has no strided arrays, and would grow with each turn of a loop around one.
void moveToHeap(RewriterBase &rewriter, memref::AllocaOp temporary) {
  ImplicitLocOpBuilder builder(temporary.getLoc(), rewriter);
  builder.setInsertionPoint(temporary);
  rewriter.replaceOp(temporary, allocate(builder, temporary.getType(), {}));
}

struct LowerKernel : RewritePattern {
  explicit LowerKernel(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (!isOurs(op) || !findObstacle(op).empty() || becomesLoops(op))
      return failure();
    if (isa<nest::NestDialect>(op->getDialect()))
      return lowerNest(rewriter, op);
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    const FailureOr<Value> result = lower(builder, op);
    if (failed(result))
      return failure();
    rewriter.replaceOp(op, *result ? ValueRange(*result) : ValueRange());
    return success();
  }
};

/// A function's loops may take an array for one vector, so a caller must not pass one with gaps.
void assertContiguous(FunctionOpInterface function) {
  auto b = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  const auto equals = [&](Value left, Value right) -> Value {
    return arith::CmpIOp::create(b, arith::CmpIPredicate::eq, left, right);
  };
  for (const BlockArgument argument : function.getArguments()) {
    const auto type = dyn_cast<MemRefType>(argument.getType());
    if (!type || type.getRank() < 2 || ShapedType::isStaticShape(type.getShape().drop_back()) ||
        !kernel::isColumnMajor(argument))
      continue;
    auto array = memref::ExtractStridedMetadataOp::create(b, argument);
    const Value one = arith::ConstantIndexOp::create(b, 1);
    Value size = one;
    Value holds = equals(one, one);
    for (auto [extent, stride] : llvm::zip_equal(array.getSizes(), array.getStrides())) {
      holds = arith::AndIOp::create(
          b, holds, arith::OrIOp::create(b, equals(stride, size), equals(extent, one)));
      size = arith::MulIOp::create(b, size, extent);
    }
    const Value isEmpty = equals(size, arith::ConstantIndexOp::create(b, 0));
    cf::AssertOp::create(
        b, arith::OrIOp::create(b, holds, isEmpty),
        ("texc: argument " + Twine(argument.getArgNumber()) + " must be contiguous").str());
  }
}

/// Keeps one version of each plan and writes out its loops, for all of a function at once.
LogicalResult prepare(RewriterBase &rewriter, Operation *function) {
  bool hasChanged = false;
  function->walk([&](Operation *op) {
    if (isa<kernel::GuardOp, kernel::BySizeOp>(op)) {
      keepOneVersion(rewriter, op);
      hasChanged = true;
    } else if (isa<kernel::ExtractOp, kernel::InsertOp>(op) && findObstacle(op).empty()) {
      buffers::copyThroughView(rewriter, op);
      hasChanged = true;
    } else if (auto solve = dyn_cast<kernel::CholeskySolveOp>(op)) {
      splitSolve(rewriter, solve);
      hasChanged = true;
    } else if (isa<memref::AllocaOp>(op) && op->hasAttr(fixed::temporaryAttr)) {
      moveToHeap(rewriter, cast<memref::AllocaOp>(op));
      hasChanged = true;
    }
  });
  return success(loops::lowerToLoops(rewriter, function, becomesLoops) || hasChanged);
}

struct PrepareFunction : OpInterfaceRewritePattern<FunctionOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(FunctionOpInterface function,
                                PatternRewriter &rewriter) const override {
    return prepare(rewriter, function);
  }
};

/// Reports an op that is left, or one that would keep a sparse value beyond its handle's life.
WalkResult reportRest(Operation *op) {
  if (isOurs(op)) {
    const StringRef obstacle = findObstacle(op);
    return op->emitOpError(obstacle.empty() ? "cannot be lowered to the runtime" : obstacle);
  }
  if (!isa<func::CallOp, UnrealizedConversionCastOp>(op) &&
      llvm::any_of(op->getOperandTypes(),
                   llvm::IsaPred<kernel::SparseType, kernel::SparseFactorsType>))
    return op->emitOpError("takes a sparse value, which only kernels and calls may");
  return WalkResult::advance();
}

struct LowerToRuntime : impl::LowerToRuntimePassBase<LowerToRuntime> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](FunctionOpInterface function) {
      (void)prepare(rewriter, function);
      if (function->hasAttr(kernel::contiguousAttr) && !function.isExternal())
        assertContiguous(function);
    });
    RewritePatternSet patterns(&getContext());
    populateLowerToRuntimePatterns(patterns);
    applyInOrder(getOperation(), std::move(patterns));
    if (getOperation().walk(reportRest).wasInterrupted())
      return signalPassFailure();
    convertSparseTypes(getOperation());
  }
};

} // namespace

void populateLowerToRuntimePatterns(RewritePatternSet &patterns) {
  patterns.add<LowerKernel, PrepareFunction>(patterns.getContext());
  populateRepeatPatterns(patterns);
}

} // namespace texc::conversion
