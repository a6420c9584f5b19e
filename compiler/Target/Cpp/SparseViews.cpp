#include "compiler/Target/Cpp/SparseViews.h"

#include "compiler/Target/Cpp/Writer.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

namespace texc::cpp {

using Format = kernel::SparseFormat;

static bool isCompressed(kernel::LayoutAttr layout) {
  return layout.getFormat() == Format::Csr || layout.getFormat() == Format::Csc;
}

/// `texc::Ordering::Lexi`
static std::string spellOrdering(kernel::SparseOrdering ordering) {
  return "texc::Ordering::" + llvm::convertToCamelFromSnakeCase(stringifySparseOrdering(ordering),
                                                                /*capitalizeFirst=*/true);
}

/// `csf({2, 0, 1})`: both a tensor's method and, without an ordering, a factory of `texc::Format`.
static std::string spellCall(kernel::LayoutAttr layout, Ordering ordering) {
  const Format format = layout.getFormat();
  const bool isSemiSparse = format == Format::ModeSpecific || format == Format::ModeGeneric;
  std::vector<std::string> arguments;
  if (!isCompressed(layout) && format != Format::Hicoo)
    arguments.push_back(fmt::format("{{{}}}", fmt::join(layout.getSparse(), ", ")));
  if (isSemiSparse || !layout.getDense().empty() || (ordering && format == Format::Csf))
    arguments.push_back(fmt::format("{{{}}}", fmt::join(layout.getDense(), ", ")));
  if (ordering)
    arguments.push_back(spellOrdering(*ordering));
  return call(llvm::convertToCamelFromSnakeCase(stringifySparseFormat(format)), arguments);
}

std::string spellFormat(kernel::LayoutAttr layout, Ordering ordering) {
  const std::string factory = layout.getFormat() == Format::Hicoo
                                  ? fmt::format("hicoo({})", layout.getSparse().size())
                                  : spellCall(layout, std::nullopt);
  return "texc::Format::" + factory + (ordering ? call(".under", spellOrdering(*ordering)) : "");
}

std::string spellView(const std::string &tensor, kernel::LayoutAttr layout, Ordering ordering) {
  return tensor + "." + spellCall(layout, ordering);
}

std::string SparseView::size(size_t level) const {
  const Format format = layout.getFormat();
  if (level > 0 && format == Format::Csf)
    return fmt::format("{}.sizes[{}]", variable, level);
  if (level > 0 && format == Format::Fcoo)
    return variable + ".entries";
  const bool hasFibers = isCompressed(layout) || format == Format::ModeSpecific;
  if (hasFibers && level + 1 == layout.getSparse().size())
    return fmt::format("{0}.offsets[{0}.size]", variable);
  return variable + ".size";
}

std::string SparseView::offsets(size_t level) const {
  if (layout.getFormat() == Format::Csf)
    return fmt::format("{}.offsets[{}]", variable, level - 1);
  return variable + ".offsets";
}

std::string SparseView::indices(size_t level) const {
  const Format format = layout.getFormat();
  if (isCompressed(layout))
    return variable + ".indices";
  if (format == Format::Fcoo && level == 0)
    return variable + ".segmentIndices";
  if (format == Format::ModeSpecific && level + 1 == layout.getSparse().size())
    return variable + ".candidates";
  return fmt::format("{}.indices[{}]", variable,
                     format == Format::Csf ? static_cast<int>(level) : layout.getSparse()[level]);
}

} // namespace texc::cpp
