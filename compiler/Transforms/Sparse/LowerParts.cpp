// Slices, triangles and updates of sparse tensors.
#include "compiler/Transforms/Sparse/Lowering.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::sparse {

/// As the runtime collects the entries.
static Sparsity inCoordinates(const Sparsity &sparsity) {
  return {
      sparsity.modes, sparsity.entries, {}, getNaturalLayout(Format::Coo, sparsity.modes.size())};
}

void Lowering::lowerSlice(algebra::SliceOp op) {
  Sparsity sparsity = inCoordinates(*analysis.getSparsity(op));
  const Sparsity &whole = sparsities.at(op.getInput());
  const Layout layout = whole.made.value_or(getNaturalLayout(whole.declared, whole.modes.size()));
  const SmallVector<Extent> kept = analysis.extents.getExtents(op);
  const bool isView =
      layout.isCompressed() && op.getSteps() == ArrayRef<int64_t>{1, 1} &&
      kept[layout.sparse[1]] == analysis.extents.getExtents(op.getInput())[layout.sparse[1]];
  if (isView && sparsity.modes.size() == 2)
    sparsity.made = layout;
  define(op,
         kernel::SparseExtractOp::create(
             builder, getSparseType(op.getType()), getNew(op.getInput()), op.getOffsets(),
             op.getSizes(), op.getSteps(), op.getLabel(),
             getStep(op, op.getLabel().str(), isView ? 0 : sparsity.entries, 0,
                     isView ? "a view of the same indices and values"
                            : "the entries of the part are renumbered")),
         sparsity);
}

void Lowering::lowerTriangle(algebra::TriangleOp op) {
  const Sparsity sparsity = inCoordinates(*analysis.getSparsity(op));
  const std::string formula =
      fmt::format("{}({}{})", op.getUpper() ? "triu" : "tril", commentary.spell(op.getInput()),
                  op.getDiagonal() == 0 ? "" : fmt::format(", {}", op.getDiagonal()));
  define(op,
         kernel::SparseTriangleOp::create(
             builder, getSparseType(op.getType()), getNew(op.getInput()), op.getUpper(),
             op.getDiagonal(),
             getStep(op, formula, sparsity.entries, 0, "the other entries are dropped")),
         sparsity);
}

void Lowering::lowerUpdate(algebra::UpdateOp op) {
  const Sparsity sparsity = inCoordinates(*analysis.getSparsity(op));
  const std::string whole = commentary.spell(op.getInput());
  const std::string formula =
      whole + " with " + op.getLabel().str() + " = " + commentary.spell(op.getPart());
  define(op,
         kernel::SparseInsertOp::create(
             builder, getSparseType(op.getType()), getNew(op.getPart()), getNew(op.getInput()),
             op.getOffsets(), op.getSizes(), op.getSteps(), op.getLabel(),
             getStep(op, formula, sparsity.entries, 0, "the entries of both are sorted together")),
         sparsity);
}

} // namespace texc::sparse
