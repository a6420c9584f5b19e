// What the left side of an equation assigns, and how that follows from the right side.
#pragma once

#include "compiler/Frontend/Latex/Names.h"

namespace texc::frontend::latex {

struct LeftSide {
  /// The operand, or the first of several.
  Reference target;
  /// A name with its scripts and arguments, or a matrix of names.
  Atom unknown;
  /// Whether it is a part of the operand. The indices of `target` are then those of the part.
  bool isPart = false;
  /// The factors beside it, and its own operations, from which it is to be freed.
  Atoms before{}, after{}, operations{};
  /// Of `L L^\top` or `R^\top R`.
  enum class Factor { None, Lower, Upper } factor = Factor::None;

  /// The `R` of `Q, R = \operatorname{qr}(A)`.
  std::vector<ast::Name> moreTargets{};

  bool isOutright() const {
    return unknown.isName() && !isPart && before.empty() && after.empty() && operations.empty() &&
           factor == Factor::None;
  }
};

/// `row` as an operand, a part of one, a matrix of them, or `L L^\top` for a triangular one. `x_0`
/// is a part only of the arrays among `sequences`.
std::optional<LeftSide> findLeftSide(Row row, const Names &sequences, const Scope &scope);

/// `Q, R` or `[Q, R]`, where `right` calls a function that has several results.
std::optional<LeftSide> findTargets(Row row, Row right, const Scope &scope);

/// `row` as a product of which one factor is, or holds, the operand `name`. Throws a `Refusal` if
/// it has that in another place.
std::optional<LeftSide> findUnknown(Row row, const std::string &name, const Scope &scope);

/// Whether `row` has the operand `name` anywhere.
bool mentions(Row row, const std::string &name, const Scope &scope);

/// For each block of a matrix of names, its operand, or nothing for a zero.
std::optional<std::vector<std::vector<std::string>>> nameBlocks(const Atom &matrix,
                                                                const Scope &scope);

} // namespace texc::frontend::latex
