#include "compiler/Api/Operands/Bind.h"

#include "compiler/Api/Operands/Sizes.h"
#include "compiler/Api/Operands/StoredMatrix.h"
#include "compiler/Api/Operands/Violations.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/core.h>

namespace texc::api {
namespace {

void refuse(const Operand &operand, const std::optional<std::string> &violation) {
  if (violation)
    throw SourceError(operand.place, *violation);
}

/// `compact` says which bands `given` holds, if not the whole operand.
void storeDense(const Operand &operand, Array given, std::optional<Band> compact,
                Arguments &arguments) {
  if (compact || operand.compact) {
    Array array = allocate(operand, arguments);
    const StoredMatrix<const Array> from(given, compact);
    const StoredMatrix to(array, operand.compact);
    to.forEach([&](Index i, Index j) { to.set(i, j, from(i, j)); }, operand.properties.band);
    given = std::move(array);
  }
  if (operand.isSparse)
    arguments.sparse.emplace(operand.name, SparseValue(given, operand.type));
  else if (given.type() == operand.type && given.layout() == operand.layout)
    arguments.values.emplace(operand.name, std::move(given));
  else
    arguments.values.emplace(operand.name, given.converted(operand.type, operand.layout));
}

/// A banded matrix may be far too large to make whole on the way.
void storeSparse(const Operand &operand, const SparseValue &given, Arguments &arguments) {
  if (operand.isSparse) {
    arguments.sparse.emplace(operand.name, given);
    return;
  }
  const StoredMatrix bands(arguments.values[operand.name] = allocate(operand, arguments),
                           operand.compact);
  given.forEach([&](std::span<const Index> at, double value) {
    if (operand.properties.band.contains(at[0], at[1]))
      bands.set(at[0], at[1], value);
  });
}

Array makeDense(const Given &given, const SparseValue &sparse) {
  try {
    return sparse.toDense();
  } catch (const Error &error) {
    throw SourceError(given.operand->place,
                      fmt::format("{} cannot be stored dense: {}; declare {} <Sparse>",
                                  given.describe(), error.what(), given.operand->name));
  }
}

void store(Given given, const Fit &fit, PropertyCheck check, Arguments &arguments) {
  const Operand &operand = *given.operand;
  if (auto *sparse = std::get_if<SparseValue>(&given.value)) {
    const bool isWhole = !fit.compact && sparse->extents().size() == fit.extents.size();
    if (isWhole)
      sparse->setExtents(fit.extents);
    if (isWhole && (operand.isSparse || operand.compact)) {
      if (check == PropertyCheck::Visible)
        refuse(operand, findVisibleViolation(operand, *sparse));
      return storeSparse(operand, *sparse, arguments);
    }
    given.value = makeDense(given, *sparse);
  }
  auto &array = std::get<Array>(given.value);
  if (!fit.compact)
    array.reshape(fit.extents);
  else if (fit.compact->lower == 0 && fit.compact->upper == 0)
    array.reshape({array.size()});
  if (check == PropertyCheck::Visible)
    refuse(operand, findVisibleViolation(operand, array, fit.compact));
  storeDense(operand, std::move(array), fit.compact, arguments);
}

} // namespace

std::vector<Index> getExtents(const InputValue &value) {
  return std::visit([](const auto &held) { return held.extents(); }, value);
}

std::string Given::describe() const { return text.empty() ? "its value" : "'" + text + "'"; }

Arguments bindValues(std::vector<Given> values, PropertyCheck check) {
  const Shapes shapes = fitShapes(values);
  Arguments arguments;
  arguments.runTimeSizes = shapes.runTimeSizes;
  for (const auto [given, fit] : llvm::zip_equal(values, shapes.fits))
    store(std::move(given), fit, check, arguments);
  return arguments;
}

Arguments bindValues(const Signature &signature, std::map<std::string, InputValue> values,
                     PropertyCheck check) {
  std::vector<Given> given;
  for (const Operand &input : signature.inputs)
    if (auto named = values.extract(input.name))
      given.push_back({&input, "", std::move(named.mapped())});
  for (const std::string &name : llvm::make_first_range(values))
    if (!llvm::is_contained(signature.unused, name))
      throw Error(fmt::format("{} is not an input", name));
  return bindValues(std::move(given), check);
}

} // namespace texc::api
