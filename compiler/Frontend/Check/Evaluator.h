// From an expression in matrix notation to its value.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"
#include "compiler/Frontend/Check/SparseSums.h"
#include "compiler/Frontend/Check/TensorFunctions.h"

namespace texc::frontend {

class Evaluator;

/// What the checks of one file share.
struct Context {
  Sizes &sizes;
  Operands &operands;
  MatrixAlgebra &algebra;
  Evaluator &evaluator;
  Diagnostics &diagnostics;
};

/// An index, and the place that gives it its extent.
struct Index {
  std::string name;
  Extent extent;
  SMRange range;
  /// "in `A`" or "by its definition"
  std::string origin;
};

using Indices = std::vector<Index>;

/// What the surroundings of an expression expect of it. That sizes a `0` or an `I`, and is no
/// check.
struct Wanted {
  std::optional<Extent> rows = {};
  std::optional<Extent> columns = {};
};

/// A value, or a scalar times an identity whose size is still open.
struct Term {
  Value value = {};
  bool timesIdentity = false;
};

/// Goes on after an error in one operand, to find those in the others.
class Evaluator {
public:
  Evaluator(const Options &options, Sizes &sizes, Operands &operands, MatrixAlgebra &algebra,
            Diagnostics &diagnostics)
      : options(options), sizes(sizes), operands(operands), algebra(algebra),
        diagnostics(diagnostics) {}

  Value evaluate(const ast::Expression &expression, const Wanted &wanted = {});
  Term evaluateTerm(const ast::Expression &expression, const Wanted &wanted = {});
  /// Gives an identity its `order`. Without one, that is an error.
  Value settle(const Term &term, const std::optional<Extent> &order);
  /// Applies `op` and `operand` to the product of `factors`.
  void extendProduct(std::vector<Value> &factors, ast::Operator op, const ast::Expression &operand);
  Value evaluateExponent(const ast::Expression &power);
  /// All the values of a call of `qr`, `eigh` or `svd`; none after an error.
  std::vector<Value> evaluateFactors(const ast::Expression &call);

  /// An expression that stands for `value`.
  ast::Expression name(Value value);

  ArrayUses arrayUses;
  std::vector<ShiftedSum> shiftedSums;
  /// Set while an expression is evaluated only for its shape, to collect the extents that it gives
  /// the indices of a batch.
  using Probe = Indices;
  Probe *probe = nullptr;

private:
  Context getContext() { return {sizes, operands, algebra, *this, diagnostics}; }
  Value evaluateSized(const ast::Expression &expression, const Wanted &wanted);
  Value evaluateNumber(const ast::Expression &number);
  Value evaluateName(const ast::Expression &name, bool isReadWhole = true);
  Value evaluateSlice(const ast::Expression &slice);
  Term evaluateSum(const ast::Expression &sum, const Wanted &wanted);
  Term evaluateProduct(const ast::Expression &product);
  Value evaluatePower(const ast::Expression &power);
  Value evaluateConstant(const ast::Expression &call);
  Value evaluateCall(const ast::Expression &call);
  Value evaluateCall(const ast::Expression &call, const TensorFunction &function);
  Value evaluateCall(const ast::Expression &call, const algebra::Function &function);
  Value evaluateLogarithm(ast::Expression call);
  Value evaluateOnlyFactor(const ast::Expression &call);
  std::optional<Call> evaluateArguments(const ast::Expression &call,
                                        const TensorFunction &function);
  bool checkArity(const ast::Expression &call, unsigned arity);
  void reportUnknown(const ast::Expression &call);

  const Options &options;
  Sizes &sizes;
  Operands &operands;
  MatrixAlgebra &algebra;
  Diagnostics &diagnostics;
  /// Those that `name` has given names, which no user can write.
  llvm::StringMap<Value> named;
};

} // namespace texc::frontend
