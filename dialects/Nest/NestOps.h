// The nest dialect and its ops.
#pragma once

#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/Nest/Dialect.h.inc"
#include "dialects/Nest/Enums.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/Nest/Types.h.inc"
#define GET_OP_CLASSES
#include "dialects/Nest/Ops.h.inc"

namespace texc::nest {

/// The name that the location of `value` gives it; empty if there is none.
llvm::StringRef getName(mlir::Value value);
void setName(mlir::Value value, const llvm::Twine &name);

/// The layout of a value of the type `!nest.levels`.
kernel::LayoutAttr getLayout(mlir::Value levels);

} // namespace texc::nest
