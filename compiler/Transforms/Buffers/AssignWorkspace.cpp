#include "compiler/Analysis/Extents.h"
#include "compiler/Transforms/Buffers/Lifetime.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <fmt/core.h>

#include <map>

using namespace mlir;

namespace texc::buffers {

#define GEN_PASS_DEF_ASSIGNWORKSPACEPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

struct Temporary {
  memref::AllocOp alloc;
  Operation *first;
  /// The times of its first and last uses. A use in a loop lasts as long as the loop.
  size_t begin;
  size_t end;
  int64_t bytes;

  bool overlaps(const Temporary &other) const { return begin <= other.end && other.begin <= end; }
};

int64_t saturate(double bytes) { return static_cast<int64_t>(std::min(bytes, 9e18)); }

SmallVector<Temporary> findTemporaries(func::FuncOp function) {
  const analysis::ExtentAnalysis extents(function);
  DenseMap<Operation *, std::pair<size_t, size_t>> times;
  size_t time = 0;
  SmallVector<memref::AllocOp> allocs;
  function->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions())
      times[op].first = ++time;
    times[op].second = time;
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      allocs.push_back(alloc);
  });
  SmallVector<Temporary> temporaries;
  for (memref::AllocOp alloc : allocs) {
    const std::optional<Lifetime> lifetime = getLifetime(alloc, alloc->getBlock());
    if (!lifetime || lifetime->empty() ||
        llvm::any_of(alloc->getUsers(), llvm::IsaPred<memref::DimOp>))
      continue;
    const double bytes =
        extents.estimateElements(alloc) * alloc.getType().getElementTypeBitWidth() / 8;
    Operation *first = lifetime->front().op;
    temporaries.push_back(
        {alloc, first, times[first].first, times[lifetime->back().op].second, saturate(bytes)});
  }
  llvm::sort(temporaries, [&](const Temporary &left, const Temporary &right) {
    return std::pair(left.begin, times[left.alloc]) < std::pair(right.begin, times[right.alloc]);
  });
  return temporaries;
}

/// The block of each temporary. Blocks are numbered in the order of their first use.
SmallVector<size_t> assignBlocks(ArrayRef<Temporary> temporaries) {
  auto order = llvm::to_vector(llvm::seq(temporaries.size()));
  llvm::sort(order, [&](size_t left, size_t right) {
    return std::pair(-temporaries[left].bytes, left) < std::pair(-temporaries[right].bytes, right);
  });
  SmallVector<SmallVector<size_t>> blocks;
  for (const size_t next : order) {
    auto *block = llvm::find_if(blocks, [&](ArrayRef<size_t> tenants) {
      return llvm::none_of(
          tenants, [&](size_t tenant) { return temporaries[tenant].overlaps(temporaries[next]); });
    });
    (block == blocks.end() ? blocks.emplace_back() : *block).push_back(next);
  }
  llvm::sort(blocks, [](ArrayRef<size_t> left, ArrayRef<size_t> right) {
    return *llvm::min_element(left) < *llvm::min_element(right);
  });
  SmallVector<size_t> numbers(temporaries.size());
  for (auto [number, tenants] : llvm::enumerate(blocks))
    for (const size_t tenant : tenants)
      numbers[tenant] = number;
  return numbers;
}

std::string describeBytes(int64_t bytes) {
  auto amount = static_cast<double>(bytes);
  std::string text = fmt::format("{} bytes", bytes);
  for (const char *unit : {"KiB", "MiB", "GiB", "TiB"}) {
    amount /= 1024;
    if (amount >= 1)
      text = fmt::format("{:.1f} {} ({} bytes)", amount, unit, bytes);
  }
  return text;
}

struct AssignWorkspace : impl::AssignWorkspacePassBase<AssignWorkspace> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (isForeign(function))
      return;
    SmallVector<Temporary> temporaries = findTemporaries(function);
    for (auto [temporary, block] : llvm::zip_equal(temporaries, assignBlocks(temporaries))) {
      OpBuilder builder(temporary.first);
      memref::AllocOp alloc = temporary.alloc;
      auto workspace = kernel::WorkspaceOp::create(builder, alloc.getLoc(), alloc.getType(), block,
                                                   temporary.bytes, alloc.getDynamicSizes());
      workspace->setDiscardableAttrs(alloc->getDiscardableAttrDictionary());
      alloc.replaceAllUsesWith(workspace.getResult());
      alloc.erase();
    }

    const int64_t needed = getWorkspaceBytes(function.getBody());
    if (memoryLimit > 0 && needed > memoryLimit) {
      emitError(function.getLoc())
          << "the plan needs " << describeBytes(needed) << " of workspace, but the memory limit is "
          << describeBytes(memoryLimit);
      signalPassFailure();
    }
  }
};

} // namespace

int64_t getWorkspaceBytes(Region &body) {
  std::map<uint64_t, uint64_t> blocks;
  double total = 0;
  kernel::walkUsualPath(body, [&](Operation *op) {
    if (auto workspace = dyn_cast<kernel::WorkspaceOp>(op)) {
      uint64_t &bytes = blocks[workspace.getBlock()];
      bytes = std::max(bytes, workspace.getBytes());
    }
    if (const auto held = op->getAttrOfType<IntegerAttr>(kernel::heldBytesAttr))
      total += static_cast<double>(held.getInt());
  });
  for (const auto &[block, bytes] : blocks)
    total += static_cast<double>(bytes);
  return saturate(total);
}

} // namespace texc::buffers
