// NumPy's C API, which reads an array's header in nanoseconds where DLPack takes a microsecond.
#pragma once

#include "python/native/Bindings.h"

// Module.cpp holds the table of its functions.
#ifndef TEXC_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#define PY_ARRAY_UNIQUE_SYMBOL texcNumPy
#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

namespace texc::python {

/// Null unless it is a `numpy.ndarray`, and of no subclass.
inline PyArrayObject *asArray(nb::handle value) {
  return PyArray_CheckExact(value.ptr()) ? reinterpret_cast<PyArrayObject *>(value.ptr()) : nullptr;
}

/// Takes a new reference that a function of the C API has returned, or throws its error.
inline nb::object own(PyObject *result) {
  if (!result)
    throw nb::python_error();
  return nb::steal(result);
}

} // namespace texc::python
