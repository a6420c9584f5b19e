#include "compiler/Planning/Sparsity/Product.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace texc::sparse {

/// The table of fibers doubles with each mode.
constexpr size_t mostCountedModes = 8;

/// The expected number of cells that are hit by `throws` uniform throws.
static double occupied(double cells, double throws) {
  return cells > 0 ? -cells * std::expm1(-throws / cells) : 0;
}

IndexSet toSet(llvm::ArrayRef<int> indices) {
  IndexSet set;
  for (const int index : indices)
    set.set(index);
  return set;
}

bool isRepeat(const Factor &first, const Factor &second) {
  return first.sparsity && first.tensor >= 0 && first.tensor == second.tensor &&
         first.indices == second.indices;
}

IndexSet Factor::getSparseIndices() const {
  IndexSet set;
  if (sparsity)
    for (const int mode : sparsity->modes)
      set.set(indices[mode]);
  return set;
}

IndexSet Product::getSparseIndices() const {
  IndexSet set;
  for (const Factor &factor : factors)
    set |= factor.getSparseIndices();
  return set;
}

double Product::size(IndexSet indices) const {
  double size = 1;
  for (auto [index, extent] : llvm::enumerate(extents))
    if (indices[index])
      size *= static_cast<double>(extent.estimate);
  return size;
}

double Product::distinct(const Factor &factor, IndexSet indices) const {
  const IndexSet own = factor.getSparseIndices();
  const double cells = size(own & indices);
  if ((own & ~indices).none())
    return std::min(cells, factor.sparsity->entries);
  if (const std::vector<double> &fibers = factor.sparsity->fibers; !fibers.empty()) {
    size_t modes = 0;
    for (const int mode : factor.sparsity->modes)
      modes |= indices[factor.indices[mode]] ? size_t{1} << mode : 0;
    return std::min(cells, fibers[modes]);
  }
  return occupied(cells, factor.sparsity->entries);
}

double Product::matches(IndexSet indices) const {
  double count = size(indices);
  for (auto [position, factor] : llvm::enumerate(factors)) {
    const IndexSet own = factor.getSparseIndices() & indices;
    const auto repeats = [&](const Factor &earlier) { return isRepeat(earlier, factor); };
    if (own.any() && llvm::none_of(llvm::ArrayRef(factors).take_front(position), repeats))
      count *= distinct(factor, own) / std::max(size(own), 1.0);
  }
  return count;
}

double Product::storage(const Factor &factor) const {
  const double block = size(toSet(factor.indices) & ~factor.getSparseIndices());
  return factor.sparsity ? factor.sparsity->entries * block : block;
}

std::optional<Sparsity> Product::inferSparsity() const {
  const IndexSet kept = toSet(result);
  const auto staysSparse = [&](const Factor &factor) {
    IndexSet joined = factor.getSparseIndices();
    for (IndexSet before; before != joined;) {
      before = joined;
      for (const Factor &other : factors)
        if ((other.getSparseIndices() & joined).any())
          joined |= other.getSparseIndices();
    }
    const bool hasOneMode = factor.sparsity && factor.sparsity->modes.size() == 1;
    return (joined & kept).count() >= 2 || (hasOneMode && (joined & ~kept).none());
  };
  if (llvm::none_of(factors, staysSparse))
    return std::nullopt;

  const IndexSet all = getSparseIndices();
  Sparsity sparsity;
  for (auto [mode, index] : llvm::enumerate(result))
    if (all[index])
      sparsity.modes.push_back(static_cast<int>(mode));
  sparsity.entries = (all & ~kept).none() ? matches(all) : occupied(size(all & kept), matches(all));

  // The product of one sparse tensor has the fibers of that.
  const auto isSparse = [](const Factor &factor) { return factor.sparsity.has_value(); };
  const Factor &only = *llvm::find_if(factors, isSparse);
  if (llvm::count_if(factors, isSparse) > 1 || only.sparsity->fibers.empty() ||
      result.size() > mostCountedModes)
    return sparsity;
  sparsity.entries = distinct(only, kept);
  for (size_t modes = 0; modes < size_t{1} << result.size(); ++modes) {
    IndexSet indices;
    for (auto [mode, index] : llvm::enumerate(result))
      indices[index] = (modes >> mode & 1) != 0;
    sparsity.fibers.push_back(distinct(only, indices));
  }
  return sparsity;
}

} // namespace texc::sparse
