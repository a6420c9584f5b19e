#include "compiler/Transforms/LinearAlgebra/Program.h"

#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace texc::la {

Program::Program(ArrayRef<Operation *> ops, const analysis::PropertyAnalysis &properties,
                 Boundaries boundaries)
    : extents_(properties.getExtents()), reader(extents_), ops_(ops) {
  const llvm::DenseSet<Operation *> members(ops.begin(), ops.end());
  for (Operation *op : ops) {
    const Value value = op->getResult(0);
    Expr expr = properties.read(reader, op);
    const bool isCut = properties.isCut(value);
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
                    Boundaries boundaries, function_ref<void(Program &)> visit) {
  // Inner blocks come first, while the analysis still knows the outer values that they use.
  llvm::MapVector<std::pair<Block *, Type>, SmallVector<Operation *>> programs;
  function->walk([&](Block *block) {
    for (Operation &op : *block)
      if (analysis::isLinearAlgebra(&op) &&
          !(boundaries.keepsAssertions && isa<algebra::AssumeOp, algebra::BandMatrixOp>(op)))
        programs[{block, getElementTypeOrSelf(op.getResult(0))}].push_back(&op);
  });
  for (const auto &[key, ops] : programs) {
    Program program(ops, properties, boundaries);
    visit(program);
  }
}

} // namespace texc::la
