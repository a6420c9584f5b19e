// The files that `texc tensor` reads and writes.
#pragma once

#include "compiler/Driver/Files/OutputFiles.h"
#include "texc/sparse/files.hpp"

#include <variant>

namespace texc::driver {

/// With 32-bit indices where they fit.
using AnyTensor = std::variant<SparseTensor<double>, SparseTensor<double, int64_t>>;

struct TensorFile {
  AnyTensor tensor;
  /// The kind of file, such as "FROSTT, 1-based".
  std::string description;
  Index duplicates = 0;
  /// The time that reading and sorting took.
  double seconds = 0;
};

/// Reads a Matrix Market, .tns or .npy file.
TensorFile readTensorFile(const std::string &path, const TnsOptions &options);

/// A file to write. Its name gives its kind, and "-" is .tns on standard output.
class TensorTarget {
public:
  /// Throws if the name is of no known kind, or if `options` do not apply to it.
  TensorTarget(std::string path, const TnsOptions &options);

  void add(OutputFiles &files, const AnyTensor &tensor) const;

  /// The name without its extensions.
  std::string getStem() const;
  /// What the first index is called in the file.
  int getBase() const;

private:
  enum class Kind { MatrixMarket, Tns, Npy };

  std::string path;
  TnsOptions options;
  Kind kind = Kind::Tns;
  Compression compression = Compression::None;
};

} // namespace texc::driver
