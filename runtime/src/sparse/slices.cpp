#include "texc/sparse/slices.hpp"

#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"

#include <fmt/core.h>

namespace texc::detail {
namespace {

using Subscripts = std::array<Index, maxOrder>;

/// The positions of a part within its whole.
class Window {
public:
  Window(const char *label, std::span<const Span> spans, Extents whole) : spans(spans) {
    if (spans.size() != whole.size())
      rejectOrder(whole.size(), spans.size());
    for (std::size_t mode = 0; mode < spans.size(); ++mode) {
      testSpan(label, getSpan(mode), whole[mode]).orThrow();
      if (spans[mode].step != 0)
        extents.push_back(spans[mode].count);
    }
  }

  Span getSpan(std::size_t mode) const {
    return spans[mode].step == 0 ? Span{spans[mode].first, 1} : spans[mode];
  }

  /// Nothing for an entry outside the part.
  std::optional<Subscripts> toPart(const Subscripts &at) const {
    Subscripts inner{};
    for (std::size_t mode = 0, kept = 0; mode < spans.size(); ++mode) {
      const auto [first, count, step] = getSpan(mode);
      const Index offset = at[mode] - first;
      if (offset < 0 || offset % step != 0 || offset / step >= count)
        return std::nullopt;
      if (spans[mode].step != 0)
        inner[kept++] = offset / step;
    }
    return inner;
  }

  Subscripts toWhole(const Subscripts &inner) const {
    Subscripts at{};
    for (std::size_t mode = 0, kept = 0; mode < spans.size(); ++mode)
      at[mode] = spans[mode].first + (spans[mode].step == 0 ? 0 : spans[mode].step * inner[kept++]);
    return at;
  }

  std::vector<Index> extents;

private:
  std::span<const Span> spans;
};

template <class T, class I>
class Collector {
public:
  explicit Collector(Extents extents) : extents(extents), indices(extents.size()) {
    checkExtents<I>(extents);
  }

  void add(const Subscripts &at, T value) {
    for (std::size_t mode = 0; mode < indices.size(); ++mode)
      indices[mode].push_back(static_cast<I>(at[mode]));
    values.push_back(value);
  }

