#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Parts/BlockSolves.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

#define GEN_PASS_DEF_EXPANDBLOCKSPASS
#include "compiler/Transforms/Parts/Passes.h.inc"

namespace {

/// Below this, the calls for the blocks cost more than their zeros save.
constexpr double fewestElements = 1024;
/// A product of two grids has this many products of blocks to the power 1.5.
constexpr size_t mostBlocks = 64;
/// Forming a matrix costs about as much as multiplying it by this many columns.
constexpr int64_t thinWidth = 16;
/// A dense Schur complement of this order costs more than sparse factors of the whole.
constexpr int64_t wideBorder = 512;

/// Whether the first of 2 x 2 blocks can be eliminated.
enum class Corner : std::uint8_t {
  None,
  /// It is SPD.
  Definite,
  /// It is also banded or sparse, so that forming the whole would lose much.
  Narrow,
};

/// What is known of a value that is made of blocks.
struct Structure {
  Grid grid;
  /// A block is zero, diagonal or sparse.
  bool savesWork = false;
  /// Its one reader is all that it would be formed for.
  bool hasOneReader = false;
  /// `grid` is that of the matrix whose inverse the value is.
  bool isInverted = false;
  Corner corner = Corner::None;
};

/// One of a product.
struct Factor {
  Matrix matrix;
  std::string name;
  /// Null once there is no more to be gained.
  const Structure *structure = nullptr;
  /// Its blocks, if it is at hand as such.
  std::optional<Grid> grid = {};
  bool isCheapToSlice = true;
};

class Expander {
public:
  Expander(func::FuncOp function, bool guarded)
      : properties(function), extents(properties.getExtents()), sparsity(function),
        guarded(guarded) {}

  void visit(Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case<AssumeOp, BlocksOp, InverseOp, LogdetOp, ProductOp, ScaleOp, SliceOp, SumOp,
              TransposeOp>([&](auto known) {
          GridBuilder b(known, extents);
          expand(b, known);
        });
  }

  /// Only now, since the analyses do not know the new values.
  void replaceAll() {
    for (auto [value, replacement] : llvm::reverse(replacements))
      value.replaceAllUsesExcept(replacement, replacement.getDefiningOp());
  }

private:
  auto isSparse() const {
    return [this](Value value) { return sparsity.isSparse(value); };
  }

  const Structure *find(Value value, bool isInverted = false) const {
    const auto found = structures.find(value.getAsOpaquePointer());
    return found != structures.end() && found->second.isInverted == isInverted ? &found->second
                                                                               : nullptr;
  }

  void remember(Value value, Structure structure) {
    structure.hasOneReader &= value.hasOneUse();
    structures[value.getAsOpaquePointer()] = std::move(structure);
  }

  /// `replacement`, with what is known of the matrix `value`.
  Value keepProperties(GridBuilder &b, Value value, Value replacement) const {
    const auto type = dyn_cast<ShapedType>(value.getType());
    if (!type || type.getRank() != 2 || llvm::is_contained(type.getShape(), 1))
      return replacement;
    const PropertiesAttr known = properties.getProperties(value);
    return known.getFlags() == Property::None && !known.getLower() && !known.getUpper()
               ? replacement
               : AssumeOp::create(b, type, replacement, known);
  }

  void replace(GridBuilder &b, Value value, const Matrix &matrix) {
    const Value replacement = keepProperties(b, value, b.convert(matrix, value.getType()));
    if (Operation *op = replacement.getDefiningOp(); op && op->use_empty())
      op->setLoc(value.getLoc());
    replacements.emplace_back(value, replacement);
  }

  void expand(GridBuilder &b, SliceOp op) {
    b.setInsertionPointAfter(op);
    if (const Value described = keepProperties(b, op, op); described != op.getResult())
      replacements.emplace_back(op, described);
  }

