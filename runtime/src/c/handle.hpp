// What a handle of texc/c/sparse.h points to.
#pragma once

#include <any>

struct texc_sparse {
  /// Nothing, a `texc::SparseTensor`, or the entries of one that is being collected.
  std::any tensor;
};
