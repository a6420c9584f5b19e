#include "compiler/Frontend/Check/Blocks.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using Side = std::optional<Extent>;

struct Block {
  Term term;
  /// Open at first for a `0` or an `I`.
  Side height = {};
  Side width = {};
};

using Row = std::vector<Block>;

Side addUp(ArrayRef<Side *> sides) {
  Extent total{0};
  for (const Side *side : sides)
    if (*side)
      total = total + **side;
    else
      return {};
  return total;
}

std::vector<Side *> getWidths(Row &row) {
  std::vector<Side *> widths;
  for (Block &block : row)
    widths.push_back(&block.width);
  return widths;
}

/// Fills in open sides from those that are known. Contradictions are left to be found later.
class Sizer {
public:
  Sizer(std::vector<Row> &rows, const Wanted &wanted) : rows(rows), wanted(wanted) {}

  /// A zero that nothing sizes has one row or column.
  void run() {
    do
      while (propagate()) {
      }
    while (settleOneZero());
  }

  /// Whether the blocks stand in columns.
  bool isGrid() const {
    std::vector<Side> widths(rows.front().size());
    for (const Row &row : rows) {
      if (row.size() != widths.size())
        return false;
      for (auto [width, block] : llvm::zip_equal(widths, row)) {
        if (width && block.width && width != block.width)
          return false;
        width = width ? width : block.width;
      }
    }
    return true;
  }

private:
  static bool equate(ArrayRef<Side *> sides) {
    const auto *known = llvm::find_if(sides, [](Side *side) { return side->has_value(); });
    bool hasChanged = false;
    for (Side *side : sides)
      if (known != sides.end() && !*side) {
        *side = **known;
        hasChanged = true;
      }
    return hasChanged;
  }

  /// Gives the one open side what the others leave of `total`.
  static bool complete(std::vector<Side *> sides, const Side &total) {
    const auto open = llvm::find_if(sides, [](Side *side) { return !*side; });
    if (!total || open == sides.end())
      return false;
    Side *side = *open;
    sides.erase(open);
    const Side others = addUp(sides);
    if (!others || (*total - *others).value < 1)
      return false;
    *side = *total - *others;
    return true;
  }

  bool propagate() {
    bool hasChanged = false;
    Side width = wanted.columns;
    std::vector<Side *> heights;
    for (Row &row : rows) {
      hasChanged |= equate(llvm::map_to_vector(row, [](Block &block) { return &block.height; }));
      for (Block &block : row)
        hasChanged |= block.term.timesIdentity && equate({&block.height, &block.width});
      heights.push_back(&row.front().height);
      if (const Side own = addUp(getWidths(row)))
        width = own;
    }
    if (isGrid())
      for (const size_t column : llvm::seq(rows.front().size()))
        hasChanged |=
            equate(llvm::map_to_vector(rows, [&](Row &row) { return &row[column].width; }));
    return hasChanged ||
           llvm::any_of(rows, [&](Row &row) { return complete(getWidths(row), width); }) ||
           complete(heights, wanted.rows);
  }

  bool settleOneZero() {
    for (Row &row : rows)
      for (Block &block : row)
        if (block.term.timesIdentity && !block.height)
          return false;
    for (Row &row : rows)
      for (Block &block : row)
        for (Side *side : {&block.height, &block.width})
          if (!*side) {
            side->emplace();
            return true;
          }
    return false;
  }

  std::vector<Row> &rows;
  const Wanted &wanted;
};

class Assembler : Context {
public:
  Assembler(const Context &context, SMRange range)
      : Context(context), builder(algebra.getBuilder()), range(range) {}

