#include "compiler/Transforms/LinearAlgebra/Commentary.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "dialects/Algebra/AlgebraOps.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::la {

/// A temporary with a longer formula goes by its name afterwards.
static constexpr std::size_t longestRepeatedText = 28;
/// A rewrite that lost goes by the name of its rule alone if it is longer than this.
static constexpr std::size_t longestShownRewrite = 40;

Commentary::Commentary(Program &program, const Plan &plan, NameTable &names)
    : pool(program.pool()), plan(plan), names(names), printer(pool), userPrinter(pool) {
  nameOperands(program);
  nameAssignments(program);
  for (const Program::Result &result : program.results())
    if (const std::optional<analysis::UserName> name = analysis::getUserName(result.value))
      nameResult(result.expr, name->text);
}

/// The name also belongs to the forms that the plan rewrites the result to.
void Commentary::nameResult(Expr expr, const std::string &name) {
  for (bool transposed = false;;) {
    resultNames.try_emplace(transposed ? pool.transpose(expr) : expr, name);
    const Plan::Entry entry = plan[expr];
    if (entry.alternative.method != Method::Rewrite)
      return;
    transposed = transposed != (entry.expr != expr);
    expr = entry.alternative.operands.front();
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
    if (isa<BlockArgument>(value))
      arguments.try_emplace(name, expr);
  };
  for (const Value value : program.expressions().getOperands()) {
    auto source = value.getDefiningOp<kernel::KernelOpInterface>();
    const kernel::StepAttr step = source ? source.getStepAttr() : kernel::StepAttr();
    if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
      setName(value, name->text);
    else if (step && source->getNumResults() > 1)
      setName(value, analysis::getResultName(source, cast<OpResult>(value).getResultNumber()));
    else if (step && !step.getName().empty())
      setName(value, step.getName().str());
    else if (const StringRef assigned = analysis::getAssignedName(value); !assigned.empty())
      setName(value, assigned.str());
    else if (auto update = value.getDefiningOp<algebra::UpdateOp>())
      setName(value, update.getLabel().split('[').first.str());
  }
  for (Operation *op : program.ops())
    if (unpacksArgument(op) && isa<BlockArgument>(op->getOperand(0)))
      if (const std::optional<analysis::UserName> name = analysis::getUserName(op->getOperand(0)))
        setName(op->getResult(0), name->text);
}

/// Whether `expr` is as short as a name for it would be.
static bool isTrivial(Expr expr) {
  return llvm::is_contained({Kind::Operand, Kind::Identity, Kind::Zero},
                            withoutTranspose(expr)->kind) ||
         (expr->kind == Kind::Times && expr->operands.empty());
}

void Commentary::nameAssignments(Program &program) {
  for (Operation *op : program.ops()) {
    const Value value = op->getResult(0);
    const StringRef name = analysis::getAssignedName(value);
    Expr expr = program.expressions().lookup(value);
    if (name.empty() || !expr || analysis::getUserName(value) || names.isOperand(name))
      continue;
    if (expr->kind == Kind::Group)
      expr = expr->operand();
    if (isTrivial(expr) || !assignedNames.try_emplace(expr, name).second)
      continue;
    const std::string transposed = name.str() + "_t";
    transposedNames[name] = transposed;
    transposedNames[transposed] = name;
    printer.abbreviate(expr, name.str());
    userPrinter.abbreviate(expr, name.str());
    // Arithmetic on scalars has no step that would introduce the name.
    if (expr->isScalar() &&
        llvm::is_contained({Kind::Times, Kind::Sum, Kind::Inverse, Kind::Elementwise}, expr->kind))
      printer.setName(expr, name.str());
  }
}

std::string Commentary::assignedName(Expr expr) const {
  if (expr->kind == Kind::Group)
    expr = expr->operand();
  if (const StringRef name = assignedNames.lookup(expr); !name.empty())
    return name.str();
  const std::string name = assignedNames.lookup(expr->cachedTranspose).str();
  // A row is stored as a column is.
  return expr->isVector() ? name : transposeName(name);
}

