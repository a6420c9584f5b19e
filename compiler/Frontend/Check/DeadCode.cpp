#include "compiler/Frontend/Check/DeadCode.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::frontend {
namespace {

/// Marks from the results backwards. Counting uses would not do: a variable of a loop uses itself,
/// and a loop's condition has an effect, yet neither is a reason to keep it.
class Liveness {
public:
  explicit Liveness(func::FuncOp function) {
    function.walk([&](Operation *op) {
      if (isa<func::ReturnOp, RequireOp, ShowOp>(op))
        mark(op);
    });
    while (!worklist.empty())
      visit(worklist.pop_back_val());
  }

  bool isLive(Operation *op) const { return ops.contains(op); }
  bool isLive(const RepeatOp::Variable &variable) const {
    return values.contains(variable.current) || values.contains(variable.final);
  }

private:
  void mark(Value value) {
    if (value && values.insert(value).second)
      worklist.push_back(value);
  }

  void mark(Operation *op) {
    if (isa<func::FuncOp>(op) || !ops.insert(op).second)
      return;
    mark(op->getParentOp());
    if (auto loop = dyn_cast<RepeatOp>(op)) {
      ops.insert(loop.getYield());
      mark(loop.getCount());
      mark(loop.getSkip());
      mark(loop.getYield().getStop());
      return;
    }
    for (const Value operand : op->getOperands())
      mark(operand);
  }

  void markVariable(RepeatOp loop, unsigned number) {
    mark(loop.getInits()[number]);
    mark(loop.getYield().getValues()[number]);
  }

  void visit(Value value) {
    if (const auto result = dyn_cast<OpResult>(value)) {
      mark(result.getOwner());
      if (auto loop = dyn_cast<RepeatOp>(result.getOwner()))
        markVariable(loop, result.getResultNumber());
    } else if (RepeatOp loop = getLoopAround(value.getParentBlock());
               loop && value != loop.getPass()) {
      markVariable(loop, cast<BlockArgument>(value).getArgNumber() - 1);
    }
  }

  DenseSet<Operation *> ops;
  DenseSet<Value> values;
  SmallVector<Value> worklist;
};

} // namespace

void removeDeadCode(func::FuncOp function) {
  const Liveness liveness(function);
  SmallVector<Operation *> dead;
  SmallVector<RepeatOp> loops;
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!liveness.isLive(op)) {
      dead.push_back(op);
      return WalkResult::skip();
    }
    if (auto loop = dyn_cast<RepeatOp>(op))
      loops.push_back(loop);
    return WalkResult::advance();
  });
  // What is dead may form cycles, so it all lets go of its operands before any of it is erased.
  for (Operation *op : dead)
    op->dropAllReferences();
  for (RepeatOp loop : loops)
    for (const RepeatOp::Variable &variable : loop.getVariables())
      if (!liveness.isLive(variable)) {
        variable.initial->drop();
        variable.next->drop();
      }
  for (Operation *op : dead)
    op->erase();
  for (RepeatOp loop : loops)
    loop.removeUnusedVariables();
}

} // namespace texc::frontend
