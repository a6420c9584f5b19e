// Builds the ops that take the place of one op, and notes their shapes.
#pragma once

#include "compiler/Transforms/Canonicalize/Shapes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/PatternMatch.h"

namespace texc::canonicalize {

class TensorBuilder {
public:
  TensorBuilder(mlir::PatternRewriter &rewriter, Shapes &shapes, mlir::Operation *replaced);

  /// An op whose result has these extents, or is a scalar if there are none.
  template <typename Op, typename... Arguments>
  mlir::Value create(llvm::ArrayRef<Extent> extents, Arguments &&...arguments) {
    return shapes.add(
        Op::create(rewriter, location, getType(extents), std::forward<Arguments>(arguments)...),
        extents);
  }

  mlir::Value number(double value);
  mlir::Value scale(mlir::Value factor, mlir::Value value);
  mlir::Value sum(llvm::ArrayRef<mlir::Value> terms);
  mlir::Value transpose(mlir::Value matrix);
  mlir::Value product(llvm::ArrayRef<mlir::Value> factors);
  mlir::Value reshape(mlir::Value tensor, llvm::ArrayRef<Extent> extents);
  /// The same matrix with other extents of 1: a scalar, a vector or a matrix.
  mlir::Value convert(mlir::Value matrix, llvm::ArrayRef<Extent> extents);

  /// Replaces the op with `value`, converted to its type. `value` takes over its location.
  void replaceWith(mlir::Value value);

  mlir::PatternRewriter &rewriter;
  Shapes &shapes;

private:
  mlir::Type getType(llvm::ArrayRef<Extent> extents) const;

  mlir::Operation *replaced;
  /// That of the op, without the user's name for its result.
  mlir::Location location;
  mlir::Type element;
};

} // namespace texc::canonicalize
