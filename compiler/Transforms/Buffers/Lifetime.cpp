#include "compiler/Transforms/Buffers/Lifetime.h"

#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::buffers {

std::optional<Lifetime> getLifetime(Value buffer, Block *block) {
  SmallVector<Use> uses;
  for (Operation *user : buffer.getUsers()) {
    if (isa<memref::DimOp>(user))
      continue;
    if (!isa<kernel::KernelOpInterface, memref::CopyOp, memref::LoadOp, memref::StoreOp>(user))
      return std::nullopt;
    if (Operation *op = block->findAncestorOpInBlock(*user))
      uses.push_back({op, hasEffect<MemoryEffects::Write>(user, buffer)});
  }
  llvm::sort(uses,
             [](const Use &left, const Use &right) { return left.op->isBeforeInBlock(right.op); });
  Lifetime lifetime;
  for (const Use &use : uses)
    if (!lifetime.empty() && lifetime.back().op == use.op)
      lifetime.back().writes |= use.writes;
    else
      lifetime.push_back(use);
  return lifetime;
}

bool isUsedWithin(const Lifetime &lifetime, Operation *first, Operation *last) {
  return llvm::any_of(lifetime, [&](const Use &use) {
    return !use.op->isBeforeInBlock(first) && !last->isBeforeInBlock(use.op);
  });
}

} // namespace texc::buffers
