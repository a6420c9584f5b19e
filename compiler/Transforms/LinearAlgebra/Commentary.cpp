#include "compiler/Transforms/LinearAlgebra/Commentary.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Planning/LinearAlgebra/Decompositions.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::la {

/// A temporary with a longer formula goes by its name afterwards.
static constexpr std::size_t longestRepeatedText = 28;
/// A rewrite that lost goes by the name of its rule alone if it is longer than this.
static constexpr std::size_t longestShownRewrite = 40;

Commentary::Commentary(Program &program, const Plan &plan)
    : pool(program.pool()), plan(plan), printer(pool), userPrinter(pool) {
  if (auto function = program.ops().front()->getParentOfType<FunctionOpInterface>()) {
    SmallVector<DictionaryAttr> dictionaries;
    function.getAllArgAttrs(dictionaries);
    function.getAllResultAttrs(dictionaries);
    const auto reserve = [&](StringRef name, bool isReversed) {
      userNames.insert(name);
      taken.insert(name);
      if (isReversed)
        reversed.insert(name);
    };
    for (const DictionaryAttr attributes : dictionaries)
      if (const auto name = attributes ? attributes.getAs<StringAttr>(algebra::nameAttr) : nullptr)
        reserve(name, attributes.contains(algebra::reversedAttr));
    for (algebra::RepeatOp loop : algebra::findLoops(function))
      for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
        reserve(variable.name, variable.reversed);
    function.walk([&](kernel::KernelOpInterface op) {
      if (op.getStepAttr())
        taken.insert(op.getStepAttr().getName());
    });
  }
  nameOperands(program);
  for (const Program::Result &result : program.results())
    if (const std::optional<analysis::UserName> name = analysis::getUserName(result.value))
      nameResult(result.expr, name->text);
}

/// The name also belongs to the forms that the plan rewrites the result to.
void Commentary::nameResult(Expr expr, const std::string &name) {
  for (bool transposed = false;;) {
    resultNames.try_emplace(transposed ? pool.transpose(expr) : expr, name);
    const Plan::Entry entry = plan[expr];
    if (entry.way.method != Method::Rewrite)
      return;
    transposed = transposed != (entry.expr != expr);
    expr = entry.way.operands.front();
  }
}

/// Whether `op` makes the user's matrix from the compact form in which it is passed.
static bool unpacksArgument(Operation *op) {
  if (isa<algebra::BandMatrixOp>(op))
    return true;
  return isa<algebra::DiagonalMatrixOp>(op) && op->getOperand(0).hasOneUse() &&
         llvm::all_of(op->getUsers(), llvm::IsaPred<algebra::AssumeOp>);
}

void Commentary::nameOperands(Program &program) {
  const auto setName = [&](Value value, const std::string &name) {
    Expr expr = program.expressions().lookup(value);
    if (isReversed(name) && !expr->isVector())
      expr = pool.transpose(expr);
    printer.setName(expr, name);
    userPrinter.setName(expr, name);
  };
  for (const Value value : program.expressions().getOperands()) {
    auto source = value.getDefiningOp<kernel::KernelOpInterface>();
    const kernel::StepAttr step = source ? source.getStepAttr() : kernel::StepAttr();
    if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
      setName(value, name->text);
    else if (step && !step.getName().empty())
      setName(value, step.getName().str());
  }
  for (Operation *op : program.ops())
    if (unpacksArgument(op) && isa<BlockArgument>(op->getOperand(0)))
      if (const std::optional<analysis::UserName> name = analysis::getUserName(op->getOperand(0)))
        setName(op->getResult(0), name->text);
}

std::string Commentary::newName(Expr expr) {
  const bool vector = expr->isVector() || expr->isSquareDiagonal();
  const char letter = expr->isScalar() ? 's' : vector ? 't' : 'T';
  for (unsigned number = 1;; ++number)
    if (std::string name = fmt::format("{}{}", letter, number); taken.insert(name).second)
      return name;
}

SmallVector<std::string> Commentary::nameFactors(Expr factorization) {
  const Decomposition decomposition = decompositionOf(factorization);
  SmallVector<std::string> &names = factorNames[factorization];
  if (!names.empty())
    return names;
  for (unsigned number = 0;; ++number) {
    names.clear();
    for (const char letter : describe(decomposition).letters)
      names.push_back(letter + (number == 0 ? "" : std::to_string(number)));
    if (llvm::none_of(names, [&](const std::string &name) { return taken.contains(name); }))
      break;
  }
  for (auto [factor, name] :
       llvm::zip_equal(factorize(pool, decomposition, factorization->operands), names)) {
    taken.insert(name);
    printer.setName(factor, name);
  }
  return names;
}

void Commentary::define(Expr expr, const std::string &name, bool transposed, bool shared) {
  const bool isResult = shared && userNames.contains(name);
  if (!isResult && printer.print(expr).size() <= longestRepeatedText)
    return;
  const Expr named = transposed != isReversed(name) ? pool.transpose(expr) : expr;
  printer.setName(named, name);
  if (isResult)
    userPrinter.setName(named, name);
}

std::string Commentary::describeWay(Expr expr, const Way &way) const {
  const auto enclosed = [&](Expr side) {
    return side->kind == Kind::Product ? "(" + printer.print(side) + ")"
                                       : printer.printFactor(side);
  };
  switch (way.method) {
  case Method::Rewrite:
    return printer.print(way.operands.front());
  case Method::Add:
    return printer.printSum(way.operands);
  case Method::Multiply: {
    const Expr left = way.kernel->solves ? pool.inverse(way.operands[0]) : way.operands[0];
    const Expr right = way.operands[1];
    return way.flipped ? enclosed(pool.transpose(right)) + "*" + enclosed(pool.transpose(left))
                       : enclosed(left) + "*" + enclosed(right);
  }
  case Method::SymmetricProduct:
    return fmt::format("{}*{} + its transpose", enclosed(way.operands[0]),
                       enclosed(pool.transpose(way.operands[1])));
  case Method::RowDots:
    return fmt::format("diag({}*{})", enclosed(way.operands[0]),
                       enclosed(pool.transpose(way.operands[1])));
  case Method::Direct:
    break;
  }
  return printer.print(expr) + " as written";
}

void Commentary::note(const Plan::Entry &entry) {
  const Way &way = entry.way;
  if (entry.expr->kind == Kind::Network || Pool::isTensor(entry.expr))
    return;
  if (way.rule) {
    for (const Expr operand : way.operands)
      for (const Expr factor : factorsOf(pool.split(operand).body)) {
        const Expr part =
            withoutTranspose(factor->kind == Kind::Inverse ? factor->operand() : factor);
        if (part->kind == Kind::Factor)
          nameFactors(part->operand());
      }
    notes.derivation.push_back(fmt::format("{} = {} ({})", printer.print(entry.expr),
                                           describeWay(entry.expr, way), way.rule));
  }
  for (const auto &[loser, excess] : plan.runnersUp(entry.expr)) {
    std::string text = describeWay(entry.expr, *loser);
    if (loser->kernel && loser->kernel->op)
      text += " by " + analysis::getMnemonic(*loser->kernel->op).str();
    else if (loser->rule)
      text = text.size() > longestShownRewrite ? loser->rule
                                               : fmt::format("{} ({})", text, loser->rule);
    notes.runnersUp.push_back(fmt::format("{}: {:.2g} more operations", text, excess));
  }
}

kernel::Step Commentary::annotate(kernel::Step step) {
  step.derivation = std::move(notes.derivation);
  step.runnersUp = std::move(notes.runnersUp);
  notes = {};
  return step;
}

} // namespace texc::la
