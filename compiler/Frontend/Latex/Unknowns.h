// Frees the unknown of an equation from the factors beside it, and splits it into its blocks.
#pragma once

#include "compiler/Frontend/Latex/LeftSides.h"
#include "compiler/Frontend/Latex/Parser.h"

namespace texc::frontend::latex {

/// The value of the unknown of `left`, if all of that equals `right`. Each throws a `Refusal`.
Formula isolate(const LeftSide &left, Formula right, Scope &scope, const Notations &notations);

/// The shape of a matrix of names.
Shape measureBlocks(const Atom &matrix, Scope &scope);

/// Gives each name of the matrix its block of the operand `whole`.
std::vector<ast::Assignment> assignBlocks(const Atom &matrix, const std::string &whole,
                                          Scope &scope);

} // namespace texc::frontend::latex
