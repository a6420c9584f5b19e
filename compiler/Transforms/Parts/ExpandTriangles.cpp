#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Parts/Masks.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

#define GEN_PASS_DEF_EXPANDTRIANGLESPASS
#include "compiler/Transforms/Parts/Passes.h.inc"

namespace {

/// Row p of band storage, counting from 1, holds the diagonal upper + 1 - p.
Value takeBands(GridBuilder &b, TriangleOp op, BandMatrixOp band) {
  auto lower = static_cast<int64_t>(band.getLower());
  auto upper = static_cast<int64_t>(band.getUpper());
  const int64_t diagonal = op.getDiagonal();
  if (op.getUpper())
    lower = std::clamp<int64_t>(-diagonal, 0, lower);
  else
    upper = std::clamp<int64_t>(diagonal, 0, upper);
  const Partition shape{Extent{lower + upper + 1}, b.getExtents(op).back()};
  const Value top =
      arith::ConstantIndexOp::create(b, static_cast<int64_t>(band.getUpper()) - upper);
  Value bands =
      SliceOp::create(b, b.getTensorType(shape), band.getInput(),
                      ValueRange{top, arith::ConstantIndexOp::create(b, 0)}, b.getSizes(shape),
                      ArrayRef<int64_t>{1, 1},
                      getName(band.getInput(), "bands") + (op.getUpper() ? "[upper]" : "[lower]"));
  // The storage always has the main diagonal.
  if (op.getUpper() ? diagonal > 0 : diagonal < 0) {
    MaskBuilder masks(b, {"p", "j"}, shape);
    bands =
        masks.keep(bands, op.getUpper() ? "<=" : ">=", masks.spread(b.positions(shape[0]), {"p"}),
                   b.number(static_cast<double>(upper + 1 - diagonal)));
  }
  return BandMatrixOp::create(b, op.getType(), bands, lower, upper);
}

/// Always safe: no element is computed.
Value expand(TriangleOp op, const analysis::PropertyAnalysis &properties) {
  GridBuilder b(op, properties.getExtents());
  const Partition shape = b.getExtents(op);
  const int64_t diagonal = op.getDiagonal();
  if (properties.getFacts(op.getInput()).isDiagonal())
    return (op.getUpper() ? diagonal <= 0 : diagonal >= 0)
               ? Value(op.getInput())
               : ZeroOp::create(b, op.getType(), b.getSizes(shape));
  if (auto band = withoutAssumptions(op.getInput()).getDefiningOp<BandMatrixOp>())
    return takeBands(b, op, band);
  MaskBuilder masks(b, {"i", "j"}, shape);
  const Value rows = b.positions(shape[0]);
  return masks.keep(op.getInput(),
                    op.getUpper() ? "<=" : ">=", masks.subtractAll(rows, b.positions(shape[1])),
                    b.number(static_cast<double>(-diagonal)));
}

struct ExpandTriangles : impl::ExpandTrianglesPassBase<ExpandTriangles> {
  void runOnOperation() override {
    SmallVector<TriangleOp> ops;
    getOperation().walk([&](TriangleOp op) { ops.push_back(op); });
    if (ops.empty())
      return markAllAnalysesPreserved();
    const sparse::SparsityAnalysis sparsity(getOperation());
    const analysis::PropertyAnalysis properties(getOperation());
    // From the last, since the analyses do not know the new values.
    for (TriangleOp op : llvm::reverse(ops))
      if (!sparsity.isSparse(op.getInput()))
        replaceKeepingName(op, expand(op, properties));
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace texc::parts
