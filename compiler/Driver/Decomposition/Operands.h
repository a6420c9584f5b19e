// The operands of a decomposition: the tensor, the factors to start from, and their final order.
#pragma once

#include "compiler/Api/Operands/Bind.h"
#include "compiler/Driver/Support/Library.h"

#include <filesystem>

namespace texc::driver {

/// Reads a .npy, .tns or .mtx file as `type`. Throws unless it has elements, and all are finite.
InputValue readTensor(const std::string &path, ElementType type, const TnsOptions &options);

/// Adds a value for each input of `signature` that has none: from `folder`/NAME.npy or, if `folder`
/// is empty, uniformly at random from `seed`. `arguments` has the run-time sizes.
void addFactors(const Signature &signature, const std::filesystem::path &folder, std::uint64_t seed,
                Arguments &arguments);

/// Makes each column of `factor` orthogonal to those before it, unless it depends on them.
void orthogonalize(Array &factor);

/// Puts the components of a CP model in the order of their weights, largest first.
void sortComponents(std::size_t order, Arguments &arguments);

} // namespace texc::driver
