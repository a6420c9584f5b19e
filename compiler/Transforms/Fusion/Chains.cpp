#include "compiler/Transforms/Fusion/Chains.h"

#include "dialects/Kernel/Strides.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using texc::kernel::getViewedArray;

namespace texc::fusion {
namespace {

/// How far a chain is followed.
constexpr size_t mostKernels = 24;

/// Whether all that `op` does shows in its results and in the dense arrays that it takes.
bool isMovable(Operation *op) {
  const auto isSparse = llvm::IsaPred<kernel::SparseType, kernel::SparseFactorsType>;
  if (op->hasTrait<OpTrait::IsTerminator>() || llvm::any_of(op->getOperandTypes(), isSparse) ||
      llvm::any_of(op->getResultTypes(), isSparse))
    return false;
  if (auto kernel = dyn_cast<DestinationStyleOpInterface>(op))
    return !kernel::isGuardTest(op) && kernel.getNumDpsInits() + op->getNumResults() > 0;
  return op->getNumRegions() == 0 &&
         (isPure(op) || isa<memref::AllocOp, memref::DimOp, memref::LoadOp, memref::StoreOp>(op));
}

/// What some ops define, read and write.
class Footprint {
public:
  void add(Operation *op) {
    results.insert_range(op->getResults());
    for (const Value array : getArrays(op))
      isWritten[getViewedArray(array)] |= hasEffect<MemoryEffects::Write>(op, array);
  }

