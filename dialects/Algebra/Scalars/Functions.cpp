#include "dialects/Algebra/Scalars/Functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace texc::algebra {
namespace {

using Formulas = std::vector<Formula>;

const Formula x{Formula::Kind::FirstArgument};
const Formula y{Formula::Kind::SecondArgument};
/// The value of the function at (x, y).
const Formula f{Formula::Kind::Value};

Formula number(double value) { return {Formula::Kind::Number, value}; }

Formula call(llvm::StringRef name, Formulas arguments) {
  return {Formula::Kind::Call, 0, findFunction(name), std::move(arguments)};
}

Formula operator+(const Formula &a, const Formula &b) {
  return {Formula::Kind::Sum, 0, nullptr, {a, b}};
}
Formula operator*(const Formula &a, const Formula &b) { return call("mul", {a, b}); }
Formula operator/(const Formula &a, const Formula &b) { return call("div", {a, b}); }
Formula operator-(const Formula &a) { return number(-1) * a; }

/// 1 where `a` is positive, and 0 where it is negative.
Formula step(const Formula &a) { return (number(1) + call("sign", {a})) / number(2); }

constexpr Function condition(llvm::StringRef name, llvm::StringRef infix, llvm::StringRef scalarOp,
                             Evaluator evaluate) {
  return {.name = name,
          .infix = infix,
          .arity = 2,
          .broadcastsScalar = true,
          .scalarOp = scalarOp,
          .isCondition = true,
          .evaluate = evaluate,
          .differentiate = [] { return Formulas{number(0), number(0)}; }};
}

constexpr Function table[] = {
    {.name = "mul",
     .infix = ".*",
     .arity = 2,
     .keepsZerosOf = {true, true},
     .scalarOp = "arith.mulf",
     .evaluate = [](auto a, auto b) { return a * b; },
     .differentiate = [] { return Formulas{y, x}; }},
    {.name = "div",
     .infix = "./",
     .arity = 2,
     .keepsZerosOf = {true, false},
     .scalarOp = "arith.divf",
     .evaluate = [](auto a, auto b) { return a / b; },
     .differentiate = [] { return Formulas{number(1) / y, -f / y}; }},
    {.name = "sqrt",
     .keepsZerosOf = {true},
     .sign = Sign::Magnitude,
     .scalarOp = "math.sqrt",
     .cpp = "std::sqrt",
     .evaluate = [](auto a, auto) { return std::sqrt(a); },
     .differentiate = [] { return Formulas{number(0.5) / f}; }},
    {.name = "abs",
     .keepsZerosOf = {true},
     .sign = Sign::Magnitude,
     .scalarOp = "math.absf",
     .cpp = "std::abs",
     .evaluate = [](auto a, auto) { return std::abs(a); },
     .differentiate = [] { return Formulas{x / f}; }},
    {.name = "exp",
     .latex = "\\exp",
     .sign = Sign::Positive,
     .scalarOp = "math.exp",
     .cpp = "std::exp",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::exp(a); },
     .differentiate = [] { return Formulas{f}; }},
    {.name = "expm1",
     .keepsZerosOf = {true},
     .scalarOp = "math.expm1",
     .cpp = "std::expm1",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::expm1(a); },
     .differentiate = [] { return Formulas{call("exp", {x})}; }},
    {.name = "log",
     .latex = "\\log",
     .scalarOp = "math.log",
     .cpp = "std::log",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::log(a); },
     .differentiate = [] { return Formulas{number(1) / x}; }},
    {.name = "log1p",
     .keepsZerosOf = {true},
     .scalarOp = "math.log1p",
     .cpp = "std::log1p",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::log1p(a); },
     .differentiate = [] { return Formulas{number(1) / (number(1) + x)}; }},
    {.name = "pow",
     .arity = 2,
     .broadcastsScalar = true,
     .scalarOp = "math.powf",
     .cpp = "std::pow",
     .isVectorised = true,
     .evaluate = [](auto a, auto b) { return std::pow(a, b); },
     .differentiate =
         [] { return Formulas{y * call("pow", {x, y + number(-1)}), f * call("log", {x})}; }},
    {.name = "sin",
     .latex = "\\sin",
     .keepsZerosOf = {true},
     .scalarOp = "math.sin",
     .cpp = "std::sin",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::sin(a); },
     .differentiate = [] { return Formulas{call("cos", {x})}; }},
    {.name = "cos",
     .latex = "\\cos",
     .scalarOp = "math.cos",
     .cpp = "std::cos",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::cos(a); },
     .differentiate = [] { return Formulas{-call("sin", {x})}; }},
    {.name = "tan",
     .latex = "\\tan",
     .keepsZerosOf = {true},
     .scalarOp = "math.tan",
     .cpp = "std::tan",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::tan(a); },
     .differentiate = [] { return Formulas{number(1) + (f * f)}; }},
    {.name = "tanh",
     .latex = "\\tanh",
     .keepsZerosOf = {true},
     .scalarOp = "math.tanh",
     .cpp = "std::tanh",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::tanh(a); },
     .differentiate =
         [] {
           return Formulas{number(4) * call("sigmoid", {x + x}) * call("sigmoid", {-(x + x)})};
         }},
    {.name = "atan2",
     .arity = 2,
     .broadcastsScalar = true,
     .scalarOp = "math.atan2",
     .cpp = "std::atan2",
     .isVectorised = true,
     .evaluate = [](auto a, auto b) { return std::atan2(a, b); },
     .differentiate = [] { return Formulas{y / ((x * x) + (y * y)), -x / ((x * x) + (y * y))}; }},
    {.name = "erf",
     .keepsZerosOf = {true},
     .scalarOp = "math.erf",
     .cpp = "std::erf",
     .isVectorised = true,
     .evaluate = [](auto a, auto) { return std::erf(a); },
     .differentiate =
         [] { return Formulas{number(2 * std::numbers::inv_sqrtpi) * call("exp", {-x * x})}; }},
    {.name = "sigmoid",
     .sign = Sign::Positive,
     .evaluate = [](auto a,
                    auto) { return (a < 0 ? std::exp(a) : 1) / (1 + std::exp(-std::abs(a))); },
     .differentiate = [] { return Formulas{f * call("sigmoid", {-x})}; }},
    {.name = "sign",
     .keepsZerosOf = {true},
     .evaluate = [](auto a, auto) { return a > 0   ? 1
                                           : a < 0 ? -1
                                                   : a; },
     .differentiate = [] { return Formulas{number(0)}; }},
    {.name = "max",
     .latex = "\\max",
     .arity = 2,
     .broadcastsScalar = true,
     .sign = Sign::UpperBound,
     .scalarOp = "arith.maximumf",
     .cpp = "texc::maximum<{}>",
     .evaluate = [](auto a, auto b) { return std::isnan(b) ? b : std::max(a, b); },
     .differentiate = [] { return Formulas{step(x + -y), step(y + -x)}; }},
    condition("less", "<", "olt", [](auto a, auto b) { return a < b; }),
    condition("less_equal", "<=", "ole", [](auto a, auto b) { return a <= b; }),
    condition("greater", ">", "ogt", [](auto a, auto b) { return a > b; }),
    condition("greater_equal", ">=", "oge", [](auto a, auto b) { return a >= b; }),
    condition("equal", "==", "oeq", [](auto a, auto b) { return a == b; }),
    condition("not_equal", "!=", "une", [](auto a, auto b) { return a != b; }),
    condition("and", "and", "arith.andi", [](auto a, auto b) { return a != 0 && b != 0; }),
    condition("or", "or", "arith.ori", [](auto a, auto b) { return a != 0 || b != 0; }),
    {.name = "where",
     .arity = 3,
     .broadcastsScalar = true,
     .evaluate = [](auto c, auto a, auto b) { return c != 0 ? a : b; },
     .differentiate =
         [] {
           return Formulas{number(0), call("not_equal", {x, number(0)}),
                           call("equal", {x, number(0)})};
         }},
};

consteval const Function &getRow(std::string_view name) {
  return *std::ranges::find_if(
      table, [&](const Function &row) { return std::string_view(row.name) == name; });
}

} // namespace

const Function &Function::Multiply = getRow("mul");
const Function &Function::Divide = getRow("div");
const Function &Function::Power = getRow("pow");
const Function &Function::Sqrt = getRow("sqrt");
const Function &Function::Abs = getRow("abs");
const Function &Function::Max = getRow("max");
const Function &Function::Sigmoid = getRow("sigmoid");
const Function &Function::Signum = getRow("sign");
const Function &Function::Where = getRow("where");

llvm::ArrayRef<Function> getFunctions() { return table; }

const Function *findFunction(llvm::StringRef text, llvm::StringRef Function::*column) {
  const Function *found = std::ranges::find(table, text, column);
  return text.empty() || found == std::end(table) ? nullptr : found;
}

} // namespace texc::algebra
