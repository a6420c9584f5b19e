#include "compiler/Target/Cuda/Residence.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace texc::cuda {

DenseSet<Value> findDeviceScalars(Operation *function) {
  DenseSet<Value> found;
  SmallVector<Value> pending;
  const auto add = [&](Value value) {
    if ((isa<FloatType>(value.getType()) || value.getType().isInteger(1)) &&
        found.insert(value).second)
      pending.push_back(value);
  };
  // A variable of a loop is one place, whichever of its values comes from the device.
  DenseMap<OpOperand *, std::array<Value, 2>> variables;
  function->walk([&](Operation *op) {
    if (isa<kernel::KernelOpInterface, memref::LoadOp>(op))
      llvm::for_each(op->getResults(), add);
    if (auto loop = dyn_cast<algebra::RepeatOp>(op))
      for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
        variables[variable.initial] = variables[variable.next] = {variable.current, variable.final};
  });
  while (!pending.empty())
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      if (const auto variable = variables.find(&use); variable != variables.end())
        llvm::for_each(variable->second, add);
      else if (!isa<algebra::RepeatOp>(use.getOwner()))
        llvm::for_each(use.getOwner()->getResults(), add);
    }
  return found;
}

bool isWritten(BlockArgument argument) {
  auto function = cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  return function.getArgAttr(argument.getArgNumber(), kernel::outputAttr) ||
         function.getArgAttr(argument.getArgNumber(), kernel::updatedAttr);
}

} // namespace texc::cuda
