// A program as it was written, whatever its syntax. Names are not yet resolved.
#pragma once

#include "llvm/Support/SMLoc.h"

#include <optional>
#include <string>
#include <vector>

namespace texc::frontend::ast {

using llvm::SMRange;

struct Name {
  std::string text;
  SMRange range;
};

/// How an operand of a sum or product is joined to what stands on its left.
enum class Operator { Plus, Minus, Times, Divide, ElementTimes, ElementDivide };

inline bool isDivision(Operator op) {
  return op == Operator::Divide || op == Operator::ElementDivide;
}

struct Expression {
  enum class Kind {
    Invalid, ///< stands for text whose error has been reported
    Number,
    Name,
    Indexed, ///< one operand, with `indices`
    Call,    ///< `name` applied to the operands; `A'` is a call of `trans`
    Sum,     ///< a negation is a sum of one term
    Product,
    Power,        ///< an operand to the power `number`, or to that of a second operand
    ElementPower, ///< the same for each element
    Summation,    ///< one operand, added up over `indices`
  };

  Kind kind = Kind::Invalid;
  SMRange range{};
  double number = 0;
  std::string name{};
  std::vector<Name> indices{};
  std::vector<Expression> operands{};
  /// One for each operand of a sum or product.
  std::vector<Operator> operators{};

  /// Calls `visit` on this expression and then on all within it, from left to right.
  template <typename Visitor>
  void walk(const Visitor &visit) const {
    visit(*this);
    for (const Expression &operand : operands)
      operand.walk(visit);
  }
};

inline bool isPower(const Expression &expression) {
  return expression.kind == Expression::Kind::Power ||
         expression.kind == Expression::Kind::ElementPower;
}

struct Property {
  Name name;
  std::vector<Expression> arguments{};
};

struct Declaration {
  enum class Kind {
    Invalid, ///< only the name is known, and an error has been reported
    Scalar,
    ColumnVector,
    RowVector,
    Matrix,
    IdentityMatrix,
    ZeroMatrix,
    Tensor,
  };

  Kind kind = Kind::Invalid;
  Name name;
  std::vector<Expression> extents{};
  std::vector<Property> properties{};
};

/// `m ~ 1000`. A fixed size looks like an assignment, and only the checks can tell them apart.
struct RuntimeSize {
  Name name;
  Expression estimate;
};

/// `Index i, j in n`
struct IndexDeclaration {
  std::vector<Name> names;
  Expression extent;
};

/// `A += B` is held as `A = A + B`.
struct Assignment {
  Name target;
  std::optional<std::vector<Name>> indices{};
  Expression value{};
  bool isLet = false;
};

struct Comparison {
  enum class Relation { Less, LessOrEqual, Greater, GreaterOrEqual };

  Expression left;
  Relation relation;
  Expression right;
};

/// Holds if all the comparisons of any of its clauses do.
using Condition = std::vector<std::vector<Comparison>>;

/// What stands between the assignments: `repeat COUNT {`, `} until CONDITION` or `show NAME`.
struct Control {
  enum class Kind { Repeat, End, Show };

  Kind kind;
  SMRange range;
  /// The number of assignments before it.
  size_t position;
  /// The count or the name.
  Expression value{};
  Condition until{};
};

struct File {
  std::vector<RuntimeSize> runtimeSizes;
  std::vector<IndexDeclaration> indices;
  std::vector<Declaration> declarations;
  std::vector<Assignment> assignments;
  /// In order, with an `End` for each `Repeat`.
  std::vector<Control> controls;
};

} // namespace texc::frontend::ast
