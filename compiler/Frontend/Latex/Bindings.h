// The meanings of names, as they change from group to group and from branch to branch.
#pragma once

#include "compiler/Frontend/Latex/Macros.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace texc::frontend::latex {

struct Group {
  enum class Kind { Brace, Simple, Environment, Structure, Cell, Math, Fence };

  Kind kind = Kind::Simple;
  /// What opened it.
  Token start{};
  /// Whether definitions end with it.
  bool isScope = true;
  /// Why they may or may not.
  const Doubt *looseness = nullptr;
  /// Why it may not be open at all.
  const Doubt *imbalance = nullptr;
  /// Why its equations may not be on the page.
  const Doubt *hiding = nullptr;
  /// Of an argument within an optional one: the bracket that is to come.
  llvm::StringRef awaited{};
  /// From `\aftergroup`.
  Tokens after{};

  // The groups within it inherit these.
  bool isMath = false;
  const Group *display = nullptr;
  /// Why TeX may not carry out what is in it.
  const Doubt *skipping = nullptr;
  /// Whether TeX may carry it out at any later time.
  bool isStored = false;

  Group *parent = nullptr;
  unsigned depth = 0;
  size_t forks = 0;
  std::vector<llvm::StringRef> locals{};
};

/// Where it is not known which of several branches TeX reads, each is read from the same state. A
/// name that they leave with different meanings becomes a choice.
class Bindings {
public:
  const Macro *find(llvm::StringRef name) const;
  const Macro *find(const Token &token) const;
  void bind(llvm::StringRef name, const Macro *macro, bool isGlobal);
  /// Adds an unknown meaning to the one that `name` has.
  void doubt(llvm::StringRef name, const Doubt *doubt);
  /// The same, for all the document's own names that start so.
  void doubtAll(llvm::StringRef start, const Doubt *doubt);

  const Macro *keep(Macro macro) { return &macros.emplace_back(std::move(macro)); }
  const Macro *choose(llvm::ArrayRef<const Macro *> alternatives, const Doubt *doubt);

  Group &getGroup() const { return *top; }
  Group &enter(Group::Kind kind, const Token &start);
  void leave();
  /// For when TeX may have left `group`, which is open, and all within it.
  void doubtDownTo(Group &group, const Doubt *doubt);

  void fork(const Doubt *doubt);
  void branch();
  void join();
  size_t countForks() const { return forks.size(); }
  /// That of the innermost fork.
  const Doubt *findForkDoubt() const { return forks.empty() ? nullptr : forks.back().doubt; }
  /// Why TeX may not come to this place.
  const Doubt *findDoubt() const { return forks.empty() ? top->skipping : forks.back().doubt; }

  /// While this is set, it gathers the names that are looked up.
  mutable std::optional<llvm::StringSet<>> used;
  /// Those of them that have been given another meaning since, globally.
  std::vector<llvm::StringRef> changedAfterUse;

private:
  struct Binding {
    unsigned depth;
    const Macro *macro;
  };
  /// The meanings of one name, the outermost first.
  using Stack = llvm::SmallVector<Binding, 1>;
  /// Of the names that a branch has changed.
  struct State {
    Group *top;
    llvm::StringMap<Stack> stacks{};
  };
  struct Fork {
    const Doubt *doubt;
    State before;
    std::vector<State> outcomes{};
  };

  Stack &change(llvm::StringRef name);
  void merge(llvm::StringRef name, const Fork &fork);
  void noteLocal(llvm::StringRef name, unsigned depth);

  std::deque<Macro> macros;
  std::deque<Group> groups{1};
  Group *top = &groups.front();
  llvm::StringMap<Stack> table;
  std::vector<Fork> forks;
  /// What stored code may make of a name at any time.
  llvm::StringMap<std::pair<const Macro *, const Doubt *>> threats;
};

} // namespace texc::frontend::latex
