// Layouts as the planner and as the IR have them.
#pragma once

#include "compiler/Planning/Sparsity/Layout.h"
#include "dialects/Kernel/KernelDialect.h"

namespace texc::analysis {

inline sparse::Layout getLayout(kernel::LayoutAttr layout) {
  return {*sparse::parseFormat(stringifySparseFormat(layout.getFormat())),
          sparse::Modes(layout.getSparse()), sparse::Modes(layout.getDense())};
}

inline kernel::LayoutAttr getLayoutAttr(mlir::MLIRContext *context, const sparse::Layout &layout) {
  return kernel::LayoutAttr::get(context, *kernel::symbolizeSparseFormat(getKeyword(layout.format)),
                                 layout.sparse, layout.dense);
}

inline sparse::Ordering getOrdering(std::optional<kernel::SparseOrdering> ordering) {
  return ordering ? *sparse::parseOrdering(stringifySparseOrdering(*ordering))
                  : sparse::Ordering::None;
}

/// Null for `Ordering::None`.
inline kernel::SparseOrderingAttr getOrderingAttr(mlir::MLIRContext *context,
                                                  sparse::Ordering ordering) {
  const auto found = kernel::symbolizeSparseOrdering(getKeyword(ordering));
  return found ? kernel::SparseOrderingAttr::get(context, *found) : nullptr;
}

} // namespace texc::analysis
