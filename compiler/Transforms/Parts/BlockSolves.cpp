#include "compiler/Transforms/Parts/BlockSolves.h"

#include "dialects/Kernel/KernelOps.h"

using namespace mlir;

namespace texc::parts {

static bool isZeroOnSide(const Grid &grid, bool above) {
  for (const size_t i : llvm::seq(grid.height()))
    for (const size_t j : llvm::seq(i))
      if (above ? grid.blocks[j][i] : grid.blocks[i][j])
        return false;
  return true;
}

bool isBlockTriangular(const Grid &grid) {
  return grid.getRowPartition() == grid.getColumnPartition() &&
         (isZeroOnSide(grid, /*above=*/true) || isZeroOnSide(grid, /*above=*/false));
}

Grid substitute(GridBuilder &b, const Grid &triangular, Grid right) {
  auto order = llvm::to_vector(llvm::seq(triangular.height()));
  if (!isZeroOnSide(triangular, /*above=*/true))
    std::ranges::reverse(order);
  for (auto [solved, i] : llvm::enumerate(order))
    for (auto [column, part] : llvm::enumerate(right.blocks[i])) {
      for (const size_t j : ArrayRef(order).take_front(solved))
        part = b.subtract(part, b.multiply({triangular.blocks[i][j], right.blocks[j][column]}));
      part = b.multiply({b.invert(triangular.blocks[i][i]), part});
    }
  return right;
}

Grid solveBySchurComplement(GridBuilder &b, const Grid &matrix, const Grid &right,
                            StringRef subject) {
  const Matrix &beside = matrix.blocks[0][1];
  const Matrix &below = matrix.blocks[1][0];
  const Matrix inverse = b.invert(matrix.blocks[0][0]);
  // With this sign it is positive definite for a saddle point.
  const Matrix complement =
      b.invert(b.subtract(b.multiply({below, inverse, beside}), matrix.blocks[1][1]));
  const auto settle = [&](Grid vector, const std::string &name) {
    for (auto [position, row] : llvm::enumerate(vector.blocks))
      row.front() = b.settle(row.front(), name + std::to_string(position + 1));
    return vector;
  };
  const auto solve = [&](Grid vector) {
    Matrix &first = vector.blocks[0].front();
    Matrix &second = vector.blocks[1].front();
    second = b.multiply({complement, b.subtract(b.multiply({below, inverse, first}), second)});
    first = b.multiply({inverse, b.subtract(first, b.multiply({beside, second}))});
    return vector;
  };

  const Grid rough = settle(solve(right), "rough");
  const Grid residual = b.add(right, b.map(b.multiply(matrix, rough), [&](const Matrix &image) {
    return b.subtract({{}, image.rows, image.columns}, image);
  }));
  Grid solution = settle(b.add(rough, solve(settle(residual, "residual"))), "refined");

  const auto magnitudes = [&](const Grid &grid) {
    return b.map(grid, [&](const Matrix &block) { return b.abs(block); });
  };
  const Grid sizes = magnitudes(matrix);
  SmallVector<kernel::Operand> compared;
  compared.push_back({b.flatten(b.form(b.multiply(matrix, solution), "image"))});
  compared.push_back({b.flatten(b.form(right, "side"))});
  compared.push_back({b.flatten(b.form(b.multiply(sizes, magnitudes(solution)), "terms"))});
  kernel::ExpectCloseOp::create(
      b, compared, ArrayRef<kernel::Operand>(),
      kernel::Step{.formula = "test: the Schur complement has solved with " + subject.str(),
                   .flops = 8 * right.countElements(),
                   .reason = "each equation's residual may be only a few roundings of its terms"})
      .setSubject(subject);
  return solution;
}

} // namespace texc::parts
