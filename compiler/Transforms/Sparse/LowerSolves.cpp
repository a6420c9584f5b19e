// The part of the lowering that gives steps to the kernels of `texc-place-solves`.
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Sparse/Lowering.h"
#include "compiler/Transforms/Sparse/Subject.h"

#include <fmt/core.h>

using namespace mlir;
using texc::kernel::SparseKind;

namespace texc::sparse {

static StringRef getReason(SparseKind kind) {
  switch (kind) {
  case SparseKind::General:
    return "the data decide among substitution and MUMPS's Cholesky, LDL' and LU; the fill is "
           "estimated as for a plane mesh";
  case SparseKind::Symmetric:
    return "it is symmetric, so the data decide between MUMPS's Cholesky and LDL'; the fill is "
           "estimated as for a plane mesh";
  case SparseKind::Definite:
    return "it is positive definite, so MUMPS takes its Cholesky factor; the fill is estimated as "
           "for a plane mesh";
  case SparseKind::Lower:
  case SparseKind::Upper:
    return "a triangle is its own factor, and only its diagonal is checked";
  }
  llvm_unreachable("unknown kind");
}

FactoredMatrix Lowering::describeFactors(Value factors) const {
  auto op = factors.getDefiningOp<kernel::SparseFactorOp>();
  const SparseKind kind = op.getKind();
  return {.order = static_cast<double>(analysis.extents.getExtents(op.getInput())[0].estimate),
          .entries = sparsities.at(op.getInput()).entries,
          .isSymmetric = kind == SparseKind::Symmetric || kind == SparseKind::Definite,
          .isTriangular = kind == SparseKind::Lower || kind == SparseKind::Upper};
}

LogicalResult Lowering::lowerFactor(kernel::SparseFactorOp op) {
  if (!isSparse(op.getInput()))
    return op.emitOpError("needs a sparse matrix");
  const FactoredMatrix matrix = describeFactors(op);
  const Work work = matrix.factor(machine);
  const std::string name = commentary.name(op, nameAfter(op.getSubject(), "factors"));
  op.setStepAttr(kernel::StepAttr::get(
      builder.getContext(),
      kernel::Step{.formula = fmt::format("{} = factors of {}", name, op.getSubject().str()),
                   .name = name,
                   .flops = work.flops,
                   .seconds = work.seconds,
                   .reason = getReason(op.getKind()).str()}));
  op->setAttr(kernel::heldBytesAttr,
              builder.getI64IntegerAttr(static_cast<int64_t>(std::min(matrix.bytes(), 9e18))));
  return success();
}

/// `A`, `A'` or `(A + I)'`.
static std::string spellMatrix(Value factors, bool transposed) {
  const StringRef subject = factors.getDefiningOp<kernel::SparseFactorOp>().getSubject();
  if (!transposed)
    return subject.str();
  return subject.find_first_of(" */") == StringRef::npos ? subject.str() + "'"
                                                         : "(" + subject.str() + ")'";
}

void Lowering::lowerSolve(kernel::SparseSolveOp op) {
  const Value result = op.getResult(0);
  const FactoredMatrix matrix = describeFactors(op.getFactors());
  const Work work = matrix.solve(machine, analysis.extents.estimateElements(result) /
                                              std::max(matrix.order, 1.0));
  const size_t rank = getModes(result).size();
  const bool isFromRight = rank == 2 && op.getMode() == 1;
  const bool transposed = !matrix.isSymmetric && op.getTransposed() != isFromRight;
  const std::string inverse = "inv(" + spellMatrix(op.getFactors(), transposed) + ")";
  const std::string input = commentary.spell(op.getOutput());
  std::string formula = isFromRight ? input + "*" + inverse : inverse + "*" + input;
  if (rank > 2)
    formula = fmt::format("mode_product({}, {}, {})", input, inverse, op.getMode() + 1);
  const std::string name = commentary.name(result);
  op.setStepAttr(kernel::StepAttr::get(
      builder.getContext(),
      kernel::Step{.formula = name + " = " + formula,
                   .name = name,
                   .flops = work.flops,
                   .seconds = work.seconds,
                   .reason = matrix.isTriangular ? "substitution" : "solves with the factors"}));
}

kernel::StepAttr Lowering::getDeterminantStep(Operation *op, StringRef function) {
  const std::string matrix = spellMatrix(op->getOperand(0), /*transposed=*/false);
  return getStep(op->getResult(0), fmt::format("{}({})", function.str(), matrix),
                 describeFactors(op->getOperand(0)).order, 1, "from the pivots");
}

} // namespace texc::sparse
