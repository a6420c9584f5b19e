#include "compiler/Transforms/Buffers/Copies.h"

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::buffers {

/// What `op` calls the value that it leaves in `buffer`; empty if nothing.
static std::string nameAfter(Value buffer, Operation *op) {
  if (auto kernel = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [position, output] : llvm::enumerate(kernel.getDpsInits()))
      if (output == buffer)
        return analysis::getResultName(op, position);
  return "";
}

/// What the plan calls the contents of `buffer` when `op` starts.
static std::string nameBefore(Value buffer, Operation *op, const Lifetimes &lifetimes) {
  if (lifetimes.isTracked(buffer))
    for (Operation *writer : llvm::reverse(lifetimes.getWriters(buffer, lifetimes.before(op))))
      if (std::string name = nameAfter(buffer, op->getBlock()->findAncestorOpInBlock(*writer));
          !name.empty())
        return name;
  if (const std::optional<analysis::UserName> name = analysis::getUserName(buffer))
    return name->text;
  auto loop = op->getParentOfType<algebra::RepeatOp>();
  return loop ? nameBefore(buffer, loop, lifetimes) : "t";
}

/// The next op of the block after `op` that writes `buffer`, if any.
static Operation *nextWriter(Value buffer, Operation *op, const Lifetimes &lifetimes) {
  const auto writers = lifetimes.getWriters(buffer, lifetimes.after(op));
  if (!lifetimes.isTracked(buffer) || writers.empty())
    return nullptr;
  return op->getBlock()->findAncestorOpInBlock(**writers.begin());
}

static kernel::Step describe(memref::CopyOp copy, const Lifetimes &lifetimes) {
  const std::string source = nameBefore(copy.getSource(), copy, lifetimes);
  const std::optional<analysis::UserName> output = analysis::getUserName(copy.getTarget());
  Operation *writer = nextWriter(copy.getTarget(), copy, lifetimes);
  kernel::Step step;
  if (isa_and_present<algebra::RepeatOp>(writer)) {
    step.name = output ? output->text : "";
    step.reason = "the loop changes it, and " + source + " has to be kept";
  } else if (writer) {
    step.name = nameAfter(copy.getTarget(), writer);
    if (output && step.name.empty())
      step.name = output->text;
    step.reason = "the next step works in place, and " + source + " has to be kept";
  } else if (output) {
    step.name = output->text;
    step.reason = "the value could not be computed where " + step.name + " is stored";
  } else {
    step.name = source + "_old";
    step.reason = source + " is overwritten while its old value is still needed";
  }
  step.formula = step.name.empty() || step.name == source ? "copy of " + source
                                                          : step.name + " = copy of " + source;
  return step;
}

Operation *createCopy(OpBuilder &builder, Location location, Value from, Value to,
                      const kernel::Step &step) {
  const kernel::Operand source{from};
  const kernel::Operand target{to};
  const auto type = cast<MemRefType>(from.getType());
  if (type.getRank() <= 2)
    return kernel::CopyOp::create(builder, location, ArrayRef(source), ArrayRef(target), step);
  OperationState state(location, kernel::MapOp::getOperationName());
  kernel::buildKernel(state, source, target, step);
  state.addRegion();
  Region &region = builder.create(state)->getRegion(0);
  const OpBuilder::InsertionGuard restore(builder);
  Block *body = builder.createBlock(&region, {}, {type.getElementType(), type.getElementType()},
                                    {location, location});
  kernel::YieldOp::create(builder, location, body->getArgument(0));
  return region.getParentOp();
}

void lowerCopies(Operation *function, Lifetimes &lifetimes) {
  const analysis::ExtentAnalysis extents(function);
  const planning::Machine machine = analysis::getMachine(function);
  SmallVector<memref::CopyOp> copies;
  function->walk([&](memref::CopyOp copy) { copies.push_back(copy); });
  for (memref::CopyOp copy : copies) {
    const auto type = dyn_cast<MemRefType>(copy.getSource().getType());
    if (!type || type.getRank() == 0 || !algebra::findElementInfo(type))
      continue;
    kernel::Step step = describe(copy, lifetimes);
    step.seconds = analysis::forScalars(machine, type)
                       .seconds(0, 2 * extents.estimateElements(copy.getSource()));
    OpBuilder builder(copy);
    lifetimes.replace(copy,
                      createCopy(builder, copy.getLoc(), copy.getSource(), copy.getTarget(), step));
  }
}

} // namespace texc::buffers
