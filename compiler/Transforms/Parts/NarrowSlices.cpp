#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Parts.h"
#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Parts/Masks.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

#define GEN_PASS_DEF_NARROWSLICESPASS
#include "compiler/Transforms/Parts/Passes.h.inc"

namespace {

/// A slice goes no deeper into an expression, nor through more ops of it.
constexpr int mostOps = 64;

/// Some rows, or some columns.
struct Lines {
  Value offset;
  Extent count;
  int64_t step = 1;
  /// As the user wrote them.
  std::string text = ":";

  bool operator==(const Lines &other) const {
    return offset == other.offset && count == other.count && step == other.step;
  }
  bool isAtMostOneIn(int64_t shares, Extent all) const {
    return count != all && count.estimate <= all.estimate / shares;
  }
};

/// Rewrites one slice. The values that it takes are those that the analyses know.
///
/// Always safe: each element of the part is computed by the formula that it had.
class Narrower {
public:
  Narrower(SliceOp op, const analysis::PropertyAnalysis &properties,
           const sparse::SparsityAnalysis &sparsity, const DenseSet<Value> &single)
      : op(op), b(op, properties.getExtents()), properties(properties), sparsity(sparsity),
        single(single), zero(arith::ConstantIndexOp::create(b, 0)) {}

  /// Null if the slice is best as it is.
  Value run() {
    const Lines rows = readLines(0);
    const Lines columns = analysis::isPrincipal(op, properties.getExtents()) ? rows
                          : op.getSteps().size() == 2                        ? readLines(1)
                                                                             : all({});
    const std::optional<Matrix> part = rewrite(op.getInput(), rows, columns);
    if (!part)
      return {};
    return b.convert(op.getSteps().front() == 0 ? b.transpose(*part) : *part, op.getType());
  }

private:
  Lines all(Extent extent) const { return {zero, extent}; }

  Lines readLines(unsigned dimension) {
    const auto [first, second] = op.getLabel().rsplit('[').second.rtrim(']').split(',');
    const int64_t step = op.getSteps()[dimension];
    const Partition kept = b.getExtents(op);
    return {op.getOffsets()[dimension],
            step == 0        ? Extent()
            : dimension == 0 ? kept.front()
                             : kept.back(),
            std::max<int64_t>(step, 1), (dimension == 0 || second.empty() ? first : second).str()};
  }

  Matrix slice(const Matrix &whole, const Lines &rows, const Lines &columns, StringRef name) {
    const auto isAll = [](const Lines &lines, Extent extent) {
      return lines.count == extent && isZeroInteger(lines.offset) && lines.step == 1;
    };
    if (isAll(rows, whole.rows) && isAll(columns, whole.columns))
      return whole;
    Matrix part{{}, rows.count, columns.count};
    const bool isVector = whole.columns.isOne() && isAll(columns, whole.columns);
    const Partition shape = isVector ? Partition{whole.rows} : Partition{whole.rows, whole.columns};
    const Partition kept =
        columns.count.isOne() ? Partition{part.rows} : Partition{part.rows, part.columns};
    const SmallVector<Value> offsets{rows.offset, columns.offset};
    const SmallVector<int64_t> steps{rows.step, columns.count.isOne() ? 0 : columns.step};
    part.value = SliceOp::create(
        b, b.getTensorType(kept), b.convert(whole, b.getTensorType(shape)),
        ArrayRef(offsets).take_front(shape.size()), b.getSizes(kept),
        ArrayRef(steps).take_front(shape.size()),
        fmt::format("{}[{}{}]", name.str(), rows.text, isVector ? "" : "," + columns.text));
    return part;
  }

  /// A part that is needed twice is made once, so that X'*X stays a Gram matrix.
  Matrix take(Value value, const Lines &rows, const Lines &columns) {
    for (const auto &[whole, someRows, someColumns, part] : taken)
      if (whole == value && someRows == rows && someColumns == columns)
        return part;
    if (auto transpose = value.getDefiningOp<TransposeOp>(); transpose && ++visited <= mostOps) {
      const llvm::SaveAndRestore restore(isOnlyReader, isOnlyReader && single.contains(value));
      return b.transpose(take(transpose.getInput(), columns, rows));
    }
    const std::optional<Matrix> rewritten = rewrite(value, rows, columns);
    const Matrix part = rewritten ? *rewritten : slice(b.read(value), rows, columns, nameOf(value));
    taken.emplace_back(value, rows, columns, part);
    return part;
  }

  static std::string nameOf(Value value) { return getName(value, "matrix"); }

  Partition getShape(Value value) {
    Partition shape = b.getExtents(value);
    shape.resize(2);
    return shape;
  }

  bool isBanded(Value value) {
    const la::Facts facts = properties.getFacts(value);
    const Partition shape = getShape(value);
    return shape[0] == shape[1] && !shape[0].isOne() &&
           (facts.isDiagonal() || 4 * (facts.lower + facts.upper + 1) <= shape[0].estimate);
  }

