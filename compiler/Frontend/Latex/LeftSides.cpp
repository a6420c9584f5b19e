#include "compiler/Frontend/Latex/LeftSides.h"

#include "compiler/Frontend/Latex/Regrouping.h"
#include "compiler/Frontend/Latex/Slices.h"
#include "compiler/Frontend/Latex/Tables.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

/// With each name as one atom, and without the brackets around a matrix.
Atoms joinAtoms(Row row, const Scope &scope) {
  Atoms atoms;
  for (const Atom &atom : regroupNames(row, scope, /*isLeftSide=*/true)) {
    if (!atom.isOneOf({")", "]"}) || atoms.size() < 2 || !isMatrix(atoms.back()) ||
        !atoms.end()[-2].opens()) {
      atoms.push_back(atom);
      continue;
    }
    atoms.erase(atoms.end() - 2);
    llvm::append_range(atoms.back().scripts, atom.scripts);
  }
  return atoms;
}

std::optional<Reference> findTarget(const Atom &atom, const Scope &scope) {
  std::optional<Reference> target;
  for (Reference &reference : findReferences(atom, scope, {}, /*mayInfer=*/false))
    if (!reference.mode && scope.isTarget(reference.name) &&
        (!target || reference.operations.empty()))
      target = std::move(reference);
  return target;
}

/// The letters in the scripts of a left side that have no value are its indices.
std::vector<ast::Name> findIndices(const Atom &atom, const Scope &scope) {
  std::vector<ast::Name> indices;
  for (const Script &script : atom.scripts)
    for (const Atom &part : script.atoms)
      if (const auto index = readIndices(part, scope);
          index && !index->empty() && !scope.isKnown(index->front().text))
        indices.push_back(index->front());
  return indices;
}

std::optional<LeftSide> findPart(const Atom &atom, const Names &sequences, const Scope &scope) {
  const std::optional<Slices> slices = findSlices(atom, scope, toNames(findIndices(atom, scope)));
  if (!slices || !slices->operations.empty())
    return {};
  const SliceReading &reading = slices->readings.back();
  // An index may not be shifted there, and a capital's parts may be mere remarks.
  const bool isShifted = llvm::any_of(reading.slice.operands, [&](const ast::Expression &own) {
    bool hasIndex = false;
    own.walk([&](auto &part) { hasIndex |= contains(reading.slice.indices, part.name); });
    return hasIndex && own.kind != ast::Expression::Kind::Name;
  });
  if (isShifted || !scope.isTarget(reading.array) ||
      (!slices->isDeclared && (reading.array != slices->symbol ||
                               (slices->isNumbered && !sequences.contains(reading.array)))))
    return {};
  return LeftSide{{reading.array, reading.slice.indices}, atom, /*isPart=*/true};
}

/// A name or a matrix of names, with any operations.
std::optional<LeftSide> findFactor(const Atom &atom, const Names &sequences, const Scope &scope) {
  if (isMatrix(atom)) {
    const auto blocks = nameBlocks(atom, scope);
    const Atoms upper = gatherScripts(atom, /*isUpper=*/true);
    if (!blocks || blocks->front().front().empty() || !readOperations(upper) ||
        !gatherScripts(atom, /*isUpper=*/false).empty())
      return {};
    return LeftSide{.target = {blocks->front().front()}, .unknown = atom, .operations = upper};
  }
  const std::optional<Reference> target = findTarget(atom, scope);
  const Sequence *sequence = target ? scope.sequences.find(target->name) : nullptr;
  const bool isAtPosition =
      target && llvm::any_of(target->indices, [&](const ast::Name &index) {
        return scope.findLoop(index.text) ||
               (sequence && scope.isSize(index.text) && !scope.isIndex(index.text));
      });
  // The 0 of `x^0` would be no power.
  if (sequence && target->indices.empty() && !target->operations.empty())
    if (std::optional<LeftSide> step = findPart(atom, sequences, scope))
      return step;
  const bool isOtherPart = sequence && sequence->array != target->name &&
                           !target->indices.empty() && atom.looksLikeArray();
  if (!target || isAtPosition || isOtherPart)
    return findPart(atom, sequences, scope);
  return LeftSide{.target = *target, .unknown = atom, .operations = target->operations};
}

bool isTransposition(Row operations) {
  const std::vector<Operation> all = *readOperations(operations);
  return all.size() == 1 && all.front().kind == Operation::Kind::Transpose;
}

std::optional<LeftSide> findFactorization(Row row, const Scope &scope) {
  if (row.size() != 2)
    return {};
  const auto left = findFactor(row[0], {}, scope), right = findFactor(row[1], {}, scope);
  if (!left || !right || left->target.name != right->target.name || left->isPart ||
      !left->target.indices.empty() ||
      spell(left->unknown.arguments) != spell(right->unknown.arguments) ||
      !std::ranges::equal(row[0].parts, row[1].parts, {}, spell, spell))
    return {};
  const bool isLower = left->operations.empty();
  LeftSide side = isLower ? *left : *right;
  if (!side.operations.empty() || !isTransposition((isLower ? right : left)->operations))
    return {};
  side.factor = isLower ? LeftSide::Factor::Lower : LeftSide::Factor::Upper;
  return side;
}

