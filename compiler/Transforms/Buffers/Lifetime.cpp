#include "compiler/Transforms/Buffers/Lifetime.h"

#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::buffers {

Lifetimes::Lifetimes(Operation *function) { number(function, 0); }

Interval Lifetimes::before(Operation *op) const {
  return {during(op->getBlock()).begin, during(op).begin};
}

Interval Lifetimes::after(Operation *op) const {
  return {during(op).end, during(op->getBlock()).end};
}

Interval Lifetimes::between(Operation *first, Operation *last) const {
  return {during(first).end, during(last).begin};
}

void Lifetimes::set(OpOperand &use, Value buffer) {
  forget(use.getOwner());
  use.set(buffer);
  record(use.getOwner());
}

void Lifetimes::replaceAllUses(Value from, Value to) {
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses()))
    set(use, to);
}

void Lifetimes::replace(Operation *op, Operation *replacement) {
  const Interval place = during(op);
  erase(op);
  ops[replacement] = place;
  record(replacement);
}

void Lifetimes::erase(Operation *op) {
  forget(op);
  ops.erase(op);
  op->erase();
}

const Lifetimes::Lifetime &Lifetimes::find(Value buffer) const {
  static const Lifetime unused;
  const auto found = buffers.find(buffer);
  return found == buffers.end() ? unused : found->second;
}

unsigned Lifetimes::number(Operation *op, unsigned time) {
  const unsigned begin = time++;
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      const unsigned blockBegin = time;
      for (Operation &inner : block)
        time = number(&inner, time);
      blocks[&block] = {blockBegin, time};
    }
  ops[op] = {begin, time};
  record(op);
  return time;
}

void Lifetimes::record(Operation *op) {
  if (isa<memref::DimOp>(op) || !ops.contains(op))
    return;
  for (const Value operand : op->getOperands()) {
    if (!isa<BaseMemRefType>(operand.getType()))
      continue;
    Lifetime &lifetime = buffers[kernel::getViewedArray(operand)];
    lifetime.escapes |= !isa<kernel::KernelOpInterface, kernel::ViewOp, memref::CopyOp,
                             memref::LoadOp, memref::StoreOp>(op);
    lifetime.all[during(op).begin] = op;
    if (hasEffect<MemoryEffects::Write>(op, operand))
      lifetime.writes[during(op).begin] = op;
  }
}

void Lifetimes::forget(Operation *op) {
  if (!ops.contains(op))
    return;
  for (const Value operand : op->getOperands())
    if (const auto found = buffers.find(kernel::getViewedArray(operand)); found != buffers.end()) {
      found->second.all.erase(during(op).begin);
      found->second.writes.erase(during(op).begin);
    }
}

} // namespace texc::buffers
