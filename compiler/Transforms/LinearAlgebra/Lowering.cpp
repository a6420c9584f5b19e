// Results, and the values that they need.
#include "compiler/Transforms/LinearAlgebra/Lowering.h"

#include "compiler/Analysis/Names.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace texc::la {

Lowering::Lowering(Program &program, const Plan &plan, const planning::Machine &machine,
                   NameTable &names)
    : program(program), pool(program.pool()), plan(plan), machine(machine),
      commentary(program, plan, names), arrays(program, commentary, machine) {
  for (const Value operand : program.expressions().getOperands())
    if (isa<BlockArgument>(operand))
      if (const std::optional<analysis::UserName> name = analysis::getUserName(operand))
        arguments[name->text] = operand;
}

void Lowering::run() {
  program.replace(arrays.builder,
                  [&](const Program::Result &result) { return lowerResult(result); });
}

Value Lowering::lowerResult(const Program::Result &result) {
  const auto [value, expr] = result;
  arrays.location = value.getLoc();
  commentary.dropNotes();
  if (expr->kind == Kind::Operand && program.valueOf(expr).getType() == value.getType())
    return program.valueOf(expr);
  const std::string name = analysis::getUserName(value).value_or(analysis::UserName()).text;
  updatedArgument = isa<TensorType>(value.getType()) ? arguments.lookup(name) : Value();
  if (expr->isScalar())
    return isa<TensorType>(value.getType()) ? storeScalar(expr, value.getType()) : scalar(expr);

  if (const Stored found = getUnnamed(expr, Form::Dense, {.name = name});
      (!found.access.transposed || expr->facts.symmetric) &&
      found.value.getType() == value.getType())
    return found.value;
  const Stored stored = get(expr, Form::Dense);
  const Value destination = arrays.empty(program.extents().getExtents(value));
  return arrays
      .copy(expr, stored,
            {.value = destination, .name = name.empty() ? commentary.newName(expr) : name})
      .value;
}

bool Lowering::isExclusive(Expr expr) const {
  const Entry entry = plan[expr];
  return entry.uses == 1 && !matrices.contains(entry.expr) && !plan.isInvariant(expr);
}

Expr Lowering::orient(Expr expr, bool transposed) const {
  return transposed ? pool.transpose(expr) : expr;
}

/// Formulas describe arrays, so that a comment matches the call below it.
bool Lowering::isShownTransposed(const Stored &stored) const {
  return stored.access.transposed != commentary.isReversed(stored.name);
}

void Lowering::evaluate(Expr expr, const Hint &hint) {
  const Entry entry = plan[expr];
  if (matrices.contains(entry.expr))
    return;
  // A result goes where the caller wants it, whichever step needs it first.
  Hint own = hint.flipped(entry.expr != expr);
  if (const std::string name = commentary.resultName(entry.expr); !name.empty())
    own = {false, name};
  else if (const std::string name = commentary.resultName(pool.transpose(entry.expr));
           !name.empty())
    own = {true, name};
  else if (entry.uses > 1)
    own.name.clear();
  if (own.name.empty())
    own.name = commentary.assignedName(orient(entry.expr, own.transposed));

  Stored stored = compute(entry, own);
  stored.temporary &= !plan.isInvariant(entry.expr);
  const int pending = arrays.getPendingReads(stored.value);
  if (entry.uses > 1 && (stored.temporary || pending > 0))
    arrays.expectReads(stored.value, entry.uses - (pending > 0 ? 1 : 0));
  stored.temporary &= entry.uses == 1;
  if (entry.expr->kind != Kind::Operand && entry.expr->kind != Kind::Factor &&
      !stored.name.empty() && (stored.form != Form::Diagonal || !stored.access.diagonal))
    commentary.define(entry.expr, stored.name, stored.access.transposed,
                      stored.name ==
                          commentary.resultName(orient(entry.expr, stored.access.transposed)));
  matrices[entry.expr].push_back(std::move(stored));
}

Stored Lowering::get(Expr expr, std::optional<Form> form, const Hint &hint) {
  evaluate(expr, hint);
  const Expr subject = plan[expr].expr;
  if (Stored &stored = matrices[subject].front(); stored.name.empty())
    nameContraction(subject, stored);
  return getUnnamed(expr, form, hint);
}

Stored Lowering::getUnnamed(Expr expr, std::optional<Form> form, const Hint &hint) {
  evaluate(expr, hint);
  const Entry entry = plan[expr];
  SmallVector<Stored, 1> &forms = matrices[entry.expr];
  const bool transposed = entry.expr != expr;
  forms.front().temporary |= arrays.getPendingReads(forms.front().value) == 1;
  for (const Stored &stored : forms)
    if (!form || stored.form == *form)
      return stored.transposed(transposed);

  Stored converted = arrays.convert(expr, forms.front().transposed(transposed), *form, hint.name);
  converted.temporary &= entry.uses == 1 && !plan.isInvariant(expr);
  // Mirroring is done in place, so later readers must take the whole matrix and not the half.
  if (forms.front().form == Form::Symmetric && *form == Form::Dense)
    forms.front() = converted;
  else if (converted.value != forms.front().value)
    forms.push_back(converted.transposed(transposed));
  return converted;
}

