#include "texc/sparse/reshape.hpp"

#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"

#include <fmt/ranges.h>

namespace texc::detail {
namespace {

/// Consecutive modes of the two shapes that number the same elements. Positions are computed within
/// a run, since a whole tensor may have more elements than an `Index` counts.
struct Run {
  std::size_t fromBegin;
  std::size_t fromEnd;
  std::size_t toBegin;
  std::size_t toEnd;
};

/// Multiplies `product` by the extent of the mode `next`. False if there is none, or on overflow.
bool takeNext(Extents extents, std::size_t &next, Index &product) {
  if (next == extents.size())
    return false;
  return !__builtin_mul_overflow(product, extents[next++], &product);
}

std::vector<Run> findRuns(Extents from, Extents to) {
  std::vector<Run> runs;
  std::size_t read = 0;
  std::size_t written = 0;
  while (read < from.size() || written < to.size()) {
    Run run{read, read, written, written};
    Index have = read < from.size() ? from[read++] : 1;
    Index wanted = written < to.size() ? to[written++] : 1;
    while (have != wanted)
      if (!(have < wanted ? takeNext(from, read, have) : takeNext(to, written, wanted)))
        throw Error(fmt::format("a sparse tensor of {} cannot be reshaped to {}",
                                fmt::join(from, " x "), fmt::join(to, " x ")));
    run.fromEnd = read;
    run.toEnd = written;
    runs.push_back(run);
  }
  return runs;
}

/// The indices of `count` entries in one mode of the new shape, from those in each of the old.
template <class I>
Buffer<I> renumber(const Run &run, std::size_t mode, const std::array<const I *, maxOrder> &old,
                   Index count, Extents from, Extents to) {
  Index stride = 1;
  for (std::size_t before = run.toBegin; before < mode; ++before)
    stride *= to[before];
  const bool isWhole = run.toEnd == run.toBegin + 1;
  Buffer<I> indices(count);
  forEach(count, [&](Index p) {
    Index position = 0;
    for (std::size_t source = run.fromEnd; source-- > run.fromBegin;)
      position = (position * from[source]) + old[source][p];
    indices[p] = static_cast<I>(isWhole ? position : position / stride % to[mode]);
  });
  return indices;
}

} // namespace

template <class T, class I>
SparseTensor<T, I> reshaped(const SparseTensor<T, I> &source, Extents extents) {
  checkExtents<I>(extents);
  if (source.nonzeros() == 0)
    return SparseTensor<T, I>(extents);
  const Modes modes = storedModes(source);
  const auto [levels, values] = source.arrays(Format::coo(modes));
  std::array<const I *, maxOrder> old{};
  for (std::size_t level = 0; level < modes.size(); ++level)
    old[modes[level]] = levels.indices[level];

  const Index count = levels.entries;
  Entries<I> entries{count, {}};
  for (const Run &run : findRuns(source.shape(), extents))
    for (std::size_t mode = run.toBegin; mode < run.toEnd; ++mode)
      entries.indices.push_back(share(renumber(run, mode, old, count, source.shape(), extents)));
  // Offsets for every row must be small beside the entries.
  const bool suitsRows = extents.size() == 2 && extents[0] / 16 <= count;
  return fromEntries(extents,
                     suitsRows ? Format::csr() : Format::coo(Modes::ascending(extents.size())),
                     std::move(entries), copyOf(values, count));
}

#define INSTANTIATE(T, I) template SparseTensor<T, I> reshaped(const SparseTensor<T, I> &, Extents);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
