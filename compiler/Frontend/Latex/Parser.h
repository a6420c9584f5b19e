// From the atoms of a right side to its structure.
#pragma once

#include "compiler/Frontend/Latex/Notations.h"

namespace texc::frontend::latex {

/// An expression in which shapes have yet to settle what some symbols mean.
struct Formula {
  enum class Kind {
    Exact,      ///< `node`, once it is given the operands
    OfElements, ///< the same, for a call that says that it is of each element
    Either,     ///< one of the operands
    Product,
    Infix,  ///< the operands joined by a symbol such as `\odot`
    Prefix, ///< the function `node`, and the factors that follow it without brackets
    Identity,
    NoScalar,  ///< its operand, whose script would mean something else on a scalar
    Transpose, ///< `node` names the letter that stands for it, if that is a scalar too
    Inverse,
    InverseElement, ///< with the indices of `node`: of the inverse, or the reciprocal of one
    Root,
    Power, ///< of the first operand, to the second
    Bars,
    LogarithmOfBars,
    Norm, ///< `node` names the subscript
    InnerProduct,
  };
  /// What stands before a factor.
  enum class Joint { Nothing, Dot, Times, Slash };

  Kind kind;
  /// Has the range at least.
  ast::Expression node;
  std::vector<Formula> operands{};
  std::vector<Joint> joints{};
  /// Of an infix symbol: the functions that it may stand for.
  std::vector<std::string> meanings{};
};

/// `left` has the indices of the left side. Throws a `Refusal` for what it does not understand.
Formula parseFormula(Row row, const Names &left, Scope &scope, const Notations &notations);

} // namespace texc::frontend::latex
