#include "dialects/Algebra/IndexMap.h"

#include "dialects/Algebra/AlgebraOps.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace texc::algebra {

using Indices = IndexMap::Indices;

unsigned IndexMap::countIndices() const {
  unsigned count = 0;
  for (const Indices &indices : llvm::concat<const Indices>(operands, results))
    for (const unsigned index : indices)
      count = std::max(count, index + 1);
  return count;
}

bool isProduct(Operation *op) {
  auto product = dyn_cast<ProductOpInterface>(op);
  return product && product.isProduct();
}

std::optional<IndexMap> getProductMap(Operation *op) {
  if (!isProduct(op))
    return std::nullopt;
  return cast<IndexedOpInterface>(op).getIndexMap();
}

static unsigned rankOf(Value value) {
  const auto shaped = dyn_cast<ShapedType>(value.getType());
  return shaped ? shaped.getRank() : 0;
}

/// An index of its own for each dimension, counting from `first`.
static Indices inOrder(Value value, unsigned first = 0) {
  return llvm::to_vector<4>(llvm::seq(first, first + rankOf(value)));
}

/// As many of a matrix's two indices as `value` has dimensions.
static Indices asMatrix(Value value, unsigned rows, unsigned columns) {
  Indices indices{rows, columns};
  indices.resize(rankOf(value));
  return indices;
}

/// For an op whose tensors all have one shape.
static IndexMap mapAlike(Operation *op) {
  IndexMap map{{}, {inOrder(op->getResult(0))}};
  for (const Value operand : op->getOperands())
    map.operands.push_back(inOrder(operand));
  return map;
}

/// Adds the operands that give the dynamic extents of the result's indices from `first` on.
static IndexMap withSizes(IndexMap map, Value result, unsigned first = 0) {
  for (auto [dimension, index] : llvm::enumerate(map.results.front()))
    if (index >= first && cast<ShapedType>(result.getType()).isDynamicDim(dimension))
      map.operands.push_back({index});
  return map;
}

/// Numbers named indices in the order in which they first appear.
static IndexMap mapNames(ArrayRef<Attribute> lists) {
  IndexMap map;
  llvm::StringMap<unsigned> numbers;
  for (const Attribute list : lists) {
    Indices &indices = map.operands.emplace_back();
    for (const StringRef name : cast<ArrayAttr>(list).getAsValueRange<StringAttr>()) {
      const auto [number, isNew] = numbers.try_emplace(name, map.names.size());
      if (isNew)
        map.names.push_back(name.str());
      indices.push_back(number->second);
    }
  }
  return map;
}

IndexMap ProductOp::getIndexMap() {
  IndexMap map{{}, {asMatrix(getResult(), 0, getFactors().size())}};
  for (auto [position, factor] : llvm::enumerate(getFactors()))
    map.operands.push_back(asMatrix(factor, position, position + 1));
  return map;
}

IndexMap EinsumOp::getIndexMap() {
  SmallVector<Attribute> lists(getInputIndices().getValue());
  lists.push_back(getResultIndices());
  IndexMap map = mapNames(lists);
  Indices result = map.operands.pop_back_val();
  const unsigned firstBroadcast = map.countIndices();
  map.results.push_back(std::move(result));
  return withSizes(std::move(map), getResult(), firstBroadcast);
}

IndexMap FitOp::getIndexMap() {
  IndexMap map = mapNames(getInputIndices().getValue());
  map.operands.resize(getNumOperands());
  map.results.emplace_back();
  return map;
}

IndexMap ScaleOp::getIndexMap() { return mapAlike(*this); }
IndexMap SumOp::getIndexMap() { return mapAlike(*this); }
IndexMap ElementwiseOp::getIndexMap() { return mapAlike(*this); }
IndexMap DenseOp::getIndexMap() { return mapAlike(*this); }
IndexMap SparseOp::getIndexMap() { return mapAlike(*this); }
IndexMap TriangleOp::getIndexMap() { return mapAlike(*this); }
IndexMap PatternOp::getIndexMap() { return mapAlike(*this); }

// That a promise makes a matrix square is no part of the map, where it would select the diagonal.
IndexMap AssumeOp::getIndexMap() { return mapAlike(*this); }

IndexMap TransposeOp::getIndexMap() {
  return {{asMatrix(getInput(), 0, 1)}, {asMatrix(getResult(), 1, 0)}};
}

IndexMap PseudoinverseOp::getIndexMap() {
  return {{asMatrix(getInput(), 0, 1)}, {asMatrix(getResult(), 1, 0)}};
}

