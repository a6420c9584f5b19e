// Always safe: each element gets the operations that it would have had, and only sums change their
// order.
#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Fusion/BlockSizes.h"
#include "compiler/Transforms/Fusion/MatrixProducts.h"
#include "compiler/Transforms/Fusion/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::fusion {

#define GEN_PASS_DEF_TILECHAINSPASS
#include "compiler/Transforms/Fusion/Passes.h.inc"

namespace {

using Shape = SmallVector<OpFoldResult>;

/// The name of a buffer, or of the value that a kernel leaves in it.
std::string getBufferName(Value array) {
  if (const std::optional<analysis::UserName> name = analysis::getUserName(array))
    return name->text;
  for (OpOperand &use : array.getUses())
    if (auto writer = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
        writer && writer.isDpsInit(&use))
      if (std::string name = analysis::getResultName(writer, 0); !name.empty())
        return name;
  return "t";
}

class Tiler {
public:
  Tiler(const Chain &chain, const Tiling &tiling, const analysis::ExtentAnalysis &extents,
        const planning::Machine &machine)
      : links(ArrayRef(chain.links).take_front(tiling.links)), tiling(tiling), extents(extents),
        machine(machine), b(analysis::dropName(links.front().op->getLoc()), links.front().op),
        element(getElementTypeOrSelf(links.front().getArrays().front().get())) {
    for (Operation *op : chain.earlier)
      if (op->isBeforeInBlock(links.back().op))
        op->moveBefore(links.front().op);
    for (const Link &link : links)
      for (const IndexedOperand &operand : link.getArrays())
        if (isPrivate(operand.get(), links))
          privates.insert(operand.get());
  }

  void run() {
    const Value length = getValue(getSize(links.front().extents[links.front().index]));
    passes = divideUp(length, index(tiling.block));
    shares = countShares();
    isAccumulated = shares != passes;
    for (const Link &link : links)
      if (link.sums())
        partials[link.op] = createPartials(link);
    auto loop = algebra::RepeatOp::create(b, shares, ValueRange(), ArrayRef<StringRef>());
    // Each thread has its own workspace, which a limit would have to count.
    loop.setParallel(machine.memoryLimit == 0);
    b.setInsertionPoint(loop.getYield());
    share = loop.getPass();
    pass = isAccumulated ? openShare() : share;
    openBlock(length);
    for (const Link &link : links)
      runOnBlock(link);
    b.setInsertionPointAfter(loop);
    for (const Link &link : links)
      if (link.sums())
        isa<kernel::NormOp>(link.op) ? joinNorms(link) : addPartials(link);
    for (const Link &link : links)
      link.op->erase();
    for (const Value array : privates)
      array.getDefiningOp()->erase();
  }

private:
  Value index(int64_t number) { return arith::ConstantIndexOp::create(b, number); }
  Value real(double number) {
    return arith::ConstantOp::create(b, b.getFloatAttr(element, number));
  }
  Value getValue(OpFoldResult size) {
    return isa<Value>(size) ? cast<Value>(size) : index(*getConstantIntValue(size));
  }
  OpFoldResult getSize(const Extent &extent) {
    return extent.isFixed() ? OpFoldResult(b.getIndexAttr(extent.estimate))
                            : extents.findSize(extent);
  }
  Shape getShape(Value array) {
    return llvm::map_to_vector(extents.getExtents(array),
                               [&](const Extent &extent) { return getSize(extent); });
  }
  Shape getResultShape(const Link &link) {
    return link.output.use ? getShape(link.output.get()) : Shape();
  }

  Value divideUp(Value dividend, Value divisor) {
    const Value slack = b.createOrFold<arith::SubIOp>(divisor, index(1));
    return b.createOrFold<arith::DivSIOp>(b.createOrFold<arith::AddIOp>(dividend, slack), divisor);
  }

  Value named(StringRef name, Value value) {
    value.setLoc(NameLoc::get(b.getStringAttr(name), b.getLoc()));
    return value;
  }

  /// Each pass has its own partial sums, unless those would outgrow the cache.
  Value countShares() {
    double bytes = 0;
    for (const Link &link : links)
      bytes += link.sums() && link.output.use
                   ? link.count(link.output.indices) * machine.scalarBytes
                   : 0;
    if (bytes == 0)
      return passes;
    const auto most = static_cast<int64_t>(
        std::max(fewestShares, 2 * static_cast<double>(machine.l2Bytes) / bytes));
    if (const std::optional<int64_t> fixed = getConstantIntValue(passes))
      return *fixed <= most ? passes : index(most);
    return named("shares", arith::MinSIOp::create(b, passes, index(most)));
  }

  /// Opens a loop over the passes of one share, which are `shares` apart. Returns the pass.
  Value openShare() {
    const Value count = divideUp(arith::SubIOp::create(b, passes, share), shares);
    auto loop = algebra::RepeatOp::create(b, count, ValueRange(), ArrayRef<StringRef>());
    b.setInsertionPoint(loop.getYield());
    return arith::AddIOp::create(b, share, arith::MulIOp::create(b, shares, loop.getPass()));
  }