  SparseTensor<T, I> finish() const {
    const Index count = std::ssize(values);
    if (count == 0)
      return SparseTensor<T, I>(extents);
    Entries<I> entries{count, {}};
    for (const std::vector<I> &level : indices)
      entries.indices.push_back(share(copyOf(level.data(), count)));
    return fromEntries(extents, std::move(entries), copyOf(values.data(), count));
  }

private:
  Extents extents;
  std::vector<std::vector<I>> indices;
  std::vector<T> values;
};

template <class T, class I>
void forEachEntry(const SparseTensor<T, I> &tensor, auto visit) {
  if (tensor.nonzeros() == 0)
    return;
  const Modes modes = storedModes(tensor);
  const auto [levels, values] = tensor.arrays(Format::coo(modes));
  Subscripts at{};
  for (Index p = 0; p < levels.entries; ++p) {
    for (std::size_t level = 0; level < modes.size(); ++level)
      at[modes[level]] = levels.indices[level][p];
    visit(at, values[p]);
  }
}

/// The entries in some rows of a matrix, for the mode 0, or in some columns.
template <class T, class I>
void forEachEntry(const Sparse<T, 2, I> &matrix, std::size_t mode, Span span, auto visit) {
  const Compressed<T, I> lines = mode == 0 ? matrix.csr() : matrix.csc();
  Subscripts at{};
  for (Index line = 0; line < span.count; ++line) {
    at[mode] = span.first + (line * span.step);
    for (Index p = lines.offsets[at[mode]]; p < lines.offsets[at[mode] + 1]; ++p) {
      at[1 - mode] = lines.indices[p];
      visit(at, lines.values[p]);
    }
  }
}

/// The mode of a matrix in which the window is narrow, if an offset for each position is
/// affordable.
template <class T, class I>
std::optional<std::size_t> findNarrowMode(const SparseTensor<T, I> &whole, const Window &window) {
  if (whole.order() != 2)
    return std::nullopt;
  const std::size_t own = storedModes(whole)[0];
  for (const std::size_t mode : {own, 1 - own})
    if (window.getSpan(mode).count <= whole.extent(mode) / 4 &&
        whole.extent(mode) / 16 < whole.nonzeros())
      return mode;
  return std::nullopt;
}

/// The mode in which the window takes adjacent lines of a matrix, and all of each, if those lie
/// together or are worth a conversion.
template <class T, class I>
std::optional<std::size_t> findLines(const SparseTensor<T, I> &whole, const Window &window,
                                     std::span<const Span> spans) {
  if (whole.order() != 2)
    return std::nullopt;
  const std::size_t mode = findNarrowMode(whole, window).value_or(storedModes(whole)[0]);
  const Span across = spans[1 - mode];
  const bool takesLines = spans[mode].step <= 1 && window.getSpan(mode).count > 0 &&
                          across.step == 1 && across.count == whole.extent(1 - mode);
  return takesLines && whole.extent(mode) / 16 < whole.nonzeros() ? std::optional(mode)
                                                                  : std::nullopt;
}

} // namespace

template <class T, class I>
SparseTensor<T, I> extracted(const char *label, const SparseTensor<T, I> &whole,
                             std::span<const Span> spans) {
  const Window window(label, spans, whole.shape());
  Collector<T, I> part(window.extents);
  const auto keep = [&](const Subscripts &at, T value) {
    if (const std::optional<Subscripts> inner = window.toPart(at))
      part.add(*inner, value);
  };
  if (const std::optional<std::size_t> mode = findNarrowMode(whole, window))
    forEachEntry(Sparse<T, 2, I>(whole), *mode, window.getSpan(*mode), keep);
  else
    forEachEntry(whole, keep);
  return part.finish();
}

template <class T, class I>
SparseTensor<T, I> viewed(const char *label, const SparseTensor<T, I> &whole,
                          std::span<const Span> spans) {
  const Window window(label, spans, whole.shape());
  const std::optional<std::size_t> mode = findLines(whole, window, spans);
  if (!mode)
    return extracted(label, whole, spans);
  const Format format = *mode == 0 ? Format::csr() : Format::csc();
  const auto [levels, values] = whole.arrays(format);
  const auto [first, count, step] = window.getSpan(*mode);
  const I *bounds = levels.offsets[0] + first;
  const Shared<I> indices = borrow(levels.indices[1] + bounds[0]);
  if (window.extents.size() == 1)
    return withValues(window.extents,
                      compress(Entries<I>{bounds[1] - bounds[0], {indices}},
                               Format::coo(Modes::ascending(1)), window.extents),
                      values + bounds[0]);
  Buffer<I> offsets(count + 1);
  std::transform(bounds, bounds + count + 1, offsets.begin(),
                 [&](I bound) { return bound - bounds[0]; });
  return withValues(window.extents,
                    compressedStructure(format, window.extents, share(std::move(offsets)), indices),
                    values + bounds[0]);
}

template <class T, class I>
SparseTensor<T, I> inserted(const char *label, const SparseTensor<T, I> &part,
                            const SparseTensor<T, I> &whole, std::span<const Span> spans) {
  const Window window(label, spans, whole.shape());
  if (!std::ranges::equal(part.shape(), window.extents))
    throw Error(fmt::format("{} has another shape than the value for it", label));
  Collector<T, I> result(whole.shape());
  forEachEntry(whole, [&](const Subscripts &at, T value) {
    if (!window.toPart(at))
      result.add(at, value);
  });
  forEachEntry(part, [&](const Subscripts &at, T value) { result.add(window.toWhole(at), value); });
  return result.finish();
}

template <class T, class I>
SparseTensor<T, I> triangleOf(const SparseTensor<T, I> &matrix, bool isUpper, Index diagonal) {
  if (matrix.order() != 2)
    rejectOrder(matrix.order(), 2);
  Collector<T, I> result(matrix.shape());
  forEachEntry(matrix, [&](const Subscripts &at, T value) {
    if (isUpper ? at[1] - at[0] >= diagonal : at[1] - at[0] <= diagonal)
      result.add(at, value);
  });
  return result.finish();
}

#define INSTANTIATE(T, I)                                                                          \
  template SparseTensor<T, I> viewed(const char *, const SparseTensor<T, I> &,                     \
                                     std::span<const Span>);                                       \
  template SparseTensor<T, I> triangleOf(const SparseTensor<T, I> &, bool, Index);                 \
  template SparseTensor<T, I> extracted(const char *, const SparseTensor<T, I> &,                  \
                                        std::span<const Span>);                                    \
  template SparseTensor<T, I> inserted(const char *, const SparseTensor<T, I> &,                   \
                                       const SparseTensor<T, I> &, std::span<const Span>);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
