#include "compiler/Transforms/LinearAlgebra/Program.h"

#include "compiler/Planning/Search/Limits.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::la {

Program::Program(ArrayRef<Operation *> ops, const analysis::PropertyAnalysis &properties,
                 const Boundaries &boundaries)
    : extents_(properties.getExtents()),
      reader(extents_, properties.getEstimates(), boundaries.reading), ops_(ops) {
  const llvm::DenseSet<Operation *> members(ops.begin(), ops.end());
  for (Operation *op : ops) {
    const Value value = op->getResult(0);
    const bool isCut = properties.isCut(value) || boundaries.cuts.contains(value);
    Expr expr = properties.read(reader, op, isCut);
    if (boundaries.keepsSharedValues && !isCut && !value.hasOneUse() && expr->kind == Kind::Product)
      reader.bind(value, expr = pool().group(expr));
    if (isCut ||
        llvm::any_of(value.getUsers(), [&](Operation *user) { return !members.contains(user); }))
      results_.push_back({value, expr});
  }
}

Exprs Program::roots() const {
  return llvm::map_to_vector<4>(results_, [](const Result &result) { return result.expr; });
}

Type Program::elementType() const { return getElementTypeOrSelf(ops_.front()->getResult(0)); }

bool Program::hasEinsums() const { return llvm::any_of(ops_, llvm::IsaPred<algebra::EinsumOp>); }

SmallVector<Extent> Program::getArrayExtents(Shape shape) {
  const SmallVector<Extent> modes = pool().modesOf(shape);
  return modes.empty() ? SmallVector<Extent>{Extent()} : modes;
}

std::unique_ptr<Plan> Program::plan(Options options) {
  if (algebra::RepeatOp loop = algebra::getLoopAround(ops_.front()->getBlock())) {
    options.passes = loop.estimateCount();
    for (const Value operand : reader.getOperands())
      options.invariantOperands.push_back(loop.isDefinedOutsideOfLoop(operand));
  }
  if (!hasEinsums())
    return std::make_unique<Plan>(pool(), roots(), options);

  std::unique_ptr<Plan> best = planWithinLimits(pool(), roots(), options, reader.getGuesses());
  constexpr double mostFlops = 1e11;
  llvm::DenseSet<Expr> seen;
  for (const auto &[value, expr] : results_)
    if (const double flops = findWholeProduct(*best, pool(), expr, seen); flops > mostFlops) {
      emitError(value.getLoc()) << fmt::format(
          "no order of contraction keeps its intermediates within the memory limit of {} bytes, "
          "and without them this takes {:.2g} flops",
          options.machine.memoryLimit, flops);
      return nullptr;
    }
  return best;
}

void Program::replace(OpBuilder &builder, function_ref<Value(const Result &)> build) {
  SmallVector<Value> replacements;
  for (const Result &result : results_) {
    builder.setInsertionPoint(result.value.getDefiningOp());
    replacements.push_back(build(result));
  }
  // A replacement may be the old value of an earlier result that is a cut.
  for (auto [result, replacement] : llvm::reverse(llvm::zip_equal(results_, replacements)))
    result.value.replaceAllUsesWith(replacement);
  llvm::SetVector<Operation *> constants;
  for (Operation *op : llvm::reverse(ops_)) {
    for (const Value operand : op->getOperands())
      if (matchPattern(operand, m_Constant()))
        constants.insert(operand.getDefiningOp());
    op->erase();
  }
  for (Operation *constant : constants)
    if (constant->use_empty())
      constant->erase();
}

void forEachProgram(Operation *function, const analysis::PropertyAnalysis &properties,
                    const Boundaries &boundaries, function_ref<void(Program &)> visit) {
  // Inner blocks come first, while the analysis still knows the outer values that they use.
  llvm::MapVector<std::pair<Block *, Type>, SmallVector<Operation *>> programs;
  function->walk([&](Block *block) {
    for (Operation &op : *block)
      if (analysis::isLinearAlgebra(&op) &&
          !(boundaries.keepsEinsums && isa<algebra::EinsumOp>(op)) &&
          !(boundaries.keepsAssertions && isa<algebra::AssumeOp, algebra::BandMatrixOp>(op)))
        programs[{block, getElementTypeOrSelf(op.getResult(0))}].push_back(&op);
  });
  for (const auto &[key, ops] : programs) {
    Program program(ops, properties, boundaries);
    visit(program);
  }
}

} // namespace texc::la