  /// Whether `value` is sparse or banded, or is made of such matrices by a few ops.
  bool isThin(Value value, int &budget) const {
    Operation *op = value.getDefiningOp();
    if (!isa<ShapedType>(value.getType()) || sparsity.isSparse(value) ||
        sparsity.isDiagonal(value) || isa_and_present<BandMatrixOp>(op))
      return true;
    --budget;
    return budget > 0 &&
           isa_and_present<AssumeOp, ProductOp, ScaleOp, SliceOp, SumOp, TransposeOp>(op) &&
           llvm::all_of(op->getOperands(), [&](Value operand) { return isThin(operand, budget); });
  }

  /// Beside sparse blocks a Schur complement is dense, where a factorization of the whole has
  /// little fill.
  Corner judgeCorner(BlocksOp op) const {
    const Value first = op.getBlock(0, 0);
    const la::Facts facts = properties.getFacts(first);
    if (!guarded || !facts.definite || llvm::any_of(op.getBlocks().drop_front(), isSparse()))
      return Corner::None;
    if (int budget = 64; op.getColumns() == 2 && !facts.isDiagonal() && isThin(first, budget) &&
                         isThin(op.getBlock(0, 1), budget) &&
                         extents.getExtents(op.getBlock(0, 1)).size() == 2 &&
                         extents.getExtents(op.getBlock(0, 1))[1].estimate >= wideBorder)
      return Corner::None;
    return sparsity.isSparse(first) || facts.lower <= thinWidth ? Corner::Narrow : Corner::Definite;
  }

  void expand(GridBuilder &b, BlocksOp op) {
    Partition shape = extents.getExtents(op);
    shape.resize(2);
    Structure structure{{shape[0], shape[1]}, /*savesWork=*/false, /*hasOneReader=*/true};
    for (auto [position, block] : llvm::enumerate(op.getBlocks())) {
      if (position % op.getColumns() == 0)
        structure.grid.blocks.emplace_back();
      const Matrix &matrix = structure.grid.blocks.back().emplace_back(b.read(block));
      const bool isLarge = !matrix.rows.isOne() && !matrix.columns.isOne();
      structure.savesWork |= isLarge && (!matrix || properties.getFacts(block).isDiagonal() ||
                                         sparsity.isSparse(block));
    }
    structure.corner = judgeCorner(op);
    replace(b, op, b.form(structure.grid, getName(op, "blocks")));
    if (op.getBlocks().size() > mostBlocks)
      return;
    if (structure.grid.countElements() >= fewestElements ||
        llvm::any_of(op.getBlocks(), isSparse()))
      remember(op, std::move(structure));
    else
      smallGrids[op] = std::move(structure.grid);
  }

  /// For an op that stays, should anything need its result formed.
  void passOn(Operation *op, function_ref<void(Structure &)> change) {
    if (const Structure *input = find(op->getOperands().back())) {
      Structure structure = *input;
      change(structure);
      remember(op->getResult(0), std::move(structure));
    }
  }

  void expand(GridBuilder &, AssumeOp op) {
    passOn(op, [](Structure &) {});
  }

  void expand(GridBuilder &b, TransposeOp op) {
    passOn(op, [&](Structure &structure) { structure.grid = b.transpose(structure.grid); });
  }

  void expand(GridBuilder &b, ScaleOp op) {
    passOn(op, [&](Structure &structure) {
      structure.grid = b.map(structure.grid,
                             [&](const Matrix &block) { return b.scale(op.getFactor(), block); });
      structure.corner = Corner::None;
    });
  }

  void expand(GridBuilder &, InverseOp op) {
    passOn(op, [](Structure &structure) { structure.isInverted = true; });
  }

