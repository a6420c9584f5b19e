// The files that a decomposition reads: its tensor, its mask, and the parts of a model.
#pragma once

#include "compiler/Api/Decomposition/Observations.h"
#include "compiler/Driver/Support/Library.h"

namespace texc::driver {

NamedValue readArray(const std::string &path);

struct TensorFiles {
  NamedValue tensor;
  std::optional<NamedValue> mask;
};

/// Reads .npy, .tns or .mtx files. `mask` may be empty. A file that does not state its extents
/// grows to those of the other.
TensorFiles readTensor(const std::string &path, const std::string &mask, ElementType type,
                       const TnsOptions &options);

} // namespace texc::driver
