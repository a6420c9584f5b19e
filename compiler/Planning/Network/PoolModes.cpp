// The extents of tensors, and the user's names for indices.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

namespace texc::la {

/// A symbol with one of these bits is a position in `extentLists`. It stands for the modes of a
/// tensor, or for the rows or columns of an unfolding.
static constexpr unsigned tensorBit = 1U << 31U;
static constexpr unsigned productBit = 1U << 30U;

Extent Pool::internExtents(ArrayRef<Extent> extents, unsigned bit) {
  const unsigned position = llvm::find(extentLists, extents) - extentLists.begin();
  if (position == extentLists.size())
    extentLists.emplace_back(extents);
  double elements = 1;
  for (const Extent &extent : extents)
    elements *= static_cast<double>(extent.estimate);
  return {static_cast<std::int64_t>(std::min(elements, 0x1p62)), bit | position};
}

Shape Pool::shapeOf(ArrayRef<Extent> extents) {
  if (extents.size() > 2)
    return {internExtents(extents, tensorBit), {}};
  return {extents.empty() ? Extent() : extents[0], extents.size() < 2 ? Extent() : extents[1]};
}

bool Pool::isTensor(Expr expr) {
  return ((expr->shape.rows.symbol | expr->shape.columns.symbol) & tensorBit) != 0;
}

SmallVector<Extent> Pool::modesOf(Shape shape) const {
  SmallVector<Extent> modes;
  for (const Extent &extent : {shape.rows, shape.columns})
    if ((extent.symbol & tensorBit) != 0)
      modes = extentLists[extent.symbol & ~tensorBit];
    else if (!extent.isOne())
      modes.push_back(extent);
  return modes;
}

Extent Pool::multiplyExtents(ArrayRef<Extent> extents) {
  const Extent product = internExtents(extents, productBit);
  return llvm::all_of(extents, std::mem_fn(&Extent::isFixed)) ? Extent{product.estimate} : product;
}

SmallVector<Extent> Pool::factorExtent(Extent extent) const {
  if ((extent.symbol & productBit) == 0)
    return {extent};
  return extentLists[extent.symbol & ~productBit];
}

StringRef Pool::save(StringRef name) { return savedNames.insert(name).first->getKey(); }

void Pool::nameModes(Expr expr, ArrayRef<StringRef> names) {
  if (expr->isScalar() || isTensor(expr))
    return;
  const Expr body = split(expr).body;
  if (!body->shape.rows.isOne())
    rowNames.try_emplace(body, names.front());
  if (!body->shape.columns.isOne())
    rowNames.try_emplace(transpose(body), names.back());
}

void Pool::forgetNames(Expr expr) {
  const Expr body = split(expr).body;
  rowNames[body] = {};
  rowNames[transpose(body)] = {};
}

StringRef Pool::rowName(Expr expr) {
  if (const auto known = rowNames.find(expr); known != rowNames.end())
    return known->second;
  const Expr stored = withoutTranspose(expr);
  StringRef name;
  if (stored->kind == Kind::Network && !expr->shape.rows.isOne()) {
    const Network &network = networkOf(stored);
    name = network.names[stored == expr ? network.result.front() : network.result.back()];
  } else if (stored->kind == Kind::Scale) {
    name = rowName(expr->operands[1]);
  } else if (llvm::is_contained({Kind::Product, Kind::Sum, Kind::Group, Kind::Elementwise,
                                 Kind::Diagonal, Kind::DiagonalMatrix},
                                stored->kind)) {
    name = stored == expr ? rowName(expr->operand()) : columnName(stored->operand());
  }
  return name;
}

SmallVector<StringRef> Pool::modeNames(Expr expr) {
  SmallVector<StringRef> names;
  if (expr->kind == Kind::Network) {
    for (const Index index : networkOf(expr).result)
      names.push_back(networkOf(expr).names[index]);
  } else if (isTensor(expr)) {
    names.resize(modesOf(expr->shape).size());
  } else {
    for (const Expr side : {expr, transpose(expr)})
      if (!side->shape.rows.isOne())
        names.push_back(rowName(side));
  }
  return names;
}

void Pool::setSpelling(Expr product, Network written) {
  spellings.try_emplace(product, written);
  std::ranges::reverse(written.result);
  spellings.try_emplace(transpose(product), std::move(written));
}

const Network *Pool::findSpelling(Expr product) const {
  const auto found = spellings.find(product);
  return found == spellings.end() ? nullptr : &found->second;
}

} // namespace texc::la
