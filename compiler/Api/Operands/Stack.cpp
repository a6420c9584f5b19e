#include "compiler/Api/Operands/Stack.h"

namespace texc::api {
namespace {

/// `visit` also gets a function that gives the position in `tensor` of each element of the matrix.
void forEachMatrix(const Operand &operand, const Array &tensor, const auto &visit) {
  const auto [down, across] = *operand.definiteModes;
  const std::vector<Index> strides = tensor.strides();
  const Index order = tensor.extent(down);
  Operand one = operand;
  one.definiteModes.reset();
  one.properties = {.symmetric = true,
                    .definite = true,
                    .semidefinite = true,
                    .positive = operand.properties.positive,
                    .fullRank = true};
  one.shape = {operand.shape[down], operand.shape[across]};
  for (Index number = 0; order > 0 && number < tensor.size() / order / order; ++number) {
    Index first = 0;
    Index rest = number;
    one.name = operand.name;
    for (std::size_t mode = 0; mode < tensor.rank(); ++mode) {
      one.name += mode == 0 ? "[" : ", ";
      if (mode == down || mode == across) {
        one.name += ':';
        continue;
      }
      one.name += std::to_string(rest % tensor.extent(mode));
      first += rest % tensor.extent(mode) * strides[mode];
      rest /= tensor.extent(mode);
    }
    one.name += ']';
    const auto locate = [&](Index i) {
      return first + (i % order * strides[down]) + (i / order * strides[across]);
    };
    Array matrix({order, order}, tensor.type());
    for (Index i = 0; i < matrix.size(); ++i)
      matrix.set(i, tensor.get(locate(i)));
    if (!visit(one, matrix, locate))
      return;
  }
}

} // namespace

void readMatrices(const Operand &operand, const Array &tensor,
                  const std::function<bool(const Operand &, Array &)> &visit) {
  forEachMatrix(operand, tensor, [&](const Operand &one, Array &matrix, const auto &) {
    return visit(one, matrix);
  });
}

void changeMatrices(const Operand &operand, Array &tensor,
                    const std::function<void(const Operand &, Array &)> &change) {
  forEachMatrix(operand, tensor, [&](const Operand &one, Array &matrix, const auto &locate) {
    change(one, matrix);
    for (Index i = 0; i < matrix.size(); ++i)
      tensor.set(locate(i), matrix.get(i));
    return true;
  });
}

} // namespace texc::api
