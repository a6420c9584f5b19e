// The part of the lowering for the functions that take a sparse tensor to a dense result.
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Sparse/Lowering.h"
#include "dialects/Kernel/KernelOps.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

Value Lowering::createEmpty(Value like) {
  return analysis.extents.createEmpty(builder, builder.getLoc(), analysis.extents.getExtents(like),
                                      getElementTypeOrSelf(like));
}

void Lowering::lowerNorm(NormOp op) {
  const Value input = op.getInput();
  const kernel::StepAttr step =
      getStep(op, "norm(" + commentary.spell(input) + ")", sparsities.at(input).entries, 2,
              "only the stored values count");
  define(op, kernel::SparseNormOp::create(builder, op.getType(), getNew(input), step));
}

void Lowering::lowerColumnNorms(ColumnNormsOp op) {
  const Value input = op.getInput();
  const kernel::StepAttr step =
      getStep(op, "column_norms(" + commentary.spell(input) + ")", sparsities.at(input).entries, 2,
              "only the stored values count");
  define(op, kernel::ColumnNormsOp::create(builder, TypeRange(op.getType()), getNew(input),
                                           op.getMode(), createEmpty(op), step)
                 .getResult(0));
}

void Lowering::lowerLeadingVectors(LeadingVectorsOp op) {
  const auto rows = static_cast<double>(analysis.extents.getExtents(op).front().estimate);
  const int64_t wanted = analysis.extents.getExtents(op).back().estimate;
  const double flops = rows * rows * ((4 * rows / 3) + (2 * static_cast<double>(wanted)));
  constexpr double efficiency = 0.2;
  const std::string name = commentary.name(op);
  const kernel::Step step{
      .formula = fmt::format("{} = leading_vectors({}, {})", name, commentary.spell(op.getInput()),
                             wanted),
      .name = name,
      .flops = flops,
      .seconds =
          analysis::forScalars(machine, op.getType()).seconds(flops / efficiency, rows * rows),
      .reason = "the eigenvectors of the Gram matrix serve if its eigenvalues are in range and the "
                "last one wanted is at least 1/256 of the first; otherwise it is formed and "
                "factored in twice the precision, for an SVD of the factor"};
  define(op, kernel::SparseLeadingVectorsOp::create(
                 builder, TypeRange(op.getType()), getNew(op.getInput()), op.getMode(),
                 getNew(op.getGram()), createEmpty(op),
                 kernel::StepAttr::get(builder.getContext(), step))
                 .getResult(0));
}

void Lowering::lowerFit(FitOp op) {
  readAsStored(op);
  const Value tensor = op.getInputs().front();
  const bool isFormed = op.getInputs().size() == 1;
  double elements = isFormed ? sparsities.at(tensor).entries : 0;
  for (const Value factor : op.getInputs().drop_front())
    elements += analysis.extents.estimateElements(factor);
  const kernel::StepAttr step =
      getStep(op, "fit(" + commentary.spell(tensor) + ", ...)", elements, 2,
              isFormed ? "the residual is formed"
                       : "the multiplied-out square serves if it is in range and the residual is "
                         "at least 1/32 of the tensor and of the model's terms; otherwise it is "
                         "computed again in twice the precision");
  const auto inputs =
      llvm::map_to_vector(op.getInputs(), [&](Value input) { return getNew(input); });
  define(op, kernel::FitOp::create(builder, op.getType(), inputs, getNew(op.getNorm()),
                                   getNew(op.getSquare()), op.getInputIndices(), step));
}

} // namespace texc::sparse
