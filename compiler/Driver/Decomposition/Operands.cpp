#include "compiler/Driver/Decomposition/Operands.h"

#include "compiler/Api/Decomposition/Scaling.h"
#include "texc/npy.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace texc::driver {
namespace {

Given readFile(const std::string &path, ElementType type, const TnsOptions &options) {
  if (!isSparseFileName(path)) {
    Array array = std::get<Array>(readArray(path).value);
    return {nullptr, path,
            array.type() == type ? std::move(array) : array.converted(type, array.layout())};
  }
  try {
    const auto [value, statesExtents, base, assumesBase] = SparseValue::read(path, type, options);
    return {nullptr, path, value, statesExtents, base, assumesBase};
  } catch (const FileError &error) {
    throw SourceError({path, static_cast<int>(error.line())}, error.cause());
  }
}

void fitTo(const Given &other, Given &file) {
  if (file.assumesBase && other.base == 0)
    throw Error(fmt::format("'{}' counts from 0, and '{}' could count from 0 or from 1; say which "
                            "with --tns=0-based, or with a line '# texc-base: 1' in it",
                            other.text, file.text));
  std::vector<Index> extents = file.extents();
  if (file.statesExtents || extents.size() != other.extents().size())
    return;
  std::ranges::transform(extents, other.extents(), extents.begin(), std::ranges::max);
  std::get<SparseValue>(file.value).setExtents(extents);
}

NamedValue name(Given file) { return {std::move(file.value), file.describe()}; }

} // namespace

NamedValue readArray(const std::string &path) {
  std::ifstream stream(path, std::ios::binary);
  try {
    if (!stream)
      throw Error(std::strerror(errno));
    if (std::filesystem::is_directory(path))
      throw Error("it is a folder");
    return {readNpy(stream), fmt::format("'{}'", path)};
  } catch (const Error &error) {
    throw Error(fmt::format("cannot read '{}': {}", path, error.what()));
  }
}

TensorFiles readTensor(const std::string &path, const std::string &mask, ElementType type,
                       const TnsOptions &options) {
  Given tensor = readFile(path, type, options);
  if (type == ElementType::F32 && findLargest(tensor.value) == 0 &&
      findLargest(readFile(path, ElementType::F64, options).value) > 0)
    throw Error(fmt::format("every element of '{}' is too small for f32", path));
  if (mask.empty())
    return {name(std::move(tensor)), {}};
  Given known = readFile(mask, type, options);
  fitTo(known, tensor);
  fitTo(tensor, known);
  return {name(std::move(tensor)), name(std::move(known))};
}

} // namespace texc::driver
