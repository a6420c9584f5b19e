// How native code shares the process with Python: the GIL, signals, errors and warnings.
#pragma once

#include "compiler/Diagnostics/Diagnostic.h"
#include "python/native/Bindings.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace texc::python {

/// Lets other threads run during `work`. Python's signal handlers run at its checkpoints, and what
/// it shows goes to `sys.stderr`.
void withoutGil(llvm::function_ref<void()> work);
/// For use within that.
void withGil(llvm::function_ref<void()> work);

/// Has a `texc::Error` raise a `texc.Error`.
void translateErrors();
/// Issues a Python warning for each one among `diagnostics`, with its notes.
void warn(std::span<const Diagnostic> diagnostics);
void warnOfNoConvergence(const std::string &message);

/// A message may quote bytes of the user's that are not UTF-8.
nb::object toText(const std::string &text);

} // namespace texc::python
