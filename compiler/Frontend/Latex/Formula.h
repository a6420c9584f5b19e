// An expression in which shapes have yet to settle what some symbols mean.
#pragma once

#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

struct Formula {
  enum class Kind {
    Exact,      ///< `node`, once it is given the operands
    OfElements, ///< the same, for a call that says that it is of each element
    Either,     ///< one of the operands
    Part,       ///< one of the operands, and the same one wherever `node` has this name
    Product,
    Fraction,
    Infix,  ///< the operands joined by a symbol such as `\odot`
    Prefix, ///< the function `node`, and the factors that follow it without brackets
    Identity,
    Ones,      ///< a vector
    NoScalar,  ///< its operand, whose script would mean something else on a scalar
    Transpose, ///< `node` names the letter that stands for it, if that is a scalar too
    Inverse,
    InverseElement, ///< with the indices of `node`: of the inverse, or the reciprocal of one
    Root,
    Power, ///< of the first operand, to the second
    Bars,
    LogarithmOfBars,
    Norm, ///< `node` names the subscript; a second operand is its value
    InnerProduct,
    Blocks,   ///< `node`, with the operands in the place of its invalid blocks
    Tuple,    ///< `node` names the opening bracket
    Case,     ///< a condition on scalars, the value where it holds, and the value elsewhere
    Argument, ///< its operand, in the place of the parameter that `node` names
    /// The second operand, without the first as a factor on its left or right.
    SolvedLeft,
    SolvedRight,
  };
  /// What stands before a factor.
  enum class Joint { Nothing, Dot, Times, Slash };
  /// What an operand of a `Part` takes its symbol for.
  struct Option {
    std::string symbol;
    std::string array;
    Axis axis;
    /// Whether it is tried only if the others do not fit.
    bool isLastResort;
  };

  Kind kind;
  /// Has the range at least.
  ast::Expression node;
  std::vector<Formula> operands{};
  std::vector<Joint> joints{};
  /// The functions that an infix symbol may stand for, or what a comment says that another means.
  std::vector<std::string> meanings{};
  std::vector<Option> options{};
  /// Whether it is an element such as `x_1`, which could as well be a name that is not declared.
  bool isNumbered = false;

  /// Calls `visit` on this formula and then on all within it.
  void walk(llvm::function_ref<void(const Formula &)> visit) const {
    visit(*this);
    for (const Formula &operand : operands)
      operand.walk(visit);
  }
};

} // namespace texc::frontend::latex