  /// Whether the whole of `value` would be computed for this part alone, which is much smaller.
  bool isWasted(Value value, const Lines &rows, const Lines &columns) {
    const Partition shape = getShape(value);
    return isOnlyReader && value.getParentBlock() == op->getBlock() &&
           (rows.isAtMostOneIn(2, shape[0]) || columns.isAtMostOneIn(2, shape[1]));
  }

  std::optional<Matrix> rewrite(Value value, const Lines &rows, const Lines &columns) {
    Operation *source = value.getDefiningOp();
    if (!source || sparsity.isSparse(value) || ++visited > mostOps)
      return std::nullopt;
    const llvm::SaveAndRestore restore(isOnlyReader, isOnlyReader && single.contains(value));
    if (isa<IdentityOp>(source))
      return ofIdentity(getShape(value), rows, columns);
    if (auto band = dyn_cast<BandMatrixOp>(source))
      return ofBands(band, rows, columns);
    if (isa<AssumeOp>(source))
      if (std::optional<Matrix> part = rewrite(source->getOperand(0), rows, columns))
        return part;
    if (isBanded(value) && properties.getFacts(value).isDiagonal())
      return ofDiagonal(value, rows, columns);
    if (auto transpose = dyn_cast<TransposeOp>(source)) {
      const std::optional<Matrix> part = rewrite(transpose.getInput(), columns, rows);
      return part ? std::optional(b.transpose(*part)) : std::nullopt;
    }
    if (!isBanded(value) && !isWasted(value, rows, columns))
      return std::nullopt;
    if (auto scale = dyn_cast<ScaleOp>(source))
      return b.scale(scale.getFactor(), take(scale.getInput(), rows, columns));
    if (isa<SumOp>(source)) {
      Matrix sum{{}, rows.count, columns.count};
      for (const Value term : source->getOperands())
        sum = b.add(sum, take(term, rows, columns));
      return sum;
    }
    if (isa<InverseOp, PseudoinverseOp>(source))
      return ofProduct(value, value, rows, columns);
    if (isa<ProductOp>(source) && source->getNumOperands() > 1)
      return ofProduct(value, source->getOperands(), rows, columns);
    return std::nullopt;
  }

  /// How the first factor of a product gives some of its rows, or the last some columns.
  enum class Way : std::uint8_t { None, Slice, Select };

  Way chooseWay(Value factor, const Lines &lines, Extent extent, Extent across) {
    if (sparsity.isSparse(factor))
      return Way::None;
    Operation *source = analysis::lookThroughViews(factor).getDefiningOp();
    // Each line that is selected costs as much as one across.
    if (isa_and_present<InverseOp, PseudoinverseOp>(source) || isBanded(factor))
      return lines.isAtMostOneIn(4, extent) && lines.count.estimate < across.estimate ? Way::Select
                                                                                      : Way::None;
    return lines.isAtMostOneIn(2, extent) ? Way::Slice : Way::None;
  }

  std::optional<Matrix> ofProduct(Value product, ValueRange factors, const Lines &rows,
                                  const Lines &columns) {
    const Partition shape = getShape(product);
    const Way left = chooseWay(factors.front(), rows, shape[0], shape[1]);
    const Way right = chooseWay(factors.back(), columns, shape[1], shape[0]);
    if (left == Way::None && right == Way::None)
      return std::nullopt;
    auto chain = llvm::map_to_vector(factors, [&](Value factor) { return b.read(factor); });
    if (left == Way::Slice)
      chain.front() = take(factors.front(), rows, all(chain.front().columns));
    if (right == Way::Slice)
      chain.back() = take(factors.back(), all(chain.back().rows), columns);
    if (left == Way::Select)
      chain.insert(chain.begin(), ofIdentity({shape[0], shape[0]}, rows, all(shape[0])));
    if (right == Way::Select)
      chain.push_back(ofIdentity({shape[1], shape[1]}, all(shape[1]), columns));
    return slice(b.multiply(chain), left == Way::None ? rows : all(rows.count),
                 right == Way::None ? columns : all(columns.count), nameOf(product));
  }

  /// The positions of `lines`, which fails unless they lie within `extent`.
  Value locate(const Lines &lines, Extent extent, StringRef side) {
    constexpr int64_t mostExact = 1 << 24;
    Value &every = positions[{extent.estimate, extent.symbol}];
    if (!every && getElementTypeOrSelf(op).isF32() &&
        (!extent.isFixed() || extent.estimate > mostExact))
      RequireOp::create(b, b.getSize(extent), arith::ConstantIndexOp::create(b, mostExact),
                        op.getLabel().str() +
                            ": in f32, this takes a matrix of order 16,777,216 at most");
    if (!every)
      every = b.positions(extent);
    Value some = slice({every, extent, {}}, lines, all({}), "").value;
    if (auto part = some.getDefiningOp<SliceOp>())
      part.setLabel((side + " of " + op.getLabel()).str());
    return some;
  }

