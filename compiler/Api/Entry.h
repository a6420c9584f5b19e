// The one signature through which this process calls any generated function.
#pragma once

#include "compiler/Target/Cpp/Emit.h"
#include "texc/view.hpp"

namespace texc::api {

/// One operand in the caller's own memory, of the element type and the rank of its parameter. That
/// is the GPU's memory if the parameter is `onDevice`.
struct Borrowed {
  /// The elements, a scalar, or the `SparseTensor`, which for a GPU is that of `texc::cuda`.
  void *data;
  /// For an array. Strides count elements.
  const Index *extents = nullptr;
  const Index *strides = nullptr;
};

/// Returns `Convergence::unmet`. Only a function for a GPU reads `stream`.
using Entry = const char *(*)(const Borrowed *operands, void *stream);

/// No name in a program begins with two underscores, so the entry cannot clash with the function.
constexpr const char *entryName = "__texc_entry";

/// A source that includes the function's as "program.cpp", and defines its `Entry`.
std::string printEntry(const cpp::Program &code);

} // namespace texc::api
