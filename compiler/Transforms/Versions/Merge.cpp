#include "compiler/Transforms/Versions/Merge.h"

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Buffers/Copies.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::versions {
namespace {

/// Moves what `from` does, but for `holder`, into a new block of `region`, which is in `holder`.
void moveBody(func::FuncOp from, Operation *holder, Region &region) {
  Block &block = region.emplaceBlock();
  for (Operation &op : llvm::make_early_inc_range(from.front().without_terminator()))
    if (&op != holder)
      op.moveBefore(&block, block.end());
  auto builder = OpBuilder::atBlockEnd(&block);
  kernel::EndOp::create(builder, holder->getLoc());
  for (auto [own, shared] :
       llvm::zip_equal(from.getArguments(), holder->getParentOfType<func::FuncOp>().getArguments()))
    if (own != shared)
      own.replaceAllUsesWith(shared);
}

kernel::GuardOp wrapInGuard(func::FuncOp function) {
  auto builder = OpBuilder::atBlockTerminator(&function.front());
  auto guard = kernel::GuardOp::create(builder, function.getLoc());
  moveBody(function, guard, guard.getAttempt());
  return guard;
}

/// A sparse argument is not among them: it is written last, when nothing can fail any more.
SmallVector<BlockArgument> getUpdatedBuffers(func::FuncOp function) {
  return llvm::filter_to_vector(function.getArguments(), [&](BlockArgument argument) {
    return isa<MemRefType>(argument.getType()) &&
           function.getArgAttr(argument.getArgNumber(), kernel::updatedAttr);
  });
}

int64_t getBytes(Value buffer, const analysis::ExtentAnalysis &extents) {
  const double bytes =
      extents.estimateElements(buffer) * analysis::getScalarBytes(buffer.getType());
  return static_cast<int64_t>(std::min(bytes, 1e18));
}

/// Saves each updated argument before the guard, and restores it when the fallback starts.
void keepOldValues(func::FuncOp function, kernel::GuardOp guard) {
  const analysis::ExtentAnalysis extents(function);
  const planning::Machine machine = analysis::getMachine(function);
  uint64_t blocks = 0;
  function.walk([&](kernel::WorkspaceOp each) { blocks = std::max(blocks, each.getBlock() + 1); });
  OpBuilder before(guard);
  auto after = OpBuilder::atBlockBegin(&guard.getFallback().front());
  for (const BlockArgument argument : getUpdatedBuffers(function)) {
    const Location location = argument.getLoc();
    if (cast<MemRefType>(argument.getType()).getRank() == 0) {
      memref::StoreOp::create(after, location, memref::LoadOp::create(before, location, argument),
                              argument);
      continue;
    }
    SmallVector<Value> sizes;
    for (auto [dimension, extent] : llvm::enumerate(extents.getExtents(argument)))
      if (!extent.isFixed())
        sizes.push_back(memref::DimOp::create(before, location, argument, dimension));
    const Value saved = kernel::WorkspaceOp::create(before, location, argument.getType(), blocks++,
                                                    getBytes(argument, extents), sizes);
    const std::string name = analysis::getUserName(argument).value_or(analysis::UserName{"t"}).text;
    const double seconds = analysis::forScalars(machine, argument.getType())
                               .seconds(0, 2 * extents.estimateElements(argument));
    buffers::createCopy(before, location, argument, saved,
                        {.formula = fmt::format("{0}_saved = copy of {0}", name),
                         .name = name + "_saved",
                         .seconds = seconds,
                         .reason = "the fallback needs " + name + " as it was"});
    buffers::createCopy(after, location, saved, argument,
                        {.formula = fmt::format("{0} = copy of {0}_saved", name),
                         .name = name,
                         .seconds = seconds,
                         .reason = "the first attempt may have changed it"});
  }
}

ArrayAttr toAttribute(Builder &builder, const Polynomial &polynomial) {
  SmallVector<Attribute> terms;
  for (const auto &[exponents, coefficient] : llvm::reverse(polynomial.terms)) {
    SmallVector<double> numbers{coefficient};
    llvm::append_range(numbers, exponents);
    terms.push_back(builder.getDenseF64ArrayAttr(numbers));
  }
  return builder.getArrayAttr(terms);
}

} // namespace

bool isGuarded(func::FuncOp function) {
  const auto find = [](Operation *op) {
    return kernel::isGuardTest(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return function.walk(find).wasInterrupted();
}

int64_t getBackupBytes(func::FuncOp function) {
  const analysis::ExtentAnalysis extents(function);
  int64_t bytes = 0;
  for (const Value argument : getUpdatedBuffers(function))
    bytes = std::min<int64_t>(bytes + getBytes(argument, extents), 1e18);
  return bytes;
}

void addFallback(func::FuncOp function, func::FuncOp safe) {
  kernel::GuardOp guard = wrapInGuard(function);
  moveBody(safe, guard, guard.getFallback());
  keepOldValues(function, guard);
}

void addRefusal(func::FuncOp function, StringRef message) {
  kernel::GuardOp guard = wrapInGuard(function);
  auto builder = OpBuilder::atBlockEnd(&guard.getFallback().emplaceBlock());
  kernel::RefuseOp::create(builder, guard.getLoc(), ArrayRef<kernel::Operand>(),
                           ArrayRef<kernel::Operand>(),
                           kernel::Step{.formula = "stop with an error", .reason = message.str()})
      .setSubject(message);
  kernel::EndOp::create(builder, guard.getLoc());
}

void branchOnSizes(ArrayRef<Version> versions) {
  func::FuncOp function = versions.front().function;
  auto builder = OpBuilder::atBlockTerminator(&function.front());
  SmallVector<Attribute> costs;
  SmallVector<StringRef> purposes;
  for (const Version &version : versions) {
    costs.push_back(toAttribute(builder, version.work));
    purposes.push_back(version.purpose);
  }
  const SmallVector<BlockArgument> sizes = getSizeArguments(function);
  auto branch = kernel::BySizeOp::create(builder, function.getLoc(), ValueRange(ArrayRef(sizes)),
                                         builder.getArrayAttr(costs),
                                         builder.getStrArrayAttr(purposes), versions.size());
  for (auto [version, region] : llvm::zip_equal(versions, branch.getPlans()))
    moveBody(version.function, branch, region);
}

} // namespace texc::versions