std::string Commentary::transposeName(const std::string &name) const {
  const auto found = transposedNames.find(name);
  return found == transposedNames.end() ? name : found->second;
}

/// Once a result has taken the name of an argument, formulas tell the two apart.
void Commentary::retire(const std::string &name) {
  const auto found = arguments.find(name);
  if (found == arguments.end())
    return;
  printer.rename(found->second, names.nameOldValue(name));
  arguments.erase(found);
}

std::string Commentary::newName(Expr expr) {
  const bool vector = expr->isVector() || expr->isSquareDiagonal();
  return names.takeNumbered(expr->isScalar() ? 's' : vector ? 't' : 'T');
}

SmallVector<std::string> Commentary::nameFactors(Expr factorization) {
  const Decomposition decomposition = decompositionOf(factorization);
  SmallVector<std::string> &own = factorNames[factorization];
  if (!own.empty())
    return own;
  own = names.takeTogether(describe(decomposition).letters);
  for (auto [factor, name] :
       llvm::zip_equal(factorize(pool, decomposition, factorization->operands), own))
    printer.setName(factor, name);
  return own;
}

void Commentary::define(Expr expr, const std::string &name, bool transposed, bool shared) {
  const bool isResult = shared && names.isOperand(name);
  if (isResult) {
    retire(name);
  } else {
    for (const Expr form : {expr, expr->cachedTranspose})
      if (const auto assigned = assignedNames.find(form); assigned != assignedNames.end())
        return printer.setName(form, assigned->second.str());
    if (printer.print(expr).size() <= longestRepeatedText)
      return;
  }
  const Expr named = transposed != isReversed(name) ? pool.transpose(expr) : expr;
  printer.setName(named, name);
  if (isResult)
    userPrinter.setName(named, name);
}

std::string Commentary::describeAlternative(Expr expr, const Alternative &alternative) const {
  const auto enclosed = [&](Expr side) {
    return side->kind == Kind::Product ? "(" + printer.print(side) + ")"
                                       : printer.printFactor(side);
  };
  switch (alternative.method) {
  case Method::Rewrite:
    return printer.print(alternative.operands.front());
  case Method::Add:
    return printer.printSum(alternative.operands);
  case Method::Multiply: {
    const Expr left = alternative.kernel->solves ? pool.inverse(alternative.operands[0])
                                                 : alternative.operands[0];
    const Expr right = alternative.operands[1];
    return alternative.flipped
               ? enclosed(pool.transpose(right)) + "*" + enclosed(pool.transpose(left))
               : enclosed(left) + "*" + enclosed(right);
  }
  case Method::SymmetricProduct:
    return fmt::format("{}*{} + its transpose", enclosed(alternative.operands[0]),
                       enclosed(pool.transpose(alternative.operands[1])));
  case Method::RowDots:
    return fmt::format("diag({}*{})", enclosed(alternative.operands[0]),
                       enclosed(pool.transpose(alternative.operands[1])));
  case Method::Nest:
  case Method::Direct:
    break;
  }
  return printer.print(expr) + " as written";
}

void Commentary::note(const Plan::Entry &entry) {
  const Alternative &alternative = entry.alternative;
  if (entry.expr->kind == Kind::Network || Pool::isTensor(entry.expr))
    return;
  if (alternative.rule) {
    for (const Expr operand : alternative.operands)
      for (const Expr factor : factorsOf(pool.split(operand).body)) {
        const Expr part =
            withoutTranspose(factor->kind == Kind::Inverse ? factor->operand() : factor);
        if (part->kind == Kind::Factor)
          nameFactors(part->operand());
      }
    notes.derivation.push_back(fmt::format("{} = {} ({})", printer.print(entry.expr),
                                           describeAlternative(entry.expr, alternative),
                                           alternative.rule));
  }
  for (const auto &[loser, excess] : plan.runnersUp(entry.expr)) {
    std::string text = describeAlternative(entry.expr, *loser);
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
