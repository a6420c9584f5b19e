#include "test/unit/planning-sparse/Reference.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <fmt/format.h>

#include <cmath>

namespace texc::sparse::test {
namespace {

/// The engine's numbers are the same in every library, unlike those of the distributions.
int draw(std::mt19937 &random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

Indices upTo(size_t count) { return llvm::to_vector<6>(llvm::seq(static_cast<int>(count))); }

Indices drawIndices(std::mt19937 &random, Indices pool, int count) {
  Indices drawn;
  while (std::ssize(drawn) < count && !pool.empty()) {
    drawn.push_back(pool[draw(random, 0, static_cast<int>(pool.size()) - 1)]);
    llvm::erase(pool, drawn.back());
  }
  return drawn;
}

Indices getUsedIndices(const Product &product) {
  Indices used;
  for (const Factor &factor : product.factors)
    for (const int index : factor.indices)
      if (!llvm::is_contained(used, index))
        used.push_back(index);
  return used;
}

Sparsity drawSparsity(std::mt19937 &random, const Product &product, const Indices &indices) {
  Sparsity sparsity;
  const int order = static_cast<int>(indices.size());
  const int dense = order > 2 && draw(random, 0, 3) == 0 ? draw(random, 0, order - 1) : -1;
  double cells = 1;
  for (const int mode : llvm::seq(order))
    if (mode != dense) {
      sparsity.modes.push_back(mode);
      cells *= static_cast<double>(product.extents[indices[mode]].estimate);
    }
  sparsity.entries = std::ceil(std::pow(cells, draw(random, 50, 75) / 100.0));
  return sparsity;
}

void addFactor(std::mt19937 &random, Product &product, bool isSparse, bool isTiny) {
  const Indices all = upTo(product.extents.size());
  const Indices used = getUsedIndices(product);
  Factor factor{.indices = {}, .tensor = static_cast<int>(product.factors.size())};
  do
    factor.indices = drawIndices(random, all, isSparse ? draw(random, 2, 3) : draw(random, 1, 2));
  while (!used.empty() && (toSet(factor.indices) & toSet(used)).none());
  if (isSparse)
    factor.sparsity = drawSparsity(random, product, factor.indices);
  if (isTiny && isSparse && draw(random, 0, 7) == 0) {
    const Modes &modes = factor.sparsity->modes;
    factor.indices[modes.back()] = factor.indices[modes.front()];
  }
  const bool repeats = isTiny && isSparse && !used.empty() && draw(random, 0, 7) == 0;
  product.factors.push_back(repeats ? Factor(product.factors.front()) : factor);
}

std::string spell(const Indices &indices) {
  std::string letters;
  for (const int index : indices)
    letters += static_cast<char>('a' + index);
  return letters;
}

/// The layouts with this order of modes. Only a lone sparse factor need not be searched.
std::vector<Layout> getLayouts(const Product &product, const Factor &factor, const Modes &sparse,
                               bool isLone, bool sparseResult) {
  Modes dense = upTo(factor.indices.size());
  llvm::erase_if(dense, [&](int mode) { return llvm::is_contained(sparse, mode); });
  if (factor.indices.size() == 2)
    return {Layout::compressed(sparse.front())};
  std::vector<Layout> layouts{{Format::Csf, sparse, dense}};
  if (!isLone || sparse.size() < 3)
    return layouts;
  layouts.push_back({Format::ModeSpecific, sparse});
  layouts.push_back({Format::Coo, sparse});
  if (!sparseResult)
    layouts.push_back({Format::Fcoo, sparse});
  if (!sparseResult && !product.result.empty() && llvm::is_sorted(sparse))
    layouts.push_back({Format::Hicoo, sparse});
  return layouts;
}

} // namespace

Product randomProduct(std::mt19937 &random, const Recipe &recipe) {
  constexpr std::array<int64_t, 5> extents{8, 32, 500, 3000, 20000};
  Product product;
  for (int count = draw(random, 3, 5); count > 0; --count)
    product.extents.push_back({recipe.isTiny ? draw(random, 2, 4) : extents[draw(random, 0, 4)]});
  const int count = draw(random, 2, recipe.mostFactors);
  const int sparse = draw(random, 1, recipe.mostSparseFactors);
  for (const int position : llvm::seq(count))
    addFactor(random, product, position < sparse, recipe.isTiny);
  product.result = drawIndices(random, getUsedIndices(product), draw(random, 0, 2));
  return product;
}

std::string describe(const Product &product) {
  std::string text = spell(product.result) + " =";
  for (const Factor &factor : product.factors) {
    text += " " + spell(factor.indices);
    if (factor.sparsity)
      text += fmt::format("~({} entries in {} modes)", factor.sparsity->entries,
                          factor.sparsity->modes.size());
  }
  text += ";";
  for (const int index : getUsedIndices(product))
    text += fmt::format(" {}={}", spell({index}), product.extents[index].estimate);
  return text;
}

std::vector<Walk> allWalks(const Product &product, bool sparseResult) {
  Modes operands;
  for (const int number : llvm::seq(static_cast<int>(product.factors.size())))
    if (product.factors[number].sparsity && getOriginal(product, number) == number)
      operands.push_back(number);
  std::vector<Walk> all;
  do {
    std::vector<Walk> walks(1);
    for (const int number : operands) {
      const Factor &factor = product.factors[number];
      std::vector<Walk> longer;
      Modes sparse = factor.sparsity->modes;
      do
        for (const Layout &layout :
             getLayouts(product, factor, sparse, operands.size() == 1, sparseResult))
          for (const Walk &walk : walks)
            longer.emplace_back(walk).operands.push_back({number, layout});
      while (std::next_permutation(sparse.begin(), sparse.end()));
      walks = std::move(longer);
    }
    llvm::append_range(all, walks);
  } while (std::next_permutation(operands.begin(), operands.end()));
  return all;
}

Point pick(const Point &point, const Indices &indices) {
  Point picked;
  for (const int index : indices)
    picked.push_back(point[index]);
  return picked;
}

void forEach(const Product &product, llvm::ArrayRef<int> indices, Point &point,
             llvm::function_ref<void()> body) {
  if (indices.empty())
    return body();
  const int index = indices.front();
  const int before = point[index];
  for (point[index] = 0; point[index] < product.extents[index].estimate; ++point[index])
    forEach(product, indices.drop_front(), point, body);
  point[index] = before;
}

std::vector<Tensor> randomTensors(std::mt19937 &random, const Product &product) {
  std::vector<Tensor> tensors;
  for (const Factor &factor : product.factors) {
    if (std::cmp_less(factor.tensor, tensors.size())) {
      tensors.push_back(Tensor(tensors[factor.tensor]));
      continue;
    }
    // A diagonal's modes have one index, but the tensor has elements beside the diagonal too.
    Product shape;
    for (const int index : factor.indices)
      shape.extents.push_back(product.extents[index]);
    const Indices modes = upTo(factor.indices.size());
    std::map<Point, bool> isStored;
    Tensor &tensor = tensors.emplace_back();
    Point point(modes.size());
    forEach(shape, modes, point, [&] {
      if (!factor.sparsity ||
          isStored.try_emplace(pick(point, factor.sparsity->modes), random() % 2).first->second)
        tensor[point] = draw(random, 1, 9);
    });
  }
  return tensors;
}

Tensor multiply(const Product &product, llvm::ArrayRef<Tensor> tensors) {
  Tensor result;
  Point point(product.extents.size());
  forEach(product, getUsedIndices(product), point, [&] {
    double term = 1;
    for (auto [factor, tensor] : llvm::zip_equal(product.factors, tensors)) {
      const auto element = tensor.find(pick(point, factor.indices));
      if (element == tensor.end())
        return;
      term *= element->second;
    }
    result[pick(point, product.result)] += term;
  });
  return result;
}

} // namespace texc::sparse::test
