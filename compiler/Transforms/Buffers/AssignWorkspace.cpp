#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Buffers/Lifetime.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <fmt/core.h>

#include <map>
#include <set>

using namespace mlir;

namespace texc::buffers {

#define GEN_PASS_DEF_ASSIGNWORKSPACEPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

struct Temporary {
  memref::AllocOp alloc;
  Operation *first;
  /// From its first use to its last. A use in a loop lasts as long as the loop.
  Interval life;
  int64_t bytes;
};

int64_t saturate(double bytes) { return static_cast<int64_t>(std::min(bytes, 9e18)); }

SmallVector<Temporary> findTemporaries(func::FuncOp function) {
  const analysis::ExtentAnalysis extents(function);
  const Lifetimes lifetimes(function);
  SmallVector<Temporary> temporaries;
  function.walk([&](memref::AllocOp alloc) {
    Block *block = alloc->getBlock();
    const auto users = lifetimes.getUsers(alloc, lifetimes.during(block));
    if (!lifetimes.isTracked(alloc) || users.empty() ||
        llvm::any_of(alloc->getUsers(), llvm::IsaPred<memref::DimOp>))
      return;
    const double bytes =
        extents.estimateElements(alloc) * alloc.getType().getElementTypeBitWidth() / 8;
    Operation *first = block->findAncestorOpInBlock(**users.begin());
    Operation *last = block->findAncestorOpInBlock(**std::prev(users.end()));
    const Interval life{lifetimes.during(first).begin, lifetimes.during(last).end};
    temporaries.push_back({alloc, first, life, saturate(bytes)});
  });
  llvm::stable_sort(temporaries, [](const Temporary &left, const Temporary &right) {
    return left.life.begin < right.life.begin;
  });
  return temporaries;
}

/// First fit: each life goes to the first block that is free throughout it.
class Blocks {
public:
  size_t place(Interval life) {
    // Lives of one size come in order of time, and the next size starts from the beginning.
    release(life.begin < now ? std::numeric_limits<unsigned>::max() : life.begin);
    now = life.begin;
    for (const size_t block : llvm::make_early_inc_range(candidates)) {
      // The lives in a block are disjoint, so only the first to end after `now` can be in the way.
      const auto next = beginsByEnd[block].upper_bound(now);
      if (next == beginsByEnd[block].end() || life.end <= next->second) {
        beginsByEnd[block].emplace(life.end, life.begin);
        return block;
      }
      if (next->second <= now) {
        occupiedUntil.emplace(next->first, block);
        candidates.erase(block);
      }
    }
    candidates.insert(beginsByEnd.size());
    beginsByEnd.push_back({{life.end, life.begin}});
    return beginsByEnd.size() - 1;
  }

private:
  void release(unsigned time) {
    const auto due = llvm::make_range(occupiedUntil.begin(), occupiedUntil.upper_bound(time));
    for (const size_t block : llvm::make_second_range(due))
      candidates.insert(block);
    occupiedUntil.erase(due.begin(), due.end());
  }

  std::vector<std::map<unsigned, unsigned>> beginsByEnd;
  /// A block that is occupied `now` is not tried again until its tenant's life ends, since
  /// thousands may be occupied at once.
  std::multimap<unsigned, size_t> occupiedUntil;
  std::set<size_t> candidates;
  unsigned now = 0;
};

/// The block of each temporary. Blocks are numbered in the order of their first use.
SmallVector<size_t> assignBlocks(ArrayRef<Temporary> temporaries) {
  auto order = llvm::to_vector(llvm::seq(temporaries.size()));
  llvm::stable_sort(order, [&](size_t left, size_t right) {
    return temporaries[left].bytes > temporaries[right].bytes;
  });
  Blocks blocks;
  SmallVector<size_t> numbers(temporaries.size());
  for (const size_t next : order)
    numbers[next] = blocks.place(temporaries[next].life);
  DenseMap<size_t, size_t> renumbered;
  for (size_t &number : numbers)
    number = renumbered.try_emplace(number, renumbered.size()).first->second;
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
    const int64_t limit = analysis::getMachine(function, {.memoryLimit = memoryLimit}).memoryLimit;
    if (limit > 0 && needed > limit) {
      emitError(function.getLoc())
          << "the plan needs " << describeBytes(needed) << " of workspace, but the memory limit is "
          << describeBytes(limit);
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
