// The linear algebra of one block, gathered for planning and then replaced.
#pragma once

#include "compiler/Analysis/Properties.h"
#include "compiler/Planning/Search/Plan.h"

namespace texc::la {

/// Where gathering stops.
struct Boundaries {
  /// Ops that state properties or storage stay, and their results are operands.
  bool keepsAssertions = false;
  /// A value with several uses is not merged into them.
  bool keepsSharedValues = false;
  /// Einsums stay, and their results are operands.
  bool keepsEinsums = true;
  /// Values that are computed as they stand, besides those of `findCuts`.
  llvm::DenseSet<mlir::Value> cuts = {};
  analysis::Reading reading = {};
};

/// The algebra ops of one block and one element type.
class Program {
public:
  /// A value that something other than these ops uses.
  struct Result {
    mlir::Value value;
    Expr expr;
  };

  Program(llvm::ArrayRef<mlir::Operation *> ops, const analysis::PropertyAnalysis &properties,
          const Boundaries &boundaries);

  Pool &pool() { return reader.getPool(); }
  const analysis::ExpressionReader &expressions() const { return reader; }
  analysis::ExpressionReader &expressions() { return reader; }
  const analysis::ExtentAnalysis &extents() const { return extents_; }
  llvm::ArrayRef<mlir::Operation *> ops() const { return ops_; }
  llvm::ArrayRef<Result> results() const { return results_; }
  Exprs roots() const;
  mlir::Type elementType() const;
  bool hasEinsums() const;
  /// The extents of the array that holds a matrix of `shape`: one for a vector, and those of the
  /// tensor for a column that stands for one.
  llvm::SmallVector<Extent> getArrayExtents(Shape shape);
  /// The value that an expression of kind Operand stands for.
  mlir::Value valueOf(Expr operand) const { return reader.getOperands()[operand->parameters[0]]; }

  /// The best plan within the limits of `options.machine`, and for the loop around the ops. Null,
  /// after an error, if the memory limit leaves only a plan that would take far too long.
  std::unique_ptr<Plan> plan(Options options);

  /// Replaces each result with what `build` returns for it, and erases the ops. `builder` is set
  /// to the place of the old value.
  void replace(mlir::OpBuilder &builder, llvm::function_ref<mlir::Value(const Result &)> build);

private:
  const analysis::ExtentAnalysis &extents_;
  analysis::ExpressionReader reader;
  llvm::SmallVector<mlir::Operation *> ops_;
  llvm::SmallVector<Result> results_;
};

void forEachProgram(mlir::Operation *function, const analysis::PropertyAnalysis &properties,
                    const Boundaries &boundaries, llvm::function_ref<void(Program &)> visit);

} // namespace texc::la
