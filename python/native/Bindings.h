// The parts of the module texc._core. texc/_core.pyi describes them.
#pragma once

#include <nanobind/nanobind.h>

namespace texc::python {

namespace nb = nanobind;

void bindDecompositions(nb::module_ &module);
void bindDispatcher(nb::module_ &module);
void bindPrograms(nb::module_ &module);
void bindResults(nb::module_ &module);
void bindSparse(nb::module_ &module);
void bindVariant(nb::module_ &module);

} // namespace texc::python
