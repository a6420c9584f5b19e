// Where the indices of an assignment get their extents.
#pragma once

#include "compiler/Frontend/Check/IndexNotation.h"

namespace texc::frontend {

const Index *findIndex(const Indices &indices, llvm::StringRef name);

/// Adds `index` unless it is there. Reports an error if it is there with another extent.
bool mergeIndex(Indices &indices, const Index &index, Diagnostics &diagnostics);

/// Pairs indices with the extents of a value. Reports an error if their numbers differ.
std::optional<Indices> bindIndices(llvm::ArrayRef<ast::Name> names, const Shape &shape,
                                   SMRange operand, Diagnostics &diagnostics);

/// Gives a shape to each undeclared tensor that the assignment reads, and returns the extents that
/// its indices have before any term is looked at.
Indices inferTensors(const ast::Assignment &assignment, const Context &context);

} // namespace texc::frontend
