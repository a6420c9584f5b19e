#include "compiler/Conversion/KernelToRuntime/Lowering.h"
#include "compiler/Conversion/Passes.h"
#include "compiler/Conversion/Repeat.h"
#include "compiler/Conversion/Tensors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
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

bool isKernelOp(Operation *op) {
  return isa<algebra::ShowOp>(op) ||
         (isa_and_present<kernel::KernelDialect>(op->getDialect()) && !isa<kernel::YieldOp>(op));
}

/// Why the runtime cannot take the operands of `op`; empty if it can.
StringRef findObstacle(Operation *op) {
  for (const Type type : llvm::concat<const Type>(llvm::to_vector(op->getOperandTypes()),
                                                  llvm::to_vector(op->getResultTypes()))) {
    if (isa<kernel::SparseType>(type))
      return "is sparse, and so has no function in the runtime; use texc-linalg-to-kernels, which "
             "leaves sparse ops to the sparsifier";
    if (isa<TensorType>(type))
      return "is still on tensors; run one-shot-bufferize first";
    if (auto array = dyn_cast<MemRefType>(type);
        array && (!array.isStrided() || array.getMemorySpace()))
      return "needs strided memrefs in the default memory space";
  }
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

FailureOr<Value> lower(ImplicitLocOpBuilder &builder, Operation *op) {
  using namespace kernel;
  return llvm::TypeSwitch<Operation *, FailureOr<Value>>(op)
      .Case<CallInterface, ColumnNormsOp, FitOp, LeadingVectorsOp, LoopGemmOp, algebra::ShowOp>(
          [&](auto call) { return createCall(builder, call); })
      .Case([&](GettOp gett) {
        return createCall(builder, Contraction(gett),
                          gett.getBlocking().value_or(ArrayRef<int64_t>()));
      })
      .Case([&](PermuteOp permute) { return createCall(builder, Contraction(permute)); })
      .Case([&](LoopsOp loops) -> FailureOr<Value> {
        if (const Contraction contraction(loops); isWorthCalling(contraction))
          return createCall(builder, contraction);
        return createLoops(builder, loops);
      })
      .Case([&](MapOp map) { return createLoops(builder, map); })
      .Case([&](WorkspaceOp workspace) -> Value {
        return memref::AllocOp::create(builder, workspace.getType(), workspace.getSizes());
      })
      .Default(failure());
}

struct LowerKernel : RewritePattern {
  explicit LowerKernel(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (!isKernelOp(op) || !findObstacle(op).empty())
      return failure();
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    const FailureOr<Value> result = lower(builder, op);
    if (failed(result))
      return failure();
    rewriter.replaceOp(op, *result ? ValueRange(*result) : ValueRange());
    return success();
  }
};

struct LowerToRuntime : impl::LowerToRuntimePassBase<LowerToRuntime> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateLowerToRuntimePatterns(patterns);
    applyInOrder(getOperation(), std::move(patterns));
    const WalkResult rest = getOperation().walk([](Operation *op) -> WalkResult {
      if (!isKernelOp(op))
        return WalkResult::advance();
      const StringRef obstacle = findObstacle(op);
      return op->emitOpError(obstacle.empty() ? "cannot be lowered to the runtime" : obstacle);
    });
    if (rest.wasInterrupted())
      signalPassFailure();
  }
};

} // namespace

void populateLowerToRuntimePatterns(RewritePatternSet &patterns) {
  patterns.add<LowerKernel>(patterns.getContext());
  populateRepeatPatterns(patterns);
}

} // namespace texc::conversion
