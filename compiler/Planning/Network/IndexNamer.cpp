#include "compiler/Planning/Network/IndexNamer.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::planning {

using llvm::ArrayRef;

IndexNamer::IndexNamer(IndexList all, llvm::function_ref<llvm::StringRef(Index)> wanted)
    : indices(std::move(all)), names(indices.size()) {
  // The user's names go first, so that no made-up name takes one of them.
  for (auto [index, name] : llvm::zip_equal(indices, names))
    if (!llvm::is_contained(names, wanted(index)))
      name = wanted(index);
  constexpr unsigned letterI = 8;
  for (std::string &name : names)
    for (unsigned position = letterI; name.empty(); ++position)
      if (!llvm::is_contained(names, canonicalName(position)))
        name = canonicalName(position);
}

std::string IndexNamer::operator()(Index index) const {
  return names[llvm::find(indices, index) - indices.begin()];
}

llvm::SmallVector<std::string> IndexNamer::operator()(ArrayRef<Index> list) const {
  return llvm::to_vector(llvm::map_range(list, [&](Index index) { return (*this)(index); }));
}

} // namespace texc::planning
