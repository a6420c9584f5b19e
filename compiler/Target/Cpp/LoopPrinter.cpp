#include "compiler/Target/Cpp/LoopPrinter.h"

#include "compiler/Target/Cpp/NestPrinter.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using texc::algebra::RepeatOp;
using texc::algebra::UntilOp;

namespace texc::cpp {

static bool mentions(StringRef code, StringRef variable) {
  const auto isInWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  while (!(code = code.drop_until(isInWord)).empty()) {
    if (code.take_while(isInWord) == variable)
      return true;
    code = code.drop_while(isInWord);
  }
  return false;
}

/// Ends a pass. The new values may read the old ones, so those that would see an assignment are
/// computed before it.
static void printUpdates(Printer &printer, RepeatOp loop) {
  SmallVector<std::pair<Value, std::string>> assignments;
  // A variable on a device is read as `name[0]`.
  const auto nameOf = [&](Value variable) {
    return StringRef(printer.scalar(variable).text).split('[').first.str();
  };
  for (const RepeatOp::Variable &variable : loop.getVariables()) {
    Expression value = printer.scalar(variable.next->get());
    if (value.text == printer.scalar(variable.current).text)
      continue;
    if (llvm::any_of(assignments,
                     [&](const auto &each) { return mentions(value.text, nameOf(each.first)); }))
      value =
          printer.declare(variable.current, printer.names.take(nameOf(variable.current) + "_new"),
                          value, /*isConstant=*/true);
    assignments.emplace_back(variable.current, value.text);
  }
  for (const auto &[variable, value] : assignments)
    printer.assign(variable, printer.scalar(variable).text + " = " + value);
}

static std::string spellCondition(Printer &printer, UntilOp until) {
  const auto clauses = until.getClauses();
  SmallVector<std::string> texts;
  for (const auto &clause : clauses) {
    SmallVector<std::string> comparisons;
    for (const auto &[left, right, isStrict] : clause)
      comparisons.push_back(call(isStrict ? "texc::less" : "texc::lessOrEqual",
                                 {printer.fetch(left), printer.fetch(right)}));
    const std::string all = llvm::join(comparisons, " && ");
    texts.push_back(clause.size() > 1 && clauses.size() > 1 ? "(" + all + ")" : all);
  }
  return llvm::join(texts, " || ");
}

bool isPartOfLoop(Operation *op) {
  return isa<RepeatOp>(op) || (isa<UntilOp>(op) && op->hasOneUse() &&
                               isa<RepeatOp, algebra::YieldOp>(*op->user_begin()));
}

/// The workspace is thread-local, so each thread that names it in the body finds its own.
void Printer::printParallelLoop(RepeatOp loop, function_ref<void()> printBody) {
  const Identifiers::Scope scope(names);
  const std::string pass = names.take("pass");
  bindScalar(loop.getPass(), {pass});
  out.open(fmt::format("texc::parallelFor({}, [&](texc::Index {})",
                       spellCount(*this, loop, loop.getCount()), pass));
  printBody();
  out.close(");");
  out.blank();
}

void printLoop(Printer &printer, RepeatOp loop, function_ref<void()> printBody) {
  if (loop.getParallel())
    return printer.printParallelLoop(loop, printBody);
  for (const RepeatOp::Variable &variable : loop.getVariables()) {
    printer.defineVariable(variable.final, variable.name, printer.scalar(variable.initial->get()));
    printer.bindScalar(variable.current, printer.scalar(variable.final));
  }
  UntilOp until = loop.getUntil();
  const std::string stop = until ? printer.names.take("until") : "";
  if (until)
    printer.out.line(call("texc::Until " + stop, quote(until.getLabel())) + ";");
  const Identifiers::Scope scope(printer.names);
  const std::string pass = printer.names.take("pass");
  printer.bindScalar(loop.getPass(), {pass});
  if (const UntilOp first = loop.getFirstTest()) {
    printer.printFallible(call(stop + ".testFirst", spellCondition(printer, first)));
    printer.out.open(fmt::format("for (texc::Index {0} = 0; {0} < {1} && !{2}.isMet(); ++{0})",
                                 pass, printer.scalar(loop.getCount()).text, stop));
  } else {
    printer.openLoop(pass, Expression::integer(0), printer.scalar(loop.getCount()));
  }
  printBody();
  if (until)
    printer.printFallible(call(stop + ".test", spellCondition(printer, until)));
  printUpdates(printer, loop);
  if (until && !loop.getFirstTest()) {
    printer.out.line("if (" + stop + ".isMet())");
    printer.out.line("  break;");
  }
  printer.out.close();
  if (until)
    printer.printFallible(call(printer.convergence + ".record", stop));
  printer.out.blank();
}

} // namespace texc::cpp
