// The first factor's entries are visited in order, so the rows that they select can be fetched
// early.
#include "compiler/Transforms/Loops/SparseLoops.h"

using namespace mlir;
using namespace texc::sparse;

namespace texc::loops {

using Kind = sparse::Array::Kind;

SmallVector<sparse::Array> SparseLoops::findSelectedArrays() {
  // Whether to prefetch is decided in each call, so a plan for a smaller matrix still does.
  constexpr double leastElements = 1 << 14;
  if (!walk.getLayout(0).isCompressed() || plan.loops.size() < 2 || plan.loops[1].factor != 0)
    return {};
  const int index = getIndex(0, 1);
  const auto isSelected = [&](const Indices &indices) {
    return !indices.empty() && indices.back() == index &&
           (toSet(ArrayRef(indices).drop_back()) & plan.getSparseIndices()).none() &&
           product.size(toSet(indices)) >= leastElements;
  };
  SmallVector<sparse::Array> arrays;
  for (auto [number, factor] : llvm::enumerate(product.factors))
    if (!factor.sparsity && isSelected(factor.indices))
      arrays.push_back({Kind::Factor, static_cast<int>(number)});
  if (!op.getOutputs().empty() && isSelected(product.result))
    arrays.push_back({Kind::Result});
  for (const Probe &probe : plan.loops[1].probes)
    if (probe.isDirect && product.size(toSet(index)) >= leastElements)
      arrays.push_back({Kind::Factor, probe.factor});
  return arrays;
}

void SparseLoops::testForScattering() {
  const SmallVector<sparse::Array> arrays = findSelectedArrays();
  if (arrays.empty())
    return;
  const auto [kind, number] = arrays.back();
  const ArrayRef<int> indices =
      kind == Kind::Factor ? product.factors[number].indices : product.result;
  SmallVector<Value> selected;
  if (kind == Kind::Factor && product.factors[number].sparsity)
    selected = {levels[number]};
  else
    selected = {extents[indices.back()], getSize(indices.drop_back())};
  scattered =
      named("scattered", nest::IsScatteredOp::create(b, b.getI1Type(), levels[0], selected));
}

std::pair<Value, Value> SparseLoops::sliceRow(const Elements &elements, Value row) {
  const ArrayRef<int> indices = ArrayRef(elements.indices).drop_back();
  const bool isCut = stripStart && indices == ArrayRef(*stripIndex);
  const Value stride = getSize(indices);
  const Value length = isCut ? stripWidth : stride;
  const Value offset = b.add(isCut ? stripStart : b.index(0), b.multiply(stride, row));
  return {slice(elements.array, offset, length), length};
}

void SparseLoops::prefetchIfScattered() {
  const Guard guard(b);
  b.openIf(scattered);
  for (const sparse::Array array : findSelectedArrays()) {
    if (array.kind == Kind::Factor && product.factors[array.number].sparsity) {
      nest::PrefetchLineOp::create(b, levels[0], positions[0], levels[array.number]);
      continue;
    }
    const Elements elements = getElements(array);
    const auto [first, length] = sliceRow(elements, b.index(0));
    nest::PrefetchRowOp::create(b, levels[0], positions[0], first,
                                getSize(ArrayRef(elements.indices).drop_back()), length);
  }
}

void SparseLoops::prefetch(size_t depth) {
  // A smaller array stays in the cache, and a shorter row does not repay the instructions.
  constexpr double leastBytes = 1 << 20;
  constexpr double leastRowBytes = 32;
  const Loop &loop = plan.loops[depth];
  const Layout &layout = walk.getLayout(0);
  if (loop.factor != 0)
    return;
  if (layout.isCompressed())
    return depth == 1 && scattered ? prefetchIfScattered() : void();

  SmallVector<Elements> arrays;
  for (auto [number, factor] : llvm::enumerate(product.factors))
    if (!factor.sparsity && !factor.indices.empty())
      arrays.push_back(getElements({Kind::Factor, static_cast<int>(number)}));
  if (!op.getOutputs().empty())
    arrays.push_back(getElements({Kind::Result}));
  const double bytes = algebra::getElementInfo(element).bytes;
  llvm::erase_if(arrays, [&](const Elements &array) {
    const IndexSet row = toSet(ArrayRef(array.indices).drop_back());
    return (row & plan.getSparseIndices()).any() || bytes * product.size(row) < leastRowBytes ||
           bytes * product.size(toSet(array.indices)) <= leastBytes;
  });

  const Value ahead = named("ahead", nest::AheadOp::create(b, b.getIndexType(), positions[0],
                                                           getLevelSize(0, loop.levels.first)));
  // The outermost index ascends, which the hardware foresees, unless entries come in another order.
  const bool ascends = layout.format != Format::Hicoo && layout.ordering == Ordering::None;
  for (int level = std::max(loop.levels.first, ascends ? 1 : 0); level < loop.levels.end; ++level)
    for (const Elements &array : arrays)
      if (array.indices.back() == getIndex(0, level)) {
        const auto [row, length] = sliceRow(array, loadIndex(getLevelIndices(0, level), ahead));
        nest::PrefetchOp::create(b, row, length);
      }
}

} // namespace texc::loops
