// Index notation that has two readings, or is likely to be mistyped.
#pragma once

#include "compiler/Frontend/Check/IndexUses.h"
#include "compiler/Frontend/Diagnostics.h"

namespace texc::frontend {

/// Whether it is plain where each index of `right` is added up. If not, reports the first doubt
/// and how to spell each reading.
bool hasOneReading(const ast::Expression &right, llvm::ArrayRef<ast::Name> left,
                   Diagnostics &diagnostics);

} // namespace texc::frontend
