// A tensor that is a batch of positive definite matrices.
#pragma once

#include "compiler/Api/Operands/Signature.h"

#include <functional>

namespace texc::api {

/// Calls `visit(one, matrix)` with a copy of each matrix of `tensor`, and an operand for it that
/// has its properties and a name such as `A[:, :, 3]`. It stops when `visit` returns false.
void readMatrices(const Operand &operand, const Array &tensor,
                  const std::function<bool(const Operand &, Array &)> &visit);

/// The same for all of them, and stores what `change` leaves in each.
void changeMatrices(const Operand &operand, Array &tensor,
                    const std::function<void(const Operand &, Array &)> &change);

} // namespace texc::api
