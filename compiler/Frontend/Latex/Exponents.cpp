#include "compiler/Frontend/Latex/Exponents.h"

#include "compiler/Frontend/Latex/IndexRanges.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Regrouping.h"
#include "compiler/Frontend/Latex/Slices.h"

namespace texc::frontend::latex {

static std::optional<Raised> splitExponent(const Atom &atom) {
  Atom base = atom;
  const size_t count = std::erase_if(base.scripts, [](auto &script) { return script.isUpper; });
  const Atoms upper = gatherScripts(atom, /*isUpper=*/true);
  if (count != 1 || upper.empty())
    return {};
  const bool isOfElements = upper.size() > 1 && upper[0].isOneOf({"\\circ", "\\odot"});
  return Raised{std::move(base), Row(upper).drop_front(isOfElements), isOfElements};
}

/// Whether the superscript is neither an operation, such as `T` or `2`, nor an iterate's `(k)`, and
/// names nothing but operands, sizes and functions.
static bool isFormula(const Atom &atom, Row exponent, const Scope &scope, const Names &bound) {
  const auto isBound = [&](const Atom &part) { return bound.contains(part.text); };
  // A number has no transpose.
  const bool hasLetter = llvm::any_of(exponent, std::mem_fn(&Atom::isName));
  const bool isNumber = atom.kind == Atom::Kind::Number;
  if ((readOperations(gatherScripts(atom, /*isUpper=*/true)) && !(isNumber && hasLetter) &&
       !(atom.isName() && llvm::any_of(exponent, isBound))) ||
      (!isNumber && exponent.front().is("(") && findClosing(exponent) + 1 == exponent.size()))
    return false;
  // After a bracket, indices by themselves take an element.
  const bool takesIndices = !atom.closes() || !readIndices(exponent, scope);
  return llvm::none_of(regroupNames(exponent, scope), [&](const Atom &part) {
    if (!part.isName() || !part.isBare() || part.text == "pi" || findFunction(part.text) ||
        (part.text == "I" && llvm::any_of(exponent, isComparison)))
      return false;
    return isBound(part) ? !takesIndices
                         : scope.isIndex(part.text) ||
                               findReferences(part, scope, bound, /*mayInfer=*/false).empty();
  });
}

static bool isElement(const Atom &atom, const Scope &scope, const Names &bound) {
  const std::optional<Slices> slices = findSlices(atom, scope, bound);
  return slices && slices->readings.front().axis == Axis::All;
}

/// `x_i^k` is a power, but `t_{ij}^{ab}` is more likely another tensor than `t_{ij}`.
static bool mayBeUpperIndices(const Reference &base, Row exponent, const Scope &scope) {
  const auto indices = readIndices(exponent, scope);
  if (base.indices.empty() || !indices ||
      llvm::any_of(*indices, [&](const ast::Name &index) { return scope.isKnown(index.text); }))
    return false;
  return indices->size() > 1 || !scope.isTarget(base.name);
}

/// `A^k` or `A^{n-1}`, for a fixed size.
static bool isMatrixPower(const Reference &base, Row exponent, const Scope &scope,
                          const Names &bound) {
  const Shape shape = scope.findShape(base.name).value_or(Shape());
  const std::optional<Position> power = readPosition(exponent, scope, {});
  return base.indices.empty() && shape.rank() == 2 && shape.isSquare() && power &&
         power->findValue(scope) &&
         llvm::none_of(llvm::make_first_range(power->terms),
                       [&](auto &name) { return bound.contains(name); });
}

std::optional<Raised> findExponentOfName(const Atom &name, const Scope &scope, const Names &bound) {
  const auto isReference = [&](bool mayInfer) {
    return !findReferences(name, scope, bound, mayInfer).empty();
  };
  std::optional<Raised> raised = splitExponent(name);
  // `\gamma^t` under a sum over t is no transpose.
  const bool isIndexed = raised && spell(raised->exponent) == "t" && bound.contains("t") &&
                         raised->base.isBare() && scope.isScalar(name.text);
  if (!raised || findSlices(name, scope, bound) ||
      (!isIndexed && (isReference(/*mayInfer=*/false) || isReference(/*mayInfer=*/true))))
    return {};
  const Atom &base = raised->base;
  const std::vector<Reference> references = findReferences(base, scope, bound, /*mayInfer=*/true);
  raised->isExponential =
      base.text == "e" && base.isBare() && references.empty() && !raised->isOfElements;
  if (raised->isExponential)
    return raised;
  // On an array, `x^{k+1}` is an iterate.
  const bool isScalar =
      references.empty()
          ? base.text == "pi" || bound.contains(base.text) || isElement(base, scope, bound)
          : scope.findShape(references.front().name).value_or(Shape()).rank() ==
                references.front().indices.size();
  if (!references.empty() && mayBeUpperIndices(references.front(), raised->exponent, scope))
    return {};
  if (!references.empty() && isMatrixPower(references.front(), raised->exponent, scope, bound))
    return raised;
  if ((isScalar || raised->isOfElements) && isFormula(name, raised->exponent, scope, bound))
    return raised;
  return {};
}

std::optional<Raised> findExponent(const Atom &atom, const Scope &scope, const Names &bound) {
  std::optional<Raised> raised = splitExponent(atom);
  if (!raised || !isFormula(atom, raised->exponent, scope, bound))
    return {};
  // Sizes that are not alone, as in `(A B)^{ij}`, are indices.
  const auto isOperand = [&](const Atom &part) { return scope.isOperand(part.text); };
  if (atom.kind == Atom::Kind::Symbol && (raised->exponent.size() > 1 || !raised->base.isBare()) &&
      llvm::none_of(raised->exponent, isOperand) &&
      readIndices(gatherScripts(atom, /*isUpper=*/true), scope))
    return {};
  return raised;
}

} // namespace texc::frontend::latex
