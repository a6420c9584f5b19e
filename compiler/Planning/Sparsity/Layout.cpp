#include "compiler/Planning/Sparsity/Layout.h"

#include "llvm/ADT/ArrayRef.h"

#include <algorithm>
#include <array>

namespace texc::sparse {
namespace {

struct Words {
  llvm::StringLiteral keyword;
  llvm::StringLiteral title;
};

constexpr std::array<Words, 8> formats{{{"csr", "CSR"},
                                        {"csc", "CSC"},
                                        {"coo", "COO"},
                                        {"csf", "CSF"},
                                        {"mode_generic", "mode-generic"},
                                        {"mode_specific", "mode-specific"},
                                        {"fcoo", "F-COO"},
                                        {"hicoo", "HiCOO"}}};
constexpr std::array<Words, 4> orderings{{{"none", "the given order"},
                                          {"lexi", "Lexi-Order"},
                                          {"bfs_mcs", "BFS-MCS order"},
                                          {"random", "random order"}}};

template <class Enum>
std::optional<Enum> parse(llvm::ArrayRef<Words> table, llvm::StringRef keyword) {
  const Words *found = std::ranges::find(table, keyword, &Words::keyword);
  return found == table.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - table.begin()));
}

} // namespace

llvm::StringRef getKeyword(Format format) { return formats[static_cast<size_t>(format)].keyword; }

llvm::StringRef getTitle(Format format) { return formats[static_cast<size_t>(format)].title; }

std::optional<Format> parseFormat(llvm::StringRef keyword) {
  return parse<Format>(formats, keyword);
}

llvm::StringRef getKeyword(Ordering ordering) {
  return orderings[static_cast<size_t>(ordering)].keyword;
}

llvm::StringRef getTitle(Ordering ordering) {
  return orderings[static_cast<size_t>(ordering)].title;
}

std::optional<Ordering> parseOrdering(llvm::StringRef keyword) {
  return parse<Ordering>(orderings, keyword);
}

bool Layout::canBeReordered() const {
  return dense.empty() && sparse.size() > 1 && !isCompressed() && format != Format::ModeSpecific;
}

Layout Layout::compressed(int outer) {
  return {outer == 0 ? Format::Csr : Format::Csc, {outer, 1 - outer}};
}

llvm::SmallVector<LevelGroup> Layout::getGroups() const {
  const int levels = static_cast<int>(sparse.size());
  llvm::SmallVector<LevelGroup> groups;
  if (isTree())
    for (int level = 0; level < levels; ++level)
      groups.push_back({level, level + 1});
  else if (format == Format::ModeSpecific)
    groups = {{0, levels - 1}, {levels - 1, levels}};
  else if (format == Format::Fcoo)
    groups = {{0, 1}, {1, levels}};
  else
    groups = {{0, levels}};
  return groups;
}

} // namespace texc::sparse
