// The `% texc:` comments that are not plain syntax.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"

#include <optional>

namespace texc::frontend::latex {

struct Directive {
  enum class Kind {
    // For some equations:
    Skip,
    Where,
    Side,
    Solve,
    Assign,
    // From here on:
    Off,
    On,
    Read,
    // For the whole document:
    Let,
    Output,
    Operator,
    Integral,
    Product,
    Rows,
    Columns,
    Elements,
  };

  Kind kind;
  /// What follows the keyword.
  llvm::StringRef argument;
  SMRange range;

  bool isForEquations() const { return kind <= Kind::Assign; }
  bool isSwitch() const { return kind == Kind::Off || kind == Kind::On; }
  /// The argument as mathematics. Macros are not expanded in it.
  Atoms readArgument() const;
};

bool isPlainName(llvm::StringRef text);

/// Nothing if `comment` is plain syntax, as `side = 2` and `let G = X'*X` are.
std::optional<Directive> readDirective(llvm::StringRef comment);

} // namespace texc::frontend::latex
