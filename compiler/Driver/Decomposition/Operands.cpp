#include "compiler/Driver/Decomposition/Operands.h"

#include "compiler/Driver/Decomposition/Programs.h"
#include "texc/blas.hpp"
#include "texc/npy.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>
#include <random>

namespace texc::driver {
namespace {

Array readArray(const std::string &path) {
  std::ifstream stream(path, std::ios::binary);
  try {
    if (!stream)
      throw Error(std::strerror(errno));
    if (std::filesystem::is_directory(path))
      throw Error("it is a folder");
    return readNpy(stream);
  } catch (const Error &error) {
    throw Error(fmt::format("cannot read '{}': {}", path, error.what()));
  }
}

[[noreturn]] void rejectElement(const std::string &path, double value, const std::string &place) {
  throw Error(fmt::format("'{}' has {} at {}, counting from 0; a decomposition needs finite values",
                          path, value, place));
}

Array convertFinite(Array array, ElementType type, Layout layout, const std::string &path) {
  if (array.type() != type || array.layout() != layout)
    array = array.converted(type, layout);
  for (Index offset = 0; offset < array.size(); ++offset)
    if (!std::isfinite(array.get(offset)))
      rejectElement(path, array.get(offset), formatSubscripts(array, offset));
  return array;
}

SparseValue readEntries(const std::string &path, ElementType type, const TnsOptions &options) {
  try {
    SparseValue tensor = SparseValue::read(path, type, options).value;
    tensor.forEach([&](std::span<const Index> subscripts, double value) {
      if (!std::isfinite(value))
        rejectElement(path, value, fmt::format("[{}]", fmt::join(subscripts, ", ")));
    });
    return tensor;
  } catch (const FileError &error) {
    throw SourceError({path, static_cast<int>(error.line())}, error.cause());
  }
}

/// Each factor has a stream of its own, and is filled row by row whatever its layout.
void fillRandomly(Array &factor, std::uint64_t seed, const std::string &name) {
  std::vector<std::uint64_t> words(name.begin(), name.end());
  words.insert(words.end(), {seed & 0xffffffffU, seed >> 32U});
  std::seed_seq sequence(words.begin(), words.end());
  std::mt19937_64 random(sequence);
  for (Index row = 0; row < factor.extent(0); ++row)
    for (Index column = 0; column < factor.extent(1); ++column)
      factor.set(factor.offset(row, column), 0x1p-53 * static_cast<double>(random() >> 11U));
}

/// A = A inv(L'), for the Cholesky factor L of A'A. A dependent column has a row of the identity.
template <class T>
void orthogonalizeAs(Array &factor) {
  const Index width = factor.extent(1);
  const std::vector<Index> strides = factor.strides();
  const View<T, 2> a(static_cast<T *>(factor.data()), {factor.extent(0), width},
                     {strides[0], strides[1]});
  Workspace memory;
  const View<T, 2> l = memory.view<T>(width, width);
  syrk(1, transposed(a), 0, l);
  std::vector<bool> isDependent(width);
  for (Index i = 0; i < width; ++i) {
    T rest = l(i, i);
    for (Index j = 0; j < i; ++j) {
      for (Index k = 0; k < j; ++k)
        l(i, j) -= l(i, k) * l(j, k);
      l(i, j) = isDependent[j] ? 0 : l(i, j) / l(j, j);
      rest -= l(i, j) * l(i, j);
    }
    isDependent[i] = rest <= std::sqrt(std::numeric_limits<T>::epsilon()) * l(i, i);
    l(i, i) = isDependent[i] ? 1 : std::sqrt(rest);
    for (Index j = 0; j < i && isDependent[i]; ++j)
      l(i, j) = 0;
  }
  trsm(1, lower(l), transposed(a));
}

} // namespace

void orthogonalize(Array &factor) {
  visitElement(factor.type(), [&]<class T>(T) { orthogonalizeAs<T>(factor); });
}

InputValue readTensor(const std::string &path, ElementType type, const TnsOptions &options) {
  InputValue tensor;
  if (isSparseFileName(path)) {
    tensor = readEntries(path, type, options);
  } else {
    Array array = readArray(path);
    const Layout layout = array.layout();
    tensor = convertFinite(std::move(array), type, layout, path);
  }
  const std::vector<Index> extents =
      std::visit([](const auto &held) { return held.extents(); }, tensor);
  if (extents.empty() || std::ranges::min(extents) == 0)
    throw Error(
        fmt::format("'{}' is {}, which leaves nothing to decompose", path, describeShape(extents)));
  // A vector's factor is as long as it is, so nothing is saved by keeping it sparse.
  if (const auto *sparse = std::get_if<SparseValue>(&tensor); sparse && extents.size() == 1)
    return sparse->toDense();
  return tensor;
}

void addFactors(const Signature &signature, const std::filesystem::path &folder, std::uint64_t seed,
                Arguments &arguments) {
  for (const Operand &input : signature.inputs) {
    if (arguments.contains(input.name))
      continue;
    if (folder.empty()) {
      fillRandomly(arguments.values[input.name] = allocate(input, arguments), seed, input.name);
      continue;
    }
    const std::string path = folder / (input.name + ".npy");
    Array factor = readArray(path);
    if (const std::vector<Index> wanted = getExtents(input, arguments); factor.extents() != wanted)
      throw Error(fmt::format("'{}' is {}, but {} must be {}", path,
                              describeShape(factor.extents()), input.name, describeShape(wanted)));
    arguments.values[input.name] = convertFinite(std::move(factor), input.type, input.layout, path);
  }
}

void sortComponents(size_t order, Arguments &arguments) {
  Array &weights = arguments.values.at("weights");
  std::vector<Index> sources(weights.size());
  std::iota(sources.begin(), sources.end(), 0);
  std::ranges::sort(sources, {}, [&](Index r) { return std::pair(-weights.get(r), r); });
  std::vector<double> row(sources.size());
  const auto permute = [&](Array &array, const auto &offsetOf) {
    std::ranges::transform(sources, row.begin(), [&](Index r) { return array.get(offsetOf(r)); });
    for (Index r = 0; r < std::ssize(row); ++r)
      array.set(offsetOf(r), row[r]);
  };
  for (size_t mode = 0; mode < order; ++mode) {
    Array &factor = arguments.values.at(getFactorName(mode));
    for (Index i = 0; i < factor.extent(0); ++i)
      permute(factor, [&](Index r) { return factor.offset(i, r); });
  }
  permute(weights, std::identity());
}

} // namespace texc::driver
