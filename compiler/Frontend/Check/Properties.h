// The properties that a declaration may list, and which of them go together.
#pragma once

#include "compiler/Frontend/Check/Sizes.h"
#include "compiler/Frontend/Program.h"
#include "dialects/Algebra/AlgebraDialect.h"

namespace texc::frontend {

/// Sets the adjectives and storage of `operand`, whose shape is known, and reports the properties
/// that are unknown or that it cannot have. Returns what they promise of its value; null if
/// nothing.
algebra::PropertiesAttr applyProperties(llvm::ArrayRef<ast::Property> properties, Operand &operand,
                                        Sizes &sizes, Diagnostics &diagnostics,
                                        mlir::MLIRContext &context);

/// Makes `operand` sparse. `format` is `Sparse`, `auto` or the name of a format, in any case.
void applySparseFormat(const ast::Name &format, Operand &operand, Diagnostics &diagnostics);

/// Whether a property decides how its operand is stored: a layout, a format, or bands.
bool settlesStorage(const ast::Property &property);

} // namespace texc::frontend
