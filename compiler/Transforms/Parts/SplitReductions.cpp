// Always safe: each element of the result gets the operations that it would have had.
#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Transforms/Parts/Grid.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

#define GEN_PASS_DEF_SPLITREDUCTIONSPASS
#include "compiler/Transforms/Parts/Passes.h.inc"

namespace {

using analysis::Extent;
using analysis::ExtentAnalysis;

constexpr double fewestElements = 1 << 20;
/// A pass must repay its calls.
constexpr double fewestElementsOfPass = 128;
constexpr size_t mostOps = 64;

bool repeatsIndex(EinsumOp einsum) {
  return llvm::any_of(llvm::seq<unsigned>(einsum.getInputs().size()), [&](unsigned input) {
    const IndexNames names = einsum.getInputNames(input);
    return llvm::any_of(names, [&](const auto &name) { return llvm::count(names, name) > 1; });
  });
}

/// Whether each element of the result comes from one of each operand.
bool isPointwise(Operation *op) {
  auto einsum = dyn_cast_if_present<EinsumOp>(op);
  if (!einsum)
    return isa_and_present<ElementwiseOp, ScaleOp, SumOp>(op);
  const IndexNames result = einsum.getResultNames();
  return !repeatsIndex(einsum) &&
         llvm::all_of(llvm::seq<unsigned>(einsum.getInputs().size()), [&](unsigned input) {
           return llvm::all_of(einsum.getInputNames(input),
                               [&](const auto &name) { return llvm::is_contained(result, name); });
         });
}

bool isReduction(Operation *op) {
  auto einsum = dyn_cast<EinsumOp>(op);
  return einsum ? !isPointwise(op) && !repeatsIndex(einsum) : isa<ReduceOp>(op);
}

/// One reduction, and the large values that lead to it.
class Splitter {
public:
  Splitter(Operation *reduction, const ExtentAnalysis &extents)
      : reduction(reduction), result(reduction->getResult(0)), extents(extents),
        b(reduction->getLoc(), reduction) {}

  /// Null if the reduction is better left to the planner.
  Value split() {
    largestStored = extents.estimateElements(result);
    const double least = std::max(fewestElements, 2 * largestStored);
    int differences = isa<ReduceOp>(reduction) ? 2 : 0;
    for (const Value operand : reduction->getOperands())
      differences += gather(operand, least);
    if (differences < 2 || largest < 2 * largestStored || bulky.size() > mostOps ||
        !isOnlyReduced())
      return {};
    const SmallVector<Extent> shape = extents.getExtents(result);
    for (const size_t dimension : llvm::reverse(llvm::seq(shape.size())))
      if (const auto count = static_cast<double>(shape[dimension].estimate);
          count > 1 && largest >= count * fewestElementsOfPass && divides(dimension))
        return createLoop(shape, dimension);
    return {};
  }

private:
  /// Returns how many sums multiply each other in `value`, or 2 for a function of one. The planner
  /// can apply a single sum term by term.
  int gather(Value value, double least) {
    Operation *op = value.getDefiningOp();
    const double elements = extents.estimateElements(value);
    if (elements < least || !isPointwise(op) || op->getBlock() != reduction->getBlock() ||
        bulky.size() > mostOps) {
      largestStored = std::max(largestStored, elements);
      return 0;
    }
    if (const auto [known, isNew] = bulky.try_emplace(value, 0); !isNew)
      return known->second;
    largest = std::max(largest, elements);
    const bool isFunction = isa<ElementwiseOp>(op) && !applies(op, Function::Multiply);
    int differences = isFunction ? 2 : static_cast<int>(isa<SumOp>(op));
    for (const Value operand : op->getOperands())
      differences = isa<SumOp>(op) ? std::max(differences, gather(operand, least))
                                   : differences + gather(operand, least);
    return bulky[value] = std::min(differences, 2);
  }

  /// Otherwise some of them are stored anyway.
  bool isOnlyReduced() const {
    return llvm::all_of(llvm::make_first_range(bulky), [&](Value value) {
      return llvm::all_of(value.getUsers(), [&](Operation *user) {
        return isReduction(user) ||
               (user->getNumResults() == 1 && bulky.contains(user->getResult(0)));
      });
    });
  }

  /// Whether a pass for each position there leaves no large value whole, and no GEMM in pieces.
  bool divides(size_t dimension) const {
    auto einsum = dyn_cast<EinsumOp>(reduction);
    if (!einsum)
      return true;
    IndexNames covered;
    IndexNames others;
    for (const auto [position, input] : llvm::enumerate(einsum.getInputs())) {
      const IndexNames names = einsum.getInputNames(position);
      if (bulky.contains(input) && !llvm::is_contained(names, einsum.getResultNames()[dimension]))
        return false;
      llvm::append_range(bulky.contains(input) ? covered : others, names);
    }
    return llvm::all_of(others,
                        [&](const auto &name) { return llvm::is_contained(covered, name); });
  }

  struct Place {
    SmallVector<Value> offsets;
    SmallVector<Value> sizes;
    SmallVector<int64_t> steps;
  };

  SmallVector<Extent> getNarrowShape(Value value, size_t dimension) const {
    SmallVector<Extent> shape = extents.getExtents(value);
    shape[dimension] = {};
    return shape;
  }