  Value evaluate(const ast::Expression &blocks, const Wanted &wanted) {
    std::vector<Row> rows;
    bool isValid = true;
    for (const ast::Expression &written : blocks.operands) {
      Row &row = rows.emplace_back();
      for (const ast::Expression &block : written.operands)
        isValid &= static_cast<bool>(row.emplace_back(read(block)).term.value);
    }
    if (!isValid)
      return {};
    Sizer sizer(rows, wanted);
    sizer.run();
    for (Row &row : rows)
      for (Block &block : row)
        if (block.term.timesIdentity && !block.height)
          return evaluator.settle(block.term, std::nullopt);

    std::vector<std::vector<Value>> values;
    for (const auto &[row, written] : llvm::zip_equal(rows, blocks.operands)) {
      values.emplace_back();
      for (const Block &block : row)
        values.back().push_back(settle(block));
      if (!checkHeights(values.back()) || !checkWidth(row, rows.front(), written.range))
        return {};
    }
    if (!sizer.isGrid())
      for (std::vector<Value> &row : values)
        row = {assemble({row})};
    return assemble(values);
  }

private:
  Block read(const ast::Expression &written) {
    Block block{evaluator.evaluateTerm(written)};
    const Value value = block.term.value;
    if (!value || block.term.timesIdentity ||
        (written.kind == ast::Expression::Kind::Number && written.number == 0))
      return block;
    if (value.shape().rank() > 2) {
      diagnostics.error(
          value.range,
          fmt::format("a block is a scalar, a vector or a matrix, but {}", value.describe()));
      return {};
    }
    return {block.term, value.shape().rowCount(), value.shape().columnCount()};
  }

  Value settle(const Block &block) {
    const Value value = block.term.value;
    const auto unlessOne = [](const Side &side) { return side->isOne() ? Side() : side; };
    if (block.term.timesIdentity)
      return evaluator.settle(block.term, block.height);
    if (value.getNumber() != 0)
      return value;
    // A scalar zero would be taken for any other number.
    const Shape shape = Shape::matrix(unlessOne(block.height), unlessOne(block.width));
    const Value zero = builder.zero(shape.rank() == 0 ? Shape{{Extent()}} : shape, value.range);
    return builder.recast(zero, shape);
  }

  bool checkHeights(ArrayRef<Value> row) {
    const Value *misfit = llvm::find_if(row, [&](Value block) {
      return block.shape().rowCount() != row.front().shape().rowCount();
    });
    if (misfit != row.end())
      diagnostics
          .error(misfit->range, fmt::format("the blocks of a row must have one height, but {}",
                                            misfit->describe()))
          .note(row.front().range, row.front().describe());
    return misfit == row.end();
  }

  static Extent getWidth(const Row &row) {
    Extent total{0};
    for (const Block &block : row)
      total = total + *(block.term.timesIdentity ? block.height : block.width);
    return total;
  }

  bool checkWidth(const Row &row, const Row &first, SMRange place) {
    if (getWidth(row) != getWidth(first))
      diagnostics.error(place, fmt::format("this row of blocks is {} wide, but the first is {}",
                                           getWidth(row).str(), getWidth(first).str()));
    return getWidth(row) == getWidth(first);
  }

  /// Scalars and columns make a column, and scalars and rows a row.
  Value assemble(const std::vector<std::vector<Value>> &grid) {
    if (grid.size() == 1 && grid.front().size() == 1)
      return grid.front().front().at(range);
    llvm::SmallVector<mlir::Value> blocks;
    Side rows;
    Side columns;
    const auto extend = [](Side &side, const Extent &more) { side = side ? *side + more : more; };
    bool hasRows = grid.size() > 1;
    bool hasColumns = grid.front().size() > 1;
    for (const std::vector<Value> &row : grid) {
      extend(rows, row.front().shape().rowCount());
      for (const Value block : row) {
        blocks.push_back(builder.asTensor(block));
        hasRows |= block.shape().rows().has_value();
        hasColumns |= block.shape().columns().has_value();
      }
    }
    for (const Value block : grid.front())
      extend(columns, block.shape().columnCount());
    const Shape shape = Shape::matrix(hasRows ? rows : Side(), hasColumns ? columns : Side());
    return builder.make<algebra::BlocksOp>(shape, range, builder.getResultType(shape), blocks,
                                           builder.getSizes(shape.extents, range),
                                           grid.front().size());
  }

  IrBuilder &builder;
  SMRange range;
};

} // namespace

Value evaluateBlocks(const ast::Expression &blocks, const Wanted &wanted, const Context &context) {
  return Assembler(context, blocks.range).evaluate(blocks, wanted);
}

} // namespace texc::frontend
