#include "compiler/Planning/Network/Network.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

using llvm::ArrayRef;

Index Network::addIndex(Extent extent, llvm::StringRef name) {
  extents.push_back(extent);
  names.push_back(name);
  return extents.size() - 1;
}

Network Network::with(ArrayRef<Indexed> others, IndexList kept) const {
  return {extents, names, {others.begin(), others.end()}, std::move(kept)};
}

void Network::rename(Index from, Index to) {
  for (Indexed &factor : factors)
    llvm::replace(factor.indices, from, to);
}

IndexList Network::significant(ArrayRef<Index> indices) const {
  IndexList kept(indices);
  llvm::erase_if(kept, [&](Index index) { return extents[index].isOne(); });
  return kept;
}

llvm::SmallVector<Extent> Network::extentsOf(ArrayRef<Index> indices) const {
  return llvm::map_to_vector(indices, [&](Index index) { return extents[index]; });
}

IndexList Network::keptBy(ArrayRef<Indexed> inside, ArrayRef<Indexed> outside) const {
  return significant(
      planning::common(indicesOf(inside), planning::joined({result, indicesOf(outside)})));
}

planning::Contraction Network::contraction() const {
  planning::Contraction whole{extents, {}, significant(result)};
  for (const Indexed &factor : factors)
    whole.inputs.push_back(significant(factor.indices));
  return whole;
}

planning::Hypergraph Network::hypergraph() const {
  const planning::Contraction whole = contraction();
  return {extents, {whole.inputs.begin(), whole.inputs.end()}, whole.output};
}

bool Network::broadcasts() const {
  return !significant(planning::without(result, indicesOf(factors))).empty();
}

bool Network::isPermutation() const {
  return factors.size() == 1 &&
         std::ranges::is_permutation(significant(factors.front().indices), significant(result));
}

bool Network::isOnePass() const {
  const planning::Contraction whole = contraction();
  const auto hasAll = [count = whole.indices().size()](const IndexList &some) {
    return some.size() == count;
  };
  return hasAll(whole.output) || llvm::any_of(whole.inputs, hasAll);
}

IndexList indicesOf(ArrayRef<Indexed> factors) {
  llvm::SmallVector<ArrayRef<Index>> lists;
  for (const Indexed &factor : factors)
    lists.push_back(factor.indices);
  return planning::joined(lists);
}

} // namespace texc::la
