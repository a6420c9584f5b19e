#include "compiler/Planning/Kernels/Contraction/Subproduct.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace texc::planning {

using llvm::ArrayRef;

IndexList indicesOf(ArrayRef<Factor> factors) {
  llvm::SmallVector<ArrayRef<Index>> lists;
  for (const Factor &factor : factors)
    lists.push_back(factor.indices);
  return joined(lists);
}

/// The form that numbers the indices as they appear when the factors are taken in `order`.
static Subproduct spell(ArrayRef<Factor> factors, ArrayRef<unsigned> order, ArrayRef<Index> kept) {
  Subproduct form;
  IndexList seen;
  for (const unsigned position : order) {
    form.key.push_back(factors[position].tensor);
    for (const Index index : factors[position].indices) {
      const unsigned number = llvm::find(seen, index) - seen.begin();
      if (number == seen.size())
        seen.push_back(index);
      form.key.push_back((2 * number) + (llvm::is_contained(kept, index) ? 1 : 0));
    }
  }
  form.open = common(seen, kept);
  return form;
}

/// Steps to the next order that differs only among the factors of one tensor.
static bool nextOrder(ArrayRef<Factor> factors, llvm::MutableArrayRef<unsigned> order) {
  for (auto *begin = order.begin(); begin != order.end();) {
    auto *end = std::find_if(begin, order.end(), [&](unsigned position) {
      return factors[position].tensor != factors[*begin].tensor;
    });
    if (std::next_permutation(begin, end))
      return true;
    begin = end;
  }
  return false;
}

Subproduct identify(ArrayRef<Factor> factors, ArrayRef<Index> kept) {
  llvm::SmallVector<unsigned> order(factors.size());
  std::iota(order.begin(), order.end(), 0);
  llvm::stable_sort(order,
                    [&](unsigned a, unsigned b) { return factors[a].tensor < factors[b].tensor; });

  Subproduct least = spell(factors, order, kept);
  constexpr size_t mostFactors = 8;
  constexpr int mostOrders = 120;
  if (factors.size() <= mostFactors)
    for (int tried = 1; tried < mostOrders && nextOrder(factors, order); ++tried)
      if (Subproduct form = spell(factors, order, kept); form.key < least.key)
        least = std::move(form);
  return least;
}

} // namespace texc::planning
