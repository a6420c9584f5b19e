#include "compiler/Driver/Tensor/TensorFile.h"

#include "texc/npy.hpp"

#include "llvm/ADT/StringRef.h"

#include <fmt/core.h>

#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>

namespace texc::driver {
namespace {

bool isNpyName(llvm::StringRef path) { return path.ends_with_insensitive(".npy"); }

TensorFile readArray(const std::string &path) {
  try {
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
      throw Error(std::strerror(errno));
    return {toSparse<double>(readNpy(stream)), "NumPy array"};
  } catch (const Error &error) {
    throw Error(fmt::format("cannot read {}: {}", path, error.what()));
  }
}

template <class I>
TensorFile readWith(const std::string &path, const TnsOptions &options) {
  const SparseFile<double, I> file = readSparse<double, I>(path, options);
  return {file.tensor, file.description, file.duplicates};
}

TensorFile readText(const std::string &path, const TnsOptions &options) {
  try {
    return readWith<int32_t>(path, options);
  } catch (const IndexOverflow &) {
    // A pipe cannot be read again.
    if (!std::filesystem::is_regular_file(path))
      throw;
    return readWith<int64_t>(path, options);
  }
}

} // namespace

TensorFile readTensorFile(const std::string &path, const TnsOptions &options) {
  const auto start = std::chrono::steady_clock::now();
  try {
    TensorFile file = isNpyName(path) ? readArray(path) : readText(path, options);
    file.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return file;
  } catch (const FileError &error) {
    throw SourceError({path, static_cast<int>(error.line())}, error.cause());
  }
}

TensorTarget::TensorTarget(std::string name, const TnsOptions &options)
    : path(std::move(name)), options(options) {
  if (isNpyName(path))
    kind = Kind::Npy;
  else if (isMatrixMarketName(path))
    kind = Kind::MatrixMarket;
  else if (path != "-" && !isSparseFileName(path))
    throw Error(fmt::format("cannot tell what to write to '{}': the name must end in .mtx, .tns, "
                            ".mtx.gz, .tns.gz or .npy",
                            path));
  if (llvm::StringRef(path).ends_with_insensitive(".gz"))
    compression = Compression::Gzip;
  if (kind != Kind::Tns && (options.base || options.dialect))
    throw Error(fmt::format("--output-tns does not apply to '{}'", path));
}

void TensorTarget::add(OutputFiles &files, const AnyTensor &tensor) const {
  const auto write = [&](std::ostream &stream) {
    std::visit(
        [&](const auto &typed) {
          if (kind == Kind::Npy)
            writeNpy(stream, toDense(typed));
          else if (kind == Kind::MatrixMarket)
            writeMatrixMarket(stream, typed, compression);
          else
            writeTns(stream, typed, options, compression);
        },
        tensor);
  };
  if (path != "-")
    return files.add(path, write);
  write(std::cout);
  if (!std::cout.flush())
    throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

int TensorTarget::getBase() const {
  if (kind == Kind::Npy)
    return 0;
  return options.base.value_or(customaryBase(options.dialect.value_or(TnsDialect::Frostt)));
}

std::string TensorTarget::getStem() const {
  return path.substr(0, path.size() -
                            std::strlen(compression == Compression::Gzip ? ".tns.gz" : ".tns"));
}

} // namespace texc::driver
