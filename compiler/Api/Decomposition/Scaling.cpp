#include "compiler/Api/Decomposition/Scaling.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::api {

static int getExponent(double number) { return number == 0 ? 0 : std::ilogb(number); }

static double findLargestElement(const Array &array) {
  double largest = 0;
  for (Index offset = 0; offset < array.size(); ++offset)
    largest = std::max(largest, std::abs(array.get(offset)));
  return largest;
}

void multiply(Array &array, int exponent) {
  for (Index offset = 0; exponent != 0 && offset < array.size(); ++offset)
    array.set(offset, std::ldexp(array.get(offset), exponent));
}

double findLargest(const InputValue &tensor) {
  if (const auto *array = std::get_if<Array>(&tensor))
    return findLargestElement(*array);
  double largest = 0;
  std::get<SparseValue>(tensor).forEach(
      [&](std::span<const Index>, double value) { largest = std::max(largest, std::abs(value)); });
  return largest;
}

int scaleTensor(InputValue &tensor, ElementType type) {
  const int exponent = getExponent(findLargest(tensor));
  if (std::abs(exponent) <= byPrecision(type, 16, 128))
    return 0;
  if (auto *array = std::get_if<Array>(&tensor)) {
    if (array->isBorrowed())
      *array = array->copy();
    multiply(*array, -exponent);
    return exponent;
  }
  auto &sparse = std::get<SparseValue>(tensor);
  SparseValue::Entries entries;
  sparse.forEach([&](std::span<const Index> subscripts, double value) {
    entries.add(subscripts, std::ldexp(value, -exponent));
  });
  sparse = SparseValue(sparse.extents(), type, sparse.isWide(), entries);
  return exponent;
}

void scaleFactor(Array &factor, bool byColumns) {
  if (!byColumns)
    return multiply(factor, -getExponent(findLargestElement(factor)));
  for (Index column = 0; column < factor.extent(1); ++column) {
    double largest = 0;
    for (Index row = 0; row < factor.extent(0); ++row)
      largest = std::max(largest, std::abs(factor(row, column)));
    for (Index row = 0; row < factor.extent(0); ++row)
      factor.set(factor.offset(row, column),
                 std::ldexp(factor(row, column), -getExponent(largest)));
  }
}

void restoreScale(Array &array, int exponent, const std::string &name) {
  multiply(array, exponent);
  if (std::isinf(findLargestElement(array)))
    throw Error(fmt::format("the {} would overflow; scale the tensor down", name));
}

} // namespace texc::api
