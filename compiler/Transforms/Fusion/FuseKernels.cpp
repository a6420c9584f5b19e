// Decides which intermediates are stored, and which are computed where they are read.
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Fusion/FusedBuilder.h"
#include "compiler/Transforms/Fusion/MatrixProducts.h"
#include "compiler/Transforms/Fusion/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace texc::fusion {

#define GEN_PASS_DEF_FUSEKERNELSPASS
#include "compiler/Transforms/Fusion/Passes.h.inc"

namespace {

/// To write an element and to read it once, in additions. `texc-tile-chains` keeps it in a cache.
constexpr double costOfStoring = 6;
/// These bound the length of a kernel's body.
constexpr size_t mostPlaces = 8;
constexpr unsigned mostStages = 48;

/// Where a kernel needs an element of an array.
struct Place {
  /// The kernel, and the loop within it.
  Operation *root;
  unsigned loop;
  /// Numbered throughout the block.
  Indices indices;
  double turns;

  bool operator==(const Place &) const = default;
};

bool hasAllIndices(const IndexedKernel &kernel, const IndexedOperand &operand) {
  return llvm::all_of(llvm::seq<unsigned>(kernel.extents.size()),
                      [&](unsigned index) { return operand.has(index); });
}

bool isLibraryProduct(const IndexedKernel &kernel) {
  using namespace kernel;
  return isa<GemmOp, GemvOp, GettOp, LoopGemmOp>(kernel.op);
}

/// Whether it is a product of two matrices for which loops need no blocking: the sum is very short,
/// or one of the two fits in the first cache.
bool isThinProduct(const IndexedKernel &kernel) {
  constexpr double shortSum = 8;
  constexpr double smallSide = 64;
  if (!isLibraryProduct(kernel) || kernel.extents.size() != 3 || kernel.getReduced().size() != 1)
    return false;
  const double terms = kernel.count(kernel.getReduced());
  return terms <= shortSum ||
         (terms <= smallSide && llvm::any_of(kernel.inputs, [&](const IndexedOperand &input) {
            return kernel.count(input.indices) <= smallSide * terms;
          }));
}

/// Any other product in which every operand is read many times needs GEMM's blocking, and so does a
/// permutation of many indices.
bool isStage(const IndexedKernel &kernel) {
  if (kernel.op->getNumResults() != 1 || isa<kernel::FusedOp, kernel::NormOp>(kernel.op))
    return false;
  if (isa<kernel::PermuteOp>(kernel.op))
    return kernel.extents.size() <= 2;
  return !isLibraryProduct(kernel) || isThinProduct(kernel) ||
         llvm::any_of(kernel.getArrays(),
                      [&](const IndexedOperand &array) { return hasAllIndices(kernel, array); });
}

/// Whether the kernel is a reduction whose own loops would be neither vectorised nor contiguous.
bool reducesSlowly(const Stage &stage) {
  if (auto reduction = dyn_cast<kernel::ReduceOp>(stage.op))
    return reduction.getFunctionName() == kernel::stringifyFoldKind(kernel::FoldKind::Max);
  auto loops = dyn_cast<kernel::LoopsOp>(stage.op);
  if (!loops || stage.getReduced().empty() || stage.extents.size() != 2)
    return false;
  const std::string innermost = algebra::getIndexNames(loops.getOrder()).back();
  return llvm::any_of(stage.inputs, [&](const IndexedOperand &input) {
    const auto *fastest = llvm::find_if(input.indices, [](unsigned i) { return i != unitIndex; });
    return hasAllIndices(stage, input) && stage.names[*fastest] != innermost;
  });
}

class Fuser {
public:
  Fuser(Block &block, const analysis::ExtentAnalysis &extents, const planning::Machine &machine)
      : extents(extents), machine(machine) {
    for (Operation &op : block)
      if (std::optional<IndexedKernel> kernel = IndexedKernel::read(&op, extents);
          kernel && isStage(*kernel))
        add(Stage(std::move(*kernel)));
    for (Stage &stage : llvm::make_second_range(llvm::reverse(stages)))
      decide(stage);
  }

  /// Adds the results to replace, with their replacements, and the kernels to erase.
  void build(SmallVectorImpl<std::pair<Value, Value>> &replacements,
             SmallVectorImpl<Operation *> &erased) const {
    for (const auto &[result, stage] : stages) {
      const bool isRoot =
          !stage.isInlined &&
          (sizes.lookup(stage.op) > 0 || (isLarge(stage.countTurns()) && reducesSlowly(stage)));
      if (isRoot)
        replacements.emplace_back(
            result,
            createFused(stage, stages, extents, analysis::forScalars(machine, result.getType())));
      if (isRoot || stage.isInlined)
        erased.push_back(stage.op);
    }
  }

private:
  /// Smaller arrays stay in the first caches in any case.
  bool isLarge(double elements) const {
    constexpr double bytesForEachElement = 64;
    return elements * bytesForEachElement >= static_cast<double>(machine.l2Bytes);
  }

  /// A fused kernel takes the extent of a sum from an input. So a sum along a broadcast, for which
  /// none would be left, is no stage.
  void add(Stage stage) {
    const auto isCarried = [&](unsigned index) {
      return llvm::any_of(stage.reads, [&](const IndexedOperand &operand) {
        return llvm::any_of(llvm::enumerate(operand.indices), [&](const auto &dimension) {
          return dimension.value() == index &&
                 !broadcasts.contains({operand.get(), dimension.index()});
        });
      });
    };
    if (!llvm::all_of(stage.getReduced(), isCarried))
      return;
    const Value result = stage.op->getResult(0);
    for (auto [dimension, index] : llvm::enumerate(stage.output.indices))
      if (!isCarried(index))
        broadcasts.insert({result, dimension});
    stages.insert({result, std::move(stage)});
  }

