// Names the indices of a term for the IR and for messages.
#pragma once

#include "compiler/Planning/Network/Contraction.h"

#include "llvm/ADT/StringRef.h"

namespace texc::planning {

/// Distinct names for the indices of one term or call, as near to the user's as can be.
class IndexNamer {
public:
  /// `wanted` gives the user's name for an index, which may be empty or taken.
  IndexNamer(IndexList all, llvm::function_ref<llvm::StringRef(Index)> wanted);

  std::string operator()(Index index) const;
  llvm::SmallVector<std::string> operator()(llvm::ArrayRef<Index> list) const;

private:
  IndexList indices;
  std::vector<std::string> names;
};

} // namespace texc::planning
