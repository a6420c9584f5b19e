// How generated code spells each sparse format and its arrays.
#pragma once

#include "dialects/Kernel/KernelDialect.h"

namespace texc::cpp {

using Ordering = std::optional<kernel::SparseOrdering>;

/// The `texc::Format` of a layout.
std::string spellFormat(kernel::LayoutAttr layout, Ordering ordering = {});

/// The call that gives the view of `tensor` in a layout.
std::string spellView(const std::string &tensor, kernel::LayoutAttr layout, Ordering ordering);

/// A variable that holds such a view. The nest dialect says what the members mean.
struct SparseView {
  kernel::LayoutAttr layout;
  std::string variable;

  std::string size(size_t level) const;
  std::string offsets(size_t level) const;
  std::string indices(size_t level) const;
};

} // namespace texc::cpp
