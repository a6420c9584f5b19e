// A `kernel.map` as one nest, with the destination's fastest index innermost.
#include "compiler/Transforms/Loops/Kernels.h"
#include "compiler/Transforms/Loops/VectorFunctions.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/IR/IRMapping.h"

#include <cmath>

using namespace mlir;

namespace texc::loops {
namespace {

using analysis::Extent;
using arith::CmpIPredicate;
using kernel::Structure;

/// With fewer elements, a transposed operand stays in the first-level cache.
constexpr double tiledSize = 1 << 12;

int64_t rankOf(Value array) { return cast<MemRefType>(array.getType()).getRank(); }

/// Where no stride is known to be 1, the array is taken to be row-major, as is usual in MLIR.
bool hasFastFirstIndex(Value array) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return rankOf(array) < 2 ||
         (succeeded(cast<MemRefType>(array.getType()).getStridesAndOffset(strides, offset)) &&
          strides.front() == 1);
}

/// An operand of rank 2 or less, as the matrix that its access presents.
struct Matrix {
  Matrix(const kernel::Operand &operand, ArrayRef<Extent> extents)
      : array(operand.value), access(operand.access) {
    if (!extents.empty())
      rows = access.diagonal ? extents.back() : extents.front();
    if (extents.size() == 2 && !access.diagonal)
      columns = extents.back();
    const Structure structure = access.structure;
    isUnit = structure == Structure::UnitLower || structure == Structure::UnitUpper;
    below = access.diagonal || (structure != Structure::Upper && structure != Structure::UnitUpper);
    above = access.diagonal || (structure != Structure::Lower && structure != Structure::UnitLower);
    if (access.transposed)
      transpose();
  }

  void transpose() {
    std::swap(rows, columns);
    std::swap(below, above);
    isTransposed = !isTransposed;
  }
  bool isWhole() const { return below && above; }
  bool isAllOnes() const { return isUnit && access.diagonal; }
  bool isVector() const { return rows.isOne() || columns.isOne(); }
  /// Whether it is a matrix proper in which a step down a column is a long one in memory.
  bool isStrided() const { return !isVector() && isTransposed == hasFastFirstIndex(array); }

  Value array;
  kernel::Access access;
  Extent rows;
  Extent columns;
  bool isTransposed = false;
  /// Whether the elements on each side of the diagonal are stored, and whether ones lie on it.
  bool below = true;
  bool above = true;
  bool isUnit = false;
};

/// An element of an array.
struct Place {
  Value array;
  SmallVector<Value> subscripts;
};

class MapLoops {
public:
  MapLoops(NestBuilder &b, kernel::MapOp map, const analysis::ExtentAnalysis &analysis)
      : b(b), map(map), analysis(analysis), destination(map.getOutputs().front()),
        size(analysis.estimateElements(destination)) {}

  void build() {
    b.setWork(b.product(b.extents(destination)));
    if (rankOf(destination) > 2)
      return llvm::all_of(map.getOperands(), kernel::isContiguous) ? buildFlat() : buildTensor();
    for (const kernel::Operand &operand : kernel::getAccessedOperands(map))
      matrices.emplace_back(operand, analysis.getExtents(operand.value));
    if (target().isAllOnes())
      return;
    if (target().isVector() ? !target().columns.isOne() : target().isStrided())
      for (Matrix &matrix : matrices)
        matrix.transpose();
    if (target().access.diagonal) {
      size = static_cast<double>(target().rows.estimate);
      b.setWork(getStoredExtent(0));
    }

    if (target().isVector() && llvm::all_of(matrices, std::mem_fn(&Matrix::isWhole)))
      buildElement(openOuterLoop("i", getRows()), b.index(0));
    else if (llvm::all_of(matrices, isFlat))
      buildFlat();
    else if (b.isForGpu)
      buildGrid();
    else if (size >= tiledSize && llvm::any_of(matrices, std::mem_fn(&Matrix::isStrided)))
      buildTiles();
    else
      buildColumn(openOuterLoop("j", getColumns()), b.index(0), Value());
  }

private:
  const Matrix &target() const { return matrices.back(); }