  void openBlock(Value length) {
    first = named("first", arith::MulIOp::create(b, index(tiling.block), pass));
    count = b.getIndexAttr(tiling.block);
    if (const std::optional<int64_t> fixed = getConstantIntValue(length);
        !fixed || *fixed % tiling.block != 0)
      count = named("count", arith::MinSIOp::create(b, arith::SubIOp::create(b, length, first),
                                                    index(tiling.block)));
  }

  Value allocate(const Shape &shape) {
    const auto [fixed, sizes] = decomposeMixedValues(shape);
    return memref::AllocOp::create(b, MemRefType::get(fixed, element), sizes);
  }

  /// The part of `array` that has `shape`, from `offset` on in `dimension`. If the shape lacks that
  /// dimension, the part has one position there.
  Value createView(Value array, const std::string &label, const Shape &shape, size_t dimension,
                   Value offset) {
    const size_t rank = cast<MemRefType>(array.getType()).getRank();
    SmallVector<Value> offsets(rank, index(0));
    SmallVector<int64_t> steps(rank, 1);
    offsets[dimension] = offset;
    steps[dimension] = shape.size() == rank ? 1 : 0;
    const auto [fixed, sizes] = decomposeMixedValues(shape);
    const SmallVector<int64_t> strides(shape.size(), ShapedType::kDynamic);
    const auto layout = StridedLayoutAttr::get(b.getContext(), ShapedType::kDynamic, strides);
    return kernel::ViewOp::create(b, MemRefType::get(fixed, element, layout), array, offsets, sizes,
                                  steps, label, /*contiguous=*/dimension + 1 == rank);
  }

  Value getBlock(Value array, unsigned dimension) {
    Value &block = blocks[{array, dimension}];
    if (block)
      return block;
    Shape shape = getShape(array);
    shape[dimension] = count;
    return block = privates.contains(array) ? allocate(shape)
                                            : createView(array, getBufferName(array) + "[block]",
                                                         shape, dimension, first);
  }

  static std::string getSumName(const Link &link) {
    const std::string name = link.getStep().name;
    return name.empty() ? "sum" : name;
  }

  /// output = alpha * input + beta * output, summed over the input's last index if the output lacks
  /// it. Either array may be null.
  Operation *createLoops(Value alpha, Value input, Value beta, Value output, kernel::Step step) {
    algebra::IndexNames order;
    const auto nameIndices = [&](Value array) {
      if (!array)
        return b.getArrayAttr({});
      algebra::IndexNames names;
      for (const int64_t extent : cast<MemRefType>(array.getType()).getShape())
        if (names.push_back(fmt::format("i{}", names.size()));
            extent != 1 && !llvm::is_contained(order, names.back()))
          order.insert(array == output ? order.begin() : order.end(), names.back());
      return b.getArrayAttr(algebra::getIndexNamesAttr(b.getContext(), names));
    };
    const ArrayAttr outputIndices = nameIndices(output);
    const ArrayAttr inputIndices = nameIndices(input);
    step.seconds = machine.callSeconds;
    return kernel::LoopsOp::create(b, output ? TypeRange() : TypeRange(element), alpha,
                                   input ? input : ValueRange(), beta,
                                   output ? output : ValueRange(), inputIndices, outputIndices,
                                   algebra::getIndexNamesAttr(b.getContext(), order), UnitAttr(),
                                   kernel::StepAttr::get(b.getContext(), step));
  }

  Value createPartials(const Link &link) {
    Shape shape = getResultShape(link);
    shape.push_back(getAsOpFoldResult(link.output.use ? shares : passes));
    const Value array = allocate(shape);
    const std::string name = getSumName(link) + "_parts";
    array.getDefiningOp()->setAttr(algebra::nameAttr, b.getStringAttr(name));
    if (isAccumulated && link.output.use)
      createLoops(real(0), {}, real(0), array,
                  {.formula = name + " = 0", .name = name, .reason = "the blocks add to these"});
    return array;
  }

  kernel::StepAttr describe(const Link &link) const {
    const double passes = std::ceil(link.count(link.index) / static_cast<double>(tiling.block));
    kernel::Step step = link.getStep();
    step.flops /= passes;
    step.seconds /= passes;
    if (&link == &links.front())
      step.reason += fmt::format("{}{} steps run on blocks of {} of the {:.0f} values of an index, "
                                 "so that what they share, {:.0f} KiB, stays in the cache",
                                 step.reason.empty() ? "" : "; ", links.size(), tiling.block,
                                 link.count(link.index), std::ceil(tiling.bytes / 1024));
    return kernel::StepAttr::get(b.getContext(), step);
  }