IndexMap InverseOp::getIndexMap() {
  return {{asMatrix(getInput(), 0, 0)}, {asMatrix(getResult(), 0, 0)}};
}

IndexMap IdentityOp::getIndexMap() { return withSizes({{}, {inOrder(getResult())}}, getResult()); }
IndexMap ZeroOp::getIndexMap() { return withSizes({{}, {inOrder(getResult())}}, getResult()); }

IndexMap ReshapeOp::getIndexMap() {
  return withSizes({{inOrder(getInput())}, {inOrder(getResult(), rankOf(getInput()))}},
                   getResult());
}

/// For an op with one operand and one result.
static IndexMap mapUnary(const Indices &input, const Indices &result) {
  return {{input}, {result}};
}

IndexMap DiagonalOp::getIndexMap() { return mapUnary({0, 0}, {0}); }
IndexMap DiagonalMatrixOp::getIndexMap() { return mapUnary({0}, {0, 0}); }
IndexMap BandMatrixOp::getIndexMap() { return mapUnary({1, 0}, {0, 0}); }
IndexMap TraceOp::getIndexMap() { return mapUnary({0, 0}, {}); }
IndexMap LogdetOp::getIndexMap() { return mapUnary({0, 0}, {}); }
IndexMap DetSignOp::getIndexMap() { return mapUnary({0, 0}, {}); }
IndexMap DetOp::getIndexMap() { return mapUnary({0, 0}, {}); }
IndexMap ExpmOp::getIndexMap() { return mapUnary({0, 0}, {0, 0}); }
IndexMap SqrtmOp::getIndexMap() { return mapUnary({0, 0}, {0, 0}); }
IndexMap NormOp::getIndexMap() { return mapUnary(inOrder(getInput()), {}); }

IndexMap ColumnNormsOp::getIndexMap() {
  return mapUnary(inOrder(getInput()), {static_cast<unsigned>(getMode())});
}

IndexMap LeadingVectorsOp::getIndexMap() {
  const auto mode = static_cast<unsigned>(getMode());
  IndexMap map = mapUnary(inOrder(getInput()), {mode, rankOf(getInput())});
  if (getGram())
    map.operands.push_back({mode, mode});
  if (getCount())
    map.operands.push_back({rankOf(getInput())});
  return map;
}

IndexMap PositionsOp::getIndexMap() { return withSizes({{}, {Indices{0}}}, getResult()); }

IndexMap ReduceOp::getIndexMap() {
  return mapUnary(inOrder(getInput()), getKept().empty()
                                           ? Indices{rankOf(getInput())}
                                           : Indices(getKept().begin(), getKept().end()));
}

// An offset has no index, since it is no extent.
IndexMap SliceOp::getIndexMap() {
  IndexMap map = mapUnary(inOrder(getInput()), inOrder(getResult(), rankOf(getInput())));
  map.operands.resize(1 + getOffsets().size());
  return withSizes(std::move(map), getResult());
}

IndexMap UpdateOp::getIndexMap() {
  const Indices part = inOrder(getPart(), rankOf(getInput()));
  IndexMap map{{part, inOrder(getInput())}, {part}};
  map.operands.resize(2 + getOffsets().size());
  map = withSizes(std::move(map), getPart());
  map.results = {inOrder(getResult())};
  return map;
}

IndexMap BlocksOp::getIndexMap() {
  const unsigned rows = getRows();
  const unsigned columns = getColumns();
  IndexMap map{{},
               {asMatrix(getResult(), rows == 1 ? 0 : rows + columns,
                         columns == 1 ? rows : rows + columns + 1)}};
  for (auto [position, block] : llvm::enumerate(getBlocks()))
    map.operands.push_back(asMatrix(block, position / columns, rows + (position % columns)));
  return withSizes(std::move(map), getResult());
}

IndexMap CholOp::getIndexMap() { return mapUnary({0, 0}, {0, 0}); }
IndexMap QrOp::getIndexMap() { return {{Indices{0, 1}}, {Indices{0, 1}, Indices{1, 1}}}; }
IndexMap EighOp::getIndexMap() { return {{Indices{0, 0}}, {Indices{0}, Indices{0, 0}}}; }

IndexMap SvdOp::getIndexMap() {
  return {{Indices{0, 1}}, {Indices{0, 1}, Indices{1}, Indices{1, 1}}};
}

} // namespace texc::algebra
