// The factors of a formula that hold no other: names and integrals, with their scripts.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"
#include "compiler/Frontend/Latex/Notations.h"

namespace texc::frontend::latex {

Formula wrap(Formula::Kind kind, ast::Expression node, Formula operand);
Formula makeNumber(double value, SMRange range);
Formula makeFraction(Formula dividend, Formula divisor, SMRange range);
Formula toFormula(ast::Expression expression);

/// The logarithm of the product of `factors`, if that is a number, a determinant or in bars.
std::optional<Formula> readLogarithm(llvm::ArrayRef<Formula> factors, SMRange range);

/// Each of these throws a `Refusal` for what it does not understand.
/// With `takesNumbered`, `x_1` may be an element of `x` though no comment says so.
Formula readName(const Atom &atom, Scope &scope, const Names &bound, bool takesNumbered);
Formula readIntegral(const NotationUse &use, const std::string &symbol, SMRange range,
                     Scope &scope);
/// Applies the indices and operations in the scripts of `atom`, with which `base` ends.
Formula applyScripts(Formula base, const Atom &atom, const Scope &scope, const Names &bound = {});
Formula applyOperations(Formula base, Row operations, SMRange range, const Scope &scope);
Formula readOperand(const std::string &name, SMRange range, Scope &scope);

/// Says why `atom` cannot stand where it does.
[[noreturn]] void refuseAtom(const Atom &atom);

} // namespace texc::frontend::latex
