// From a symbol with its scripts to the operand that it stands for.
#pragma once

#include "compiler/Frontend/Latex/Scripts.h"
#include "compiler/Frontend/Limits.h"

namespace texc::frontend::latex {

/// In atoms, of the scripts of one symbol together.
inline constexpr size_t longestScript = 3 * limits::rank;

/// One way to divide the scripts of a symbol.
struct Reference {
  std::string name;
  /// The upper ones first.
  std::vector<ast::Name> indices{};
  /// The end of the upper script, which `readOperations` accepts.
  Atoms operations{};
  /// Of an unfolding.
  std::optional<double> mode{};
  /// The scripts that are part of the name, as they were written.
  std::string labels{};
  /// All else that tells its symbol from another on the page.
  std::string look{};
  /// Whether `name` is a symbol that has no operand for these indices yet.
  bool isNew = false;
};

/// The best ways to read `atom` as an operand or size. `bound` has the indices of the left side and
/// of the enclosing sums. With `mayInfer`, a symbol whose indices all have extents needs no
/// declaration.
std::vector<Reference> findReferences(const Atom &atom, const Scope &scope, const Names &bound,
                                      bool mayInfer);

/// The operand to read or write for `reference`. Refuses a name that was written in another way
/// before, as `x_1` and `x^{(1)}` are, or in another font in the same equation.
std::string settleName(const Reference &reference, SMRange range, Scope &scope);

/// Refuses `P^{-T}` where there is a `P^-`, and `t_{01}^{45}`, which is hardly a power.
void refuseDoubtfulSuperscript(const Atom &atom, const Scope &scope);

/// Says why `atom` has no references.
[[noreturn]] void refuseName(const Atom &atom, const Scope &scope);

/// The name that would have to be declared for all of `atom`'s scripts to be labels.
std::string suggestName(const Atom &atom);

/// The plain syntax's name for `tr`, `Diag` and so on.
std::optional<std::string> findFunction(llvm::StringRef word);

} // namespace texc::frontend::latex
