// Builds linalg ops from subscripts, so that the patterns need not know linalg's classes.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace texc::conversion {

using Loops = llvm::SmallVector<unsigned>;

/// A tensor with the loop that runs over each of its dimensions, or a scalar.
struct Subscripted {
  mlir::Value value;
  Loops loops;
};

class LinalgBuilder {
public:
  /// Computes an element from one of each input.
  using Body = llvm::function_ref<mlir::Value(mlir::ImplicitLocOpBuilder &, mlir::ValueRange)>;

  LinalgBuilder(mlir::OpBuilder &builder, mlir::Location location) : builder(location, builder) {}

  /// The product of `inputs`, summed over the loops that `result` lacks, and added to `start` if
  /// that is given. `sizes` has the dynamic extents of the result's loops that no input has.
  mlir::Value contract(llvm::ArrayRef<Subscripted> inputs, const Loops &result, mlir::Type type,
                       mlir::ValueRange sizes = {}, mlir::Value start = {});

  /// A tensor whose dimension d is loop d, made element by element; or a scalar.
  mlir::Value map(llvm::ArrayRef<Subscripted> inputs, mlir::Type type, mlir::ValueRange sizes,
                  Body body);

  /// Combines the elements of `input` with `body`, from `start`, over the dimensions that are not
  /// `kept`. If none is, the result has one element.
  mlir::Value reduce(mlir::Value input, llvm::ArrayRef<int64_t> kept, mlir::Value start, Body body);

  mlir::Value zeros(mlir::RankedTensorType type, mlir::ValueRange sizes);

  /// Within a body, the counter of a loop.
  static mlir::Value counter(mlir::ImplicitLocOpBuilder &builder, unsigned loop);

private:
  mlir::Value empty(llvm::ArrayRef<Subscripted> inputs, mlir::RankedTensorType type,
                    mlir::ValueRange sizes);
  mlir::Value clear(mlir::Value empty);
  mlir::Value named(llvm::ArrayRef<Subscripted> inputs, mlir::Value destination);
  mlir::Value generic(llvm::ArrayRef<Subscripted> inputs, mlir::Value destination, Body body);

  mlir::ImplicitLocOpBuilder builder;
};

} // namespace texc::conversion
