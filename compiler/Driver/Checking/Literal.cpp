#include "compiler/Driver/Checking/Literal.h"

#include <map>

namespace texc::driver::literal {
namespace {

using Extents = std::map<std::string, Index>;

bool contains(const Indices &indices, const std::string &index) {
  return std::ranges::count(indices, index) > 0;
}

Index countPoints(const Indices &indices, const Extents &extents) {
  Index count = 1;
  for (const std::string &index : indices)
    count *= extents.at(index);
  return count;
}

Indices join(std::initializer_list<Indices> lists) {
  Indices all;
  for (const Indices &list : lists)
    for (const std::string &index : list)
      if (!contains(all, index))
        all.push_back(index);
  return all;
}

template <class T>
Dense<T> makeZeros(const Indices &indices, const Extents &extents) {
  std::vector<Index> shape;
  for (const std::string &index : indices)
    shape.push_back(extents.at(index));
  return Dense<T>(shape);
}

/// How far a step of `index` moves in an array with these indices: 0 if it lacks the index, and
/// along a diagonal if it repeats it.
Index getStride(const std::string &index, const Indices &indices, const Extents &extents) {
  Index total = 0;
  Index stride = 1;
  for (const std::string &candidate : indices) {
    total += candidate == index ? stride : 0;
    stride *= extents.at(candidate);
  }
  return total;
}

struct Loop {
  Index extent, read, write;
};

/// The first loop is the innermost.
template <class T>
void accumulate(std::span<const Loop> loops, const T *source, T *target) {
  const auto [extent, read, write] = loops.back();
  for (Index i = 0; i < extent; ++i)
    if (loops.size() == 1)
      target[i * write] += source[i * read];
    else
      accumulate(loops.first(loops.size() - 1), source + (i * read), target + (i * write));
}

/// The einsum of one factor: any mix of permutation, diagonal, sum and broadcast.
template <class T>
Dense<T> rearrange(const Indexed<T> &from, const Indices &to, const Extents &extents) {
  if (from.indices == to)
    return *from.array;
  std::vector<Loop> loops;
  for (const std::string &index : join({to, from.indices}))
    loops.push_back({extents.at(index), getStride(index, from.indices, extents),
                     getStride(index, to, extents)});
  // With the shortest reads next to the shortest writes, both stay in the cache.
  if (loops.size() > 2)
    std::ranges::sort(loops.begin() + 1, loops.end(), {}, &Loop::read);
  Dense<T> result = makeZeros<T>(to, extents);
  if (from.array->size() > 0 && result.size() > 0)
    accumulate(loops, from.array->elements.data(), result.elements.data());
  return result;
}

/// The product of two factors with only the `kept` indices left, as a batch of matrix products.
template <class T>
std::pair<Dense<T>, Indices> contract(const Indexed<T> &left, const Indexed<T> &right,
                                      const Indices &kept, const Extents &extents) {
  Indices rowIndices;
  Indices columnIndices;
  Indices summed;
  Indices batch;
  for (const std::string &index : join({left.indices, right.indices})) {
    if (contains(left.indices, index) && contains(right.indices, index))
      (contains(kept, index) ? batch : summed).push_back(index);
    else if (contains(kept, index))
      (contains(left.indices, index) ? rowIndices : columnIndices).push_back(index);
  }
  Dense<T> leftCopy;
  Dense<T> rightCopy;
  const auto arrange = [&](const Indexed<T> &factor, const Indices &order, Dense<T> &copy) {
    return (factor.indices == order ? *factor.array : copy = rearrange(factor, order, extents))
        .elements.data();
  };
  const T *a = arrange(left, join({rowIndices, summed, batch}), leftCopy);
  const T *b = arrange(right, join({summed, columnIndices, batch}), rightCopy);
  Indices indices = join({rowIndices, columnIndices, batch});
  Dense<T> c = makeZeros<T>(indices, extents);
  const Index m = countPoints(rowIndices, extents);
  const Index n = countPoints(columnIndices, extents);
  const Index k = countPoints(summed, extents);
  for (Index i = 0, count = countPoints(batch, extents); i < count; ++i)
    addProduct(1, Block<const T>{a + (i * m * k), m, k, m},
               Block<const T>{b + (i * k * n), k, n, k},
               Block<T>{c.elements.data() + (i * m * n), m, n, m});
  return {std::move(c), std::move(indices)};
}

/// The indices of `product` and `rest[next]` that the result or another factor still needs.
template <class T>
Indices findKept(const Indexed<T> &product, const std::vector<Indexed<T>> &rest, size_t next,
                 Indices needed) {
  for (size_t other = 0; other < rest.size(); ++other)
    if (other != next)
      needed = join({needed, rest[other].indices});
  Indices kept = join({product.indices, rest[next].indices});
  std::erase_if(kept, [&](const std::string &index) { return !contains(needed, index); });
  return kept;
}

} // namespace

template <class T>
Dense<T> einsum(const std::vector<Indexed<T>> &factors, const Indices &result,
                const std::vector<Index> &resultExtents) {
  Extents extents;
  for (size_t i = 0; i < result.size(); ++i)
    extents[result[i]] = resultExtents[i];
  for (const Indexed<T> &factor : factors)
    for (size_t i = 0; i < factor.indices.size(); ++i)
      extents[factor.indices[i]] = factor.array->extents[i];

  Dense<T> partial = Dense<T>::scalar(1);
  Indexed<T> product = factors.empty() ? Indexed<T>{&partial, {}} : factors.front();
  std::vector<Indexed<T>> rest(factors.begin() + (factors.empty() ? 0 : 1), factors.end());
  while (!rest.empty()) {
    // In the written order an outer product might not fit in memory, so the smallest result is
    // next.
    std::vector<double> sizes(rest.size(), 1);
    for (size_t i = 0; i < rest.size(); ++i)
      for (const std::string &index : findKept(product, rest, i, result))
        sizes[i] *= static_cast<double>(extents.at(index));
    const auto next = std::ranges::min_element(sizes) - sizes.begin();
    std::tie(partial, product.indices) =
        contract(product, rest[next], findKept(product, rest, next, result), extents);
    product.array = &partial;
    rest.erase(rest.begin() + next);
  }
  if (product.array == &partial && product.indices == result)
    return partial;
  return rearrange(product, result, extents);
}

template Dense<float> einsum(const std::vector<Indexed<float>> &, const Indices &,
                             const std::vector<Index> &);
template Dense<double> einsum(const std::vector<Indexed<double>> &, const Indices &,
                              const std::vector<Index> &);
template Dense<Wide> einsum(const std::vector<Indexed<Wide>> &, const Indices &,
                            const std::vector<Index> &);

} // namespace texc::driver::literal
