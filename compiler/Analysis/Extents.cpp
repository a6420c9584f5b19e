#include "compiler/Analysis/Extents.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Loop.h"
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
  function->walk([&](arith::MulIOp product) { estimateProduct(product); });
}

void ExtentAnalysis::estimateProduct(Operation *product) {
  if (!product->getResult(0).getType().isIndex())
    return;
  double estimate = 1;
  for (const Value factor : product->getOperands())
    estimate *= static_cast<double>(getConstantIntValue(factor).value_or(getSize(factor).estimate));
  estimates.try_emplace(classes.findLeader(numbers[{product->getResult(0), 0}]),
                        static_cast<int64_t>(std::min(estimate, 0x1p53)));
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
  llvm::StringMap<Value> sizes;
  for (const BlockArgument argument : function.getArguments())
    if (auto name =
            function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), algebra::nameAttr);
        name && argument.getType().isIndex())
      sizes[name] = argument;
  for (const BlockArgument argument : function.getArguments())
    if (auto names = function.getArgAttr(argument.getArgNumber(), algebra::extentsAttr))
      for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(names)))
        join({argument, dimension}, {sizes.lookup(name), 0});
  for (const BlockArgument argument : function.getArguments())
    if (auto estimate =
            function.getArgAttrOfType<IntegerAttr>(argument.getArgNumber(), algebra::estimateAttr);
        estimate && argument.getType().isIndex())
      estimates.try_emplace(classes.findLeader(numbers[{argument, 0}]), estimate.getInt());
}

void ExtentAnalysis::visitEinsum(Operation *op) {
  auto einsum = cast<algebra::EinsumOp>(op);
  llvm::StringMap<Source> first;
  for (auto [position, input] : llvm::enumerate(einsum.getInputs()))
    for (auto [dimension, name] : llvm::enumerate(einsum.getInputNames(position)))
      join(first.try_emplace(name, input, dimension).first->second, {input, dimension});
  auto size = einsum.getSizes().begin();
  for (auto [dimension, name] : llvm::enumerate(einsum.getResultNames()))
    if (ShapedType::isDynamic(shapeOf(einsum)[dimension]))
      join({einsum, dimension}, first.contains(name) ? first[name] : Source(*size++, 0));
}

void ExtentAnalysis::visit(Operation *op) {
  using namespace algebra;
  const auto square = [&](Value value) { join({value, 0}, {value, 1}); };
  if (const Loop loop = Loop::match(op))
    for (const Loop::Variable &variable : loop.getVariables())
      for (const Value value :
           {variable.initial->get(), variable.next->get(), Value(variable.final)})
        joinAll(variable.current, value);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](ProductOp product) {
        const ValueRange factors = product.getFactors();
        for (auto [left, right] : llvm::zip(factors, factors.drop_front()))
          join({left, 1}, {right, 0});
        join({product, 0}, {factors.front(), 0});
        join({product, 1}, {factors.back(), 1});
      })
      .Case<TransposeOp, PseudoinverseOp>([&](auto transpose) {
        join({transpose, 0}, {transpose.getInput(), 1});
        join({transpose, 1}, {transpose.getInput(), 0});
      })
      .Case<SumOp, ScaleOp, ElementwiseOp, MaximumOp, DenseOp, SparseOp, PatternOp>([&](auto same) {
        for (const Value operand : same->getOperands())
          joinAll(same, operand);
      })
      .Case([&](AssumeOp assume) {
        joinAll(assume, assume.getInput());
        if (bitEnumContainsAny(assume.getFacts().getFlags(), squareProperties))
          square(assume);
      })
      .Case<InverseOp, DiagonalOp, DiagonalMatrixOp, TraceOp, LogdetOp, DetSignOp>([&](auto unary) {
        square(unary.getInput());
        square(unary);
        join({unary, 0}, {unary.getInput(), 0});
      })
      .Case([&](algebra::ReshapeOp reshape) { joinSizes(reshape, reshape.getSizes()); })
      .Case<algebra::LeadingVectorsOp, algebra::ColumnNormsOp>(
          [&](auto byMode) { join({byMode, 0}, {byMode.getInput(), byMode.getMode()}); })
      .Case([&](BandMatrixOp band) {
        square(band);
        join({band, 0}, {band.getInput(), 1});
      })
      .Case<IdentityOp, ZeroOp, tensor::EmptyOp, memref::AllocOp, kernel::WorkspaceOp>(
          [&](auto constant) { joinSizes(constant, constant->getOperands()); })
      .Case<kernel::SparseAddOp, kernel::SparseMapOp, kernel::SparseCompressOp>(
          [&](auto same) { joinAll(same, same->getOperands().back()); })
      .Case([&](kernel::SparseIdentityOp identity) { joinSizes(identity, identity.getSizes()); })
      .Case([&](kernel::SparseLoopsOp loops) {
        if (loops.getOutputs().empty())
          joinSizes(loops.getResult(0), loops.getSizes());
        else if (loops.getNumResults() > 0)
          joinAll(loops.getResult(0), loops.getOutputs().front());
      })
      .Case([&](EinsumOp) { visitEinsum(op); })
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
