// Arrays on a terminal.
#pragma once

#include "compiler/Driver/Support/Library.h"

namespace texc::driver {

/// The text that follows an array's name: a space and the number for a scalar, and otherwise
/// indented lines. Long dimensions are cut to their first and last few elements.
std::string showArray(const Array &array);

/// The first few entries, each on an indented line of its own.
std::string showEntries(const SparseValue &value);

/// Whether `showArray` leaves nothing out.
bool isShownWhole(const Array &array);

} // namespace texc::driver
