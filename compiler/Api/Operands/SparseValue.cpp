#include "compiler/Api/Operands/SparseValue.h"

#include "texc/sparse/statistics.hpp"

#include <fmt/core.h>

#include <limits>

namespace texc::api {
namespace {

/// Calls `make(T(), I())` for the given element and index types.
template <class Make>
auto withTypes(ElementType type, bool wide, const Make &make) {
  const auto withReal = [&](auto real) {
    return wide ? make(real, int64_t{0}) : make(real, int32_t{0});
  };
  return visitElement(type, withReal);
}

template <class T, class I>
SparseTensor<T, I> assemble(std::span<const Index> extents, const SparseValue::Entries &entries) {
  for (const Index extent : extents)
    if (extent > std::numeric_limits<I>::max())
      throw Error(fmt::format("an extent of {} does not fit in 32-bit indices", extent));
  if (entries.values.empty())
    return SparseTensor<T, I>(extents);

  std::vector<std::vector<I>> indices;
  std::vector<const I *> pointers;
  pointers.reserve(entries.indices.size());
  for (const std::vector<Index> &mode : entries.indices)
    pointers.push_back(indices.emplace_back(mode.begin(), mode.end()).data());
  const std::vector<T> values(entries.values.begin(), entries.values.end());
  const auto borrowed =
      SparseTensor<T, I>::borrowCoordinates(extents, std::ssize(values), pointers, values.data());

  // A result owns its arrays, whereas `borrowed` dies with the vectors above.
  const Format format = Format::coo(Modes::ascending(extents.size()));
  const auto sorted = borrowed.arrays(format);
  SparseTensor<T, I> owned(extents);
  std::copy_n(sorted.values, sorted.levels.entries,
              owned.assignPattern(extents, format, borrowed, format));
  return owned;
}

} // namespace

void SparseValue::Entries::add(std::span<const Index> subscripts, double value) {
  indices.resize(subscripts.size());
  for (size_t mode = 0; mode < subscripts.size(); ++mode)
    indices[mode].push_back(subscripts[mode]);
  values.push_back(value);
}

SparseValue::SparseValue(std::span<const Index> extents, ElementType type, bool wide,
                         const Entries &entries)
    : tensor(withTypes(type, wide, [&]<class T, class I>(T, I) {
        return Tensor(assemble<T, I>(extents, entries));
      })) {}

SparseValue::SparseValue(const Array &array, ElementType type)
    : tensor(visitElement(type, [&]<class T>(T) { return Tensor(toSparse<T>(array)); })) {}

ElementType SparseValue::type() const {
  return std::visit([]<class T, class I>(const SparseTensor<T, I> &) { return elementTypeOf(T{}); },
                    tensor);
}

SparseValue::File SparseValue::read(const std::string &path, ElementType type,
                                    const TnsOptions &options) {
  const auto readAs = [&]<class T, class I>(T, I) {
    const SparseFile<T, I> file = readSparse<T, I>(path, options);
    return File{SparseValue(file.tensor), file.statesExtents, file.base, file.assumesBase};
  };
  try {
    return withTypes(type, /*wide=*/false, readAs);
  } catch (const IndexOverflow &) {
    return withTypes(type, /*wide=*/true, readAs);
  }
}

std::vector<Index> SparseValue::extents() const {
  const auto shape = std::visit([](const auto &typed) { return typed.shape(); }, tensor);
  return {shape.begin(), shape.end()};
}

Index SparseValue::nonzeros() const {
  return std::visit([](const auto &typed) { return typed.nonzeros(); }, tensor);
}

std::vector<Index> SparseValue::countFibers() const {
  return std::visit([](const auto &typed) { return texc::countFibers(typed); }, tensor);
}

double SparseValue::conversionSeconds() const {
  return std::visit([](const auto &typed) { return typed.conversionSeconds(); }, tensor);
}

void SparseValue::forEach(llvm::function_ref<void(std::span<const Index>, double)> visit) const {
  const auto walk = [&](const auto &typed) {
    const auto [levels, values] = typed.arrays(Format::coo(Modes::ascending(typed.order())));
    std::vector<Index> subscripts(typed.order());
    for (Index entry = 0; entry < levels.entries; ++entry) {
      for (size_t mode = 0; mode < subscripts.size(); ++mode)
        subscripts[mode] = levels.indices[mode][entry];
      visit(subscripts, values[entry]);
    }
  };
  std::visit(walk, tensor);
}

Array SparseValue::toDense() const {
  return std::visit([](const auto &typed) { return texc::toDense(typed); }, tensor);
}

void SparseValue::setExtents(std::span<const Index> wanted) {
  if (std::ranges::any_of(wanted, [](Index n) { return n > std::numeric_limits<int32_t>::max(); }))
    setWide(true);
  if (!std::ranges::equal(wanted, extents()))
    std::visit([&](auto &typed) { typed = withExtents(typed, wanted); }, tensor);
}

void SparseValue::setWide(bool wide) {
  if (wide == isWide())
    return;
  Entries entries;
  forEach([&](std::span<const Index> subscripts, double value) { entries.add(subscripts, value); });
  *this = SparseValue(extents(), type(), wide, entries);
}

void SparseValue::write(std::ostream &stream) const {
  std::visit(
      [&](const auto &typed) {
        typed.order() == 2 ? writeMatrixMarket(stream, typed) : writeTns(stream, typed);
      },
      tensor);
}

void *SparseValue::data() {
  return std::visit([](auto &typed) -> void * { return &typed; }, tensor);
}

std::shared_ptr<void> SparseValue::upload(const cuda::Device &gpu) const {
  return std::visit([&](const auto &typed) { return gpu.upload(typed); }, tensor);
}

} // namespace texc::api