  /// A part that has `values` where it meets the main diagonal.
  Matrix place(Value values, const Partition &shape, const Lines &rows, const Lines &columns) {
    MaskBuilder masks(b, {"i", "j"}, {rows.count, columns.count});
    const Value tops = masks.spread(locate(rows, shape[0], "row"), {"i"});
    const Value lefts = masks.spread(locate(columns, shape[1], "column"), {"j"});
    return wrap(values ? masks.keep(masks.spread(values, {"j"}), "==", tops, lefts)
                       : ElementwiseOp::create(b, *findFunction("equal"), ValueRange{tops, lefts}),
                rows, columns);
  }

  Matrix wrap(Value tensor, const Lines &rows, const Lines &columns) {
    Matrix matrix{tensor, rows.count, columns.count};
    matrix.value = b.materialize(matrix);
    return matrix;
  }

  Matrix ofIdentity(const Partition &shape, const Lines &rows, const Lines &columns) {
    if (rows != columns || shape[0] != shape[1])
      return place({}, shape, rows, columns);
    const Value ones =
        ElementwiseOp::create(b, Function::Signum, ValueRange(locate(rows, shape[0], "row")));
    return diagonalMatrix(ones, rows);
  }

  Matrix diagonalMatrix(Value vector, const Lines &lines) {
    return wrap(DiagonalMatrixOp::create(b, b.getTensorType({lines.count, lines.count}), vector),
                lines, lines);
  }

  Matrix ofDiagonal(Value matrix, const Lines &rows, const Lines &columns) {
    const Extent order = getShape(matrix).front();
    auto stored = matrix.getDefiningOp<DiagonalMatrixOp>();
    const Value diagonal =
        stored ? Value(stored.getInput()) : DiagonalOp::create(b, b.getTensorType(order), matrix);
    const Value values =
        slice({diagonal, order, {}}, columns, all({}), nameOf(stored ? diagonal : matrix)).value;
    return rows == columns ? diagonalMatrix(values, rows)
                           : place(values, {order, order}, rows, columns);
  }

  /// Element (i, j) is in the row upper + 1 + i - j of the storage, counting from 1.
  std::optional<Matrix> ofBands(BandMatrixOp band, const Lines &rows, const Lines &columns) {
    const Matrix storage = b.read(band.getInput());
    const Extent order = storage.columns;
    const bool staysBanded = rows == columns && rows.step == 1;
    const double terms = static_cast<double>(storage.rows.estimate) *
                         static_cast<double>(rows.count.estimate) *
                         static_cast<double>(columns.count.estimate);
    if (!staysBanded && 4 * terms > properties.getExtents().estimateElements(band))
      return std::nullopt;
    const Value bands =
        b.convert(slice(storage, all(storage.rows), columns, nameOf(band.getInput())),
                  b.getTensorType({storage.rows, columns.count}));
    const Type type = b.getTensorType({rows.count, columns.count});
    if (staysBanded)
      return wrap(BandMatrixOp::create(b, type, bands, band.getLower(), band.getUpper()), rows,
                  columns);

    MaskBuilder masks(b, {"p", "i", "j"}, {storage.rows, rows.count, columns.count});
    const Value tops = locate(rows, order, "row");
    const Value distances = masks.subtractAll(tops, locate(columns, order, "column"));
    const Value own = masks.spread(b.positions(storage.rows), {"p"});
    const Value chosen =
        masks.keep(masks.spread(bands, {"p", "j"}), "==", masks.subtract(distances, own),
                   b.number(-1 - static_cast<double>(band.getUpper())));
    return wrap(EinsumOp::create(b, type, ValueRange(chosen), ArrayRef<IndexNames>{{"p", "i", "j"}},
                                 IndexNames{"i", "j"}),
                rows, columns);
  }

  SliceOp op;
  GridBuilder b;
  const analysis::PropertyAnalysis &properties;
  const sparse::SparsityAnalysis &sparsity;
  /// The values that had one use at the start.
  const DenseSet<Value> &single;
  const Value zero;
  SmallVector<std::tuple<Value, Lines, Lines, Matrix>> taken;
  DenseMap<std::pair<int64_t, unsigned>, Value> positions;
  int visited = 0;
  /// Nothing else reads the values between the slice and the one in hand.
  bool isOnlyReader = true;
};

struct NarrowSlices : impl::NarrowSlicesPassBase<NarrowSlices> {
  void runOnOperation() override {
    SmallVector<SliceOp> ops;
    getOperation().walk([&](SliceOp op) {
      if (op.getSteps().size() <= 2 && op.getInput().getDefiningOp<IndexedOpInterface>())
        ops.push_back(op);
    });
    if (ops.empty())
      return markAllAnalysesPreserved();
    const sparse::SparsityAnalysis sparsity(getOperation());
    const analysis::PropertyAnalysis properties(getOperation());
    DenseSet<Value> single;
    getOperation().walk([&](IndexedOpInterface op) {
      if (op->hasOneUse())
        single.insert_range(op->getResults());
    });
    // From the last, since the analyses do not know the new values.
    for (SliceOp op : llvm::reverse(ops))
      if (const Value part = Narrower(op, properties, sparsity, single).run())
        replaceKeepingName(op, part);
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace texc::parts
