#include "compiler/Api/Decomposition/Observations.h"

#include <fmt/ranges.h>

#include <cmath>

namespace texc::api {
namespace {

/// Throws for the first element that is not `isValid`.
void requireOfAll(const NamedValue &array, bool (*isValid)(double), const std::string &need) {
  const auto reject = [&](double value, const std::string &place) {
    throw Error(
        fmt::format("{} has {} at {}, counting from 0; {}", array.name, value, place, need));
  };
  if (const auto *sparse = std::get_if<SparseValue>(&array.value))
    return sparse->forEach([&](std::span<const Index> subscripts, double value) {
      if (!isValid(value))
        reject(value, fmt::format("[{}]", fmt::join(subscripts, ", ")));
    });
  const auto &dense = std::get<Array>(array.value);
  for (Index offset = 0; offset < dense.size(); ++offset)
    if (!isValid(dense.get(offset)))
      reject(dense.get(offset), formatSubscripts(dense, offset));
}

/// Both are visited in the order of their subscripts.
void keepKnownEntries(SparseValue &tensor, SparseValue &mask, ElementType type) {
  SparseValue::Entries known, kept;
  mask.forEach([&](std::span<const Index> subscripts, double value) {
    if (value != 0)
      known.add(subscripts, 1);
  });
  size_t next = 0;
  tensor.forEach([&](std::span<const Index> subscripts, double value) {
    const auto compare = [&] {
      for (size_t mode = 0; mode < subscripts.size(); ++mode)
        if (const auto order = known.indices[mode][next] <=> subscripts[mode]; order != 0)
          return order;
      return std::strong_ordering::equal;
    };
    while (next < known.values.size() && compare() < 0)
      ++next;
    if (next < known.values.size() && compare() == 0)
      kept.add(subscripts, value);
  });
  const bool isWide = tensor.isWide() || mask.isWide();
  tensor = SparseValue(tensor.extents(), type, isWide, kept);
  mask = SparseValue(tensor.extents(), type, isWide, known);
}

Array &makeDense(InputValue &value) {
  if (const auto *sparse = std::get_if<SparseValue>(&value))
    value = sparse->toDense();
  return std::get<Array>(value);
}

void keepKnownElements(Array &tensor, Array &mask, ElementType type) {
  if (tensor.isBorrowed() || tensor.type() != type)
    tensor = tensor.converted(type, tensor.layout());
  if (mask.type() != type || mask.layout() != tensor.layout())
    mask = mask.converted(type, tensor.layout());
  for (Index offset = 0; offset < tensor.size(); ++offset)
    if (mask.get(offset) == 0)
      tensor.set(offset, 0);
}

} // namespace

void requireFinite(const NamedValue &array, const char *advice) {
  requireOfAll(
      array, [](double value) { return std::isfinite(value); },
      fmt::format("a decomposition needs finite values{}", advice));
}

void applyMask(NamedValue &tensor, NamedValue &mask, ElementType type) {
  if (mask.extents() != tensor.extents())
    throw Error(fmt::format("{} is {}, but {} is {}", mask.name, describeShape(mask.extents()),
                            tensor.name, describeShape(tensor.extents())));
  requireOfAll(
      mask, [](double value) { return value == 0 || value == 1; },
      "a mask has 1 where an element is known, and else 0");
  if (sumElements(mask.value) == 0)
    throw Error(fmt::format("{} has only zeros, so no element is known", mask.name));
  auto *entries = std::get_if<SparseValue>(&tensor.value);
  auto *known = std::get_if<SparseValue>(&mask.value);
  if (entries && known)
    keepKnownEntries(*entries, *known, type);
  else
    keepKnownElements(makeDense(tensor.value), makeDense(mask.value), type);
}

double sumElements(const InputValue &tensor) {
  double sum = 0;
  if (const auto *array = std::get_if<Array>(&tensor))
    for (Index offset = 0; offset < array->size(); ++offset)
      sum += array->get(offset);
  else
    std::get<SparseValue>(tensor).forEach([&](auto, double value) { sum += value; });
  return sum;
}

} // namespace texc::api
