#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"

#include "dialects/Algebra/NameIndex.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {

/// Keeps the opening of products from growing exponentially.
static constexpr size_t mostFactors = 40;

Subscripts concatenate(Subscripts first, const Subscripts &second) {
  first.append(second);
  return first;
}

Subscripts EinsumBuilder::addIndices(ArrayRef<Extent> more) {
  const size_t first = extents.size();
  llvm::append_range(extents, more);
  return llvm::to_vector<4>(llvm::seq(first, extents.size()));
}

/// Always safe: the factors of a product join the one around it, which only frees their order. A
/// sum is never opened.
bool EinsumBuilder::shouldOpen(Value tensor) const {
  unsigned needed = 1;
  for (; needed <= budget && tensor.getDefiningOp<ScaleOp>(); ++needed)
    tensor = tensor.getDefiningOp<ScaleOp>().getInput();
  auto einsum = tensor.getDefiningOp<EinsumOp>();
  if (!einsum || needed > budget || factors.size() + einsum.getInputs().size() > mostFactors)
    return false;
  llvm::StringSet<> read;
  for (const Attribute names : einsum.getInputIndices())
    read.insert_range(getIndexNames(names));
  const IndexNames result = einsum.getResultNames();
  if (!llvm::all_of(result, [&](const std::string &name) { return read.contains(name); }))
    return false;
  const bool sums = read.size() > result.size();
  const bool grows = llvm::all_of(einsum.getInputs(), [&](Value input) {
    return builder.shapes.estimateElements(input) < builder.shapes.estimateElements(tensor);
  });
  return (!sums && einsum.getInputs().size() == 1) || (grows && (!sums || opensSums));
}

void EinsumBuilder::multiply(Value tensor, const Subscripts &subscripts) {
  if (!shouldOpen(tensor)) {
    factors.push_back({tensor, subscripts});
    return;
  }
  --budget;
  if (auto scale = tensor.getDefiningOp<ScaleOp>())
    open(scale, subscripts);
  else
    open(tensor.getDefiningOp<EinsumOp>(), subscripts);
}

void EinsumBuilder::open(ScaleOp scale, const Subscripts &subscripts) {
  if (!scale.getFactor().getDefiningOp<InverseOp>()) {
    factors.push_back({scale.getFactor(), {}});
    return multiply(scale.getInput(), subscripts);
  }
  // Never: putting off a division, which may then meet another. The smallest factor takes it.
  const size_t first = factors.size();
  multiply(scale.getInput(), subscripts);
  Factor &divided = *std::ranges::min_element(
      llvm::drop_begin(factors, first).begin(), factors.end(), {},
      [&](const Factor &factor) { return builder.shapes.estimateElements(factor.value); });
  divided.value = builder.scale(scale.getFactor(), divided.value);
}

void EinsumBuilder::open(EinsumOp einsum, const Subscripts &subscripts) {
  llvm::StringMap<size_t> numbers;
  for (const auto &[name, number] : llvm::zip_equal(einsum.getResultNames(), subscripts))
    numbers[name] = number;
  for (const auto [position, input] : llvm::enumerate(einsum.getInputs())) {
    Subscripts inner;
    for (const auto &[name, extent] :
         llvm::zip_equal(einsum.getInputNames(position), builder.shapes.getExtents(input))) {
      if (!numbers.contains(name))
        numbers[name] = addIndices(extent).front();
      inner.push_back(numbers[name]);
    }
    multiply(input, inner);
  }
}

/// Writes A[i,r]*A[i,s] as A'*A, which linear algebra can share with the program's other products.
/// Always safe: it is an order of the product.
void EinsumBuilder::takeGramMatrices(const Subscripts &result) {
  for (size_t index = 0; index < extents.size(); ++index) {
    SmallVector<size_t> holders;
    for (const auto &[position, factor] : llvm::enumerate(factors))
      holders.append(llvm::count(factor.subscripts, index), position);
    if (holders.size() != 2 || llvm::is_contained(result, index))
      continue;
    Factor &first = factors[holders.front()];
    const Factor &second = factors[holders.back()];
    if (first.value != second.value || first.subscripts.size() != 2 ||
        first.subscripts.front() != index || second.subscripts.front() != index ||
        first.subscripts.back() == second.subscripts.back())
      continue;
    const Extent order = builder.shapes.getColumns(first.value);
    const Value gram = builder.product({builder.transpose(first.value), first.value});
    first = {builder.convert(gram, {order, order}),
             {first.subscripts.back(), second.subscripts.back()}};
    factors.erase(factors.begin() + static_cast<std::ptrdiff_t>(holders.back()));
  }
}

Value EinsumBuilder::finish(const Subscripts &result) {
  takeGramMatrices(result);
  if (factors.size() == 1 && factors.front().subscripts == result)
    return factors.front().value;
  // Indices are named in the order of their appearance.
  Subscripts seen;
  const auto getNames = [&](const Subscripts &subscripts) {
    IndexNames names;
    for (const size_t index : subscripts) {
      if (!llvm::is_contained(seen, index))
        seen.push_back(index);
      names.push_back(nameIndex(llvm::find(seen, index) - seen.begin()));
    }
    return names;
  };
  SmallVector<Value> inputs;
  SmallVector<IndexNames, 4> indices;
  for (const Factor &factor : factors) {
    inputs.push_back(factor.value);
    indices.push_back(getNames(factor.subscripts));
  }
  const Extents shape =
      llvm::map_to_vector<4>(result, [&](size_t index) { return extents[index]; });
  return builder.create<EinsumOp>(shape, inputs, indices, getNames(result));
}

} // namespace texc::canonicalize
