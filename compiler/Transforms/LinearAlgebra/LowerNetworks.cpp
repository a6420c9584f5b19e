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

/// Whether a term is better computed for one sum than stored. A broadcast is, however many read it.
bool Lowering::isComputedInPlace(Expr term) const {
  const Expr stored = plan[term].expr;
  return isExclusive(term) ||
         (stored->kind == Kind::Network && pool.networkOf(stored).broadcasts());
}

/// Whether the addend is computed where it is added, with its coefficient as the kernel's alpha.
///
/// Never: that for a division, whose reciprocal may overflow, or for a mere copy, if it would merge
/// scalars that a Group keeps apart.
bool Lowering::isContracted(const Addend &addend) const {
  const std::optional<Network> step =
      isComputedInPlace(addend.body) ? findContraction(plan[addend.body]) : std::nullopt;
  if (!step || step->factors.size() == 1)
    return step && mayScaleLater(addend.coefficient, step->factors.front().expr);
  return step->factors.empty() || addend.coefficient->isConstant() || !divides(addend.coefficient);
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
    const bool has =
        updatesByBeta(entry.alternative.operands) ||
        llvm::any_of(entry.alternative.operands, [&](Expr term) {
          const Expr body = pool.split(term).body;
          return isComputedInPlace(body) && !pool.isOnes(body) && hasContraction(plan[body]);
        });
    contracting[entry.expr] = has;
  }
  return contracting[entry.expr];
}

/// An einsum that only reads `array`, or its transpose, in the shape of `like`.
Value Lowering::createView(Expr like, Value array, bool transposed) {
  Network view;
  for (const Extent &extent : pool.modesOf(like->shape))
    view.result.push_back(view.addIndex(extent));
  return createEinsum(arrays.builder, arrays.location, program,
                      view.with({{like, view.result}}, view.result), {{array, transposed}});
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
  const size_t rank = pool.modesOf(sum->shape).size();
  const bool isTurned = stored.access.transposed && rank == 2 && !body->facts.symmetric;
  if (isTurned || std::cmp_not_equal(cast<ShapedType>(term.getType()).getRank(), rank))
    term = createView(sum, term, isTurned);
  if (factor->isConstant(1))
    return term;
  return algebra::ScaleOp::create(arrays.builder, arrays.location, term.getType(), scalar(factor),
                                  term);
}

/// Strategy selection accumulates the terms in one array, and folds their permutations in.
Stored Lowering::addContractions(Expr sum, ArrayRef<Addend> addends, const std::string &name) {
  SmallVector<Value> terms =
      llvm::map_to_vector(addends, [&](const Addend &addend) { return writeTerm(sum, addend); });
  // Of two brackets, the later holds the sum so far, and so the one array that all can go into.
  if (terms.size() == 2 && addends[0].body->kind == Kind::Sum &&
      addends[1].body->kind == Kind::Sum && addends[0].body->id < addends[1].body->id)
    std::swap(terms[0], terms[1]);
  // It takes only the sums that have an einsum among their terms.
  if (llvm::none_of(terms, [](Value term) {
        return isa_and_present<algebra::EinsumOp, algebra::SumOp>(term.getDefiningOp());
      }))
    terms.back() = createView(sum, terms.back(), /*transposed=*/false);
  Stored stored{.value = terms.size() == 1
                             ? terms.front()
                             : algebra::SumOp::create(arrays.builder, arrays.location, terms),
                .temporary = true};
  if (!name.empty())
    setName(stored, name);
  return stored;
}

/// A sum of scalars as an array of one element, if it adds to a multiple of that array. The
/// multiple is then a beta, as it is for any other extents. Null for any other `expr`.
Value Lowering::updateOnlyElement(Expr expr) {
  const auto isUpdated = [&](Expr each) {
    return each->kind == Kind::Operand && program.valueOf(each) == updatedArgument;
  };
  OpBuilder &builder = arrays.builder;
  const Type type = updatedArgument.getType();
  if (const auto [number, product] = pool.split(expr);
      product->kind == Kind::Times && product->operands.size() == 2)
    for (const int side : {0, 1})
      if (isUpdated(product->operands[side]))
        return algebra::ScaleOp::create(builder, arrays.location, type,
                                        scalar(pool.scale(number, product->operands[1 - side])),
                                        updatedArgument);
  if (expr->kind == Kind::Sum)
    for (const int side : {0, 1})
      if (const Value updated = updateOnlyElement(expr->operands[side])) {
        Network element;
        while (std::cmp_less(element.result.size(), cast<ShapedType>(type).getRank()))
          element.result.push_back(element.addIndex({}));
        const Value other = createEinsum(builder, arrays.location, program, element, {},
                                         scalar(expr->operands[1 - side]));
        return algebra::SumOp::create(builder, arrays.location, ValueRange{updated, other});
      }
  return {};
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
