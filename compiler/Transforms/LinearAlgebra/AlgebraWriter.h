// Writes expressions back as algebra ops.
#pragma once

#include "compiler/Planning/Search/Plan.h"
#include "compiler/Transforms/LinearAlgebra/Program.h"

namespace texc::la {

enum class Products : std::uint8_t { Variadic, Binary };

class AlgebraWriter {
public:
  /// Without a plan, expressions are written as they are.
  AlgebraWriter(Program &program, const Plan *plan, Products products);
  virtual ~AlgebraWriter() = default;

  /// Replaces the program's ops.
  void run();

protected:
  /// A value for `expr` that is not to be written from its operands, or null.
  virtual mlir::Value provide(Expr) { return {}; }

  mlir::Value write(Expr expr, bool transposed = false);
  /// Among the types that one matrix can have: a scalar or 1x1, a vector or Nx1.
  mlir::Value convert(mlir::Value value, mlir::Type type);
  mlir::Type typeOf(Shape shape) const;
  mlir::Value scale(mlir::Value factor, mlir::Value value);

  template <class Op, class... Arguments>
  mlir::Value create(Arguments &&...arguments) {
    return Op::create(builder, location, std::forward<Arguments>(arguments)...);
  }

  Program &program;
  Pool &pool;
  mlir::OpBuilder builder;
  mlir::Location location;

private:
  llvm::SmallVector<Extent> extentsOf(Shape shape) const;
  mlir::Value invert(mlir::Value value);
  mlir::Value asMatrix(mlir::Value square);
  mlir::Value writeNetwork(const Network &step);
  llvm::SmallVector<mlir::Value> plannedTerms(Expr sum);
  llvm::SmallVector<mlir::Value> plannedFactors(Expr product, bool transposed);
  mlir::Value writeTimes(Expr times, llvm::ArrayRef<mlir::Value> scalars);
  mlir::Value writeStructure(Expr expr);

  const Plan *plan;
  Products products;
  mlir::Type element;
  /// By expression, and whether the value is its transpose.
  llvm::DenseMap<llvm::PointerIntPair<Expr, 1, bool>, mlir::Value> values;
};

/// Replaces the program's ops with its expressions as they are, or as a plan without rewrites
/// computes them.
void writeAlgebra(Program &program, const Plan *plan = nullptr,
                  Products products = Products::Variadic);

} // namespace texc::la
