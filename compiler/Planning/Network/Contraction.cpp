#include "compiler/Planning/Network/Contraction.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace texc::planning {

using llvm::ArrayRef;

IndexList common(ArrayRef<Index> list, ArrayRef<Index> other) {
  IndexList result(list);
  llvm::erase_if(result, [&](Index index) { return !llvm::is_contained(other, index); });
  return result;
}

IndexList without(ArrayRef<Index> list, ArrayRef<Index> other) {
  IndexList result(list);
  llvm::erase_if(result, [&](Index index) { return llvm::is_contained(other, index); });
  return result;
}

IndexList joined(ArrayRef<ArrayRef<Index>> lists) {
  IndexList result;
  for (const ArrayRef<Index> list : lists)
    for (const Index index : list)
      if (!llvm::is_contained(result, index))
        result.push_back(index);
  return result;
}

double volume(ArrayRef<Index> indices, ArrayRef<Extent> extents) {
  double product = 1;
  for (const Index index : indices)
    product *= static_cast<double>(extents[index].estimate);
  return product;
}

double Contraction::stride(ArrayRef<Index> tensor, Index index) const {
  double result = 0;
  for (size_t dimension = 0; dimension < tensor.size(); ++dimension)
    if (tensor[dimension] == index)
      result += volume(tensor.take_front(dimension));
  return result;
}

IndexList Contraction::indices() const {
  IndexList result = output;
  for (const IndexList &input : inputs)
    result = joined({result, input});
  return result;
}

double Contraction::elements() const {
  double total = volume(output);
  for (const IndexList &input : inputs)
    total += volume(joined({input}));
  return total;
}

double Contraction::flops() const {
  if (inputs.empty())
    return 0;
  const bool adds = accumulates || !summed().empty();
  return volume(indices()) * static_cast<double>(inputs.size() - 1 + (adds ? 1 : 0));
}

bool Contraction::isGeneralizedProduct() const {
  if (inputs.size() != 2)
    return false;
  return llvm::all_of(indices(), [&](Index index) {
    const auto inA = llvm::count(inputs[0], index);
    const auto inB = llvm::count(inputs[1], index);
    return inA <= 1 && inB <= 1 && inA + inB + llvm::count(output, index) >= 2;
  });
}

std::string canonicalName(unsigned position) {
  constexpr unsigned letters = 26;
  const std::string letter(1, static_cast<char>('a' + (position % letters)));
  return position < letters ? letter : letter + std::to_string(position / letters);
}

std::string Contraction::key() const {
  const IndexList all = indices();
  std::string text;
  const auto append = [&](ArrayRef<Index> list) {
    for (const Index index : list)
      text += canonicalName(llvm::find(all, index) - all.begin());
  };
  append(output);
  text += accumulates ? "+=" : "=";
  llvm::interleave(inputs, append, [&] { text += ','; });
  for (auto [position, index] : llvm::enumerate(all))
    text += ' ' + canonicalName(position) + (extents[index].isFixed() ? '=' : '~') +
            std::to_string(extents[index].estimate);
  return text;
}

IndexRoles::IndexRoles(const Contraction &contraction) {
  const IndexList &a = contraction.inputs[0];
  const IndexList &b = contraction.inputs[1];
  const IndexList &c = contraction.output;
  m = without(c, b);
  n = without(c, a);
  k = without(a, c);
  batch = common(common(c, a), b);
}

} // namespace texc::planning
