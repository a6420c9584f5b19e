// The three things that a script can hold: a part of a name, indices, and operations.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// All the upper or all the lower scripts of `atom`, with a `^` between each two.
Atoms gatherScripts(const Atom &atom, bool isUpper);

/// The ways to spell the name of `atom` with the given labels below and above it, the usual one
/// first. Empty if the labels have something that a name cannot.
std::vector<std::string> spellName(const Atom &atom, Row lower, Row upper);

/// Whether `name` has an underscore that no script could stand for, as `k_` has.
bool hasStrayUnderscore(llvm::StringRef name);

/// `ij`, `i_1, i_2`, `p'q` or nothing at all.
std::optional<std::vector<ast::Name>> readIndices(Row row, const Scope &scope);

struct Operation {
  enum class Kind { Transpose, Pseudoinverse, Power, ElementPower };

  Kind kind;
  double exponent = 0;
  /// The letter that stands for a transposition, if one does.
  const Atom *letter = nullptr;
  /// Whether its mark means something else on a scalar, as `t`, a prime and `+` do.
  bool isForMatrices = false;
};

/// `T`, `-1`, `-\top`, `\dagger`, `1/2` or nothing at all.
std::optional<std::vector<Operation>> readOperations(Row row);

/// The number that is all of `row`.
std::optional<double> readNumber(Row row);

/// The n of `(n)`.
std::optional<double> readMode(Row row);

} // namespace texc::frontend::latex
