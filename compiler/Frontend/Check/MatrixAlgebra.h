// The shape rules of the operators and functions of matrix notation.
#pragma once

#include "compiler/Frontend/Check/IrBuilder.h"

namespace texc::frontend {

/// Checks operations and builds their ops. An operation on unfit shapes reports an error and yields
/// no value, and one on a missing value just yields none.
class MatrixAlgebra {
public:
  MatrixAlgebra(IrBuilder &builder, Diagnostics &diagnostics)
      : builder(builder), diagnostics(diagnostics) {}

  /// A value of the given shape with the scalar in every element.
  Value fill(Value scalar, const Shape &shape);

  Value negate(Value value);
  Value scale(Value scalar, Value value);
  /// A scalar is added to every element.
  Value sum(llvm::ArrayRef<Value> terms, SMRange range);
  /// Scalars and inner products may stand anywhere among the factors.
  Value product(llvm::ArrayRef<Value> factors);
  Value reciprocal(Value divisor);
  Value power(Value base, Value power, SMRange range);

  /// Element by element. Here and below, a scalar stands for each element of the other operand.
  Value apply(const algebra::Function &function, llvm::ArrayRef<Value> arguments, SMRange range);
  /// `relation` is an operator of a condition, such as `<` or `and`. The result is 1 or 0.
  Value compare(llvm::StringRef relation, llvm::ArrayRef<Value> sides, SMRange range);
  Value multiplyElements(Value left, Value right);
  Value divideElements(Value left, Value right);
  Value minimum(Value left, Value right, SMRange range);
  Value elementPower(Value base, Value power, SMRange range);

  /// The functions that `call` knows.
  static std::vector<llvm::StringRef> getFunctionNames();
  Value call(llvm::StringRef function, Value argument, SMRange range);
  Value determinantSign(Value matrix, SMRange range);
  /// Unlike `logdet`, it is NaN where the determinant is negative.
  Value logDeterminant(Value matrix, SMRange range);

  /// `matrix`, with zeros beyond a diagonal. The main one has the number 0, and those above it
  /// positive ones.
  Value triangle(Value matrix, bool isLower, double diagonal, SMRange range);

  /// Unless it `holds`, reports that `operation` needs something other than `value`.
  bool require(bool holds, llvm::StringRef operation, llvm::StringRef need, Value value);
  IrBuilder &getBuilder() const { return builder; }
  Diagnostics &getDiagnostics() const { return diagnostics; }

private:
  /// `value`, or else the first scalar, times each of the others in turn.
  Value applyScalars(llvm::ArrayRef<Value> scalars, Value value);
  Value applyScalars(llvm::ArrayRef<Value> scalars);
  Value chain(llvm::ArrayRef<Value> factors);
  Value inverse(Value square, SMRange range);
  Value diag(Value argument, SMRange range);
  bool requireOneShape(llvm::StringRef operation, Value left, Value right);

  IrBuilder &builder;
  Diagnostics &diagnostics;
};

} // namespace texc::frontend
