// The steps that are left to strategy selection, as einsums and sums of them.
#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "compiler/Transforms/LinearAlgebra/Einsums.h"
#include "compiler/Transforms/LinearAlgebra/Lowering.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::la {

/// A step on matrices in index notation, if that has a form there.
static std::optional<Network> restateWithIndices(Pool &pool, Expr expr,
                                                 const Alternative &alternative) {
  Network step;
  const auto addIndex = [&](Extent extent, std::initializer_list<Expr> namers) {
    IndexList index;
    if (!extent.isOne())
      index.push_back(step.addIndex(extent));
    for (const Expr namer : namers)
      if (!index.empty() && step.names.back().empty())
        step.names.back() = pool.rowName(namer);
    return index;
  };
  const auto join = [](const IndexList &rows, const IndexList &columns) {
    return planning::joined({rows, columns});
  };
  if (alternative.method == Method::Multiply && !alternative.kernel->solves) {
    if (const Network *written = pool.findSpelling(expr))
      return *written;
    const Expr left =
        alternative.flipped ? pool.transpose(alternative.operands[1]) : alternative.operands[0];
    const Expr right =
        alternative.flipped ? pool.transpose(alternative.operands[0]) : alternative.operands[1];
    const IndexList i = addIndex(left->shape.rows, {expr, left});
    const IndexList j =
        addIndex(right->shape.columns, {pool.transpose(expr), pool.transpose(right)});
    const IndexList k = addIndex(right->shape.rows, {right, pool.transpose(left)});
    return step.with({{left, join(i, k)}, {right, join(k, j)}}, join(i, j));
  }
  const bool isDirect = alternative.method == Method::Direct;
  if (alternative.method != Method::RowDots &&
      !(isDirect && (expr->kind == Kind::Dot || expr->kind == Kind::Trace)))
    return std::nullopt;
  const Expr first = alternative.operands.front();
  const IndexList i = addIndex(first->shape.rows, {first});
  if (expr->kind == Kind::Trace)
    return step.with({{first, {i[0], i[0]}}}, {});
  const IndexList both = join(i, addIndex(first->shape.columns, {pool.transpose(first)}));
  return step.with({{first, both}, {alternative.operands.back(), both}},
                   isDirect ? IndexList() : i);
}

/// Whether strategy selection may gather `coefficient` with the other scalars of `body`.
static bool mayScaleLater(Expr coefficient, Expr body) {
  return coefficient->isModerate() ||
         (!divides(coefficient) && withoutTranspose(body)->kind != Kind::Group);
}

/// A step that uses no structure is a contraction if the user wrote it with indices. It can then be
/// tuned, or unrolled. So is a small Gram matrix, whose symmetry would not repay a library call.
std::optional<Network> Lowering::findContraction(const Entry &entry) const {
  const Alternative &alternative = entry.alternative;
  if (entry.expr->kind == Kind::Network)
    return alternative.method == Method::Direct ? std::optional(pool.networkOf(entry.expr))
                                                : std::nullopt;
  if (!pool.hasNames())
    return std::nullopt;
  std::optional<Network> step = restateWithIndices(pool, entry.expr, alternative);
  if (!step || llvm::any_of(step->names, std::mem_fn(&StringRef::empty)) ||
      llvm::any_of(alternative.operands, [](Expr operand) { return operand->isNarrow(); }))
    return std::nullopt;
  if (alternative.method != Method::Multiply)
    return step;
  const ProductKernel &kernel = *alternative.kernel;
  const bool isGeneral = kernel.left == Form::Dense && kernel.calling != Calling::Assign &&
                         (kernel.result == Form::Dense || isSmall(step->contraction()));
  return isGeneral ? step : std::nullopt;
}

Stored Lowering::contract(Network step, Expr coefficient, const Hint &hint) {
  SmallVector<EinsumInput> inputs;
  for (const Indexed &factor : step.factors) {
    const Stored stored = getUnnamed(factor.expr, Form::Dense, {.lenient = true});
    inputs.push_back({stored.value, stored.access.transposed});
  }
  const bool transposed = hint.transposed && step.result.size() == 2;
  if (transposed)
    std::swap(step.result[0], step.result[1]);
  // A constant stays apart, so that a minus sign reads as one.
  const auto [number, variable] = pool.split(coefficient);
  SmallVector<Value, 2> alpha;
  if (!number->isConstant(1) || (inputs.empty() && coefficient->isConstant()))
    alpha.push_back(scalar(number));
  if (!coefficient->isConstant())
    alpha.push_back(scalar(variable));
  Stored stored{.value =
                    createEinsum(arrays.builder, arrays.location, program, step, inputs, alpha),
                .access = {.transposed = transposed},
                .temporary = true};
  arrays.noteReads(stored.value.getDefiningOp()->getOperands());
  if (!hint.name.empty())
    setName(stored, hint.name);
  return stored;
}

Stored Lowering::contract(const Entry &entry, Expr coefficient, const Hint &hint) {
  Stored stored = contract(*findContraction(entry), coefficient, hint);
  // A vector is always stored as a column.
  stored.access.transposed |= entry.expr->isVector() && entry.expr->shape.rows.isOne();
  return stored;
}

void Lowering::nameContraction(Expr expr, Stored &stored) {
  const auto known = stored.value.getDefiningOp()->getAttrOfType<StringAttr>(algebra::nameAttr);
  setName(stored, known ? known.str() : commentary.newName(expr));
  commentary.setName(orient(expr, isShownTransposed(stored)), stored.name);
}

