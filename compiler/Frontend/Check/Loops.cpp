#include "compiler/Frontend/Check/Loops.h"

#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <fmt/format.h>

namespace texc::frontend {

using Kind = ast::Control::Kind;
using enum ast::Comparison::Relation;

static const ast::Control &findEnd(const ast::Control &repeat) {
  const ast::Control *end = &repeat;
  for (int depth = 1; depth > 0;) {
    ++end;
    if (end->kind != Kind::Show)
      depth += end->kind == Kind::Repeat ? 1 : -1;
  }
  return *end;
}

void Loops::readRange(const ast::Control &control, LoopHead &head) {
  const auto &[name, place] = *control.variable;
  const Symbol *symbol = operands.find(name);
  if (symbol || sizes.findSize(name) || operands.loops.findVariable(name))
    diagnostics.error(place,
                      fmt::format("the variable of a `for` needs a name of its own, but `{}` "
                                  "is already {}",
                                  name,
                                  symbol                 ? "an operand"
                                  : sizes.findSize(name) ? "a size"
                                                         : "that of an outer loop"));
  head.variable = name;
  const ast::Expression &range = control.value;
  if (range.operands.empty())
    return;
  const std::optional<Extent> first = evaluatePosition(range.operands.front(), *this);
  const std::optional<Extent> last = evaluatePosition(range.operands.back(), *this);
  const std::optional<int64_t> step = evaluateStep(range, *this);
  if (!first || !last || !step)
    return;
  head.first = *first;
  head.step = *step;
  const Extent stride{std::abs(*step)};
  head.count = (*step > 0 ? *last - *first : *first - *last) + stride;
  if (!head.count.isRuntime) {
    head.count = {std::max<int64_t>(head.count.value / stride.value, 0)};
  } else if (!stride.isOne()) {
    IrBuilder &builder = algebra.getBuilder();
    const mlir::Value length = builder.getSize(head.count, range.range);
    head.count = {head.count.value / stride.value, fmt::format("passes({})", name), true};
    builder.defineSize(head.count.name,
                       mlir::arith::DivSIOp::create(builder, builder.locate(range.range), length,
                                                    builder.getSize(stride, range.range)));
  }
}

void Loops::enter(const ast::File &file, const ast::Control &repeat) {
  // After an error, no position in the body is taken to be out of range.
  LoopHead head{Extent{0}, repeat.range};
  if (repeat.variable) {
    readRange(repeat, head);
  } else if (const std::optional<Extent> count = evaluatePosition(repeat.value, *this)) {
    head.count = *count;
    if (!count->isRuntime && count->value < 0)
      diagnostics.error(repeat.value.range,
                        fmt::format("a count cannot be negative, but this is {}", count->value));
  }
  const ast::Control &end = findEnd(repeat);
  for (size_t position = repeat.position; position < end.position; ++position)
    for (const ast::Name &target : file.assignments[position].getTargets())
      head.assigned.insert(target.text);
  stops.push_back(negate(repeat.until, repeat.range));
  head.firstTest = evaluate(stops.back(), repeat.range, /*endsPass=*/false);
  if (!head.firstTest)
    stops.back().clear();
  head.mayStop = !repeat.until.empty() || !end.until.empty();
  operands.loops.enter(std::move(head));
}

void Loops::leave(const ast::Control &end) {
  ast::Condition condition = std::move(stops.back());
  stops.pop_back();
  llvm::append_range(condition, end.until);
  operands.loops.leave(evaluate(condition, end.range, /*endsPass=*/true));
}

/// It holds if one comparison of each clause fails.
ast::Condition Loops::negate(const ast::Condition &condition, SMRange range) {
  ast::Condition opposite(condition.empty() ? 0 : 1);
  for (const std::vector<ast::Comparison> &clause : condition) {
    if (opposite.size() * clause.size() > limits::clauses) {
      diagnostics.error(range, fmt::format("this condition can fail in more than {} ways; state "
                                           "its opposite with `until`",
                                           limits::clauses));
      return {};
    }
    for (const std::vector<ast::Comparison> &sofar : std::exchange(opposite, {}))
      for (const auto &[left, relation, right] : clause)
        opposite.emplace_back(sofar).push_back(
            {left,
             std::array{GreaterOrEqual, Greater, LessOrEqual, Less}[static_cast<int>(relation)],
             right});
  }
  return opposite;
}

algebra::UntilOp Loops::evaluate(const ast::Condition &condition, SMRange range, bool endsPass) {
  IrBuilder &builder = algebra.getBuilder();
  const llvm::StringRef keyword = endsPass ? "until" : "while";
  std::vector<Value> sides;
  llvm::SmallVector<mlir::Attribute> clauses;
  for (const std::vector<ast::Comparison> &clause : condition) {
    llvm::SmallVector<bool> strict;
    for (const auto &[left, relation, right] : clause) {
      std::array pair{statements.evaluateScalar(left, keyword),
                      statements.evaluateScalar(right, keyword)};
      if (relation == Greater || relation == GreaterOrEqual)
        std::swap(pair[0], pair[1]);
      llvm::append_range(sides, pair);
      strict.push_back(relation == Less || relation == Greater);
      if (!endsPass)
        continue;
      // A divisor that overflows leaves a quotient of 0. Comparing it too shows the infinity.
      for (const mlir::Value divisor : operands.loops.findDivisors({pair[0].ir, pair[1].ir})) {
        sides.push_back(builder.number(0, range));
        sides.push_back(
            algebra.apply(algebra::Function::Abs, builder.wrap(divisor, {}, range), range));
        strict.push_back(false);
      }
    }
    clauses.push_back(builder.getDenseBoolArrayAttr(strict));
  }
  if (condition.empty() || !allPresent(sides))
    return {};
  const auto scalars =
      llvm::map_to_vector(sides, [&](Value side) { return builder.asScalar(side); });
  return algebra::UntilOp::create(builder, builder.locate(range), builder.getI1Type(),
                                  printPlain(condition), scalars, builder.getArrayAttr(clauses));
}

} // namespace texc::frontend
