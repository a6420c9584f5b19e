#include "compiler/Analysis/Extents.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Scalars/SizeFormula.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::analysis {

static ArrayRef<int64_t> shapeOf(Value value) {
  const auto type = dyn_cast<ShapedType>(value.getType());
  return type && type.hasRank() ? type.getShape() : ArrayRef<int64_t>();
}

ExtentAnalysis::ExtentAnalysis(Operation *function) {
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (const Value result : op->getResults())
      add(result);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (const Value argument : block.getArguments())
          add(argument);
  });
  function->walk([&](Operation *op) { visit(op); });
  visitArguments(function);
  function->walk([&](Operation *op) {
    if (isSizeArithmetic(op))
      estimateResult(op);
    else if (isa<arith::MinSIOp>(op) && op->getResult(0).getType().isIndex())
      setEstimate({op->getResult(0), 0},
                  algebra::estimateIndex(op->getResult(0)).value_or(defaultEstimate));
  });
}

bool isSizeArithmetic(Operation *op) {
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
         op->getResult(0).getType().isIndex();
}

void ExtentAnalysis::setEstimate(Source source, double estimate) {
  estimates.try_emplace(classes.findLeader(numbers[source]),
                        static_cast<int64_t>(std::clamp(estimate, 1.0, 0x1p53)));
}

void ExtentAnalysis::estimateResult(Operation *arithmetic) {
  const auto operand = [&](unsigned position) {
    const Value size = arithmetic->getOperand(position);
    return static_cast<double>(getConstantIntValue(size).value_or(getSize(size).estimate));
  };
  setEstimate({arithmetic->getResult(0), 0},
              isa<arith::MulIOp>(arithmetic)   ? operand(0) * operand(1)
              : isa<arith::AddIOp>(arithmetic) ? operand(0) + operand(1)
                                               : operand(0) - operand(1));
}

void ExtentAnalysis::add(Value value) {
  const auto addSource = [&](unsigned dimension) {
    numbers[{value, dimension}] = sources.size();
    sources.emplace_back(value, dimension);
    classes.grow(sources.size());
  };
  if (value.getType().isIndex())
    addSource(0);
  for (auto [dimension, extent] : llvm::enumerate(shapeOf(value)))
    if (ShapedType::isDynamic(extent))
      addSource(dimension);
}

void ExtentAnalysis::join(Source left, Source right) {
  if (numbers.contains(left) && numbers.contains(right))
    classes.join(numbers[left], numbers[right]);
}

void ExtentAnalysis::joinAll(Value left, Value right) {
  for (unsigned dimension = 0; dimension < shapeOf(left).size(); ++dimension)
    join({left, dimension}, {right, dimension});
}

void ExtentAnalysis::joinSizes(Value value, ValueRange sizes) {
  auto size = sizes.begin();
  for (auto [dimension, extent] : llvm::enumerate(shapeOf(value)))
    if (ShapedType::isDynamic(extent))
      join({value, dimension}, {*size++, 0});
}

void ExtentAnalysis::visitArguments(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function || function.isExternal())
    return;
  // By name, and for a formula the first dimension that has it.
  llvm::StringMap<Source> sizes;
  for (const BlockArgument argument : function.getArguments())
    if (auto name =
            function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), algebra::nameAttr);
        name && argument.getType().isIndex())
      sizes[name] = {argument, 0};
  for (const BlockArgument argument : function.getArguments())
    if (auto names = function.getArgAttr(argument.getArgNumber(), algebra::extentsAttr))
      for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(names)))
        if (const Source own{argument, dimension}; numbers.contains(own) && !name.empty())
          join(own, sizes.try_emplace(name, own).first->second);
  for (const BlockArgument argument : function.getArguments())
    if (auto estimate =
            function.getArgAttrOfType<IntegerAttr>(argument.getArgNumber(), algebra::estimateAttr);
        estimate && argument.getType().isIndex())
      estimates.try_emplace(classes.findLeader(numbers[{argument, 0}]), estimate.getInt());
  const auto estimateName = [&](const std::string &name) -> algebra::SizeFormula {
    return sizes.contains(name) ? getExtent(sizes.at(name)).estimate : defaultEstimate;
  };
  for (const auto &[text, source] : sizes)
    if (const auto formula = algebra::SizeFormula::parse(text); !formula.isName())
      setEstimate(source, static_cast<double>(*formula.substitute(estimateName).getNumber()));
}

void ExtentAnalysis::visitIndexed(Operation *op) {
  const algebra::IndexMap map = cast<algebra::IndexedOpInterface>(op).getIndexMap();
  SmallVector<Source> first(map.countIndices());
  const auto joinByIndex = [&](ValueRange values, ArrayRef<algebra::IndexMap::Indices> lists) {
    for (auto [value, indices] : llvm::zip_equal(values, lists))
      for (auto [dimension, index] : llvm::enumerate(indices)) {
        if (!numbers.contains(first[index]))
          first[index] = {value, dimension};
        join(first[index], {value, dimension});
      }
  };
  joinByIndex(op->getOperands(), map.operands);
  joinByIndex(op->getResults(), map.results);
}

