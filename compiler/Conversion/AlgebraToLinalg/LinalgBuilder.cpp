#include "compiler/Conversion/AlgebraToLinalg/LinalgBuilder.h"

#include "compiler/Conversion/Tensors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace texc::conversion {
namespace {

/// Renumbers the loops as linalg's named ops have them: those of the result first, in its order.
SmallVector<Subscripted> normalize(ArrayRef<Subscripted> inputs, Loops order) {
  SmallVector<Subscripted> normal(inputs);
  for (Subscripted &input : normal)
    for (unsigned &loop : input.loops) {
      if (!llvm::is_contained(order, loop))
        order.push_back(loop);
      loop = llvm::find(order, loop) - order.begin();
    }
  return normal;
}

unsigned countLoops(ArrayRef<Subscripted> inputs, unsigned rank) {
  for (const Subscripted &input : inputs)
    for (const unsigned loop : input.loops)
      rank = std::max(rank, loop + 1);
  return rank;
}

Value multiply(ImplicitLocOpBuilder &builder, ValueRange factors) {
  Value product = factors.front();
  for (const Value factor : factors.drop_front())
    product = arith::MulFOp::create(builder, product, factor);
  return product;
}

template <class Op>
Value createNamed(ImplicitLocOpBuilder &builder, ValueRange inputs, Value destination) {
  return Op::create(builder, TypeRange(destination.getType()), inputs, ValueRange(destination))
      ->getResult(0);
}

} // namespace

Value LinalgBuilder::counter(ImplicitLocOpBuilder &builder, unsigned loop) {
  return linalg::IndexOp::create(builder, loop);
}

Value LinalgBuilder::empty(ArrayRef<Subscripted> inputs, RankedTensorType type, ValueRange sizes) {
  const auto extent = [&](unsigned loop) {
    for (const auto &[value, loops] : inputs)
      if (const auto *found = llvm::find(loops, loop); found != loops.end())
        return createExtent(builder, builder.getLoc(), value, found - loops.begin());
    const Value size = sizes.front();
    sizes = sizes.drop_front();
    return size;
  };
  SmallVector<Value> extents;
  for (unsigned loop = 0; loop < type.getRank(); ++loop)
    if (type.isDynamicDim(loop))
      extents.push_back(extent(loop));
  return tensor::EmptyOp::create(builder, type, extents);
}

Value LinalgBuilder::clear(Value empty) {
  if (isEncoded(empty.getType()))
    return empty;
  const Value zero =
      arith::ConstantOp::create(builder, builder.getZeroAttr(getElementTypeOrSelf(empty)));
  return createNamed<linalg::FillOp>(builder, zero, empty);
}

Value LinalgBuilder::reduce(Value input, ArrayRef<int64_t> kept, Value start, Body body) {
  SmallVector<OpFoldResult> sizes;
  SmallVector<int64_t> reduced;
  for (auto [dimension, size] :
       llvm::enumerate(tensor::getMixedSizes(builder, builder.getLoc(), input)))
    if (llvm::is_contained(kept, dimension))
      sizes.push_back(size);
    else
      reduced.push_back(static_cast<int64_t>(dimension));
  const Value room = tensor::EmptyOp::create(builder, sizes, start.getType());
  const Value first = linalg::FillOp::create(builder, start, room).getResult(0);
  const Value result =
      linalg::ReduceOp::create(builder, input, first, reduced,
                               [&](OpBuilder &nested, Location location, ValueRange elements) {
                                 ImplicitLocOpBuilder b(location, nested);
                                 linalg::YieldOp::create(b, body(b, elements));
                               })
          .getResult(0);
  if (!kept.empty())
    return result;
  return tensor::FromElementsOp::create(
      builder, tensor::ExtractOp::create(builder, result, ValueRange()).getResult());
}

Value LinalgBuilder::zeros(RankedTensorType type, ValueRange sizes) {
  return clear(empty({}, type, sizes));
}