  /// Always safe: each element gets the additions that it would have had, but for those of zeros.
  void expand(GridBuilder &b, SumOp op) {
    const Structure *first = find(op.getTerms().front());
    if (!first || !llvm::all_of(op.getTerms(), [&](Value term) {
          const Structure *other = find(term);
          return other && other->grid.getRowPartition() == first->grid.getRowPartition() &&
                 other->grid.getColumnPartition() == first->grid.getColumnPartition();
        }))
      return;
    Structure sum{first->grid, /*savesWork=*/true, /*hasOneReader=*/true};
    for (const Value term : op.getTerms().drop_front())
      sum.grid = b.add(sum.grid, find(term)->grid);
    sum.savesWork = llvm::all_of(op.getTerms(), [&](Value term) { return find(term)->savesWork; });
    replace(b, op, b.form(sum.grid, getName(op, "blocks")));
    remember(op, std::move(sum));
  }

  /// Always safe: LU would factor the same blocks.
  void expand(GridBuilder &b, LogdetOp op) {
    const Structure *matrix = find(op.getInput());
    if (!matrix || !isBlockTriangular(matrix->grid))
      return;
    SmallVector<Value> terms;
    for (auto [position, row] : llvm::enumerate(matrix->grid.blocks)) {
      const Matrix &block = row[position];
      const Type square = analysis::ExtentAnalysis::getType({block.rows, block.rows}, op.getType());
      terms.push_back(LogdetOp::create(b, op.getType(), b.convert(block, square)));
    }
    replacements.emplace_back(op, SumOp::create(b, op.getLoc(), terms));
  }

  Factor readFactor(GridBuilder &b, Value value) const {
    Factor factor{b.read(value), getName(value, "blocks"), find(value)};
    if (factor.structure)
      factor.grid = factor.structure->grid;
    else if (const auto small = smallGrids.find(value); small != smallGrids.end())
      factor.grid = small->second;
    else
      factor.structure = find(value, /*isInverted=*/true);
    const la::Facts facts = properties.getFacts(value);
    const bool isVector = factor.matrix.rows.isOne() || factor.matrix.columns.isOne();
    factor.isCheapToSlice = !sparsity.isSparse(value) &&
                            (isVector || (facts.lower > thinWidth && facts.upper > thinWidth &&
                                          !isa_and_present<InverseOp, PseudoinverseOp, ProductOp>(
                                              analysis::lookThroughViews(value).getDefiningOp())));
    return factor;
  }

  /// The product of `factors`, with these blocks along its rows or else along its columns. None if
  /// that would form a matrix that is better left as it is.
  static std::optional<Grid> gather(GridBuilder &b, ArrayRef<Factor> factors,
                                    const Partition &partition, bool alongRows) {
    const Factor &first = factors.front();
    if (factors.size() == 1 && first.grid &&
        partition == (alongRows ? first.grid->getRowPartition() : first.grid->getColumnPartition()))
      return first.grid;
    if (factors.size() == 1 && !first.isCheapToSlice && partition.size() > 1)
      return std::nullopt;
    const Matrix whole = b.multiply(llvm::map_to_vector(factors, std::mem_fn(&Factor::matrix)));
    const std::string name = factors.size() == 1 ? first.name : "product";
    return alongRows ? b.split(whole, partition, {whole.columns}, name)
                     : b.split(whole, {whole.rows}, partition, name);
  }

  /// `factor` times `right`. None if the blocks of `factor` are of no use for that.
  std::optional<Grid> applyToRight(GridBuilder &b, const Factor &factor,
                                   ArrayRef<Factor> right) const {
    const auto &[grid, savesWork, hasOneReader, isInverted, corner] = *factor.structure;
    // Refinement and the test take several times the work of a solve, for each column.
    const bool isThin = right.back().matrix.columns.estimate <= thinWidth;
    const bool isSaddlePoint =
        (corner == Corner::Narrow || (corner == Corner::Definite && isThin)) &&
        grid.height() == 2 && grid.getRowPartition() == grid.getColumnPartition();
    if (isInverted && !isBlockTriangular(grid) && !isSaddlePoint)
      return std::nullopt;
    const std::optional<Grid> side =
        gather(b, right, grid.getColumnPartition(), /*alongRows=*/true);
    if (!side)
      return std::nullopt;
    if (!isInverted)
      return b.multiply(grid, *side);
    return isBlockTriangular(grid) ? substitute(b, grid, *side)
                                   : solveBySchurComplement(b, grid, *side, "the block matrix");
  }