/// Whether `row` is factors side by side, outside its brackets.
bool isProduct(Row row, const Scope &scope) {
  const auto isOther = [&](const Atom &atom) {
    if (atom.kind == Atom::Kind::Symbol)
      return !atom.closes() && !atom.is("\\cdot");
    return findFunction(atom.text) && !scope.isOperand(atom.text);
  };
  return splitRow(row.drop_front(row.front().is("-")), isOther).size() == 1;
}

} // namespace

std::optional<LeftSide> findLeftSide(Row row, const Names &sequences, const Scope &scope) {
  const Atoms atoms = joinAtoms(row, scope);
  if (std::optional<LeftSide> side = findFactorization(atoms, scope);
      side && scope.isZero(side->target.name, side->factor == LeftSide::Factor::Lower) &&
      side->unknown.isName())
    return side;
  std::optional<LeftSide> side =
      atoms.size() == 1 ? findFactor(atoms.front(), sequences, scope) : std::nullopt;
  const auto hasZero = [](auto &line) { return llvm::is_contained(line, ""); };
  if (!side || !side->operations.empty() ||
      (isMatrix(side->unknown) && llvm::any_of(*nameBlocks(side->unknown, scope), hasZero)))
    return {};
  return side;
}

std::optional<LeftSide> findTargets(Row row, Row right, const Scope &scope) {
  const Atoms call = regroupNames(right, scope);
  if (call.empty() || !llvm::is_contained({"qr", "eigh", "svd"}, findFunction(call[0].text)) ||
      scope.isOperand(call[0].text))
    return {};
  if (row.size() > 2 && row.front().opens() && findClosing(row) + 1 == row.size())
    row = row.drop_front().drop_back();
  std::optional<LeftSide> first;
  for (const Row item : splitRow(row, {","})) {
    const std::optional<LeftSide> side = findLeftSide(item, {}, scope);
    if (!side || !side->isOutright() || !side->target.indices.empty())
      return {};
    if (first)
      first->moreTargets.push_back({side->target.name, getRange(item)});
    else
      first = side;
  }
  return first->moreTargets.empty() ? std::nullopt : first;
}

std::optional<LeftSide> findUnknown(Row row, const std::string &name, const Scope &scope) {
  const Atoms atoms = joinAtoms(row, scope);
  if (!mentions(atoms, name, scope))
    return {};
  if (std::optional<LeftSide> side = findFactorization(atoms, scope))
    return side;
  const std::vector<Row> others =
      splitRow(atoms, [&](const Atom &atom) { return mentions(atom, name, scope); });
  const Row before = others.front(), after = others.back();
  std::optional<LeftSide> side =
      others.size() == 2 ? findFactor(*before.end(), {name}, scope) : std::nullopt;
  if (side && isProduct(atoms, scope) && !mentions(before, name, scope) &&
      !mentions(after, name, scope)) {
    side->before = before.drop_back(!before.empty() && before.back().is("\\cdot"));
    side->after = after.drop_front(!after.empty() && after.front().is("\\cdot"));
    return side;
  }
  throw Refusal{getRange(row), fmt::format("`{0}` can be solved for only as one factor of a "
                                           "product, or in `{0} {0}^\\top`",
                                           name)};
}

bool mentions(Row row, const std::string &name, const Scope &scope) {
  return llvm::any_of(row, [&](const Atom &atom) {
    if (llvm::any_of(atom.parts,
                     [&](Row part) { return mentions(joinAtoms(part, scope), name, scope); }))
      return true;
    const std::vector<Reference> references = findReferences(atom, scope, {}, /*mayInfer=*/false);
    if (!references.empty())
      return llvm::any_of(references, [&](auto &reference) { return reference.name == name; });
    const std::optional<LeftSide> part = findPart(atom, {name}, scope);
    return part && part->target.name == name;
  });
}

std::optional<std::vector<std::vector<std::string>>> nameBlocks(const Atom &matrix,
                                                                const Scope &scope) {
  std::vector<std::vector<std::string>> names;
  for (const std::vector<Row> &line : splitCells(matrix)) {
    names.emplace_back();
    for (const Row cell : line) {
      const Atoms atoms = regroupNames(cell, scope, /*isLeftSide=*/true);
      const auto target = atoms.size() == 1 ? findTarget(atoms.front(), scope) : std::nullopt;
      if (target ? !target->indices.empty() || !target->operations.empty() : readNumber(cell) != 0)
        return {};
      names.back().push_back(target ? target->name : "");
    }
    if (names.back().size() != names.front().size())
      return {};
  }
  if (names.empty() || matrix.text.starts_with("v") || matrix.text.starts_with("V"))
    return {};
  return names;
}

} // namespace texc::frontend::latex
