// How matrices are stored, and the kernels that change that.
#pragma once

#include "compiler/Transforms/LinearAlgebra/Commentary.h"
#include "dialects/Kernel/Operands.h"

namespace texc::la {

/// A matrix in an array.
struct Stored {
  mlir::Value value;
  kernel::Access access = {};
  Form form = Form::Dense;
  /// What formulas call the array.
  std::string name = {};
  /// The scales of reflectors, or the swaps of band factors.
  mlir::Value auxiliary = {};
  /// Nothing else reads the array, so overwriting it costs no copy.
  bool temporary = false;

  operator kernel::Operand() const { return {value, access}; }
  Stored transposed(bool really = true) const;
  /// The same matrix after a kernel has written it.
  Stored updated(mlir::Operation *kernel) const;
};

/// The element of a map's destination, from those of its operands.
using MapBody = llvm::function_ref<mlir::Value(mlir::OpBuilder &, mlir::ValueRange)>;

/// Makes arrays, and the ops that write them.
class Arrays {
public:
  Arrays(Program &program, Commentary &commentary, const planning::Machine &machine);

  mlir::OpBuilder builder;
  mlir::Location location;

  mlir::Value constant(double number);
  mlir::Value empty(llvm::ArrayRef<Extent> extents, mlir::Type element = {});
  /// Room for `expr` in `form`. A vector is always stored as a column.
  Stored allocate(Expr expr, Form form, std::string name, bool transposed = false);
  Stored allocateBand(Expr expr, std::int64_t lower, std::int64_t upper, std::string name);

  mlir::Operation *call(Kernel kernel, llvm::ArrayRef<kernel::Operand> inputs,
                        llvm::ArrayRef<kernel::Operand> outputs, const kernel::Step &step,
                        Expr subject = nullptr);
  mlir::Operation *map(llvm::ArrayRef<kernel::Operand> inputs, const kernel::Operand &output,
                       const kernel::Step &step, MapBody body);

  /// Counts down as ops read `value`, so that its last reader can take over the array and its name.
  void expectReads(mlir::Value value, int count) { pendingReads[value] += count; }
  void noteReads(mlir::ValueRange values);
  int getPendingReads(mlir::Value value) const { return pendingReads.lookup(value); }

  /// `expr` in another form. `name` is for a new array, should one be needed.
  Stored convert(Expr expr, const Stored &stored, Form form, const std::string &name = {});
  /// Copies a dense matrix to `destination`.
  Stored copy(Expr expr, const Stored &stored, const Stored &destination);
  Stored fill(Expr expr, const Stored &destination, double number);
  Stored identity(Expr expr, std::string name);
  /// Adds a check that a triangular or diagonal matrix is non-singular, unless that is known.
  void checkPivots(Expr expr, const Stored &stored);

private:
  mlir::Value createSize(Extent extent);
  mlir::Operation *create(const mlir::OperationState &state);
  kernel::Step movement(Expr expr, const Stored &destination, llvm::StringRef reason);
  Stored toDense(Expr expr, const Stored &stored, const std::string &name);
  Stored toDiagonal(Expr expr, const Stored &stored);
  Stored toBand(Expr expr, const Stored &stored);

  Program &program;
  Pool &pool;
  Commentary &commentary;
  const planning::Machine &machine;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
  llvm::DenseMap<mlir::Value, int> pendingReads;
  llvm::DenseSet<Expr> checked;
};

} // namespace texc::la
