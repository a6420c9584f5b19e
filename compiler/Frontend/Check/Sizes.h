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

  /// Whole numbers and sizes, joined by `+`, `-` and `*`.
  std::optional<Extent> evaluate(const ast::Expression &expression);

  /// Whether a part of a formula is no size but something else that the caller knows. If so, it
  /// sets the value, or reports an error.
  using Others = llvm::function_ref<bool(const ast::Expression &, std::optional<Extent> &)>;
  /// The same, but it may be negative.
  std::optional<Extent> evaluateFormula(const ast::Expression &expression, Others others = {});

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
  bool checkLimits(const Extent &extent, SMRange range);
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