  /// Multiplies the factor at `position` by its neighbours up to where the chain is narrowest, on
  /// the side where that is narrower. Returns the position of the result, if it was worth it.
  ///
  /// Always safe, but for `applyToRight`: it is one order of the product, without its zeros.
  std::optional<size_t> absorb(GridBuilder &b, SmallVector<Factor> &factors, size_t position) {
    const Structure &structure = *factors[position].structure;
    size_t begin = position;
    size_t end = position + 1;
    int64_t narrowest = std::numeric_limits<int64_t>::max();
    for (size_t last = position + 1; last < factors.size(); ++last)
      if (factors[last].matrix.columns.estimate < narrowest)
        std::tie(narrowest, end) = std::pair(factors[last].matrix.columns.estimate, last + 1);
    for (size_t first = position; first-- > 0 && !structure.isInverted;)
      if (factors[first].matrix.rows.estimate < narrowest)
        std::tie(narrowest, begin, end) =
            std::tuple(factors[first].matrix.rows.estimate, first, position + 1);
    const ArrayRef<Factor> group = ArrayRef(factors).slice(begin, end - begin);
    if (group.size() == 1 ||
        !(structure.savesWork || (structure.hasOneReader && narrowest <= thinWidth)))
      return std::nullopt;

    std::optional<Grid> product;
    if (begin == position)
      product = applyToRight(b, group.front(), group.drop_front());
    else if (const auto left = gather(b, group.drop_back(), structure.grid.getRowPartition(),
                                      /*alongRows=*/false))
      product = b.multiply(*left, structure.grid);
    if (!product)
      return std::nullopt;
    factors[begin] = {b.form(*product, "product"), "product", nullptr, product};
    factors.erase(factors.begin() + begin + 1, factors.begin() + end);
    return begin;
  }

  void expand(GridBuilder &b, ProductOp op) {
    if (op.getFactors().size() == 1)
      return passOn(op, [](Structure &) {});
    if (llvm::none_of(op.getFactors(),
                      [&](Value factor) { return find(factor) || find(factor, true); }))
      return;
    auto factors =
        llvm::map_to_vector(op.getFactors(), [&](Value value) { return readFactor(b, value); });
    for (size_t position = factors.size(); position-- > 0;)
      if (factors[position].structure)
        position = absorb(b, factors, position).value_or(position);
    if (factors.size() == op.getFactors().size())
      return;
    replace(b, op,
            factors.size() == 1
                ? b.form(*factors.front().grid, getName(op, "blocks"))
                : b.multiply(llvm::map_to_vector(factors, std::mem_fn(&Factor::matrix))));
    if (factors.size() == 1 && isa<ShapedType>(op.getType()))
      remember(op, {*factors.front().grid});
  }

  const analysis::PropertyAnalysis properties;
  const analysis::ExtentAnalysis &extents;
  const sparse::SparsityAnalysis sparsity;
  const bool guarded;
  /// By value. Factors point into it.
  std::unordered_map<void *, Structure> structures;
  /// Their blocks serve only beside a large one.
  DenseMap<Value, Grid> smallGrids;
  SmallVector<std::pair<Value, Value>> replacements;
};

struct ExpandBlocks : impl::ExpandBlocksPassBase<ExpandBlocks> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    SmallVector<Operation *> ops;
    function.walk([&](IndexedOpInterface op) { ops.push_back(op); });
    if (llvm::none_of(ops, llvm::IsaPred<BlocksOp, SliceOp>))
      return markAllAnalysesPreserved();
    Expander expander(function, guarded);
    for (Operation *op : ops)
      expander.visit(op);
    expander.replaceAll();
    eraseDeadOps(function);
  }
};

} // namespace
} // namespace texc::parts
