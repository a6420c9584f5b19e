#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using texc::algebra::getIndexNames;
using texc::algebra::IndexNames;

namespace texc::kernel {

DenseMap<Value, IndexNames> FusedOp::findFreeIndices() {
  DenseMap<Value, IndexNames> free;
  const auto insert = [](IndexNames &names, const std::string &name) {
    if (!llvm::is_contained(names, name))
      names.push_back(name);
  };
  for (auto [element, input, indices] :
       llvm::zip_equal(getBody()->getArguments(), getInputs(), getInputIndices()))
    for (auto [name, extent] :
         llvm::zip_equal(getIndexNames(indices), cast<ShapedType>(input.getType()).getShape()))
      if (extent != 1)
        insert(free[element], name);
  for (Operation &op : getBody()->without_terminator()) {
    auto fold = dyn_cast<FoldOp>(op);
    const IndexNames folded = fold ? getIndexNames(fold.getIndices()) : IndexNames();
    IndexNames names;
    for (const Value operand : op.getOperands())
      for (const std::string &name : free.lookup(operand))
        if (!llvm::is_contained(folded, name))
          insert(names, name);
    for (const Value result : op.getResults())
      free[result] = names;
  }
  return free;
}

static LogicalResult verifyFolds(FusedOp op) {
  const IndexNames kept =
      op.getOutputs().empty() ? IndexNames() : getIndexNames(op.getOutputIndices()[0]);
  llvm::StringSet<> unbound;
  for (const Attribute indices : op.getInputIndices())
    unbound.insert_range(getIndexNames(indices));
  for (const std::string &name : kept)
    unbound.erase(name);
  for (FoldOp fold : op.getBody()->getOps<FoldOp>())
    for (const std::string &name : getIndexNames(fold.getIndices()))
      if (!unbound.erase(name))
        return fold.emitOpError() << "needs an index of its own that an input has, not " << name;
  for (const std::string &name : op.findFreeIndices().lookup(op.getYielded()))
    if (!llvm::is_contained(kept, name))
      return op.emitOpError() << "yields a function of " << name << ", which its output lacks";
  return success();
}

LogicalResult FusedOp::verifyRegions() {
  if (getOutputs().size() > 1 || getInputIndices().size() != getInputs().size())
    return emitOpError("needs at most one output, and a list of indices for each operand");
  const auto lists =
      llvm::to_vector(llvm::concat<const Attribute>(getInputIndices(), getOutputIndices()));
  if (failed(algebra::verifyIndices(*this, getOperandTypes(), lists)))
    return failure();
  auto yield = getBody()->empty() ? YieldOp() : dyn_cast<YieldOp>(getBody()->back());
  const auto isElement = [&](Type type) {
    return getElementTypeOrSelf(type) == yield.getValue().getType();
  };
  if (!yield || getBody()->getNumArguments() != getInputs().size() ||
      !llvm::all_of(getBody()->getArgumentTypes(), isElement) ||
      !llvm::all_of(getOperandTypes(), isElement))
    return emitOpError("needs a body that takes an element of each input and yields one");
  if (getOutputs().empty() && !llvm::equal(getResultTypes(), yield->getOperandTypes()))
    return emitOpError("needs an output or one scalar result");
  return verifyFolds(*this);
}

} // namespace texc::kernel
