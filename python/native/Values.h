// NumPy's and SciPy's arrays as the values of the library, and back.
#pragma once

#include "compiler/Api/Operands/Bind.h"
#include "python/native/NumPy.h"

namespace texc::python {

/// `_core.Sparse`
struct SparseOperand {
  api::SparseValue value;
  /// As in `frontend::Argument`.
  std::string format = "Sparse";
  /// What holds the arrays that `value` borrows.
  nb::object owner = {};

  /// The same for those that can share a plan.
  std::string describe() const;
};

/// Null if it is none.
SparseOperand *asSparse(nb::handle value);

int getTypeNumber(ElementType type);

/// Shares the memory of a `Sparse`, or of a contiguous array of floats.
api::InputValue borrow(nb::handle value);
std::map<std::string, api::InputValue> borrowAll(const nb::dict &values);

/// `owner` holds the memory of an array that is borrowed.
nb::object toNumPy(Array array, nb::handle owner = {});

} // namespace texc::python
