// From the caller's values to the operands of a call.
#pragma once

#include "compiler/Api/Operands/Signature.h"

namespace texc::api {

using InputValue = std::variant<Array, SparseValue>;

std::vector<Index> getExtents(const InputValue &value);

/// `Visible` refuses a value that a few passes over it show to lack a declared property.
enum class PropertyCheck : std::uint8_t { Visible, None };

/// Some or all of the inputs, in the type, layout and storage that the generated function takes,
/// with the run-time sizes that they show. A value is converted only if it has to be.
Arguments bindValues(const Signature &signature, std::map<std::string, InputValue> values,
                     PropertyCheck check = PropertyCheck::Visible);

/// A value with what its file says of it.
struct Given {
  const Operand *operand;
  /// The number or the path, if it came from one.
  std::string text;
  InputValue value;
  /// False if the extents are only the largest indices in a file.
  bool statesExtents = true;
  /// For a .tns file, as in `SparseFile`.
  int base = 1;
  bool assumesBase = false;

  std::vector<Index> extents() const { return getExtents(value); }
  /// What a message calls it.
  std::string describe() const;
};

Arguments bindValues(std::vector<Given> values, PropertyCheck check);

} // namespace texc::api