/// Strategy selection names the other arrays of its steps itself.
void Lowering::setName(Stored &stored, std::string name) {
  stored.name = std::move(name);
  Operation *op = stored.value.getDefiningOp();
  op->setAttr(algebra::nameAttr, arrays.builder.getStringAttr(stored.name));
  if (commentary.isReversed(stored.name))
    op->setAttr(algebra::reversedAttr, arrays.builder.getUnitAttr());
}

/// Whether the addend is computed where it is added, with its coefficient as the kernel's alpha.
///
/// Never: that for a mere copy, if it would merge a division with another scalar.
bool Lowering::isContracted(const Addend &addend) const {
  const std::optional<Network> step =
      isExclusive(addend.body) ? findContraction(plan[addend.body]) : std::nullopt;
  return step &&
         (step->factors.size() != 1 || mayScaleLater(addend.coefficient, step->factors[0].expr));
}

/// Whether the addend is a sum that nothing else reads, and that has a contraction among its terms.
bool Lowering::isContractedBracket(const Addend &addend) {
  const Entry entry = plan[addend.body];
  return isExclusive(addend.body) && entry.alternative.method == Method::Add &&
         !entry.expr->isNarrow() && !divides(addend.coefficient) && hasContraction(entry);
}

/// Whether `terms` add a product in index notation to a multiple of the operand that is being
/// updated. Strategy selection takes that multiple as its beta, and does not read the operand if it
/// is zero.
bool Lowering::updatesByBeta(ArrayRef<Expr> terms) const {
  const auto scalesUpdated = [&](Expr term) {
    const auto [coefficient, body] = pool.split(term);
    const Expr stored = withoutTranspose(body);
    return !coefficient->isConstant() && stored->kind == Kind::Operand &&
           program.valueOf(stored) == updatedArgument;
  };
  const auto isIndexed = [&](Expr term) {
    const Expr body = pool.split(term).body;
    return !withoutTranspose(body)->operands.empty() &&
           !(pool.rowName(body).empty() && pool.columnName(body).empty());
  };
  return llvm::any_of(terms, scalesUpdated) && llvm::any_of(terms, isIndexed);
}

bool Lowering::hasContraction(const Entry &entry) {
  if (entry.alternative.method != Method::Add && entry.alternative.method != Method::Rewrite)
    return findContraction(entry).has_value();
  if (!contracting.contains(entry.expr)) {
    const bool has = updatesByBeta(entry.alternative.operands) ||
                     llvm::any_of(entry.alternative.operands, [&](Expr term) {
                       const Expr body = pool.split(term).body;
                       return isExclusive(body) && hasContraction(plan[body]);
                     });
    contracting[entry.expr] = has;
  }
  return contracting[entry.expr];
}

/// One term of an `algebra.sum`, in the type of the sum.
Value Lowering::writeTerm(Expr sum, const Addend &addend) {
  const auto &[coefficient, body, transposed] = addend;
  if (isContracted(addend))
    return contract(plan[body], coefficient, {transposed}).value;

  Stored stored;
  Expr factor = coefficient;
  if (isContractedBracket(addend)) {
    stored = addContractions(sum, collectAddends(plan[body].alternative, transposed), {});
  } else if (!mayScaleLater(coefficient, body)) {
    stored = mapAddends(sum, addend, Form::Dense, {});
    factor = pool.constant(1);
  } else {
    stored = getUnnamed(body, Form::Dense, {transposed}).transposed(transposed);
    arrays.noteReads(stored.value);
  }

  Value term = stored.value;
  const SmallVector<Extent> modes = pool.modesOf(sum->shape);
  const bool isTurned = stored.access.transposed && modes.size() == 2 && !body->facts.symmetric;
  if (isTurned || std::cmp_not_equal(cast<ShapedType>(term.getType()).getRank(), modes.size())) {
    Network view;
    for (const Extent &extent : modes)
      view.result.push_back(view.addIndex(extent));
    term = createEinsum(arrays.builder, arrays.location, program,
                        view.with({{body, view.result}}, view.result), {{term, isTurned}});
  }
  if (factor->isConstant(1))
    return term;
  return algebra::ScaleOp::create(arrays.builder, arrays.location, term.getType(), scalar(factor),
                                  term);
}

/// Strategy selection accumulates the terms in one array, and folds their permutations in.
Stored Lowering::addContractions(Expr sum, ArrayRef<Addend> addends, const std::string &name) {
  const SmallVector<Value> terms =
      llvm::map_to_vector(addends, [&](const Addend &addend) { return writeTerm(sum, addend); });
  Stored stored{.value = terms.size() == 1
                             ? terms.front()
                             : algebra::SumOp::create(arrays.builder, arrays.location, terms),
                .temporary = true};
  if (!name.empty())
    setName(stored, name);
  return stored;
}

Stored Lowering::reshape(const Entry &entry, const Hint &hint) {
  const Expr operand = entry.expr->operand();
  Stored source = get(operand, Form::Dense);
  if (source.access.transposed && !operand->isVector())
    source = arrays.copy(operand, source, arrays.allocate(operand, Form::Dense, {}));
  const Stored destination =
      arrays.allocate(entry.expr, Form::Dense, hint.transposed ? "" : hint.name);
  commentary.setName(entry.expr, destination.name);
  return destination.updated(
      arrays.call(Kernel::Reshape, {{source.value}}, {{destination.value}},
                  {.formula = destination.name + " = reshape(" + source.name + ")",
                   .name = destination.name,
                   .seconds = entry.alternative.seconds,
                   .reason = "the kernels for matrices take a tensor's unfolding"}));
}

} // namespace texc::la
