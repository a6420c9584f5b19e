// Sums: one elementwise pass for the terms that are there, and accumulation for the products.
#include "compiler/Transforms/LinearAlgebra/Lowering.h"

using namespace mlir;

namespace texc::la {

SmallVector<Lowering::Addend> Lowering::collectAddends(const Alternative &alternative,
                                                       bool transposed) {
  SmallVector<Addend> addends;
  for (const Expr term : alternative.operands) {
    const auto [coefficient, body] = pool.split(term);
    collectAddend({coefficient, body, transposed}, alternative.operands.size() == 1, false,
                  addends);
  }
  return addends;
}

/// Opens the rewrites, scalings and sums that nothing else reads.
/// Always safe: opening a sum that has a rounded term, for the reason that Pool::sum gives.
/// Never: opening any other among further terms, or merging the scalars that a Group keeps apart.
void Lowering::collectAddend(const Addend &addend, bool isAlone, bool isGrouped,
                             SmallVectorImpl<Addend> &addends) {
  const Entry entry = plan[addend.body];
  const Alternative &alternative = entry.alternative;
  const Expr coefficient = addend.coefficient;
  const bool transposed = addend.transposed != (entry.expr != addend.body);
  const bool opensSum =
      alternative.method == Method::Add && (!isGrouped || coefficient->isModerate()) &&
      (alternative.operands.size() == 1 || (isAlone && coefficient->facts.isOrthogonal()) ||
       pool.hasRoundedTerm(alternative.operands));
  if (!isExclusive(entry.expr) || !(alternative.method == Method::Rewrite || opensSum))
    return addends.push_back({coefficient, entry.expr, transposed});
  enter(entry);
  if (alternative.method == Method::Rewrite)
    return collectAddend({coefficient, alternative.operands.front(), transposed}, isAlone,
                         isGrouped || entry.expr->kind == Kind::Group, addends);
  for (const Expr term : alternative.operands) {
    const Term parts = pool.split(term);
    collectAddend({pool.scale(coefficient, parts.coefficient), parts.body, transposed},
                  isAlone && alternative.operands.size() == 1, false, addends);
  }
}

Stored Lowering::add(const Entry &entry, const Hint &hint) {
  const Expr expr = entry.expr;
  const bool transposed =
      expr->isVector() ? expr->shape.rows.isOne() : hint.transposed && !expr->facts.symmetric;
  commentary.note(entry);
  const SmallVector<Addend> addends = collectAddends(entry.alternative, transposed);

  const Expr sum = orient(expr, transposed);
  const Addend &first = addends.front();
  if (addends.size() == 1 && isExclusive(first.body) && takesAlpha(plan[first.body].alternative) &&
      !findContraction(plan[first.body]))
    return multiply(plan[first.body], {first.transposed, hint.name}, {first.coefficient})
        .transposed(first.transposed != transposed);

  SmallVector<Addend> diagonals;
  SmallVector<Addend> others;
  for (const Addend &addend : addends)
    (addend.body->isSquareDiagonal() ? diagonals : others).push_back(addend);
  if (sum->isSquareDiagonal() || others.empty())
    return mapAddends(sum, addends, Form::Diagonal, {});
  const bool banded = sum->isBanded() && llvm::all_of(others, [](const Addend &addend) {
                        return addend.body->isBanded();
                      });
  Stored result = banded ? addBands(sum, others) : addDense(sum, others, hint.name);
  if (!diagonals.empty()) {
    if (result.name.empty())
      setName(result, commentary.newName(sum));
    result = addToDiagonal(sum, result, diagonals, hint.name);
  }
  return result.transposed(transposed);
}

Stored Lowering::addBands(Expr sum, ArrayRef<Addend> addends) {
  Stored result = arrays.allocate(sum, Form::Band, {});
  for (const Addend &addend : addends) {
    const bool first = &addend == addends.begin();
    const Stored term = get(addend.body, Form::Band).transposed(addend.transposed);
    const double elements = addend.body->storedElements();
    const double flops =
        (first ? 0 : elements) + (addend.coefficient->isConstant(1) ? 0 : elements);
    result = result.updated(arrays.call(
        Kernel::BandAdd, {{scalar(addend.coefficient)}, term, {arrays.constant(first ? 0 : 1)}},
        {result},
        {.formula = result.name + (first ? " = " : " += ") + printAddends(addend, false),
         .name = result.name,
         .flops = flops,
         .seconds = machine.seconds(flops, 3 * elements),
         .reason = "every term is banded"}));
  }
  return result;
}

bool Lowering::accumulates(const Addend &addend, Form form) const {
  return isExclusive(addend.body) && accumulates(plan[addend.body].alternative, form) &&
         !findContraction(plan[addend.body]);
}

Stored Lowering::addDense(Expr sum, ArrayRef<Addend> addends, const std::string &name) {
  const auto accumulatesWhole = [&](const Addend &term) { return accumulates(term, Form::Dense); };
  if ((updatesByBeta(termsOf(sum)) && llvm::none_of(addends, accumulatesWhole)) ||
      llvm::any_of(addends, [&](const Addend &term) {
        return (isContracted(term) && !pool.isOnes(term.body)) || isContractedBracket(term);
      })) {
    SmallVector<Addend> products;
    SmallVector<Addend> others;
    for (const Addend &addend : addends)
      (accumulatesWhole(addend) ? products : others).push_back(addend);
    Stored start = addContractions(sum, others, name);
    if (!products.empty() && name.empty())
      setName(start, commentary.newName(sum));
    return accumulate(sum, products, Form::Dense, name, start);
  }
  if (sum->facts.symmetric && llvm::none_of(addends, accumulatesWhole))
    return accumulate(sum, addends, Form::Symmetric, name);
  if (llvm::none_of(addends,
                    [&](const Addend &term) { return accumulates(term, Form::Symmetric); }))
    return accumulate(sum, addends, Form::Dense, name);

  // The symmetric terms are added in one triangle, which is then mirrored for the others.
  SmallVector<Addend> halves;
  SmallVector<Addend> wholes;
  for (const Addend &addend : addends) {
    const bool half = accumulates(addend, Form::Symmetric) ||
                      (addend.body->facts.symmetric && !accumulatesWhole(addend));
    (half ? halves : wholes).push_back(addend);
  }
  const Stored start = accumulate(sum, halves, Form::Symmetric, name);
  return accumulate(sum, wholes, Form::Dense, name, arrays.convert(sum, start, Form::Dense));
}

/// `result`, if there is one, plus the addends.
Stored Lowering::accumulate(Expr sum, ArrayRef<Addend> addends, Form form, const std::string &name,
                            std::optional<Stored> result) {
  SmallVector<Addend> plain;
  SmallVector<Addend> products;
  for (const Addend &addend : addends)
    (accumulates(addend, form) ? products : plain).push_back(addend);

  // One term alone needs no pass: the first product scales it and adds to it.
  Expr beta = pool.constant(1);
  if (!result && plain.size() == 1 && (!products.empty() || plain.front().coefficient == beta)) {
    const auto [coefficient, body, transposed] = plain.front();
    if (form == Form::Dense || body->facts.symmetric) {
      Stored term = get(body, form, {transposed, name}).transposed(transposed);
      if (body->facts.symmetric)
        term.access.transposed = false;
      if (term.access == kernel::Access{}) {
        result = term;
        beta = coefficient;
        plain.clear();
      }
    }
  }
  if (!plain.empty())
    result = mapAddends(sum, plain, form, name, result);

  for (const Addend &addend : products) {
    Folding folding{addend.coefficient};
    if (result)
      folding = {addend.coefficient, result->transposed(addend.transposed), beta};
    result = multiply(plan[addend.body], {addend.transposed, name}, folding)
                 .transposed(addend.transposed);
    beta = pool.constant(1);
  }
  return *result;
}

} // namespace texc::la
