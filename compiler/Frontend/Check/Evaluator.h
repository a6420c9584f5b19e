// From an expression in matrix notation to its value.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"
#include "compiler/Frontend/Check/Operands.h"
#include "compiler/Frontend/Check/TensorFunctions.h"

namespace texc::frontend {

/// Goes on after an error in one operand, to find those in the others.
class Evaluator {
public:
  Evaluator(const Options &options, Sizes &sizes, Operands &operands, MatrixAlgebra &algebra,
            Diagnostics &diagnostics)
      : options(options), sizes(sizes), operands(operands), algebra(algebra),
        diagnostics(diagnostics) {}

  Value evaluate(const ast::Expression &expression);
  /// Applies `op` and `operand` to the product of `factors`.
  void extendProduct(std::vector<Value> &factors, ast::Operator op, const ast::Expression &operand);
  Value evaluateExponent(const ast::Expression &power);

  ArrayUses arrayUses;

private:
  Value evaluateNumber(const ast::Expression &number);
  Value evaluateSum(const ast::Expression &sum);
  Value evaluateProduct(const ast::Expression &product);
  Value evaluatePower(const ast::Expression &power);
  Value evaluateConstant(const ast::Expression &call);
  Value evaluateCall(const ast::Expression &call);
  Value evaluateCall(const ast::Expression &call, const TensorFunction &function);
  Value evaluateCall(const ast::Expression &call, const algebra::Function &function);
  bool checkArity(const ast::Expression &call, unsigned arity);
  void reportUnknown(const ast::Expression &call);

  const Options &options;
  Sizes &sizes;
  Operands &operands;
  MatrixAlgebra &algebra;
  Diagnostics &diagnostics;
};

} // namespace texc::frontend
