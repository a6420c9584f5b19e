#include "compiler/Frontend/Latex/Applications.h"

#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Slices.h"

namespace texc::frontend::latex {
namespace {

std::optional<Reference> findWhole(const Atom &atom, const Scope &scope) {
  for (Reference &reference : findReferences(atom, scope, {}, /*mayInfer=*/false))
    if (reference.indices.empty() && reference.operations.empty() && !reference.mode)
      return std::move(reference);
  return {};
}

bool isIndex(const Atom &atom, const Scope &scope) {
  const auto index = readIndices(atom, scope);
  if (!index || index->empty())
    return false;
  const std::string &name = index->front().text;
  return scope.isIndex(name) || scope.indexLetters.contains(name) || scope.findLoop(name);
}

bool mentionsIndex(Row row, const Scope &scope) {
  return llvm::any_of(row, [&](const Atom &atom) {
    return isIndex(atom, scope) || llvm::any_of(atom.scripts, [&](const Script &script) {
             return mentionsIndex(script.atoms, scope);
           });
  });
}

/// Whether it is a name that has one value throughout the equation.
bool isFixedName(const Atom &atom, const Scope &scope) {
  if (!atom.isName() || isIndex(atom, scope))
    return false;
  return findWhole(atom, scope) || llvm::none_of(atom.scripts, [&](const Script &script) {
           return llvm::any_of(script.atoms, [&](auto &part) { return isIndex(part, scope); }) ||
                  (script.isUpper && readOperations(script.atoms) &&
                   spell(script.atoms) != "\\prime" && spell(script.atoms) != "2");
         });
}

/// `\theta`, `\hat u(\theta)` or `y = 1`
bool isArgument(Row item, const Scope &scope) {
  if (item.empty() || !isFixedName(item.front(), scope))
    return false;
  const Row after = item.drop_front();
  if (after.empty())
    return true;
  if (after.front().is("="))
    return llvm::none_of(after, [&](const Atom &atom) { return isIndex(atom, scope); });
  return after.front().is("(") && findClosing(after) + 1 == after.size() && after.size() > 2 &&
         !findWhole(after[1], scope) && isFixedName(after[1], scope) && after.size() == 3;
}

/// Whether nobody would take it for an index.
bool isContinuous(Row item) {
  const Atom &atom = item.front();
  return item.size() > 1 || atom.isBold || !atom.accents.empty() || atom.text.size() > 1 ||
         atom.text == "t";
}

/// Whether it has no value, and is no part or variant of anything that has.
bool isUnknown(const Atom &atom, const Scope &scope) {
  return findReferences(atom, scope, {}, /*mayInfer=*/true).empty() &&
         !findSlices(atom, scope, scope.indexLetters) && atom.text != "pi" && atom.text != "I" &&
         (atom.scripts.empty() ||
          llvm::none_of(spellName(atom, {}, {}),
                        [&](const std::string &name) { return scope.isKnown(name); }));
}

/// Whether the brackets may be a factor that follows `head`.
bool mayBeFactor(const Reference &head, Row brackets, const Scope &scope) {
  const Row inside = brackets.drop_front().drop_back();
  const std::vector<Row> items = splitArguments(inside);
  if (llvm::any_of(inside, [](const Atom &atom) { return atom.isOneOf({"|", "="}); }) ||
      llvm::any_of(items, [&](Row item) { return isUnknown(item.front(), scope); }))
    return false;
  const std::optional<Reference> argument = findWhole(inside.front(), scope);
  const std::optional<Shape> own = scope.findShape(head.name);
  const std::optional<Shape> other = argument ? scope.findShape(argument->name) : std::nullopt;
  // A list may be a vector, or an inner product.
  if (items.size() > 1)
    return brackets.front().is("[") || !brackets.back().isBare() || items.size() == 2;
  if (!own || !other || !head.indices.empty() || own->actsAsScalar() || other->actsAsScalar())
    return true;
  const auto fits = [&](const Shape &left) {
    return left.columnCount() == other->rowCount() ||
           (!brackets.back().isBare() && left.columnCount() == other->columnCount());
  };
  return own->rank() > 2 || fits(head.operations.empty() ? *own : own->transposed());
}

Application applyDefinition(const UserFunction &function, const Reference &head, Row inside,
                            const Scope &scope) {
  const std::vector<Row> parameters = splitArguments(function.parameters);
  const bool isSame = spellArguments(inside) == spellArguments(function.parameters);
  const bool isCurrent =
      function.hasValue && !mentionsVaried(inside, scope) &&
      llvm::none_of(parameters, [&](Row parameter) {
        const std::string name = nameParameter(parameter, scope);
        return name != head.name && scope.history.isAssignedSince(name, function.time);
      });
  if (isSame && isCurrent)
    return Application::Name;
  if (!function.body.empty() && head.indices.empty() &&
      splitArguments(inside).size() == parameters.size())
    return Application::Call;
  return isSame ? Application::Unknown : Application::None;
}

/// `J(\theta) = ...` defines a function, but `A(x) = ...` may have a product on its left.
bool isDefinition(const Reference &head, Row brackets, const Scope &scope) {
  return scope.findShape(head.name).value_or(Shape()).rank() < 2 ||
         scope.isScalar(brackets[1].text) || brackets.size() > 3 ||
         !mayBeFactor(head, brackets, scope);
}

} // namespace

Application findApplication(const Atom &head, Row brackets, const Scope &scope,
                            ApplicationPlace place) {
  if (!place.isLeftSide && findPlainFunction(head, scope))
    return Application::Call;
  const Row inside = brackets.drop_front().drop_back();
  const std::vector<Row> items = splitArguments(inside);
  const std::vector<Reference> references = findReferences(head, scope, {}, /*mayInfer=*/true);
  if (references.empty())
    return Application::None;
  const Reference &reference = references.front();
  const bool areArguments = llvm::all_of(items, [&](Row item) { return isArgument(item, scope); });
  // A scalar is no factor of a list, whatever that holds.
  if (place.isLeftSide && scope.isScalar(reference.name) && scope.isOperand(reference.name) &&
      reference.operations.empty() &&
      (items.size() > 1 || splitRow(inside, {"|", "\\|"}).size() > 1) && brackets.back().isBare() &&
      llvm::none_of(items, std::mem_fn(&Row::empty)) && !mentionsIndex(inside, scope))
    return Application::Name;
  const auto function = scope.functions.find(reference.name);
  const bool isDefined = function != scope.functions.end() && !place.isLeftSide;
  // An operand that has no shape yet could take any indices.
  const bool mayBeIndices = scope.findShape(reference.name)
                                ? !areArguments || !llvm::all_of(items, isContinuous)
                                : !areArguments && !isDefined;
  if (place.fitsIndices && mayBeIndices)
    return Application::None;
  if (isDefined)
    return applyDefinition(function->second, reference, inside, scope);
  if (!areArguments || !scope.isOperand(reference.name) ||
      (place.isLeftSide ? !isDefinition(reference, brackets, scope)
                        : mayBeFactor(reference, brackets, scope)))
    return Application::None;
  return mentionsVaried(inside, scope) ? Application::Unknown : Application::Name;
}

std::optional<std::string> findPlainFunction(const Atom &atom, const Scope &scope) {
  for (const std::string &spelled :
       spellName(atom, gatherScripts(atom, false), gatherScripts(atom, true)))
    if (std::string name = llvm::StringRef(spelled).ltrim('\\').str(); scope.isPlainFunction(name))
      return name;
  return {};
}

std::string nameParameter(Row item, const Scope &scope) {
  if (item.size() != 1 || !item.front().isName())
    return "";
  if (const std::optional<Reference> declared = findWhole(item.front(), scope))
    return declared->name;
  const Atom &atom = item.front();
  const std::vector<std::string> names =
      spellName(atom, gatherScripts(atom, false), gatherScripts(atom, true));
  return names.empty() ? "" : names.front();
}

bool mentionsVaried(Row row, const Scope &scope) {
  return !scope.varied.empty() && llvm::any_of(row, [&](const Atom &atom) {
    return scope.varied.contains(nameParameter(atom, scope));
  });
}

Names findIndexLetters(Row row, const Scope &scope) {
  Names letters;
  const auto add = [&](Row part) {
    for (const Atom &atom : part)
      if (const auto index = readIndices(atom, scope);
          index && !index->empty() && !scope.isKnown(index->front().text))
        letters.insert(index->front().text);
  };
  for (; !row.empty(); row = row.drop_front()) {
    const Atom &atom = row.front();
    for (const Atoms &part : atom.parts)
      letters.merge(findIndexLetters(part, scope));
    for (const Script &script : atom.scripts)
      letters.merge(findIndexLetters(script.atoms, scope));
    if (atom.isOneOf({"\\sum", "\\prod", "\\max", "\\min"})) {
      const Atoms lower = gatherScripts(atom, /*isUpper=*/false);
      // The last is the Fermi level of `i \le F`.
      add(Row(lower).drop_back(lower.size() > 2 && lower.back().text == "F"));
    }
    for (const Reference &reference : findReferences(atom, scope, {}, /*mayInfer=*/false))
      for (const ast::Name &index : reference.indices)
        if (!scope.isKnown(index.text))
          letters.insert(index.text);
    const size_t rank = scope.findShape(atom.text).value_or(Shape()).rank();
    if (rank > 0 && row.size() > (2 * rank) + 1 && row[1].is("(") && row[(2 * rank) + 1].is(")") &&
        (rank > 1 ? row[3].is(",") : !isContinuous(row[2])))
      add(row.slice(2, (2 * rank) - 1));
  }
  return letters;
}

} // namespace texc::frontend::latex
