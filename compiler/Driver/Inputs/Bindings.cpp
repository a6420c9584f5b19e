#include "compiler/Driver/Inputs/Bindings.h"

#include "compiler/Driver/Inputs/RandomOperand.h"
#include "texc/npy.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace texc::driver {
namespace {

std::vector<std::string> getNames(llvm::ArrayRef<Operand> operands) {
  std::vector<std::string> names;
  for (const Operand &operand : operands)
    names.push_back(operand.name);
  return names;
}

const char *getPlaceholder(const Operand &operand) {
  if (operand.isSparse)
    return operand.shape.size() == 2 ? "FILE.mtx" : "FILE.tns";
  return operand.shape.empty() ? "NUMBER" : "FILE.npy";
}

/// The text of each `NAME=VALUE`, by name. Throws for a name that is no input.
std::map<std::string, std::string> matchNames(const Signature &signature,
                                              llvm::ArrayRef<std::string> bindings) {
  const std::vector<std::string> inputs = getNames(signature.inputs);
  std::map<std::string, std::string> texts;
  for (const llvm::StringRef binding : bindings) {
    const std::string name = binding.split('=').first.str();
    const std::string text = binding.split('=').second.str();
    if (name.empty() || text.empty())
      throw Error(fmt::format("'{}' is not of the form NAME=VALUE", binding.str()));
    if (!llvm::is_contained(inputs, name) && !llvm::is_contained(signature.unused, name)) {
      const bool isOutput = findOperand(signature.outputs, name) != nullptr;
      throw Error(fmt::format("{} is {}; {}{}", name, isOutput ? "only an output" : "not an input",
                              inputs.empty()
                                  ? "the program has no inputs"
                                  : fmt::format("the inputs are {}", fmt::join(inputs, ", ")),
                              llvm::all_of(text, llvm::isDigit) && !isOutput
                                  ? fmt::format(" (to set a size, write --size={})", binding.str())
                                  : ""));
    }
    if (!texts.emplace(name, text).second)
      throw Error(fmt::format("{} is given two values", name));
  }
  return texts;
}

void requireAll(const Signature &signature, const std::map<std::string, std::string> &texts) {
  std::vector<Operand> missing;
  std::vector<std::string> examples;
  for (const Operand &input : signature.inputs)
    if (!texts.contains(input.name)) {
      missing.push_back(input);
      examples.push_back(input.name + "=" + getPlaceholder(input));
    }
  if (!missing.empty())
    throw SourceError(missing.front().place,
                      fmt::format("no value for {}; add {}", fmt::join(getNames(missing), ", "),
                                  fmt::join(examples, " ")));
}

/// Reads a number, a .npy file or a sparse file.
Given readGiven(const Operand &operand, const std::string &text, const TnsOptions &options) {
  if (double number = 0; llvm::to_float(text, number)) {
    Array scalar;
    scalar.set(0, number);
    return {&operand, text, std::move(scalar)};
  }
  std::ifstream stream(text, std::ios::binary);
  if (!stream)
    throw Error(fmt::format("the value of {}, '{}', is neither a number nor a readable file: {}",
                            operand.name, text, std::strerror(errno)));
  try {
    if (std::filesystem::is_directory(text))
      throw Error("it is a folder");
    if (!isSparseFileName(text))
      return {&operand, text, readNpy(stream)};
    const SparseValue::File file = SparseValue::read(text, operand.type, options);
    return {&operand, text, file.value, file.statesExtents, file.base, file.assumesBase};
  } catch (const FileError &error) {
    throw SourceError({text, static_cast<int>(error.line())}, error.cause());
  } catch (const Error &error) {
    throw Error(fmt::format("cannot read {} from '{}': {}", operand.name, text, error.what()));
  }
}

} // namespace

TnsOptions merge(const TnsOptions &first, const TnsOptions &otherwise) {
  return {first.dialect ? first.dialect : otherwise.dialect,
          first.base ? first.base : otherwise.base};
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
  return bindValues(std::move(values), options.check);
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
