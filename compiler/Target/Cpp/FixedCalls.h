// The arrays and the calls of texc/fixed.hpp.
#pragma once

#include "compiler/Target/Cpp/Printer.h"

namespace texc::cpp {

/// Each binds an array of fixed extents, and returns its declaration.
std::string declareOnStack(Printer &printer, mlir::Value array, const std::string &name);
std::string declareOverPointer(Printer &printer, mlir::Value argument, const std::string &pointer,
                               bool isConstant);

/// The part of `variable` from `offset` on that has the fixed extents and strides of `part`.
std::string spellFixedPart(const std::string &variable, const Expression &offset,
                           const Printer::Array &part);

/// The printer of every op that is marked as inlined.
void printFixedCall(Printer &printer, mlir::Operation *op);

} // namespace texc::cpp
