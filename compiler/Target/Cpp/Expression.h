// C++ expressions that know when they need parentheses.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace texc::cpp {

enum class Precedence { Conditional, And, Comparison, Sum, Product, Unary, Primary };

struct Expression {
  std::string text;
  Precedence precedence = Precedence::Primary;
  /// The value, if this is an integer constant. The operators fold those.
  std::optional<std::int64_t> constant = {};

  static Expression integer(std::int64_t value);
  /// The shortest literal that reads back as `value`.
  static Expression real(double value, bool single);

  /// The text, in parentheses if it binds less tightly than `least`.
  std::string atLeast(Precedence least) const;
  /// Whether it starts with a minus sign that applies to all of it.
  bool isNegated() const;
};

// These keep the order of evaluation, so floating-point results are those of the IR.
Expression operator+(const Expression &left, const Expression &right);
Expression operator-(const Expression &left, const Expression &right);
Expression operator*(const Expression &left, const Expression &right);
Expression operator/(const Expression &left, const Expression &right);
Expression operator-(const Expression &operand);

/// A subscript's part of an offset. An empty array's stride of 0 does not drop the subscript, which
/// would leave its variable unused.
Expression strided(const Expression &stride, const Expression &subscript);

/// `target += value`, or `-=` if that reads better.
std::string addTo(const Expression &target, const Expression &value);

} // namespace texc::cpp
