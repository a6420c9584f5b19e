#include "compiler/Target/Cpp/Expression.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::cpp {

static bool isOne(const Expression &operand) {
  return operand.text == "1" || operand.text == "1.0" || operand.text == "1.0F";
}

static Expression binary(const Expression &left, const char *symbol, const Expression &right,
                         Precedence precedence) {
  const Precedence tighter =
      precedence == Precedence::Sum ? Precedence::Product : Precedence::Unary;
  return {left.atLeast(precedence) + symbol + right.atLeast(tighter), precedence};
}

Expression Expression::integer(std::int64_t value) {
  return {std::to_string(value), value < 0 ? Precedence::Unary : Precedence::Primary, value};
}

Expression Expression::real(double value, bool single) {
  if (std::signbit(value))
    return -real(-value, single);
  if (!std::isfinite(value))
    return {fmt::format("std::numeric_limits<{}>::{}()", single ? "float" : "double",
                        std::isnan(value) ? "quiet_NaN" : "infinity")};
  std::string text =
      single ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (text.find_first_of(".e") == std::string::npos)
    text += ".0";
  return {single ? text + 'F' : text};
}

std::string Expression::atLeast(Precedence least) const {
  return precedence < least ? '(' + text + ')' : text;
}

bool Expression::isNegated() const {
  return text.starts_with('-') && precedence >= Precedence::Product;
}

Expression operator+(const Expression &left, const Expression &right) {
  if (left.constant && right.constant)
    return Expression::integer(*left.constant + *right.constant);
  if (left.constant == 0)
    return right;
  if (right.constant == 0)
    return left;
  return right.isNegated() ? left - -right : binary(left, " + ", right, Precedence::Sum);
}

Expression operator-(const Expression &left, const Expression &right) {
  if (right.constant == 0)
    return left;
  if (right.isNegated())
    return left + -right;
  if (left.constant && right.constant)
    return Expression::integer(*left.constant - *right.constant);
  return binary(left, " - ", right, Precedence::Sum);
}

Expression operator*(const Expression &left, const Expression &right) {
  if (left.constant && right.constant)
    return Expression::integer(*left.constant * *right.constant);
  if (left.constant == 0 || isOne(right))
    return left;
  if (right.constant == 0 || isOne(left))
    return right;
  if (isOne(-left))
    return -right;
  if (isOne(-right))
    return -left;
  return binary(left, " * ", right, Precedence::Product);
}

Expression operator/(const Expression &left, const Expression &right) {
  if (left.constant && right.constant.value_or(0) != 0)
    return Expression::integer(*left.constant / *right.constant);
  return isOne(right) ? left : binary(left, " / ", right, Precedence::Product);
}

Expression operator-(const Expression &operand) {
  if (operand.constant)
    return Expression::integer(-*operand.constant);
  if (!operand.isNegated())
    return {'-' + operand.atLeast(Precedence::Product),
            operand.precedence == Precedence::Product ? Precedence::Product : Precedence::Unary};
  return {operand.text.substr(1), operand.precedence};
}

Expression strided(const Expression &stride, const Expression &subscript) {
  return stride.constant == 0 ? subscript : stride * subscript;
}

std::string addTo(const Expression &target, const Expression &value) {
  return target.text + (value.isNegated() ? " -= " + (-value).text : " += " + value.text);
}

} // namespace texc::cpp
