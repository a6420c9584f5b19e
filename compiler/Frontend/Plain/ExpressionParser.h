// The expressions of the plain syntax.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Plain/Lexer.h"

namespace texc::frontend {

/// Each of these reports its first error and then returns nothing.
std::optional<ast::Expression> parseExpression(TokenStream &tokens, Diagnostics &diagnostics);
/// `(a, b)`
std::optional<std::vector<ast::Expression>> parseArguments(TokenStream &tokens,
                                                           Diagnostics &diagnostics);
/// `[i, j]` or `[:, 2]`: an `Indexed` or a `Slice`, without the operand that they follow.
std::optional<ast::Expression> parseSubscripts(TokenStream &tokens, Diagnostics &diagnostics);
/// `1:n`, or an expression.
std::optional<ast::Expression> parseRange(TokenStream &tokens, Diagnostics &diagnostics);
std::optional<ast::Name> parseName(TokenStream &tokens, llvm::StringRef what);

} // namespace texc::frontend
