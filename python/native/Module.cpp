#define TEXC_IMPORTS_NUMPY
#include "python/native/Interpreter.h"
#include "python/native/NumPy.h"
#include "texc/parallel.hpp"

using namespace texc::python;

NB_MODULE(_core, module) {
  if (PyArray_ImportNumPyAPI() < 0)
    throw nb::python_error();
  // The caches of functions live as long as the interpreter.
  nb::set_leak_warnings(false);
  translateErrors();
  module.attr("__version__") = TEXC_VERSION;
  module.def("set_threads", &texc::setThreads);
  module.def("get_threads", &texc::threads);
  bindResults(module);
  bindSparse(module);
  bindVariant(module);
  bindPrograms(module);
  bindDispatcher(module);
  bindDecompositions(module);
}
