// What a handle of texc/c/sparse.h points to.
#pragma once

#include <any>

struct texc_sparse {
  /// Nothing, a `texc::SparseTensor`, the entries of one that is being collected, or its factors.
  std::any tensor;
};
