#include "compiler/Analysis/Properties.h"

#include "compiler/Analysis/Cuts.h"
#include "compiler/Analysis/Parts.h"

using namespace mlir;
using texc::algebra::Property;

namespace texc::analysis {

/// A longer product with several uses is not copied into each: repeated squaring would double it
/// every time.
static constexpr std::size_t longestCopiedProduct = 16;

PropertyAnalysis::PropertyAnalysis(Operation *function)
    : extents(function), estimates(function, extents), cuts(findCuts(function, extents)) {
  // The first round carries assertions back to the values that they are about.
  for (int round = 0; round < 2; ++round) {
    ExpressionReader reader(extents, estimates);
    SmallVector<Value> values;
    function->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isLinearAlgebra(op)) {
        read(reader, op, isCut(op->getResult(0)));
        values.push_back(op->getResult(0));
      } else if (auto slice = dyn_cast<algebra::SliceOp>(op)) {
        reader.getPool().assume(reader.get(slice), inferFacts(slice, reader));
      } else if (auto blocks = dyn_cast<algebra::BlocksOp>(op)) {
        reader.getPool().assume(reader.get(blocks), inferFacts(blocks, reader));
      }
    });
    for (const Value value : llvm::concat<const Value>(values, reader.getOperands()))
      facts[value] = reader.lookup(value)->facts;
  }
}

la::Expr PropertyAnalysis::read(ExpressionReader &reader, Operation *op, bool isCut) const {
  la::Pool &pool = reader.getPool();
  for (const Value operand : op->getOperands())
    if (!operand.getType().isIndex())
      pool.assume(reader.get(operand), getFacts(operand));
  const Value result = op->getResult(0);
  la::Expr expr = reader.read(op);
  pool.assume(expr, getFacts(result));
  expr = reader.getRounding().share(result, expr);
  if (!result.hasOneUse() && factorsOf(pool.split(expr).body).size() > longestCopiedProduct)
    expr = pool.group(expr);
  if (isCut)
    pool.assume(reader.get(result), expr->facts);
  else
    reader.bind(result, expr);
  return expr;
}

algebra::PropertiesAttr PropertyAnalysis::getProperties(Value value) const {
  const la::Facts known = getFacts(value);
  Property flags = Property::None;
  // Of each list, only the first property that holds is given: it implies the others.
  const auto addFirst = [&](std::initializer_list<std::pair<bool, Property>> candidates) {
    for (const auto &[holds, property] : candidates)
      if (holds) {
        flags |= property;
        return;
      }
  };
  if (!isa<ShapedType>(value.getType())) {
    addFirst(
        {{known.definite, Property::Positive}, {known.isNonSingular(), Property::NonSingular}});
    return algebra::PropertiesAttr::get(value.getContext(), flags, std::nullopt, std::nullopt);
  }
  addFirst({{known.isDiagonal(), Property::Diagonal},
            {known.upper == 0, Property::LowerTriangular},
            {known.lower == 0, Property::UpperTriangular}});
  addFirst({{known.unitDiagonal, Property::UnitDiagonal}});
  addFirst({{known.definite, Property::SPD},
            {known.semidefinite, Property::SPSD},
            {known.symmetric, Property::Symmetric}});
  addFirst({{known.permutation, Property::Permutation},
            {known.isOrthogonal(), Property::Orthogonal},
            {known.orthonormalColumns, Property::OrthogonalColumns},
            {known.orthonormalRows, Property::OrthogonalRows},
            {known.definite, Property::None},
            {known.fullColumnRank || known.fullRowRank, Property::FullRank}});
  const auto bandwidth = [](int64_t width) {
    return width > 0 && width < la::Facts::unbounded ? std::optional(width) : std::nullopt;
  };
  return algebra::PropertiesAttr::get(value.getContext(), flags, bandwidth(known.lower),
                                      bandwidth(known.upper));
}

} // namespace texc::analysis