/// The named contraction with these subscripts, or null.
Value LinalgBuilder::named(ArrayRef<Subscripted> inputs, Value destination) {
  struct Named {
    int64_t rank;
    Loops left;
    Loops right;
    Value (*create)(ImplicitLocOpBuilder &, ValueRange, Value);
  };
  const std::array<Named, 5> table{{{0, {0}, {0}, createNamed<linalg::DotOp>},
                                    {1, {0, 1}, {1}, createNamed<linalg::MatvecOp>},
                                    {1, {1}, {1, 0}, createNamed<linalg::VecmatOp>},
                                    {2, {0, 2}, {2, 1}, createNamed<linalg::MatmulOp>},
                                    {3, {0, 1, 3}, {0, 3, 2}, createNamed<linalg::BatchMatmulOp>}}};
  if (inputs.size() != 2)
    return {};
  for (const auto &[rank, left, right, create] : table)
    for (const auto &[a, b] : {std::tie(inputs[0], inputs[1]), std::tie(inputs[1], inputs[0])})
      if (rank == cast<ShapedType>(destination.getType()).getRank() && a.loops == left &&
          b.loops == right)
        return create(builder, {a.value, b.value}, destination);
  return {};
}

/// `body` gets the destination's element after those of the inputs.
Value LinalgBuilder::generic(ArrayRef<Subscripted> inputs, Value destination, Body body) {
  const auto rank = static_cast<unsigned>(cast<ShapedType>(destination.getType()).getRank());
  const unsigned count = countLoops(inputs, rank);
  SmallVector<Value> tensors;
  SmallVector<AffineMap> maps;
  for (const auto &[value, loops] : inputs)
    if (!loops.empty()) {
      tensors.push_back(value);
      maps.push_back(AffineMap::getMultiDimMapWithTargets(count, loops, builder.getContext()));
    }
  maps.push_back(AffineMap::getMultiDimMapWithTargets(count, llvm::to_vector(llvm::seq(rank)),
                                                      builder.getContext()));
  SmallVector<utils::IteratorType> iterators(rank, utils::IteratorType::parallel);
  iterators.resize(count, utils::IteratorType::reduction);

  const auto fill = [&](OpBuilder &nested, Location location, ValueRange arguments) {
    SmallVector<Value> elements;
    auto next = arguments.begin();
    for (const auto &[value, loops] : inputs)
      elements.push_back(loops.empty() ? value : *next++);
    elements.push_back(*next);
    ImplicitLocOpBuilder inner(location, nested);
    linalg::YieldOp::create(inner, body(inner, elements));
  };
  return linalg::GenericOp::create(builder, TypeRange(destination.getType()), tensors,
                                   ValueRange(destination), maps, iterators, fill)
      .getResult(0);
}

Value LinalgBuilder::map(ArrayRef<Subscripted> inputs, Type type, ValueRange sizes, Body body) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return body(builder, llvm::map_to_vector(inputs, std::mem_fn(&Subscripted::value)));
  return generic(inputs, empty(inputs, tensor, sizes),
                 [&](ImplicitLocOpBuilder &inner, ValueRange elements) {
                   return body(inner, elements.drop_back());
                 });
}

Value LinalgBuilder::contract(ArrayRef<Subscripted> given, const Loops &result, Type type,
                              ValueRange sizes, Value start) {
  const SmallVector<Subscripted> inputs = normalize(given, result);
  if (!start && countLoops(inputs, result.size()) == result.size()) {
    const auto &[value, loops] = inputs.front();
    if (inputs.size() > 1 || result.empty() || isEncoded(type) || isEncoded(value.getType()) ||
        !std::ranges::is_permutation(loops, llvm::to_vector(llvm::seq<unsigned>(result.size()))))
      return map(inputs, type, sizes, multiply);
    SmallVector<int64_t> permutation(loops.size());
    for (auto [dimension, loop] : llvm::enumerate(loops))
      permutation[loop] = static_cast<int64_t>(dimension);
    return linalg::TransposeOp::create(builder, value,
                                       empty(inputs, cast<RankedTensorType>(type), {}), permutation)
        ->getResult(0);
  }

  const auto tensor =
      result.empty() ? RankedTensorType::get({}, type) : cast<RankedTensorType>(type);
  if (!start)
    start = clear(empty(inputs, tensor, sizes));
  else if (result.empty())
    start = tensor::FromElementsOp::create(builder, tensor, start);
  Value sum = named(inputs, start);
  if (!sum)
    sum = generic(inputs, start, [](ImplicitLocOpBuilder &inner, ValueRange elements) -> Value {
      return arith::AddFOp::create(inner, elements.back(), multiply(inner, elements.drop_back()));
    });
  return result.empty() ? tensor::ExtractOp::create(builder, sum, ValueRange()) : sum;
}

} // namespace texc::conversion
