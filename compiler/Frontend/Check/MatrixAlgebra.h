// The shape rules of the operators and functions of matrix notation.
#pragma once

#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Program.h"

namespace texc::frontend {

/// A node and the text that it stands for. Without a node, an error has been reported.
struct Value {
  const Node *node = nullptr;
  SMRange range{};

  explicit operator bool() const { return node != nullptr; }
  const Shape &shape() const { return node->shape; }
  /// "`A` is a matrix of 3 x 4"
  std::string describe() const;
};

bool allPresent(llvm::ArrayRef<Value> values);

/// Adds nodes to a program. An operation on unfit shapes reports an error and yields no value, and
/// one on a missing value just yields none.
class MatrixAlgebra {
public:
  MatrixAlgebra(Program &program, Diagnostics &diagnostics)
      : program(program), diagnostics(diagnostics) {}

  Value number(double value, SMRange range);
  /// A value of the given shape with the scalar in every element.
  Value fill(Value scalar, const Shape &shape);
  Value recast(Value value, const Shape &shape);

  Value negate(Value value);
  Value scale(Value scalar, Value value);
  Value sum(llvm::ArrayRef<Value> terms, SMRange range);
  /// Scalars and inner products may stand anywhere among the factors.
  Value product(llvm::ArrayRef<Value> factors);
  Value reciprocal(Value divisor);
  /// `kind` is `Multiply` or `Divide`.
  Value elementwise(Node::Kind kind, Value left, Value right);
  /// `function` is "max" or "min". Either operand may be a scalar.
  Value extremum(llvm::StringRef function, Value left, Value right, SMRange range);
  Value power(Value base, int exponent, SMRange range);
  Value elementPower(Value base, int exponent, SMRange range);

  static std::vector<llvm::StringRef> getFunctionNames();
  Value call(llvm::StringRef function, Value argument, SMRange range);
  /// Unlike `logdet`, it is NaN where the determinant is negative.
  Value logDeterminant(Value matrix, SMRange range);

  /// An operation on an unfolding is done on its tensor where that is possible.
  Value make(Node::Kind kind, const Shape &shape, SMRange range, llvm::ArrayRef<Value> inputs);
  Value add(const Node &node) { return {program.add(node), node.range}; }

  /// Unless it `holds`, reports that `operation` needs something other than `value`.
  bool require(bool holds, llvm::StringRef operation, llvm::StringRef need, Value value);
  Program &getProgram() const { return program; }
  Diagnostics &getDiagnostics() const { return diagnostics; }

private:
  /// `value`, or else the first scalar, times each of the others in turn.
  Value applyScalars(llvm::ArrayRef<Value> scalars, Value value);
  Value applyScalars(llvm::ArrayRef<Value> scalars);
  Value chain(llvm::ArrayRef<Value> factors);
  Value diag(Value argument, SMRange range);

  Program &program;
  Diagnostics &diagnostics;
};

} // namespace texc::frontend