void ExtentAnalysis::visit(Operation *op) {
  using namespace algebra;
  if (auto assume = dyn_cast<AssumeOp>(op);
      assume && bitEnumContainsAny(assume.getFacts().getFlags(), squareProperties))
    join({assume, 0}, {assume, 1});
  if (isStorageCast(op))
    joinAll(op->getResult(0), op->getOperand(0));
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](IndexedOpInterface) { visitIndexed(op); })
      .Case([&](RepeatOp loop) {
        for (const RepeatOp::Variable &variable : loop.getVariables())
          for (const Value value :
               {variable.initial->get(), variable.next->get(), Value(variable.final)})
            joinAll(variable.current, value);
      })
      .Case<tensor::EmptyOp, memref::AllocOp, kernel::WorkspaceOp>(
          [&](auto allocation) { joinSizes(allocation, allocation->getOperands()); })
      .Case([&](kernel::ViewOp view) { joinSizes(view, view.getSizes()); })
      .Case<kernel::SparseAddOp, kernel::SparseMapOp, kernel::SparseCompressOp,
            kernel::SparseTriangleOp>([&](auto same) { joinAll(same, same->getOperands().back()); })
      .Case([&](kernel::SparseBandsOp bands) {
        join({bands, 0}, {bands.getInput(), 1});
        join({bands, 1}, {bands.getInput(), 1});
      })
      .Case([&](kernel::SparseInsertOp insert) { joinAll(insert, insert.getInput()); })
      .Case<kernel::KronOp, kernel::SparseExtractOp, kernel::SparseZeroOp, kernel::SparseIdentityOp,
            kernel::SparseKronOp, kernel::SparseReshapeOp>(
          [&](auto sized) { joinSizes(sized, sized.getSizes()); })
      .Case([&](kernel::SparseLoopsOp loops) {
        if (loops.getOutputs().empty())
          joinSizes(loops.getResult(0), loops.getSizes());
        else if (loops.getNumResults() > 0)
          joinAll(loops.getResult(0), loops.getOutputs().front());
      })
      .Case<tensor::DimOp, memref::DimOp>([&](auto dim) {
        if (const std::optional<int64_t> dimension = dim.getConstantIndex())
          join({dim, 0}, {dim.getSource(), *dimension});
      })
      .Case([&](DestinationStyleOpInterface kernel) {
        for (auto [result, destination] : llvm::zip(op->getResults(), kernel.getDpsInits()))
          joinAll(result, destination);
      });
}

Extent ExtentAnalysis::getExtent(Source source) const {
  const unsigned leader = classes.findLeader(numbers.at(source));
  return {estimates.lookup_or(leader, defaultEstimate), leader + 1};
}

SmallVector<Extent> ExtentAnalysis::getExtents(Value value) const {
  SmallVector<Extent> extents;
  for (auto [dimension, extent] : llvm::enumerate(shapeOf(value)))
    extents.push_back(ShapedType::isDynamic(extent) ? getExtent({value, dimension})
                                                    : Extent{extent});
  return extents;
}

double ExtentAnalysis::estimateElements(Value value) const {
  double elements = 1;
  for (const Extent &extent : getExtents(value))
    elements *= static_cast<double>(extent.estimate);
  return elements;
}

Extent ExtentAnalysis::getSize(Value size) const { return getExtent({size, 0}); }

Value ExtentAnalysis::findSize(const Extent &extent) const {
  const Value value = sources[extent.symbol - 1].first;
  return value.getType().isIndex() ? value : Value();
}

SmallVector<Value> ExtentAnalysis::createSizes(OpBuilder &builder, Location location,
                                               ArrayRef<Extent> extents) const {
  SmallVector<Value> sizes;
  for (const Extent &extent : extents) {
    if (extent.isFixed())
      continue;
    const auto [value, dimension] = sources[extent.symbol - 1];
    sizes.push_back(value.getType().isIndex()
                        ? value
                        : tensor::DimOp::create(builder, location, value, dimension).getResult());
  }
  return sizes;
}

RankedTensorType ExtentAnalysis::getType(ArrayRef<Extent> extents, Type element) {
  SmallVector<int64_t> shape;
  for (const Extent &extent : extents)
    shape.push_back(extent.isFixed() ? extent.estimate : ShapedType::kDynamic);
  return RankedTensorType::get(shape, element);
}

Value ExtentAnalysis::createEmpty(OpBuilder &builder, Location location, ArrayRef<Extent> extents,
                                  Type element) const {
  return tensor::EmptyOp::create(builder, location, getType(extents, element),
                                 createSizes(builder, location, extents));
}

} // namespace texc::analysis
