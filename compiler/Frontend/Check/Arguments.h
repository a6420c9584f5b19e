// The declarations that the values of a call imply.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Options.h"

namespace texc::frontend {

/// A name that the text uses as a size, though not in a declaration.
struct NamedExtent {
  std::string name;
  /// The operand that has it as an extent, unless it is given another value; or empty.
  std::string operand = {};
  size_t mode = 0;
};

/// Adds to `file` what `Options::arguments` and `Options::properties` say, and it does not:
///
/// - an undeclared argument gets a declaration;
/// - a size that declarations use and nothing defines is read from their arguments;
/// - a whole number that names a size sets it;
/// - an operand whose declaration leaves its storage open is sparse if its argument is.
///
/// The additions are written out as a file of `diagnostics`, so that messages can show them.
void declareArguments(ast::File &file, const Options &options, Diagnostics &diagnostics,
                      llvm::ArrayRef<NamedExtent> named = {});

} // namespace texc::frontend
