// Turns users' names into C++ identifiers that are legal and distinct.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <unordered_set>
#include <vector>

namespace texc::cpp {

/// The name for a function in the global namespace that is closest to `hint`.
std::string functionIdentifier(llvm::StringRef hint, bool isForCuda = false);

/// The variables that are in scope.
class Identifiers {
public:
  /// While one lives, the names that are taken are local: its end frees them.
  class Scope {
  public:
    explicit Scope(Identifiers &names) : names(names), outer(names.taken.size()) {}
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope() { names.freeFrom(outer); }

  private:
    Identifiers &names;
    size_t outer;
  };

  /// Takes the free identifier that is closest to `hint`, which may be any text.
  std::string take(llvm::StringRef hint);
  /// Whether `take` would return `hint` itself.
  bool isFree(llvm::StringRef hint) const;

private:
  void freeFrom(size_t position);

  llvm::SetVector<std::string, std::vector<std::string>, std::unordered_set<std::string>> taken;
  /// For each stem, the numbers of the taken names like `t_17`, in ascending order. The search for
  /// a free one starts after the last, since a long function numbers one stem thousands of times.
  llvm::StringMap<std::vector<int>> numbers;
  /// For each taken name, its stem's list in `numbers`, or null if it was not numbered.
  std::vector<std::vector<int> *> lists;
};

} // namespace texc::cpp
