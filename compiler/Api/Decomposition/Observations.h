// The tensor that a model is fitted to, and which of its elements are known.
#pragma once

#include "compiler/Api/Operands/Bind.h"

namespace texc::api {

/// A value, and what a message calls it, such as "the mask" or a path in quotes.
struct NamedValue {
  InputValue value;
  std::string name;

  std::vector<Index> extents() const { return getExtents(value); }
};

/// Throws unless every element is finite.
void requireFinite(const NamedValue &array, const char *advice = "");

/// Afterwards both are of `type` and stored alike, sparse only if both were, and `tensor` is 0
/// wherever `mask` is. It throws unless `mask` has the same extents, and only zeros and ones. An
/// array that is borrowed is never written.
void applyMask(NamedValue &tensor, NamedValue &mask, ElementType type);

/// The sum of the elements.
double sumElements(const InputValue &tensor);

} // namespace texc::api
