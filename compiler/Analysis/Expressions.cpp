#include "compiler/Analysis/Expressions.h"

#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace texc::algebra;
using texc::la::Expr;

namespace texc::analysis {

bool isLinearAlgebra(Operation *op) {
  // Of a matrix that is not promised to be symmetric, `chol` must read just the lower triangle.
  if (auto chol = dyn_cast<CholOp>(op)) {
    auto promise = chol.getInput().getDefiningOp<AssumeOp>();
    return promise && bitEnumContainsAny(promise.getFacts().getFlags(), Property::SPD);
  }
  return isa<AssumeOp, BandMatrixOp, DetOp, DetSignOp, DiagonalMatrixOp, DiagonalOp, EinsumOp,
             ExpmOp, SqrtmOp, ElementwiseOp, IdentityOp, InverseOp, LogdetOp, NormOp, ProductOp,
             PseudoinverseOp, ScaleOp, SumOp, TraceOp, TransposeOp, ZeroOp>(op);
}

SmallVector<Extent> ExpressionReader::getExtents(Value value) {
  SmallVector<Extent> refined = extents.getExtents(value);
  for (Extent &extent : refined) {
    if (estimates.isGuess(extent))
      guesses.insert(extent.symbol);
    extent = estimates.refine(extent);
  }
  return refined;
}

Expr ExpressionReader::readEinsum(EinsumOp einsum, const la::Exprs &inputs) {
  SmallVector<SmallVector<Extent>> all;
  for (const Value input : einsum.getInputs())
    all.push_back(getExtents(input));
  all.push_back(getExtents(einsum));
  return einsums.read(einsum, inputs, all, guesses);
}

static la::Facts toFacts(PropertiesAttr properties, Expr expr) {
  const auto has = [&](Property flags) { return bitEnumContainsAny(properties.getFlags(), flags); };
  const auto bandwidth = [&](std::optional<int64_t> given, Property empty) {
    return has(Property::Diagonal | empty)
               ? 0
               : std::min(given.value_or(la::Facts::unbounded), la::Facts::unbounded);
  };
  const auto [rows, columns] = expr->shape;
  const bool fixed = rows.isFixed() && columns.isFixed();
  const bool tall = rows == columns || columns.isOne() || has(Property::ColumnPanel) ||
                    (fixed && rows.estimate >= columns.estimate);
  const bool wide =
      rows.isOne() || has(Property::RowPanel) || (fixed && rows.estimate <= columns.estimate);
  const bool diagonal = expr->isSquare() && (expr->facts.isDiagonal() || has(Property::Diagonal));
  return {.lower = bandwidth(properties.getLower(), Property::UpperTriangular),
          .upper = bandwidth(properties.getUpper(), Property::LowerTriangular),
          .unitDiagonal = has(Property::UnitDiagonal),
          .symmetric = has(Property::Symmetric),
          .semidefinite = has(Property::SPSD),
          .definite = has(Property::SPD) || (has(Property::Positive) && diagonal),
          .fullColumnRank = has(Property::NonSingular) || (has(Property::FullRank) && tall),
          .fullRowRank = has(Property::FullRank) && wide,
          .orthonormalColumns = has(Property::Orthogonal | Property::OrthogonalColumns),
          .orthonormalRows = has(Property::OrthogonalRows),
          .permutation = has(Property::Permutation)};
}

Expr ExpressionReader::addOperand(Value value) {
  const auto identifier = std::ssize(operands);
  operands.push_back(value);
  const la::Shape shape = getShape(value);
  const std::optional<sparse::Sparsity> sparsity =
      reading.findSparsity ? reading.findSparsity(value) : std::nullopt;
  const auto order = std::ssize(pool.modesOf(shape));
  if (!sparsity || order == 0)
    return pool.operand(identifier, shape);
  // A matrix of one row or column is a vector to the planner.
  return pool.sparseOperand(identifier, shape,
                            order == cast<ShapedType>(value.getType()).getRank()
                                ? *sparsity
                                : sparse::Sparsity{{0}, sparsity->entries});
}

Expr ExpressionReader::get(Value value) {
  if (const Expr known = lookup(value))
    return known;
  if (APFloat number(0.0);
      isa<FloatType>(value.getType()) && matchPattern(value, m_ConstantFloat(&number)))
    return pool.constant(number.convertToDouble());
  const Expr operand = addOperand(value);
  if (auto source = value.getDefiningOp<PropertiesOpInterface>())
    pool.assume(
        operand,
        toFacts(source.getResultProperties(cast<OpResult>(value).getResultNumber()), operand));
  return exprs[value] = operand;
}

/// Makes Groups of `factors` if their product would be too long for the search among nests.
void ExpressionReader::keepShort(MutableArrayRef<Expr> factors) {
  constexpr size_t mostFactors = 24;
  constexpr size_t mostIndices = 48;
  size_t count = 0;
  size_t indices = 0;
  SmallVector<Expr *> products;
  for (Expr &factor : factors) {
    if (factor->isScalar())
      continue;
    const la::Network flat = la::flatten(pool, factor);
    count += flat.factors.size();
    indices += flat.extents.size();
    if (flat.factors.size() > 1 || flat.sums())
      products.push_back(&factor);
  }
  if (count > mostFactors || indices > mostIndices)
    for (Expr *product : products)
      *product = pool.group(*product);
}

Expr ExpressionReader::read(Operation *op) {
  la::Exprs inputs;
  for (const Value operand : op->getOperands())
    if (!operand.getType().isIndex())
      inputs.push_back(get(operand));
  if (!reading.findSparsity)
    return readOp(op, inputs);
  if (isProduct(op))
    keepShort(inputs);
  Expr expr = readOp(op, inputs);
  keepShort(expr);
  return expr;
}

Expr ExpressionReader::readOp(Operation *op, la::Exprs inputs) {
  const la::Shape shape = getShape(op->getResult(0));
  if (isa<ProductOp>(op))
    llvm::for_each(inputs, [&](Expr factor) { pool.forgetNames(factor); });
  return llvm::TypeSwitch<Operation *, Expr>(op)
      .Case<ProductOp, ScaleOp>([&](auto) { return rounding.multiply(op, inputs); })
      .Case([&](EinsumOp einsum) { return readEinsum(einsum, inputs); })
      .Case([&](SumOp) { return rounding.add(inputs); })
      .Case([&](DenseOp) { return inputs[0]; })
      .Case([&](TransposeOp) { return pool.transpose(inputs[0]); })
      .Case([&](InverseOp) { return pool.inverse(inputs[0]); })
      .Case([&](PseudoinverseOp) { return pool.pseudoinverse(inputs[0]); })
      .Case([&](IdentityOp) { return pool.identity(shape); })
      .Case([&](ZeroOp) { return pool.zero(shape); })
      .Case([&](DiagonalOp) { return pool.diagonal(inputs[0]); })
      .Case([&](DiagonalMatrixOp) { return pool.diagonalMatrix(inputs[0]); })
      .Case([&](BandMatrixOp band) {
        return pool.bandMatrix(inputs[0], shape.rows, band.getLower(), band.getUpper());
      })
      .Case([&](TraceOp) { return pool.trace(inputs[0]); })
      .Case([&](LogdetOp) { return pool.logdet(inputs[0]); })
      .Case([&](DetSignOp) { return pool.detSign(inputs[0]); })
      .Case([&](DetOp) { return pool.det(inputs[0]); })
      .Case([&](ExpmOp) { return pool.expm(inputs[0]); })
      .Case([&](SqrtmOp) { return pool.sqrtm(inputs[0]); })
      .Case([&](CholOp) {
        if (inputs[0]->isScalar() || inputs[0]->isSquareDiagonal())
          return pool.sqrtm(inputs[0]);
        using enum la::Decomposition;
        return factorize(pool, inputs[0]->isBanded() ? BandCholesky : Cholesky, inputs[0]).front();
      })
      .Case([&](NormOp) { return pool.norm(inputs[0]); })
      .Case([&](ElementwiseOp elementwise) {
        if (isProduct(op) && !inputs.front()->isScalar())
          rounding.keepFactors(op, inputs);
        return pool.elementwise(elementwise.getFunction(), inputs);
      })
      .Case([&](AssumeOp assume) {
        pool.assume(inputs[0], toFacts(assume.getFacts(), inputs[0]));
        return inputs[0];
      });
}

} // namespace texc::analysis