  bool definesOperandOf(Operation *op) const {
    return op
        ->walk([&](Operation *nested) {
          return llvm::any_of(nested->getOperands(), [&](Value v) { return results.contains(v); })
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  }

  bool mustPrecede(Operation *op) const {
    return definesOperandOf(op) || llvm::any_of(getArrays(op), [&](Value array) {
             const auto found = isWritten.find(getViewedArray(array));
             return found != isWritten.end() &&
                    (found->second || hasEffect<MemoryEffects::Write>(op, array));
           });
  }

private:
  static SmallVector<Value> getArrays(Operation *op) {
    return llvm::filter_to_vector(op->getOperands(), [&](Value operand) {
      return isa<MemRefType>(operand.getType()) && !isMemoryEffectFree(op);
    });
  }

  DenseSet<Value> results;
  DenseMap<Value, bool> isWritten;
};

/// Whether the result is a plain sum over the index, or a norm, which is that of the blocks' norms.
bool isSumOverIndex(const Link &link) {
  auto fused = dyn_cast<kernel::FusedOp>(link.op);
  if (!fused)
    return !isa<kernel::ReduceOp>(link.op);
  auto fold = fused.getYielded().getDefiningOp<kernel::FoldOp>();
  return fold && fold.getKind() == kernel::FoldKind::Add &&
         llvm::is_contained(algebra::getIndexNames(fold.getIndices()), link.names[link.index]);
}

bool takesBlocks(const Link &link, const analysis::ExtentAnalysis &extents) {
  auto gemm = dyn_cast<kernel::LoopGemmOp>(link.op);
  const auto suits = [&](const IndexedOperand &array) {
    const auto isKnown = [&](const Extent &each) {
      return each.isFixed() || extents.findSize(each);
    };
    const std::optional<unsigned> dimension = link.findDimension(array);
    // Indices that are read as one must stay without gaps.
    return isa<MemRefType>(array.get().getType()) && llvm::count(array.indices, link.index) <= 1 &&
           llvm::all_of(extents.getExtents(array.get()), isKnown) &&
           !(gemm && kernel::fusesIndices(gemm) && dimension &&
             *dimension + 1 < array.indices.size());
  };
  return llvm::all_of(link.getArrays(), suits) && (!link.sums() || isSumOverIndex(link));
}

/// The parts of arrays that a pass of the loop works on.
class Parts {
public:
  /// Adds those of `link`, unless a pass could then meet what another writes.
  bool add(const Link &link) {
    DenseMap<Value, Part> next = parts;
    for (const IndexedOperand &operand : link.getArrays()) {
      const Part own{operand.get(), link.findDimension(operand), operand.use == link.output.use};
      const auto [found, isNew] = next.try_emplace(getViewedArray(own.array), own);
      Part &known = found->second;
      if (known.array != own.array || known.dimension != own.dimension)
        known.dimension.reset();
      known.isWritten |= own.isWritten;
      if (!isNew && known.isWritten && !known.dimension)
        return false;
    }
    parts = std::move(next);
    return true;
  }

private:
  struct Part {
    Value array;
    /// The one in which every access is to the block of the pass.
    std::optional<unsigned> dimension;
    bool isWritten;
  };
  DenseMap<Value, Part> parts;
};

/// The index of `kernel` that an array carries over from `link`. With `needsWrite`, one of the two
/// must write the array.
std::optional<unsigned> followIndex(const Link &link, const IndexedKernel &kernel,
                                    bool needsWrite) {
  for (const IndexedOperand &from : link.getArrays())
    for (const IndexedOperand &to : kernel.getArrays())
      if (const std::optional<unsigned> dimension = link.findDimension(from);
          dimension && from.get() == to.get() &&
          (!needsWrite || from.use == link.output.use || to.use == kernel.output.use))
        return to.indices[*dimension];
  return std::nullopt;
}

/// Spreads the index of `first` to `kernels`, through results before shared inputs.
SmallVector<Link, 0> spreadIndex(const Link &first, SmallVector<IndexedKernel, 0> kernels) {
  SmallVector<Link, 0> links{first};
  const auto extend = [&](bool needsWrite) {
    for (const IndexedKernel &kernel : kernels)
      for (const Link &link : links)
        if (const std::optional<unsigned> index = followIndex(link, kernel, needsWrite)) {
          links.push_back({kernel, *index});
          kernels.erase(&kernel);
          return true;
        }
    return false;
  };
  while (extend(/*needsWrite=*/true) || extend(/*needsWrite=*/false))
    continue;
  return links;
}

} // namespace

std::optional<unsigned> Link::findDimension(const IndexedOperand &operand) const {
  const auto *found = llvm::find(operand.indices, index);
  return found == operand.indices.end() ? std::nullopt
                                        : std::optional<unsigned>(found - operand.indices.begin());
}

Chain findChain(const Link &first, const analysis::ExtentAnalysis &extents) {
  if (!takesBlocks(first, extents))
    return {};
  SmallVector<Operation *> ops{first.op};
  SmallVector<IndexedKernel, 0> kernels;
  size_t seen = 1;
  for (Operation *op = first.op->getNextNode(); isMovable(op) && seen < mostKernels;
       op = op->getNextNode()) {
    ops.push_back(op);
    seen += isa<kernel::KernelOpInterface>(op) ? 1 : 0;
    if (std::optional<IndexedKernel> kernel = IndexedKernel::read(op, extents))
      kernels.push_back(std::move(*kernel));
  }
  const SmallVector<Link, 0> candidates = spreadIndex(first, std::move(kernels));

  Chain chain;
  Parts parts;
  Footprint inside;
  Footprint after;
  for (Operation *op : ops) {
    const Link *link = llvm::find_if(candidates, [&](const Link &each) { return each.op == op; });
    if (link != candidates.end() && takesBlocks(*link, extents) && !after.mustPrecede(op) &&
        !inside.definesOperandOf(op) && parts.add(*link)) {
      chain.links.push_back(*link);
      inside.add(op);
    } else if (chain.links.empty()) {
      break;
    } else if (inside.mustPrecede(op) || after.mustPrecede(op)) {
      after.add(op);
    } else {
      chain.earlier.push_back(op);
    }
  }
  return chain;
}

bool isPrivate(Value array, ArrayRef<Link> links) {
  const auto takesBlock = [&](OpOperand &use) {
    return llvm::any_of(links, [&](const Link &link) {
      return link.op == use.getOwner() &&
             llvm::any_of(link.getArrays(), [&](const IndexedOperand &operand) {
               return operand.use == &use && operand.has(link.index);
             });
    });
  };
  return array.getDefiningOp<memref::AllocOp>() &&
         array.getParentBlock() == links.front().op->getBlock() &&
         llvm::all_of(array.getUses(), takesBlock);
}

} // namespace texc::fusion
