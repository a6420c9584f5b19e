// A program's sizes and declared indices.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Frontend/Shape.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace texc::frontend {

/// A function that yields no extent has reported why, or found the cause reported already.
class Sizes {
public:
  Sizes(const ast::File &file, const Options &options, Diagnostics &diagnostics);

  /// Whether `assignment` defines a size, and so is no statement to be run.
  bool isDefinition(const ast::Assignment &assignment) const {
    return definitions.contains(&assignment);
  }

  /// A size's name, or whole numbers and fixed sizes joined by `+`, `-` and `*`.
  std::optional<Extent> evaluate(const ast::Expression &expression);

  struct Entry {
    ast::Name name;
    const ast::Expression *definition;
    bool isRuntime = false;
    enum { Waiting, Started, Finished } state = Waiting;
    std::optional<Extent> extent{};
  };

  const Entry *findSize(llvm::StringRef name) const;
  /// What an `Index` declaration says of `name`.
  const Entry *findIndex(llvm::StringRef name) const;
  /// In the order of their definitions.
  llvm::ArrayRef<llvm::StringRef> getNames() const { return names; }

private:
  void define(llvm::StringMap<Entry> &table, Entry entry, llvm::StringRef what);
  std::optional<Extent> resolve(Entry &entry);
  std::optional<int64_t> evaluateFixed(const ast::Expression &expression);
  std::optional<Extent> evaluateName(const ast::Expression &name);

  const Options &options;
  Diagnostics &diagnostics;
  llvm::DenseSet<const ast::Assignment *> definitions;
  llvm::StringMap<Entry> sizes;
  llvm::StringMap<Entry> indices;
  std::vector<llvm::StringRef> names;
  unsigned depth = 0;
};

} // namespace texc::frontend
