#include "compiler/Analysis/Spmv.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "compiler/Target/Cuda/Batches.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Algebra/AlgebraDialect.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#include <set>

using namespace mlir;

namespace texc::api {
namespace {

/// Where the present contents of a scalar or a buffer came from.
struct Origins {
  std::set<size_t> steps;
  std::set<std::string> inputs;
};

Value getBuffer(Value value) {
  while (auto view = value.getDefiningOp<ViewLikeOpInterface>())
    value = view.getViewSource();
  return value;
}

SmallVector<Value> getWrittenBuffers(Operation *op) {
  SmallVector<Value> buffers;
  for (const Value operand : op->getOperands())
    if (isa<MemRefType>(operand.getType()) && hasEffect<MemoryEffects::Write>(op, operand))
      buffers.push_back(getBuffer(operand));
  return buffers;
}

PlanStep describe(kernel::KernelOpInterface op, llvm::SourceMgr &sources) {
  const kernel::Step found = op.getStepAttr() ? op.getStepAttr().getValue() : kernel::Step{};
  PlanStep step;
  step.kernel = op->getName().stripDialect();
  step.formula = found.formula.empty() ? step.kernel : found.formula;
  step.repetitions = algebra::getRepetitions(op);
  step.flops = step.repetitions * found.flops;
  step.seconds = cuda::estimateInBatch(op, found).value_or(step.repetitions * found.seconds);
  step.reason = found.reason;
  step.derivation = found.derivation;
  step.runnersUp = found.runnersUp;
  step.isGuard = kernel::isGuardTest(op);
  step.schedules = analysis::getSchedules(op);
  step.place = findPlace(op.getLoc(), sources);
  if (auto call = dyn_cast<kernel::CallInterface>(op.getOperation()))
    step.subject = call.getSubject().value_or("");
  if (auto factor = dyn_cast<kernel::SparseFactorOp>(op.getOperation()))
    step.subject = factor.getSubject();
  return step;
}

class PlanReader {
public:
  PlanReader(FunctionOpInterface function, llvm::SourceMgr &sources)
      : function(function), sources(sources) {}

  Plan read() {
    for (const BlockArgument argument : function.getArguments())
      if (isInput(argument))
        origins[argument].inputs.insert(getName(argument));
    return read(function.getFunctionBody(), function.getName());
  }

private:
  Plan read(Region &body, StringRef name) {
    plan.name = name;
    plan.workspaceBytes = buffers::getWorkspaceBytes(body);
    visit(body.front());
    for (const BlockArgument argument : function.getArguments())
      for (const size_t step : origins[argument].steps)
        plan.steps[step].outputs.push_back(getName(argument));
    markGuards();
    return plan;
  }

  Plan readVersion(Region &body, StringRef name) {
    PlanReader reader(function, sources);
    for (const BlockArgument argument : function.getArguments())
      reader.origins[argument].inputs = origins[argument].inputs;
    return reader.read(body, name);
  }

  /// Marks the steps whose values only tests read.
  void markGuards() {
    std::vector<bool> isNeeded(plan.steps.size());
    for (size_t position = plan.steps.size(); position-- > 0;) {
      PlanStep &step = plan.steps[position];
      step.isGuard &= !isNeeded[position] && step.outputs.empty();
      for (const size_t earlier : step.after) {
        if (step.isGuard)
          plan.steps[earlier].isGuard = true;
        else
          isNeeded[earlier] = true;
      }
    }
  }

  void visit(Block &block) {
    for (Operation &op : block)
      op.walk<WalkOrder::PreOrder>([&](Operation *nested) { return visit(nested); });
  }

  std::string getName(BlockArgument argument) {
    auto name = function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), algebra::nameAttr);
    return name ? name.str() : "";
  }

  bool isInput(BlockArgument argument) {
    return !argument.getType().isIndex() &&
           !function.getArgAttr(argument.getArgNumber(), kernel::outputAttr);
  }

  /// The origins of all that `op` and its body use.
  Origins gather(Operation *op) {
    Origins all;
    op->walk([&](Operation *nested) {
      for (const Value operand : nested->getOperands()) {
        const Origins &found = origins[getBuffer(operand)];
        all.steps.insert(found.steps.begin(), found.steps.end());
        all.inputs.insert(found.inputs.begin(), found.inputs.end());
      }
    });
    return all;
  }

  void visitLoop(algebra::RepeatOp loop) {
    loops.push_back({loopCount++, loop.estimateCount(), loop->hasAttr(cuda::batchAttr)});
    for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
      origins[variable.current] = origins.lookup(variable.initial->get());
    visit(*loop.getBody());
    for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
      origins[variable.final] = origins.lookup(variable.next->get());
    loops.pop_back();
  }

  WalkResult visit(Operation *op) {
    if (auto loop = dyn_cast<algebra::RepeatOp>(op)) {
      visitLoop(loop);
      return WalkResult::skip();
    }
    if (auto guard = dyn_cast<kernel::GuardOp>(op))
      plan.fallback = {readVersion(guard.getFallback(), "the fallback")};
    if (auto branch = dyn_cast<kernel::BySizeOp>(op))
      for (auto [other, purpose] : llvm::drop_begin(llvm::zip_equal(
               branch.getPlans(), branch.getPurposes().getAsValueRange<StringAttr>())))
        plan.alternatives.push_back(readVersion(other, purpose));
    if (isa<kernel::GuardOp, kernel::BySizeOp>(op)) {
      visit(op->getRegion(0).front());
      return WalkResult::skip();
    }
    auto kernel = dyn_cast<kernel::KernelOpInterface>(op);
    if (!kernel && op->getNumRegions() > 0)
      return WalkResult::advance();
    Origins used = gather(op);
    if (kernel) {
      PlanStep &step = plan.steps.emplace_back(describe(kernel, sources));
      step.loops = loops;
      step.after.assign(used.steps.begin(), used.steps.end());
      step.inputs.assign(used.inputs.begin(), used.inputs.end());
      plan.flops += step.flops;
      plan.seconds += step.seconds;
      used = {{plan.steps.size() - 1}, {}};
    }
    for (const Value result : op->getResults())
      if (!result.getType().isIndex())
        origins[result] = used;
    for (const Value buffer : getWrittenBuffers(op))
      origins[buffer] = used;
    return WalkResult::skip();
  }

  FunctionOpInterface function;
  llvm::SourceMgr &sources;
  Plan plan;
  /// The loops that are open, and the number met so far.
  std::vector<PlanLoop> loops;
  size_t loopCount = 0;
  DenseMap<Value, Origins> origins;
};

} // namespace

void readInlining(Operation *function, Plan &plan) {
  plan.needsLibrary = !function->hasAttr(fixed::headersOnlyAttr);
  kernel::walkUsualPath(function->getRegion(0), [&](Operation *op) {
    plan.inlinedCalls += op->hasAttr(fixed::inlinedAttr);
    plan.groupedLoops += op->hasAttr(fixed::groupedAttr) || op->hasAttr(cuda::batchAttr);
  });
}

Plan readPlan(Operation *function, llvm::SourceMgr &sources) {
  return PlanReader(cast<FunctionOpInterface>(function), sources).read();
}

} // namespace texc::api
