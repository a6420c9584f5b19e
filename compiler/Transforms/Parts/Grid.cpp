#include "compiler/Transforms/Parts/Grid.h"

#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Iterators.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

std::string getName(Value value, StringRef fallback) {
  return analysis::getEventualName(analysis::lookThroughViews(value))
      .value_or(analysis::UserName{fallback.str()})
      .text;
}

Value withoutAssumptions(Value value) {
  while (auto assume = value.getDefiningOp<AssumeOp>())
    value = assume.getInput();
  return value;
}

void replaceKeepingName(Value old, Value replacement) {
  if (Operation *op = replacement.getDefiningOp(); op && op->use_empty())
    op->setLoc(old.getLoc());
  old.replaceAllUsesWith(replacement);
}

void eraseDeadOps(Operation *function) {
  function->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

static bool hasNoColumns(const Matrix &block) {
  return block.columns.isFixed() && block.columns.estimate == 0;
}

Partition Grid::getRowPartition() const {
  return llvm::map_to_vector(blocks, [](const auto &row) { return row.front().rows; });
}

Partition Grid::getColumnPartition() const {
  return llvm::map_to_vector(blocks.front(), std::mem_fn(&Matrix::columns));
}

GridBuilder::GridBuilder(Operation *op, const analysis::ExtentAnalysis &extents)
    : ImplicitLocOpBuilder(analysis::dropName(op->getLoc()), op), extents(extents),
      element(getElementTypeOrSelf(op->getResult(0))) {}

static Partition getShape(const Matrix &matrix) {
  return matrix.columns.isOne() ? Partition{matrix.rows} : Partition{matrix.rows, matrix.columns};
}

RankedTensorType GridBuilder::getTensorType(ArrayRef<Extent> shape) const {
  return analysis::ExtentAnalysis::getType(shape, element);
}

RankedTensorType GridBuilder::getType(const Matrix &matrix) const {
  return getTensorType(getShape(matrix));
}

SmallVector<Value> GridBuilder::getSizes(ArrayRef<Extent> shape) {
  return extents.createSizes(*this, getLoc(), shape);
}

SmallVector<Value> GridBuilder::getSizes(const Matrix &matrix) {
  return getSizes(getShape(matrix));
}

Value GridBuilder::getSize(Extent extent) {
  return extent.isFixed() ? arith::ConstantIndexOp::create(*this, extent.estimate)
                          : getSizes(extent).front();
}

Value GridBuilder::number(double value) {
  return arith::ConstantOp::create(*this, getFloatAttr(element, value));
}

Value GridBuilder::positions(Extent count) {
  return PositionsOp::create(*this, getTensorType(count), getSizes(count));
}

Matrix GridBuilder::read(Value value) {
  Partition shape = extents.getExtents(value);
  shape.resize(2);
  Matrix matrix{value, shape[0], shape[1]};
  matrix.value =
      analysis::lookThroughViews(value).getDefiningOp<ZeroOp>() ? Value() : materialize(matrix);
  return matrix;
}

Value GridBuilder::convert(const Matrix &matrix, Type type) {
  const Value value =
      matrix ? matrix.value : ZeroOp::create(*this, getType(matrix), getSizes(matrix));
  return value.getType() == type ? value : ProductOp::create(*this, type, ValueRange(value));
}

Matrix GridBuilder::transpose(const Matrix &matrix) {
  const Matrix result{{}, matrix.columns, matrix.rows};
  return matrix ? make<TransposeOp>(result, matrix.value) : result;
}

Matrix GridBuilder::scale(Value factor, const Matrix &matrix) {
  return matrix ? make<ScaleOp>(matrix, factor, matrix.value) : matrix;
}

Matrix GridBuilder::add(const Matrix &left, const Matrix &right) {
  if (!left || !right)
    return left ? left : right;
  return make<SumOp>(left, ValueRange{left.value, right.value});
}

Matrix GridBuilder::subtract(const Matrix &left, const Matrix &right) {
  return add(left, scale(number(-1), right));
}

Matrix GridBuilder::multiply(ArrayRef<Matrix> factors) {
  const Matrix result{{}, factors.front().rows, factors.back().columns};
  const auto values = llvm::map_to_vector(factors, std::mem_fn(&Matrix::value));
  if (llvm::is_contained(values, Value()))
    return result;
  return factors.size() == 1 ? factors.front() : make<ProductOp>(result, ValueRange(values));
}

Matrix GridBuilder::invert(const Matrix &square) {
  return make<InverseOp>(square, materialize(square));
}

Matrix GridBuilder::abs(const Matrix &matrix) {
  return matrix ? make<ElementwiseOp>(matrix, Function::Abs.name, ValueRange(matrix.value))
                : matrix;
}

Value GridBuilder::flatten(const Matrix &matrix) {
  const Value value = materialize(matrix);
  if (matrix.columns.isOne())
    return value;
  if (matrix.rows.isFixed() && matrix.columns.isFixed())
    return ReshapeOp::create(*this,
                             getTensorType(Extent{matrix.rows.estimate * matrix.columns.estimate}),
                             value, ValueRange());
  const Value rows = getSize(matrix.rows);
  const Value size = arith::MulIOp::create(*this, rows, getSize(matrix.columns));
  return ReshapeOp::create(*this, RankedTensorType::get(ShapedType::kDynamic, element), value,
                           size);
}

GridBuilder::Place GridBuilder::locate(const Matrix &whole, const Matrix &block, Value top,
                                       Value left) {
  if (whole.columns.isOne())
    return {{top}, getSizes(block), {1}};
  return {{top, left}, getSizes(block), {1, block.columns.isOne() ? 0 : 1}};
}

Matrix GridBuilder::settle(const Matrix &matrix, StringRef label) {
  const Value zero = arith::ConstantIndexOp::create(*this, 0);
  const auto [offsets, sizes, steps] = locate(matrix, matrix, zero, zero);
  return matrix ? make<SliceOp>(matrix, matrix.value, offsets, sizes, steps, label) : matrix;
}

Grid GridBuilder::transpose(const Grid &grid) {
  Grid result{grid.columns, grid.rows};
  result.blocks.resize(grid.width());
  for (const auto &row : grid.blocks)
    for (auto [column, block] : llvm::enumerate(row))
      result.blocks[column].push_back(transpose(block));
  return result;
}

Grid GridBuilder::map(Grid grid, function_ref<Matrix(const Matrix &)> function) {
  for (auto &row : grid.blocks)
    for (Matrix &block : row)
      block = function(block);
  return grid;
}

Grid GridBuilder::add(Grid left, const Grid &right) {
  for (auto [sums, terms] : llvm::zip_equal(left.blocks, right.blocks))
    for (auto [sum, term] : llvm::zip_equal(sums, terms))
      sum = add(sum, term);
  return left;
}

Grid GridBuilder::multiply(const Grid &left, const Grid &right) {
  Grid result{left.rows, right.columns};
  for (const auto &row : left.blocks) {
    SmallVector<Matrix> &sums = result.blocks.emplace_back();
    for (const size_t column : llvm::seq(right.width())) {
      Matrix sum = multiply({row.front(), right.blocks.front()[column]});
      for (const size_t inner : llvm::seq<size_t>(1, row.size()))
        sum = add(sum, multiply({row[inner], right.blocks[inner][column]}));
      sums.push_back(sum);
    }
  }
  return result;
}

SmallVector<Value> GridBuilder::getOffsets(const Partition &partition) {
  SmallVector<Value> offsets{arith::ConstantIndexOp::create(*this, 0)};
  for (const Extent &extent : llvm::drop_end(partition)) {
    const Value size = getSize(extent);
    offsets.push_back(offsets.size() == 1 ? size
                                          : createOrFold<arith::AddIOp>(offsets.back(), size));
  }
  return offsets;
}

static std::string labelBlock(StringRef name, const Grid &grid, size_t row, size_t column) {
  return grid.height() == 1 || grid.width() == 1
             ? fmt::format("{}[block {}]", name.str(), row + column + 1)
             : fmt::format("{}[block {} {}]", name.str(), row + 1, column + 1);
}

Grid GridBuilder::split(const Matrix &matrix, const Partition &rows, const Partition &columns,
                        StringRef name) {
  Grid grid{matrix.rows, matrix.columns};
  if (rows.size() == 1 && columns.size() == 1) {
    grid.blocks = {{matrix}};
    return grid;
  }
  grid.blocks.assign(rows.size(), SmallVector<Matrix>(columns.size()));
  const SmallVector<Value> tops = getOffsets(rows);
  const SmallVector<Value> lefts = getOffsets(columns);
  for (auto [i, row] : llvm::enumerate(grid.blocks))
    for (auto [j, block] : llvm::enumerate(row)) {
      block = {{}, rows[i], columns[j]};
      const auto [offsets, sizes, steps] = locate(matrix, block, tops[i], lefts[j]);
      if (matrix && !hasNoColumns(block))
        block =
            make<SliceOp>(block, matrix.value, offsets, sizes, steps, labelBlock(name, grid, i, j));
    }
  return grid;
}

Matrix GridBuilder::form(const Grid &grid, StringRef name) {
  if (grid.height() == 1 && grid.width() == 1)
    return grid.blocks.front().front();
  Matrix whole{{}, grid.rows, grid.columns};
  const SmallVector<Value> tops = getOffsets(grid.getRowPartition());
  const SmallVector<Value> lefts = getOffsets(grid.getColumnPartition());
  for (auto [i, row] : llvm::enumerate(grid.blocks))
    for (auto [j, block] : llvm::enumerate(row)) {
      if (!block || hasNoColumns(block))
        continue;
      const auto [offsets, sizes, steps] = locate(whole, block, tops[i], lefts[j]);
      whole = make<UpdateOp>(whole, block.value, materialize(whole), offsets, sizes, steps,
                             labelBlock(name, grid, i, j));
    }
  return whole;
}

} // namespace texc::parts
