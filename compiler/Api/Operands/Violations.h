// Whether an array has the properties that were declared for it.
#pragma once

#include "compiler/Api/Operands/Signature.h"

namespace texc::api {

/// A sentence on the first declared property that `array` visibly lacks, with the element that
/// shows it. Takes a few passes over the array and allows for rounding errors. `compact` says how
/// `array` is stored, as in `Operand`. `noise` is a further error to allow in every element.
std::optional<std::string> findVisibleViolation(const Operand &operand, const Array &array,
                                                std::optional<Band> compact, double noise = 0);

/// The same for a sparse matrix, which counts as positive if its nonzeros are.
std::optional<std::string> findVisibleViolation(const Operand &operand, const SparseValue &value);

} // namespace texc::api
