#include "compiler/Frontend/Check/LoopVariables.h"

#include "compiler/Frontend/Check/Operands.h"

#include "llvm/ADT/SetVector.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::SmallVector;

namespace texc::frontend {

void LoopVariables::enter(LoopHead head) {
  const bool isNamed = !head.variable.empty() && !head.isBatch;
  Passes passes{++loopCount,
                fmt::format("pass({})", isNamed ? head.variable : std::to_string(open.size())),
                head.count, head.mayStop, head.firstTest != nullptr};
  const OpenLoop &loop = open.emplace_back(std::move(head), std::move(passes));
  builder.setInsertionPointToEnd(loop.body.get());
  builder.defineSize(loop.passes.name,
                     loop.body->addArgument(builder.getIndexType(), builder.locate(loop.range)));
}

std::optional<Extent> LoopVariables::find(llvm::StringRef name, bool isBatch) const {
  for (const OpenLoop &loop : llvm::reverse(open))
    if (loop.variable == name && loop.isBatch == isBatch)
      return loop.first +
             (Extent{loop.count.value / 2, loop.passes.name, true} * Extent{loop.step});
  return {};
}

bool LoopVariables::assigns(const std::string &name) const {
  return llvm::any_of(open, [&](const OpenLoop &loop) { return loop.assigned.contains(name); });
}

bool LoopVariables::carries(const Symbol &symbol) const {
  return llvm::any_of(open, [&](const OpenLoop &loop) { return loop.positions.contains(&symbol); });
}

std::vector<Passes> LoopVariables::getPasses() const {
  const auto all = llvm::map_range(open, std::mem_fn(&OpenLoop::passes));
  return {all.begin(), all.end()};
}

std::vector<algebra::SizeFormula>
LoopVariables::findExtremes(const algebra::SizeFormula &position) const {
  std::vector<algebra::SizeFormula> extremes{position};
  for (const OpenLoop &loop : open) {
    if (!loop.count.isGlobal() || (!loop.count.isRuntime && loop.count.value <= 0))
      return {};
    if (!position.getNames().contains(loop.passes.name))
      continue;
    for (const algebra::SizeFormula &formula : std::exchange(extremes, {}))
      for (const Extent &pass : {Extent{0}, loop.mayStop ? Extent{0} : loop.count - Extent()})
        extremes.push_back(formula.substitute([&](const std::string &name) {
          return name == loop.passes.name ? pass.getFormula() : algebra::SizeFormula::parse(name);
        }));
  }
  return extremes;
}

void LoopVariables::carry(Symbol &symbol, bool isRead) {
  const Operand &operand = symbol.operand;
  // A write in a loop that may be skipped leaves the old value to be seen afterwards.
  const auto maySeeOldValue = [&](size_t depth) {
    return isRead ||
           llvm::any_of(llvm::drop_begin(open, depth), std::mem_fn(&OpenLoop::mayBeSkipped));
  };
  for (auto [depth, loop] : llvm::enumerate(open)) {
    if (depth < symbol.passDepth || !loop.assigned.contains(operand.name) ||
        !loop.positions.try_emplace(&symbol, loop.variables.size()).second)
      continue;
    const mlir::OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(loop.body.get());
    const mlir::Value stored = loop.body->addArgument(builder.getArrayType(operand.shape.extents),
                                                      builder.locate(loop.range));
    const Value current = builder.load(stored, operand.shape, loop.range);
    loop.variables.push_back(
        {&symbol, symbol.value, current, maySeeOldValue(depth), maySeeOldValue(0)});
    symbol.value = current;
  }
}

void LoopVariables::beforeWrite(Symbol &symbol, SMRange target) {
  carry(symbol, /*isRead=*/false);
  for (OpenLoop &loop : open)
    if (const auto found = loop.positions.find(&symbol); found != loop.positions.end())
      loop.variables[found->second].lastTarget = target;
}

SmallVector<mlir::Value> LoopVariables::findDivisors(ArrayRef<mlir::Value> values) const {
  mlir::Block &body = *open.back().body;
  llvm::DenseSet<mlir::Value> carried;
  for (const Variable &variable : open.back().variables)
    if (variable.keepsShape && variable.symbol->value.shape().rank() > 0)
      carried.insert(variable.symbol->value.ir);

  llvm::DenseSet<mlir::Value> varying(body.args_begin(), body.args_end());
  const auto varies = [&](mlir::Value value) { return varying.contains(value); };
  for (mlir::Operation &op : body)
    if (isa<algebra::RepeatOp>(op) || llvm::any_of(op.getOperands(), varies))
      varying.insert_range(op.getResults());

  llvm::DenseSet<mlir::Value> reached(values.begin(), values.end());
  llvm::SetVector<mlir::Value, SmallVector<mlir::Value>> divisors;
  for (mlir::Operation &op : llvm::reverse(body)) {
    if (isa<algebra::RepeatOp>(op) || op.getNumResults() != 1)
      continue;
    const mlir::Value result = op.getResult(0);
    if (!reached.contains(result) || !varies(result) || carried.contains(result))
      continue;
    reached.insert_range(op.getOperands());
    if (isa<algebra::InverseOp>(op) && result.getType() == builder.getElementType())
      divisors.insert(op.getOperand(0));
  }
  return divisors.takeVector();
}

void LoopVariables::checkShape(const Variable &variable) {
  const Shape &before = (variable.initial ? variable.initial : variable.current).shape();
  const Shape &after = variable.symbol->value.shape();
  if (variable.keepsShape && (before != after || variable.current.shape() != after))
    diagnostics.error(variable.lastTarget,
                      fmt::format("`{}` must keep its shape in a loop, but starts a pass as {} "
                                  "and ends it as {}",
                                  variable.symbol->operand.name, before.str(), after.str()));
}

/// A variable that is written before it is read starts from zeros, which are never made.
algebra::RepeatOp LoopVariables::createLoop(const OpenLoop &loop) {
  SmallVector<mlir::Value> initial;
  SmallVector<llvm::StringRef> names;
  for (const Variable &variable : loop.variables) {
    const Shape stored{variable.symbol->value.shape().extents};
    initial.push_back(variable.initial && variable.needsInitial
                          ? builder.store(variable.initial)
                          : builder.zero(stored, loop.range).ir);
    names.push_back(variable.symbol->operand.name);
  }
  auto repeat = algebra::RepeatOp::create(builder, builder.locate(loop.range),
                                          builder.getSize(loop.count, loop.range), initial, names);
  if (algebra::UntilOp first = loop.firstTest)
    repeat.getSkipMutable().assign(first.getResult());
  return repeat;
}

void LoopVariables::leave(algebra::UntilOp until) {
  const OpenLoop loop = std::move(open.back());
  open.pop_back();
  SmallVector<mlir::Value> next;
  for (const Variable &variable : loop.variables) {
    checkShape(variable);
    next.push_back(builder.store(variable.symbol->value));
  }

  builder.forgetSizes(loop.body.get());
  builder.setInsertionPointToEnd(open.empty() ? &builder.getFunction().front()
                                              : open.back().body.get());
  algebra::RepeatOp repeat = createLoop(loop);
  mlir::Block &body = *repeat.getBody();
  body.getOperations().splice(body.begin(), loop.body->getOperations());
  repeat.getYield().getValuesMutable().assign(next);
  if (until)
    repeat.setUntil(until);
  loop.body->getArgument(0).replaceAllUsesWith(repeat.getPass());
  for (auto [variable, argument, ends] : llvm::zip_equal(
           loop.variables, loop.body->getArguments().drop_front(), repeat.getVariables())) {
    argument.replaceAllUsesWith(ends.current);
    Value &value = variable.symbol->value;
    value = builder.load(ends.final, value.shape(), variable.lastTarget);
  }
}

} // namespace texc::frontend
