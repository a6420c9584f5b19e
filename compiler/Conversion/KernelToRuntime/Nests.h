// Takes the ops of one `nest.step` to upstream's.
#pragma once

#include "compiler/Conversion/KernelToRuntime/Call.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace texc::conversion {

/// Inner ops go first, so an op still finds the nest ops around it. Those that define levels,
/// cursors and carries stay until the end, for the same reason.
class NestLowering {
public:
  NestLowering(mlir::RewriterBase &rewriter, nest::StepOp step)
      : rewriter(rewriter), b(step.getLoc(), rewriter), step(step) {}

  mlir::LogicalResult run();

private:
  using Guard = mlir::OpBuilder::InsertionGuard;
  using Visit = llvm::function_ref<void(mlir::ValueRange)>;

  // Nests.cpp: loops and accumulators.
  mlir::Value index(int64_t number);
  mlir::Value zeroOf(mlir::Value array);
  /// `value` in another floating-point type.
  mlir::Value convert(mlir::Value value, mlir::Type type);
  mlir::Value load(mlir::Value array, mlir::ValueRange subscripts);
  /// Converts `value` to the array's type.
  void store(mlir::Value value, mlir::Value array, mlir::ValueRange subscripts);
  void add(mlir::Value value, mlir::Value array, mlir::ValueRange subscripts);
  mlir::Value scale(mlir::Value beta, mlir::Value value);
  void forEachElement(mlir::Value array, Visit visit);
  void clear(mlir::Value array);
  void copy(mlir::Value source, mlir::Value target);
  /// An array in f64 of the same shape.
  mlir::Value allocateDoubles(mlir::Value like);
  /// Leaves the builder in the loop, and returns the counter.
  mlir::Value openLoop(mlir::Value begin, mlir::Value end, int64_t stride = 1);
  /// The same for blocks of [0, count). Returns the bounds of one.
  std::pair<mlir::Value, mlir::Value> openBlocks(mlir::Value count);
  /// Moves the body of `op` to where the builder is, and returns what it yields.
  llvm::SmallVector<mlir::Value> inlineBody(mlir::Operation *op, mlir::ValueRange arguments);
  mlir::Value sum(mlir::Operation *op, mlir::Value begin, mlir::Value end, mlir::ValueRange flag);
  void prepare();
  void widen(mlir::Operation *op, mlir::OpOperand &array);
  /// These two return the op's result, or null if it has none.
  mlir::FailureOr<mlir::Value> lower(mlir::Operation *op);
  mlir::FailureOr<mlir::Value> lowerSparse(mlir::Operation *op);
  mlir::Value lowerLocal(nest::LocalOp op);
  mlir::Value lowerMaximum(nest::MaximumOp op);
  void lowerApply(nest::ApplyOp op);
  void lowerUpdateRow(nest::UpdateRowOp op);
  void lowerFlush(nest::FlushOp op);

  // SparseNests.cpp: levels, walks and sparse results.
  mlir::FailureOr<mlir::Value> borrowArray(mlir::Value levels, llvm::StringRef kernel,
                                           mlir::Type element, std::optional<int64_t> level);
  mlir::FailureOr<mlir::Value> getSize(mlir::Value levels, int64_t level);
  mlir::FailureOr<mlir::Value> lowerExtent(nest::ExtentOp op);
  mlir::FailureOr<mlir::Value> lowerEmpty(nest::EmptyOp op);
  mlir::Value lowerFind(nest::FindOp op);
  mlir::Value findSegmentEnd(mlir::Value flags, mlir::Value begin);
  mlir::FailureOr<mlir::Value> lowerSegments(nest::SegmentsOp op);
  /// Runs the body of `op` as one part, with `more` after its bounds.
  mlir::FailureOr<mlir::Value> lowerParts(mlir::Operation *op, mlir::Value levels,
                                          llvm::ArrayRef<mlir::Value> more);
  mlir::FailureOr<mlir::Value> lowerAssignPattern(nest::AssignPatternOp op);
  /// Has `fill` find the entries of `target`.
  mlir::FailureOr<mlir::Value> collect(mlir::Value target, kernel::LayoutAttr layout,
                                       llvm::function_ref<mlir::LogicalResult()> fill);
  mlir::FailureOr<mlir::Value> borrowBlock(mlir::ValueRange indices);
  mlir::FailureOr<mlir::Value> lowerInsert(nest::InsertOp op);

  mlir::RewriterBase &rewriter;
  mlir::ImplicitLocOpBuilder b;
  nest::StepOp step;
  /// By carry.
  llvm::DenseMap<mlir::Value, mlir::Value> totals;
  /// The arrays that have been borrowed, by their `nest.levels`, their function and their level.
  llvm::DenseMap<std::tuple<mlir::Operation *, llvm::StringRef, int64_t>, mlir::Value> arrays;
  /// The step's sparse result, which does not know its extents until it is filled.
  mlir::Value result;
  llvm::SmallVector<mlir::Value> resultExtents;
};

} // namespace texc::conversion
