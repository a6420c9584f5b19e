#include "compiler/Transforms/Canonicalize/Shapes.h"

#include "compiler/Analysis/Factors.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace texc::canonicalize {

/// A reshape has this extent in place of any larger one.
static constexpr double hugeExtent = 0x1p53;

bool isUnformed(Value matrix) {
  using namespace algebra;
  const auto type = dyn_cast<ShapedType>(matrix.getType());
  return type && type.getRank() == 2 && !llvm::is_contained(type.getShape(), 1) &&
         isa_and_present<ProductOp, InverseOp, PseudoinverseOp, IdentityOp, DiagonalMatrixOp,
                         BandMatrixOp>(analysis::lookThroughViews(matrix).getDefiningOp());
}

Shapes::Shapes(func::FuncOp function) : analysis(function) {
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (const Value result : op->getResults())
      add(result, analysis.getExtents(result));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (const Value argument : block.getArguments())
          add(argument, analysis.getExtents(argument));
    if (isa<arith::MulIOp>(op) && op->getResult(0).getType().isIndex())
      addProduct(op);
  });
}

Value Shapes::add(Value value, ArrayRef<Extent> extents) {
  if (!isa<ShapedType>(value.getType()))
    return value;
  Operation *op = value.getDefiningOp();
  const bool inherits =
      op && extents.size() >= 2 &&
      !isa<algebra::DenseOp, algebra::InverseOp, algebra::PseudoinverseOp,
           algebra::LeadingVectorsOp>(op) &&
      llvm::any_of(op->getOperands(), [&](Value operand) { return mayBeSparse(operand); });
  const bool isStoredSparse =
      algebra::isStoredSparse(algebra::lookThroughStorageCast(value).getType());
  entries[value] = {Extents(extents),
                    inherits || isStoredSparse || isa_and_present<algebra::SparseOp>(op)};
  return value;
}

void Shapes::addProduct(Operation *product) {
  Extents factors;
  for (const Value factor : product->getOperands()) {
    const std::optional<int64_t> fixed = getConstantIntValue(factor);
    factors.push_back(fixed ? Extent{*fixed} : analysis.getSize(factor));
  }
  // Repeated squaring would double the symbols each time. No tensor has this many modes.
  constexpr size_t mostSymbols = 64;
  if (Monomial monomial = multiply(factors); monomial.symbols.size() <= mostSymbols)
    products.try_emplace(analysis.getSize(product->getResult(0)).symbol, std::move(monomial));
}

Shapes::Monomial Shapes::multiply(ArrayRef<Extent> extents) const {
  Monomial product;
  for (const Extent &extent : extents) {
    const Monomial factor = extent.isFixed()
                                ? Monomial{static_cast<double>(extent.estimate)}
                                : products.lookup_or(extent.symbol, Monomial{1, {extent.symbol}});
    product.coefficient = std::min(product.coefficient * factor.coefficient, hugeExtent);
    product.symbols.append(factor.symbols);
  }
  llvm::sort(product.symbols);
  return product;
}

Extents Shapes::getExtents(Value value) const {
  return isa<ShapedType>(value.getType()) ? entries.at(value).extents : Extents();
}

Extent Shapes::getRows(Value value) const {
  const Extents extents = getExtents(value);
  return extents.empty() ? Extent() : extents[0];
}

Extent Shapes::getColumns(Value value) const {
  const Extents extents = getExtents(value);
  return extents.size() < 2 ? Extent() : extents[1];
}

double Shapes::estimateElements(Value value) const {
  double elements = 1;
  for (const Extent &extent : getExtents(value))
    elements *= static_cast<double>(extent.estimate);
  return elements;
}

bool Shapes::mayBeSparse(Value value) const {
  return isa<ShapedType>(value.getType()) && entries.lookup(value).mayBeSparse;
}

std::optional<Unfolding> Shapes::matchUnfolding(Value matrix) const {
  auto reshape = matrix.getDefiningOp<algebra::ReshapeOp>();
  if (!reshape || reshape.getType().getRank() > 2)
    return {};
  // Then neither tells where the modes of the rows end.
  if (multiply(getRows(matrix)).coefficient == hugeExtent &&
      multiply(getColumns(matrix)).coefficient == hugeExtent)
    return {};
  const Extents modes = getExtents(reshape.getInput());
  const auto splitAt = [&](size_t count) -> std::optional<Unfolding> {
    const ArrayRef<Extent> rows = ArrayRef(modes).take_front(count);
    const ArrayRef<Extent> columns = ArrayRef(modes).drop_front(count);
    if (std::max(rows.size(), columns.size()) < 2 || multiply(rows) != multiply(getRows(matrix)) ||
        multiply(columns) != multiply(getColumns(matrix)))
      return {};
    return Unfolding{reshape.getInput(), Extents(rows), Extents(columns)};
  };
  if (reshape.getType().getRank() == 1)
    return splitAt(modes.size());
  // Modes of extent 1 fit either group. The rows take one mode if they can, and no more than
  // needed.
  for (size_t count = 1; count <= modes.size(); ++count)
    if (std::optional<Unfolding> unfolding = splitAt(count))
      return unfolding;
  return splitAt(0);
}

} // namespace texc::canonicalize