  /// Whether one counter can run over this operand and a destination that is a matrix proper.
  static bool isFlat(const Matrix &matrix) {
    const bool isScalar = matrix.rows.isOne() && matrix.columns.isOne();
    return matrix.isWhole() && !matrix.isAllOnes() && kernel::isContiguous(matrix.array) &&
           (isScalar ? !matrix.access.diagonal : !matrix.isVector() && !matrix.isStrided());
  }

  /// The destination's extent in one dimension of what it is before any transposition.
  Value getStoredExtent(unsigned dimension) {
    const int64_t rank = rankOf(destination);
    if (target().access.diagonal)
      return dimension == 0 && rank > 0 ? b.extent(destination, rank - 1) : b.index(1);
    return dimension < rank ? b.extent(destination, dimension) : b.index(1);
  }
  Value getRows() { return getStoredExtent(target().isTransposed ? 1 : 0); }
  Value getColumns() { return getStoredExtent(target().isTransposed ? 0 : 1); }

  Value openOuterLoop(StringRef name, Value count) {
    return isOneInteger(count) ? b.index(0)
                               : b.openRange(name, count, b.isForGpu || size >= leastParallelWork);
  }

  void buildFlat() {
    const auto vectors =
        llvm::map_to_vector(map.getOperands(), [&](Value array) { return b.flatten(array); });
    const Value i = openOuterLoop("i", b.product(b.extents(destination)));
    SmallVector<Value> elements;
    for (const Value vector : vectors) {
      const bool isRepeated = cast<MemRefType>(vector.getType()).getDimSize(0) == 1;
      elements.push_back(b.load(vector, isRepeated ? b.index(0) : i));
    }
    buildBody(elements, {vectors.back(), {i}});
  }

  /// For a rank above 2 with any strides.
  void buildTensor() {
    const SmallVector<Value> extents = b.extents(destination);
    const auto outermostFirst = [&](SmallVector<Value> values) {
      if (hasFastFirstIndex(destination))
        std::ranges::reverse(values);
      return values;
    };
    const SmallVector<Value> counts = outermostFirst(extents);
    const SmallVector<Value> subscripts = outermostFirst(
        b.isForGpu
            ? b.openGrid(SmallVector<std::string>(counts.size(), "i"), counts)
            : llvm::map_to_vector(counts, [&](Value count) { return b.openRange("i", count); }));
    buildBody(llvm::map_to_vector(map.getOperands(),
                                  [&](Value array) { return b.load(array, subscripts); }),
              {destination, subscripts});
  }

  /// A thread for each element, of which those outside the destination's triangle do nothing.
  void buildGrid() {
    const SmallVector<Value> counters = b.openGrid({"j", "i"}, {getColumns(), getRows()});
    const Value j = counters[0];
    const Value i = counters[1];
    if (!target().above)
      b.openIf(b.compare(target().isUnit ? CmpIPredicate::sgt : CmpIPredicate::sge, i, j));
    if (!target().below)
      b.openIf(b.compare(target().isUnit ? CmpIPredicate::slt : CmpIPredicate::sle, i, j));
    buildElement(i, j);
  }

  void buildTiles() {
    const Value rows = getRows();
    const ValueRange tile =
        b.open(nest::TilesOp::create(b, rows, getColumns()), {"top", "bottom", "left", "right"});
    buildColumn(b.openLoop("j", tile[2], tile[3]), tile[0], tile[1]);
  }

