// Matrices in brackets, and the sizes of their zero and identity blocks.
#pragma once

#include "compiler/Frontend/Check/Evaluator.h"

namespace texc::frontend {

Value evaluateBlocks(const ast::Expression &blocks, const Wanted &wanted, const Context &context);

} // namespace texc::frontend