Stored Lowering::getToOverwrite(Expr expr, const Hint &hint) {
  Stored stored = get(expr, Form::Dense, hint);
  if (expr->facts.symmetric)
    stored.access.transposed = hint.transposed;
  const bool isAsWished = stored.access.transposed == hint.transposed || expr->isVector();
  const std::string name = isAsWished ? hint.name : commentary.transposeName(hint.name);
  if (stored.temporary) {
    // An array that is overwritten keeps its name, unless the user has given that to another value.
    if (commentary.isAssigned(name) || commentary.isAssigned(stored.name))
      stored.name = name.empty() ? commentary.newName(expr) : name;
    return stored;
  }
  // Bufferization would copy an array that is still needed, but never transpose it on the way.
  if (!isAsWished && !hint.lenient)
    return arrays.copy(expr, stored,
                       arrays.allocate(expr, Form::Dense, hint.name, hint.transposed));
  stored.name = name.empty() ? commentary.newName(expr) : name;
  return stored;
}

Stored Lowering::compute(const Entry &entry, const Hint &hint) {
  if (findContraction(entry))
    return contract(entry, pool.constant(1), hint);
  if (isElementwise(entry) && entry.alternative.method != Method::Add)
    return mapElements(entry, hint);
  switch (entry.alternative.method) {
  case Method::Rewrite:
    enter(entry);
    return getUnnamed(entry.alternative.operands.front(), {}, hint);
  case Method::Add:
    return add(entry, hint);
  case Method::Direct:
    return computeDirectly(entry, hint);
  default:
    return multiply(entry, hint, {.alpha = pool.constant(1)});
  }
}

Stored Lowering::computeDirectly(const Entry &entry, const Hint &hint) {
  const Expr expr = entry.expr;
  switch (expr->kind) {
  case Kind::Operand: {
    const Value value = program.valueOf(expr);
    return {.value = value,
            .name = commentary.formulas().print(expr),
            .temporary = !isa<BlockArgument>(value) && value.hasOneUse() &&
                         !value.getDefiningOp<algebra::SliceOp>()};
  }
  case Kind::Transpose:
    return getUnnamed(expr->operand(), {}, hint.flipped()).transposed();
  case Kind::Identity:
    return arrays.identity(expr, {});
  case Kind::Zero:
    return arrays.fill(expr, arrays.allocate(expr, Form::Dense, hint.name, hint.transposed), 0);
  case Kind::DiagonalMatrix: {
    Stored stored = get(expr->operand(), Form::Dense);
    if (cast<ShapedType>(stored.value.getType()).getRank() == 2 && !stored.access.diagonal)
      stored =
          arrays.copy(expr->operand(), stored, arrays.allocate(expr->operand(), Form::Dense, {}));
    stored.form = Form::Diagonal;
    return stored;
  }
  case Kind::BandMatrix: {
    Stored stored = get(expr->operand(), Form::Dense);
    if (stored.access.transposed)
      stored =
          arrays.copy(expr->operand(), stored, arrays.allocate(expr->operand(), Form::Dense, {}));
    stored.form = Form::Band;
    stored.access = {.structure = kernel::Structure::Band,
                     .lower = expr->parameters[0],
                     .upper = expr->parameters[1]};
    return stored;
  }
  case Kind::Factor:
    return factor(expr);
  case Kind::Reshape:
    return reshape(entry, hint);
  case Kind::Redone:
    return redoRows(entry, hint);
  case Kind::Expm:
  case Kind::Sqrtm:
    return applyMatrixFunction(entry, hint);
  case Kind::Probe:
  case Kind::Scrambled:
    return makeProbe(entry);
  case Kind::Inverse: {
    Stored triangle = get(expr->operand(), Form::Triangle, hint);
    if (!triangle.temporary)
      triangle.name = hint.name.empty() ? commentary.newName(expr) : hint.name;
    commentary.note(entry);
    return triangle.updated(arrays.call(
        Kernel::Trtri, {}, {triangle},
        productStep(entry, triangle, {.alpha = pool.constant(1)},
                    commentary.formulas().print(orient(expr, isShownTransposed(triangle))),
                    "the inverse itself is needed"),
        expr->operand()));
  }
  default:
    llvm_unreachable("the other kinds are scalars, elementwise or rewritten");
  }
}

} // namespace texc::la