  void runOnBlock(const Link &link) {
    SmallVector<Value> operands(link.op->getOperands());
    for (const IndexedOperand &operand : link.getArrays())
      if (const std::optional<unsigned> dimension = link.findDimension(operand))
        operands[operand.use->getOperandNumber()] = getBlock(operand.get(), *dimension);
    const Value all = partials.lookup(link.op);
    const std::string name = getSumName(link);
    Value part;
    Value term;
    if (all && link.output.use) {
      const Shape shape = getResultShape(link);
      part = createView(all, name + "[part]", shape, shape.size(), share);
      term = operands[link.output.use->getOperandNumber()] = isAccumulated ? allocate(shape) : part;
      if (link.beta)
        operands[link.beta->getOperandNumber()] = real(0);
    }
    Operation *copy = b.clone(*link.op);
    copy->setOperands(operands);
    copy->setAttr("step", describe(link));
    if (term != part)
      createLoops(real(1), term, real(1), part,
                  {.formula = name + "[part] += " + name, .reason = "a part sums several blocks"});
    if (all && !link.output.use)
      memref::StoreOp::create(b, copy->getResult(0), all, pass);
    preferGemm(copy);
  }

  void joinNorms(const Link &link) {
    auto norm = cast<kernel::NormOp>(b.clone(*link.op));
    norm->setOperand(0, partials.at(link.op));
    norm.setAccessesAttr(b.getArrayAttr(kernel::AccessAttr::get(b.getContext(), kernel::Access{})));
    const kernel::Step step{.formula = fmt::format("{0} = norm({0}_parts)", getSumName(link)),
                            .name = link.getStep().name,
                            .reason = "a norm is that of the norms of its parts"};
    norm.setStepAttr(kernel::StepAttr::get(b.getContext(), step));
    link.op->replaceAllUsesWith(norm);
  }

  void addPartials(const Link &link) {
    const std::string name = getSumName(link);
    const bool addsToOld =
        link.output.use && link.beta && !matchPattern(link.beta->get(), m_AnyZeroFloat());
    Operation *sum =
        createLoops(real(1), partials.at(link.op), addsToOld ? link.beta->get() : real(0),
                    link.output.use ? link.output.get() : Value(),
                    {.formula = fmt::format("{0} = the sum of {0}_parts{1}", name,
                                            addsToOld ? " and of the term that it held" : ""),
                     .name = link.getStep().name,
                     .reason = "the parts are the same for any number of threads"});
    link.op->replaceAllUsesWith(sum);
  }

  ArrayRef<Link> links;
  const Tiling &tiling;
  const analysis::ExtentAnalysis &extents;
  const planning::Machine &machine;
  ImplicitLocOpBuilder b;
  Type element;
  SetVector<Value> privates;
  Value passes;
  /// The number of partial sums that are arrays, and whether each is that of several blocks.
  Value shares;
  bool isAccumulated = false;
  DenseMap<Operation *, Value> partials;
  /// Within the loop.
  Value share;
  Value pass;
  Value first;
  OpFoldResult count;
  DenseMap<std::pair<Value, unsigned>, Value> blocks;
};

/// Tiles the best chain that starts with `op`, if any is worth it, and returns its kernels.
SmallVector<Operation *> tileFrom(Operation *op, const analysis::ExtentAnalysis &extents,
                                  planning::Machine machine) {
  const std::optional<IndexedKernel> kernel = IndexedKernel::read(op, extents);
  if (!kernel || kernel->getArrays().empty())
    return {};
  machine = analysis::forScalars(machine, kernel->getArrays().front().get().getType());
  const auto isLarge = [&](const IndexedOperand &array) {
    return kernel->count(array.indices) * machine.scalarBytes >
           static_cast<double>(machine.l2Bytes);
  };
  if (llvm::none_of(kernel->getArrays(), isLarge))
    return {};
  Chain best;
  Tiling tiling;
  for (const unsigned index : llvm::seq<unsigned>(kernel->extents.size())) {
    Chain chain = findChain({*kernel, index}, extents);
    if (const Tiling own = chooseTiling(chain, machine); own.gain > tiling.gain) {
      best = std::move(chain);
      tiling = own;
    }
  }
  if (tiling.links > 0)
    Tiler(best, tiling, extents, machine).run();
  return llvm::map_to_vector(ArrayRef(best.links).take_front(tiling.links),
                             [](const Link &link) { return link.op; });
}

struct TileChains : impl::TileChainsPassBase<TileChains> {
  void runOnOperation() override {
    const planning::Machine machine = analysis::getMachine(getOperation());
    // A block that stayed in the caches of a GPU would leave most of its threads idle.
    if (!machine.has(planning::Kernel::Loops) || machine.isGpu())
      return markAllAnalysesPreserved();
    SmallVector<Operation *> kernels;
    getOperation().walk([&](kernel::KernelOpInterface op) { kernels.push_back(op); });
    std::optional<analysis::ExtentAnalysis> extents(getOperation());
    DenseSet<Operation *> erased;
    for (Operation *op : kernels) {
      if (erased.contains(op))
        continue;
      const SmallVector<Operation *> tiled = tileFrom(op, *extents, machine);
      erased.insert_range(tiled);
      if (!tiled.empty())
        extents.emplace(getOperation());
    }
  }
};

} // namespace
} // namespace texc::fusion