  /// The loop over those rows in [begin, end) that the destination stores in column j. Without an
  /// `end`, it goes to the last row.
  void buildColumn(Value j, Value begin, Value end) {
    const Value next = b.add(j, b.index(1));
    const bool isSquare = !end && target().rows == target().columns;
    if (!end)
      end = getRows();
    if (!target().above) {
      const Value top = target().isUnit ? next : j;
      begin = isZeroInteger(begin) ? top : arith::MaxSIOp::create(b, begin, top);
    }
    if (!target().below) {
      const Value bottom = target().isUnit ? j : next;
      end = isSquare ? bottom : arith::MinSIOp::create(b, end, bottom);
    }
    buildElement(b.openLoop("i", begin, end), j);
  }

  /// Where a matrix keeps the element that goes with (i, j). A row or a column is repeated.
  Place locate(const Matrix &matrix, Value i, Value j) {
    SmallVector<Value> at{matrix.rows.isOne() ? b.index(0) : i,
                          matrix.columns.isOne() ? b.index(0) : j};
    if (matrix.isTransposed)
      std::swap(at[0], at[1]);
    if (matrix.access.diagonal && rankOf(matrix.array) == 2) {
      at[1] = at[0];
      if (matrix.access.structure == Structure::Band)
        at[0] = b.index(matrix.access.upper);
    }
    at.truncate(rankOf(matrix.array));
    return {matrix.array, at};
  }

  /// An input's element, which is 0 outside its triangle and 1 on a unit diagonal.
  Value read(const Matrix &matrix, Value i, Value j) {
    const Type type = getElementTypeOrSelf(matrix.array);
    if (matrix.isAllOnes())
      return b.real(type, 1);
    const Place place = locate(matrix, i, j);
    const Value element = b.load(place.array, place.subscripts);
    if (matrix.isWhole() || &matrix == &target())
      return element;

    const Value row = matrix.rows.isOne() ? b.index(0) : i;
    const Value column = matrix.columns.isOne() ? b.index(0) : j;
    const auto select = [&](CmpIPredicate predicate, Value yes, Value no) -> Value {
      return arith::SelectOp::create(b, b.compare(predicate, row, column), yes, no);
    };
    const bool coversTarget =
        matrix.below == target().below && matrix.above == target().above && row == i && column == j;
    if (!matrix.isUnit)
      return coversTarget ? element
                          : select(matrix.below ? CmpIPredicate::sge : CmpIPredicate::sle, element,
                                   b.real(type, 0));
    const Value one = b.real(type, 1);
    return select(matrix.below ? CmpIPredicate::sgt : CmpIPredicate::slt, element,
                  coversTarget ? one : select(CmpIPredicate::eq, one, b.real(type, 0)));
  }

  void buildElement(Value i, Value j) {
    const auto elements =
        llvm::map_to_vector(matrices, [&](const Matrix &matrix) { return read(matrix, i, j); });
    buildBody(elements, locate(target(), i, j));
  }

  void buildBody(ArrayRef<Value> elements, const Place &place) {
    Block &body = *map.getBody();
    IRMapping values;
    values.map(body.getArguments(), elements);
    // A name in an op's location would ask for a variable.
    for (Operation &op : body.without_terminator())
      b.clone(op, values)->setLoc(b.getLoc());
    memref::StoreOp::create(b, values.lookupOrDefault(body.getTerminator()->getOperand(0)),
                            place.array, place.subscripts);
    if (Operation *loop = b.getInsertionBlock()->getParentOp(); loop != b.getStep() && !b.isForGpu)
      vectoriseFunctions(b, loop);
  }

  NestBuilder &b;
  kernel::MapOp map;
  const analysis::ExtentAnalysis &analysis;
  Value destination;
  /// The expected number of elements.
  double size;
  /// The inputs and then the destination, all transposed if that makes its columns contiguous.
  SmallVector<Matrix, 4> matrices;
};

} // namespace

void buildLoops(NestBuilder &b, kernel::MapOp op, const analysis::ExtentAnalysis &analysis) {
  MapLoops(b, op, analysis).build();
}

} // namespace texc::loops
