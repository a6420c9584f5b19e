// The options of a compilation, from those of the package.
#pragma once

#include "compiler/Api/Options.h"
#include "python/native/Bindings.h"
#include "texc/array.hpp"

namespace texc::python {

/// `options` is a `texc._options.Options`.
api::Options readOptions(nb::handle options, bool isSingle);

} // namespace texc::python
