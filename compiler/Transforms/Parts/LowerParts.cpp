#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace texc::parts {

#define GEN_PASS_DEF_LOWERPARTSPASS
#include "compiler/Transforms/Parts/Passes.h.inc"

namespace {

std::string getName(Value value) {
  if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
    return name->text;
  const auto result = dyn_cast<OpResult>(value);
  const std::string name =
      result ? analysis::getResultName(result.getOwner(), result.getResultNumber()) : "";
  return name.empty() ? "..." : name;
}

class Lowering {
public:
  explicit Lowering(func::FuncOp function)
      : extents(function), machine(analysis::getMachine(function)) {}

  Value lower(algebra::SliceOp op) {
    OpBuilder builder(op);
    const std::string name = getName(op);
    const std::string label = op.getLabel().str();
    const Value empty = tensor::EmptyOp::create(builder, op.getLoc(), op.getType(), op.getSizes());
    return create<kernel::ExtractOp>(
        op, op.getInput(), empty, op,
        {.formula = name == label ? "copy of " + label : name + " = " + label,
         .name = name,
         .reason = "the part is changed, or has to be contiguous, or outlives its array's value"});
  }

  Value lower(algebra::UpdateOp op) {
    return create<kernel::InsertOp>(op, op.getPart(), op.getInput(), op.getPart(),
                                    {.formula = op.getLabel().str() + " = " + getName(op.getPart()),
                                     .name = op.getLabel().split('[').first.str(),
                                     .reason = "the value could not be computed in its place"});
  }

private:
  template <class Kernel, class Op>
  Value create(Op op, Value input, Value output, Value part, kernel::Step step) {
    OpBuilder builder(op);
    step.seconds =
        analysis::forScalars(machine, op.getType()).seconds(0, 2 * extents.estimateElements(part));
    return Kernel::create(builder, op.getLoc(), TypeRange(op.getType()), input, op.getOffsets(),
                          op.getSizes(), op.getSteps(), op.getLabel(), output,
                          kernel::StepAttr::get(op.getContext(), step))
        .getResult(0);
  }

  const analysis::ExtentAnalysis extents;
  const planning::Machine machine;
};

/// Arrays that start with the same constant have come to share it, but each needs its own.
void separateConstants(kernel::MapOp map) {
  if (!map.getInputs().empty() || !map.getOutputs().front().getDefiningOp<tensor::EmptyOp>())
    return;
  for (OpOperand &use : llvm::make_early_inc_range(map->getUses())) {
    Operation *user = use.getOwner();
    auto insert = dyn_cast<kernel::InsertOp>(user);
    if (map->hasOneUse() || !(insert ? insert.isDpsInit(&use) : isa<algebra::RepeatOp>(user)))
      continue;
    OpBuilder builder(user);
    IRMapping values;
    builder.clone(*map.getOutputs().front().getDefiningOp(), values);
    use.set(builder.clone(*map, values)->getResult(0));
  }
}

struct LowerParts : impl::LowerPartsPassBase<LowerParts> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa<algebra::SliceOp, algebra::UpdateOp>(op))
        ops.push_back(op);
    });
    if (ops.empty())
      return markAllAnalysesPreserved();
    Lowering lowering(getOperation());
    // From the last, since the analysis does not know the new values.
    for (Operation *op : llvm::reverse(ops)) {
      auto slice = dyn_cast<algebra::SliceOp>(op);
      op->getResult(0).replaceAllUsesWith(slice ? lowering.lower(slice)
                                                : lowering.lower(cast<algebra::UpdateOp>(op)));
      op->erase();
    }
    getOperation().walk(separateConstants);
  }
};

} // namespace
} // namespace texc::parts
