#include "compiler/Driver/Execution/Bind.h"

#include "compiler/Driver/Checking/Violations.h"
#include "compiler/Driver/Execution/RandomOperand.h"
#include "compiler/Driver/Execution/Sizes.h"
#include "compiler/Driver/Execution/StoredMatrix.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/core.h>

namespace texc::driver {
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
                      fmt::format("'{}' cannot be stored dense: {}; declare {} <Sparse>",
                                  given.text, error.what(), given.operand->name));
  }
}

void store(Given given, const Fit &fit, const BindOptions &options, Arguments &arguments) {
  const Operand &operand = *given.operand;
  if (auto *sparse = std::get_if<SparseValue>(&given.value)) {
    const bool isWhole = !fit.compact && sparse->extents().size() == fit.extents.size();
    if (isWhole)
      sparse->setExtents(fit.extents);
    if (isWhole && (operand.isSparse || operand.compact)) {
      if (options.checkProperties)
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
  if (options.checkProperties)
    refuse(operand, findVisibleViolation(operand, array, fit.compact));
  storeDense(operand, std::move(array), fit.compact, arguments);
}

TnsOptions merge(const TnsOptions &first, const TnsOptions &otherwise) {
  return {first.dialect ? first.dialect : otherwise.dialect,
          first.base ? first.base : otherwise.base};
}

} // namespace

void addBindOptions(CommandLine &line, BindOptions &options) {
  if (options.seed)
    line.integer("--seed", "The seed of the random inputs. Default: 0.", options.seed, 0,
                 std::numeric_limits<int64_t>::max());
  line.option("--unchecked", "", "Do not test the given values for their declared properties.",
              [&](llvm::StringRef) { options.checkProperties = false; });
  line.option("--tns", "[NAME=]DIALECT,BASE",
              "How to read .tns files, or that of one operand, if they leave it open: frostt, "
              "parti, mlir, sptensor or comet, and 0-based or 1-based. May be repeated.",
              [&](llvm::StringRef value) {
                const auto [name, text] = value.split('=');
                TnsOptions &target =
                    value.contains('=') ? options.tnsByName[name.str()] : options.tns;
                target = merge(parseTnsOptions(value.contains('=') ? text : value), target);
              });
}

Arguments bindGiven(const Signature &signature, llvm::ArrayRef<std::string> bindings,
                    const BindOptions &options) {
  const std::map<std::string, std::string> texts = matchNames(signature, bindings);
  std::map<std::string, TnsOptions> tns = options.tnsByName;
  for (const auto &[name, unused] : tns)
    if (!texts.contains(name))
      throw Error(fmt::format("--tns: no file is given for '{}'", name));
  std::vector<Given> values;
  for (const Operand &input : signature.inputs)
    if (const auto text = texts.find(input.name); text != texts.end())
      values.push_back(readGiven(input, text->second, merge(tns[input.name], options.tns)));

  const Shapes shapes = fitShapes(values);
  Arguments arguments;
  arguments.runTimeSizes = shapes.runTimeSizes;
  for (const auto [given, fit] : llvm::zip_equal(values, shapes.fits))
    store(std::move(given), fit, options, arguments);
  return arguments;
}

void bindRandom(const Signature &signature, Arguments &arguments, std::uint64_t seed,
                DataKind kind) {
  std::mt19937_64 random(seed);
  Hardener hardener(kind, seed);
  for (const Operand &input : signature.inputs) {
    if (arguments.contains(input.name))
      continue;
    if (input.isSparse) {
      SparseValue value = drawSparse(input, getExtents(input, arguments), random);
      hardener.harden(input, value);
      arguments.sparse.emplace(input.name, std::move(value));
    } else {
      Array &value = arguments.values[input.name] = allocate(input, arguments);
      fillRandomly(input, value, random);
      hardener.harden(input, value);
    }
  }
}

Arguments bindArguments(const Signature &signature, llvm::ArrayRef<std::string> bindings,
                        const BindOptions &options) {
  if (!options.seed)
    requireAll(signature, matchNames(signature, bindings));
  Arguments arguments = bindGiven(signature, bindings, options);
  if (options.seed)
    bindRandom(signature, arguments, *options.seed);
  return arguments;
}

} // namespace texc::driver