  RankedTensorType getNarrowType(Value value, size_t dimension) const {
    return ExtentAnalysis::getType(getNarrowShape(value, dimension), getElementTypeOrSelf(value));
  }

  Place locate(Value whole, size_t dimension) {
    const SmallVector<Extent> shape = getNarrowShape(whole, dimension);
    Place place{SmallVector<Value>(shape.size(), arith::ConstantIndexOp::create(b, 0)),
                extents.createSizes(b, b.getLoc(), shape), SmallVector<int64_t>(shape.size(), 1)};
    place.offsets[dimension] = pass;
    return place;
  }

  /// `value` at the position of the pass, with an extent of 1 there.
  Value narrow(Value value, size_t dimension) {
    if (const Value known = narrowed.lookup({value, dimension}))
      return known;
    Value part;
    if (bulky.contains(value)) {
      part = narrow(value.getDefiningOp(), dimension);
    } else {
      const auto [offsets, sizes, steps] = locate(value, dimension);
      part = SliceOp::create(b, getNarrowType(value, dimension), value, offsets, sizes, steps,
                             getName(value, "operand") + "[part]");
    }
    return narrowed[{value, dimension}] = part;
  }

  Value narrow(EinsumOp op, size_t dimension) {
    const IndexNames kept = op.getResultNames();
    SmallVector<Value> inputs;
    SmallVector<IndexNames> indices;
    for (const auto [position, input] : llvm::enumerate(op.getInputs())) {
      const IndexNames &names = indices.emplace_back(op.getInputNames(position));
      const auto found = llvm::find(names, kept[dimension]);
      // What lacks the index is the same in every pass, and smaller than what has it.
      inputs.push_back(found == names.end() ? input : narrow(input, found - names.begin()));
    }
    SmallVector<Extent> broadcast;
    for (const auto [name, extent] : llvm::zip_equal(kept, getNarrowShape(op, dimension)))
      if (llvm::none_of(indices, [&](auto &names) { return llvm::is_contained(names, name); }))
        broadcast.push_back(extent);
    return EinsumOp::create(b, getNarrowType(op, dimension), inputs, indices, kept,
                            extents.createSizes(b, b.getLoc(), broadcast));
  }

  Value narrow(Operation *op, size_t dimension) {
    if (auto einsum = dyn_cast<EinsumOp>(op))
      return narrow(einsum, dimension);
    auto reduce = dyn_cast<ReduceOp>(op);
    const auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return isa<ShapedType>(operand.getType())
                 ? narrow(operand, reduce ? reduce.getKept()[dimension] : dimension)
                 : operand;
    });
    Operation *copy = b.clone(*op);
    copy->setOperands(operands);
    copy->setLoc(b.getLoc());
    copy->removeAttr(nameAttr);
    copy->getResult(0).setType(getNarrowType(op->getResult(0), dimension));
    return copy->getResult(0);
  }

  Value createLoop(ArrayRef<Extent> shape, size_t dimension) {
    b.setLoc(analysis::dropName(b.getLoc()));
    const Extent &extent = shape[dimension];
    const Value count = extent.isFixed() ? arith::ConstantIndexOp::create(b, extent.estimate)
                                         : extents.createSizes(b, b.getLoc(), extent).front();
    const Value zeros =
        ZeroOp::create(b, result.getType(), extents.createSizes(b, b.getLoc(), shape));
    const std::string name = getName(result, "reduced");
    auto loop = RepeatOp::create(b, count, zeros, StringRef(name));
    pass = loop.getPass();
    b.setInsertionPoint(loop.getYield());
    const Value part = narrow(reduction, dimension);
    const auto [offsets, sizes, steps] = locate(result, dimension);
    loop.getYield()->setOperand(0, UpdateOp::create(b, result.getType(), part,
                                                    loop.getBody()->getArgument(1), offsets, sizes,
                                                    steps, name + "[part]"));
    return loop.getResult(0);
  }

  Operation *reduction;
  Value result;
  const ExtentAnalysis &extents;
  ImplicitLocOpBuilder b;
  /// With what `gather` has returned.
  DenseMap<Value, int> bulky;
  /// The most elements of one of those, and of any value that is stored in any case.
  double largest = 0;
  double largestStored = 0;
  Value pass;
  DenseMap<std::pair<Value, size_t>, Value> narrowed;
};

struct SplitReductions : impl::SplitReductionsPassBase<SplitReductions> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    SmallVector<Operation *> reductions;
    function.walk([&](Operation *op) {
      if (isReduction(op) && (isa<ReduceOp>(op) || llvm::any_of(op->getOperands(), [](Value input) {
                                return isPointwise(input.getDefiningOp());
                              })))
        reductions.push_back(op);
    });
    if (reductions.empty() || llvm::any_of(function.getArgumentTypes(), isStoredSparse))
      return markAllAnalysesPreserved();
    const ExtentAnalysis extents(function);
    SmallVector<std::pair<Value, Value>> replacements;
    for (Operation *op : reductions)
      if (const Value replacement = Splitter(op, extents).split())
        replacements.emplace_back(op->getResult(0), replacement);
    if (replacements.empty())
      return markAllAnalysesPreserved();
    for (auto [value, replacement] : replacements)
      value.replaceAllUsesWith(replacement);
    function->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      if (isa<IndexedOpInterface>(op) && isOpTriviallyDead(op))
        op->erase();
    });
  }
};

} // namespace
} // namespace texc::parts
