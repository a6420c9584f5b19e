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
    /// The first operand, added up over `indices`, or reduced by the function `name`, such as
    /// `max`. A second operand is a `Condition` on the indices, as in `sum[i<j]`.
    Summation,
    /// The first operand with the others as subscripts, of which some are no bare names. Each is an
    /// index, a position or a `Range`.
    Slice,
    Range,     ///< `:` has no operands, `a:b` two, and `a:step:b` three
    Condition, ///< `name` compares two operands, or is `and` or `or` and joins several
    Blocks,    ///< a matrix in brackets, whose operands are each a `BlockRow`
    BlockRow,
    /// The position of the one index in `indices`, or of the index `name` in one pass over a batch.
    /// Only the checks make it, from a `Name`.
    Position,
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

inline constexpr std::string_view reductionNames[] = {"sum", "mean", "max",
                                                      "min", "prod", "logsumexp"};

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
  /// The value of an argument implies it, and the file does not have it.
  bool isImplied = false;
};

/// `m ~ 1000`. A fixed size looks like an assignment, and only the checks can tell them apart.
struct RuntimeSize {
  Name name;
  Expression estimate;
  /// The arguments of a call have settled it, at `estimate`.
  bool isFixed = false;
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
  /// Those of the target, where they would make it a `Slice`. It then has no `indices`.
  std::vector<Expression> subscripts{};
  /// The `R` of `Q, R = qr(A)`.
  std::vector<Name> moreTargets{};

  std::vector<Name> getTargets() const {
    std::vector<Name> targets{target};
    targets.insert(targets.end(), moreTargets.begin(), moreTargets.end());
    return targets;
  }
};

/// `let f(a, b) = e`
struct Function {
  Name name;
  std::vector<Name> parameters{};
  Expression body{};
};

struct Comparison {
  enum class Relation { Less, LessOrEqual, Greater, GreaterOrEqual };

  Expression left;
  Relation relation;
  Expression right;
};

/// Holds if all the comparisons of any of its clauses do.
using Condition = std::vector<std::vector<Comparison>>;

/// What stands between the assignments: `repeat COUNT while CONDITION {`, `for t = RANGE {`,
/// `} until CONDITION` or `show NAME`.
struct Control {
  enum class Kind { Repeat, End, Show };

  Kind kind;
  SMRange range;
  /// The number of assignments before it.
  size_t position;
  /// The count, the range or the name.
  Expression value{};
  /// That of `until`, or in the head of a loop that of `while`.
  Condition until{};
  /// That of a `for`, which is a `Repeat` over a `Range`.
  std::optional<Name> variable{};
};

struct File {
  std::vector<RuntimeSize> runtimeSizes;
  std::vector<IndexDeclaration> indices;
  std::vector<Declaration> declarations;
  std::vector<Assignment> assignments;
  /// In order, with an `End` for each `Repeat`.
  std::vector<Control> controls;
  std::vector<Function> functions{};
};

} // namespace texc::frontend::ast
