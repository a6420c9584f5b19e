// Names, numbers and subscripts in LaTeX.
#pragma once

#include "compiler/Frontend/Check/IndexUses.h"

namespace texc::frontend::latex {

/// From the loosest binding. A `Term` has a sign or a `\sum`, which reach to its end.
enum class Level { Sum, Term, Infix, Product, Scripted, Atom };

struct Text {
  std::string text;
  Level level;

  std::string at(Level needed) const {
    return level >= needed ? text : "\\left(" + text + "\\right)";
  }
};

std::string printIndices(llvm::ArrayRef<ast::Name> indices);
/// `script` goes below it, after any label.
Text printName(llvm::StringRef name, const std::string &script = "");
Text printNumber(double number);
llvm::StringRef printRelation(llvm::StringRef relation);

/// `k + 1, 1:n, :`, if the reader takes them all. `indices` are the names that are indices.
std::optional<std::string> printSubscripts(llvm::ArrayRef<ast::Expression> subscripts,
                                           const Names &indices);

} // namespace texc::frontend::latex