  /// The distinct places at which the result is needed; none if it is needed whole.
  SmallVector<Place> findPlaces(const Stage &stage) const {
    SmallVector<Place> all;
    for (OpOperand &use : stage.op->getUses()) {
      const auto found = places.find(&use);
      if (found == places.end())
        return {};
      for (const Place &place : found->second)
        if (!llvm::is_contained(all, place))
          all.push_back(place);
    }
    return all;
  }

  /// The library is the faster, unless loops save a large array: an operand, or the result of a
  /// thin product that is then reduced.
  bool beatsLibrary(const Stage &product, ArrayRef<Place> needed) const {
    const auto isSaved = [&](const IndexedOperand &input) {
      return hasAllIndices(product, input) && stages.contains(input.get());
    };
    const Stage &root = stages.find(needed.front().root->getResult(0))->second;
    return llvm::any_of(product.inputs, isSaved) ||
           (isThinProduct(product) && needed.size() == 1 &&
            root.count(root.output.indices) < product.count(product.output.indices));
  }

  bool isWorthInlining(const Stage &stage, ArrayRef<Place> needed) const {
    const double elements = stage.count(stage.output.indices);
    if (!stage.output.use || needed.empty() || needed.size() > mostPlaces || !isLarge(elements))
      return false;
    if (isLibraryProduct(stage) && !stage.getReduced().empty() && !beatsLibrary(stage, needed))
      return false;
    double turns = 0;
    for (const Place &place : needed) {
      if (sizes.lookup(place.root) >= mostStages)
        return false;
      turns += place.turns;
    }
    return (turns - elements) * stage.getCost() <= elements * costOfStoring;
  }

  void decide(Stage &stage) {
    SmallVector<Place> needed = findPlaces(stage);
    stage.isInlined = isWorthInlining(stage, needed);
    if (!stage.isInlined) {
      needed = {{stage.op, next++, stage.output.indices, stage.count(stage.output.indices)}};
      for (unsigned &index : needed.front().indices)
        index = index == unitIndex ? index : next++;
    }
    for (const Place &place : needed) {
      sizes[place.root] += stage.isInlined ? 1 : 0;
      placeOperands(stage, place);
    }
  }

  void placeOperands(const Stage &stage, const Place &place) {
    Indices numbers(stage.extents.size());
    for (auto [index, number] : llvm::zip_equal(stage.output.indices, place.indices))
      if (index != unitIndex)
        numbers[index] = number;
    Place inner = place;
    for (const unsigned index : stage.getReduced()) {
      inner.loop = numbers[index] = next++;
      inner.turns *= stage.count(index);
    }
    for (const IndexedOperand &operand : stage.reads) {
      // The library's loops are given up only to save storing the largest operand.
      if (isLibraryProduct(stage) && !stage.isInlined && !hasAllIndices(stage, operand))
        continue;
      Place own = operand.use == stage.output.use ? place : inner;
      own.indices = llvm::map_to_vector<4>(operand.indices, [&](unsigned index) {
        return index == unitIndex ? index : numbers[index];
      });
      places[operand.use].push_back(std::move(own));
    }
  }

  const analysis::ExtentAnalysis &extents;
  const planning::Machine &machine;
  Stages stages;
  /// The dimensions along which a result only repeats itself.
  DenseSet<std::pair<Value, size_t>> broadcasts;
  DenseMap<OpOperand *, SmallVector<Place, 1>> places;
  /// How many stages each kernel has taken in.
  DenseMap<Operation *, unsigned> sizes;
  unsigned next = 0;
};

/// Also erases the destinations and the constants that only these kernels have used.
void erase(ArrayRef<Operation *> kernels) {
  SetVector<Operation *> sources;
  for (Operation *op : llvm::reverse(kernels)) {
    for (const Value operand : op->getOperands())
      if (isa_and_present<tensor::EmptyOp, arith::ConstantOp>(operand.getDefiningOp()))
        sources.insert(operand.getDefiningOp());
    op->erase();
  }
  for (Operation *source : sources)
    if (source->use_empty())
      source->erase();
}

struct FuseKernels : impl::FuseKernelsPassBase<FuseKernels> {
  void runOnOperation() override {
    const planning::Machine machine = analysis::getMachine(getOperation());
    if (!machine.has(planning::Kernel::Fused))
      return markAllAnalysesPreserved();
    widenGramMatrices(getOperation(), machine);
    const analysis::ExtentAnalysis extents(getOperation());
    SmallVector<Block *> blocks;
    getOperation().walk([&](Block *block) { blocks.push_back(block); });
    // All are replaced together, since the analysis does not know the new values.
    SmallVector<std::pair<Value, Value>> replacements;
    SmallVector<Operation *> erased;
    for (Block *block : blocks)
      Fuser(*block, extents, machine).build(replacements, erased);
    for (auto [result, replacement] : replacements)
      result.replaceAllUsesWith(replacement);
    erase(erased);
    if (machine.has(planning::Kernel::Gemm))
      alignProducts(getOperation());
  }
};

} // namespace
} // namespace texc::fusion
