// Always safe: a term that is skipped is an exact zero, as are those outside a triangle.
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Fixed/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/BitVector.h"

#include <numeric>

using namespace mlir;

namespace texc::fixed {

#define GEN_PASS_DEF_FINDZEROSPASS
#include "compiler/Transforms/Fixed/Passes.h.inc"

namespace {

using kernel::Structure;

/// As many as `texc::fixed::pattern` takes.
constexpr int64_t mostElements = 1024;

std::optional<int64_t> getFixedOffset(Value array) {
  auto view = array.getDefiningOp<kernel::ViewOp>();
  if (!view)
    return 0;
  const std::optional<int64_t> start = getFixedOffset(view.getViewSource());
  const auto strides = getFixedStrides(view.getViewSource());
  const auto offsets = getConstantIntValues(getAsOpFoldResult(view.getOffsets()));
  if (!start || !strides || !offsets)
    return std::nullopt;
  return std::inner_product(offsets->begin(), offsets->end(), strides->begin(), *start);
}

/// An operand of a kernel, as the matrix that its access presents.
class Window {
public:
  explicit Window(const kernel::Operand &operand)
      : root(kernel::getViewedArray(operand.value)), access(operand.access) {
    const auto type = cast<MemRefType>(operand.value.getType());
    if (type.getRank() > 2 || !isSmall(type, mostElements))
      return;
    const algebra::MatrixShape shape = operand.getShape();
    rows = shape.rows;
    columns = shape.columns;
    const auto fixedStrides = getFixedStrides(operand.value);
    if (!fixedStrides || access.structure == Structure::Band ||
        !root.getDefiningOp<kernel::WorkspaceOp>() || !isSmall(root.getType(), mostElements))
      return;
    strides = *fixedStrides;
    strides.resize(2);
    offset = getFixedOffset(operand.value);
  }

  /// Whether its structure makes an element zero.
  bool lacks(int64_t i, int64_t j) const {
    const int64_t below = access.diagonal ? 0 : (access.transposed ? j - i : i - j);
    switch (access.structure) {
    case Structure::General:
      return false;
    case Structure::Lower:
    case Structure::UnitLower:
      return below < 0;
    case Structure::Upper:
    case Structure::UnitUpper:
      return below > 0;
    case Structure::Band:
      return below > access.lower || -below > access.upper;
    }
    llvm_unreachable("unknown structure");
  }

  /// Where an element lies in the root, if it is stored and that is known.
  std::optional<int64_t> locate(int64_t i, int64_t j) const {
    const bool isUnit =
        access.structure == Structure::UnitLower || access.structure == Structure::UnitUpper;
    if (!offset || lacks(i, j) || (isUnit && (i == j || access.diagonal)))
      return std::nullopt;
    if (access.transposed)
      std::swap(i, j);
    return *offset + (i * strides[0]) + ((access.diagonal ? i : j) * strides[1]);
  }

  Value root;
  /// Both are 0 unless it is a small matrix.
  int64_t rows = 0;
  int64_t columns = 0;
  /// Missing unless it is a fixed part of a small temporary.
  std::optional<int64_t> offset;

private:
  kernel::Access access;
  SmallVector<int64_t> strides;
};

class ZeroFinder {
public:
  explicit ZeroFinder(int64_t limit) : limit(limit) {}

  void visit(Block &block) {
    for (Operation &op : block) {
      if (isa<kernel::CallInterface, kernel::MapOp>(op)) {
        visitKernel(&op);
        continue;
      }
      // A loop or a second plan may find any value of those that it writes.
      forgetWritten(&op);
      for (Region &region : op.getRegions()) {
        for (Block &nested : region)
          visit(nested);
        forgetWritten(&op);
      }
    }
  }

private:
  using Windows = SmallVector<Window, 3>;
  using Test = std::function<bool(int64_t, int64_t)>;

  void forgetWritten(Operation *root) {
    root->walk([&](Operation *op) {
      for (const Value operand : op->getOperands())
        if (isa<MemRefType>(operand.getType()) && !isMemoryEffectFree(op) &&
            (!isa<MemoryEffectOpInterface>(op) || hasEffect<MemoryEffects::Write>(op, operand)))
          zeros.erase(kernel::getViewedArray(operand));
    });
  }

  /// A row or a column is repeated.
  bool isZero(const Window &window, int64_t i, int64_t j) const {
    if (window.rows == 0)
      return false;
    i = window.rows == 1 ? 0 : i;
    j = window.columns == 1 ? 0 : j;
    const std::optional<int64_t> position = window.locate(i, j);
    const auto known = zeros.find(window.root);
    return window.lacks(i, j) ||
           (position && known != zeros.end() && *position >= 0 &&
            *position < known->second.size() && known->second.test(*position));
  }

