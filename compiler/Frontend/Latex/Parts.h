// The formulas for rows, columns, blocks and single elements.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Slices.h"

namespace texc::frontend::latex {

struct PartPlace {
  const Names &bound;
  /// Whether `x_1` may be an element of `x` here, though no comment says so.
  bool takesNumbered;
  bool isLeftSide = false;
};

/// `atom` as a part of an array, or as `references` where those have indices and may be meant
/// instead, which `readElement` then reads. Nothing if it can be no such part.
std::optional<Formula> readPart(const Atom &atom, llvm::ArrayRef<Reference> references,
                                llvm::function_ref<Formula()> readElement, Scope &scope,
                                PartPlace place);

[[noreturn]] void refuseEarlyPosition(SMRange range, const std::string &array, const Scope &scope);

/// The part of `base` that the scripts of its closing bracket name, if they are no mere indices.
std::optional<Formula> takePart(const Formula &base, const Atom &closing, const Scope &scope,
                                const Names &bound);

} // namespace texc::frontend::latex
