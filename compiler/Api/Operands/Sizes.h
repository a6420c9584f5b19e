// Checks the shapes of given values against their declarations, and reads run-time sizes from them.
#pragma once

#include "compiler/Api/Operands/Bind.h"

#include "llvm/ADT/ArrayRef.h"

namespace texc::api {

/// How to read one value.
struct Fit {
  /// The extents of the whole operand.
  std::vector<Index> extents;
  /// Set if the value holds only these bands of it, as in `Operand`.
  std::optional<Band> compact = std::nullopt;
};

struct Shapes {
  std::vector<Fit> fits;
  std::map<std::string, Index> runTimeSizes;
};

Shapes fitShapes(llvm::ArrayRef<Given> values);

} // namespace texc::api