  bool yieldsZero(Block &body, const Windows &windows, int64_t i, int64_t j) const {
    DenseSet<Value> found;
    for (auto [argument, window] : llvm::zip_equal(body.getArguments(), windows))
      if (isZero(window, i, j))
        found.insert(argument);
    const auto isNull = [&](Value value) {
      return found.contains(value) || matchPattern(value, m_AnyZeroFloat());
    };
    for (Operation &op : body)
      if (isa<arith::MulFOp>(op) ? llvm::any_of(op.getOperands(), isNull)
                                 : isa<arith::AddFOp, arith::SubFOp, arith::NegFOp>(op) &&
                                       llvm::all_of(op.getOperands(), isNull))
        found.insert(op.getResult(0));
    return isNull(body.getTerminator()->getOperand(0));
  }

  /// Tells which elements of its destination `op` makes zero; empty if none is known.
  Test findTest(Operation *op, const Windows &windows) const {
    if (auto map = dyn_cast<kernel::MapOp>(op))
      return [&, body = map.getBody()](int64_t i, int64_t j) {
        return yieldsZero(*body, windows, i, j);
      };
    const Window &first = windows.front();
    if (isa<kernel::CopyOp, kernel::CopyTriangleOp, kernel::UnpackBandOp>(op) &&
        first.rows == windows.back().rows)
      return [&](int64_t i, int64_t j) { return isZero(first, i, j); };
    if (!isa<kernel::GemmOp>(op) || first.rows == 0)
      return {};
    const bool overwrites = kernel::overwritesDestination(op);
    return [&, overwrites](int64_t i, int64_t j) {
      return (overwrites || isZero(windows[2], i, j)) &&
             llvm::all_of(llvm::seq(first.columns), [&](int64_t k) {
               return isZero(first, i, k) || isZero(windows[1], k, j);
             });
    };
  }

  /// Empty unless enough is known beyond the operand's structure.
  ArrayAttr describe(Builder builder, const Window &window) const {
    SmallVector<Attribute> rows;
    int64_t stored = 0;
    int64_t skipped = 0;
    for (const int64_t i : llvm::seq(window.columns > 1 && window.rows > 1 ? window.rows : 0)) {
      std::string row;
      for (const int64_t j : llvm::seq(window.columns)) {
        row += isZero(window, i, j) ? '.' : 'x';
        stored += !window.lacks(i, j);
        skipped += !window.lacks(i, j) && row.back() == '.';
      }
      rows.push_back(builder.getStringAttr(row));
    }
    return builder.getArrayAttr(4 * skipped >= stored ? rows : ArrayRef<Attribute>());
  }

  void annotate(Operation *op) const {
    Builder builder(op);
    SmallVector<Attribute> patterns;
    for (const auto [position, operand] : llvm::enumerate(kernel::getAccessedOperands(op))) {
      // A symmetric factor is one triangle of its array.
      const bool isFactor = isa<MemRefType>(operand.value.getType()) &&
                            position + 1 < op->getNumOperands() &&
                            !(isa<kernel::SymmOp>(op) && position == 1);
      patterns.push_back(isFactor ? describe(builder, Window(operand)) : builder.getArrayAttr({}));
    }
    if (!llvm::all_of(patterns, [](Attribute each) { return cast<ArrayAttr>(each).empty(); }))
      op->setAttr(zerosAttr, builder.getArrayAttr(patterns));
  }

  void visitKernel(Operation *op) {
    if (isa<kernel::GemmOp, kernel::GemmtOp, kernel::GemvOp, kernel::SymmOp, kernel::SyrkOp,
            kernel::Syr2kOp, kernel::TrmmOp, kernel::TrmvOp, kernel::TzmmOp>(op) &&
        canInline(op, limit))
      annotate(op);
    Windows windows;
    for (const kernel::Operand &operand : kernel::getAccessedOperands(op))
      if (isa<MemRefType>(operand.value.getType()))
        windows.emplace_back(operand);
    const Test test = !windows.empty() && windows.back().offset ? findTest(op, windows) : Test();
    if (!test)
      return forgetWritten(op);
    const Window &target = windows.back();
    llvm::BitVector after = zeros.lookup(target.root);
    after.resize(cast<ShapedType>(target.root.getType()).getNumElements());
    for (const int64_t j : llvm::seq(target.columns))
      for (const int64_t i : llvm::seq(target.rows))
        if (const auto position = target.locate(i, j);
            position && *position >= 0 && *position < after.size())
          after[*position] = test(i, j);
    zeros[target.root] = std::move(after);
  }

  int64_t limit;
  /// The elements of each temporary that are zero at the op being visited.
  DenseMap<Value, llvm::BitVector> zeros;
};

struct FindZeros : impl::FindZerosPassBase<FindZeros> {
  void runOnOperation() override {
    if (const int64_t limit = analysis::getMachine(getOperation()).inlineElements;
        limit > 0 && getOperation().getBody().hasOneBlock())
      ZeroFinder(limit).visit(getOperation().front());
  }
};

} // namespace
} // namespace texc::fixed
