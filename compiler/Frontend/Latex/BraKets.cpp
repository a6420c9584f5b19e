#include "compiler/Frontend/Latex/BraKets.h"

#include "compiler/Frontend/Latex/Names.h"

namespace texc::frontend::latex {
namespace {

using Kind = Atom::Kind;

Atom makeSymbol(std::string text, SMRange range) { return {Kind::Symbol, std::move(text), range}; }

bool isVector(Row state, const Scope &scope) {
  return state.size() == 1 && !scope.isIndex(state.front().text) &&
         llvm::any_of(findReferences(state.front(), scope, {}, false), [&](auto &reference) {
           return reference.indices.empty() &&
                  scope.findShape(reference.name).value_or(Shape()).rank() == 1;
         });
}

/// Adds the indices of a bra or a ket, or its digits, with commas between them.
bool addLabels(Row state, Atoms &script, const Scope &scope) {
  const auto add = [&](Atom atom) {
    if (!script.empty())
      script.push_back(makeSymbol(",", atom.range));
    script.push_back(std::move(atom));
  };
  for (const Atom &atom : state) {
    if (readNumber(atom) && state.size() == 1) {
      for (const char digit : atom.text)
        add({Kind::Number, std::string(1, digit), atom.range});
    } else if (!readNumber(atom) && !readIndices(atom, scope)) {
      return false;
    } else if (!atom.is(",")) {
      add(atom);
    }
  }
  return !state.empty();
}

/// The hat of an operator is no part of its name, unless that is declared with it.
Atom makeElement(Atom symbol, Row labels, SMRange range, const Scope &scope) {
  Atoms lower = gatherScripts(symbol, /*isUpper=*/false);
  if (llvm::none_of(spellName(symbol, lower, gatherScripts(symbol, /*isUpper=*/true)),
                    [&](const std::string &name) { return scope.isOperand(name); }))
    std::erase(symbol.accents, "hat");
  if (!lower.empty())
    lower.push_back(makeSymbol(",", range));
  llvm::append_range(lower, labels);
  std::erase_if(symbol.scripts, [](const Script &script) { return !script.isUpper; });
  symbol.scripts.push_back({false, std::move(lower)});
  symbol.range = range;
  symbol.isBold = false;
  return symbol;
}

/// `whole` runs from `\langle` to `\rangle`. An operator that is a sum gives a sum of elements.
std::optional<Atoms> readElement(Row whole, llvm::ArrayRef<Row> parts, const Scope &scope) {
  const SMRange range = getRange(whole);
  Atoms labels = gatherScripts(whole.back(), /*isUpper=*/false);
  if (!addLabels(parts[0], labels, scope) || !addLabels(parts[2], labels, scope) ||
      llvm::any_of(splitRow(parts[1], {"+", "-"}),
                   [](Row term) { return term.size() != 1 || !term.front().isName(); }))
    return {};
  Atoms atoms;
  for (const Atom &atom : parts[1])
    atoms.push_back(atom.isName() ? makeElement(atom, labels, range, scope) : atom);
  if (atoms.size() > 1) {
    atoms.insert(atoms.begin(), makeSymbol("(", whole.front().range));
    atoms.push_back(makeSymbol(")", whole.back().range));
  }
  llvm::copy_if(whole.back().scripts, std::back_inserter(atoms.back().scripts),
                std::mem_fn(&Script::isUpper));
  atoms.front().isSpaced = true;
  atoms.front().isSetOff = whole.front().isSetOff;
  return atoms;
}

Atoms readInnerProduct(Row whole, llvm::ArrayRef<Row> parts) {
  Atoms atoms = {whole.front(), parts.front().front(), makeSymbol(",", parts[0].end()->range)};
  if (parts.size() == 3) {
    atoms.push_back(makeSymbol("(", parts[0].end()->range));
    llvm::append_range(atoms, parts[1]);
    atoms.push_back(makeSymbol(")", parts[1].end()->range));
  }
  llvm::append_range(atoms, whole.take_back(2));
  return atoms;
}

std::optional<Atoms> readBraKet(Row whole, const Scope &scope) {
  const std::vector<Row> parts = splitRow(whole.drop_front().drop_back(), {"|"});
  if (!whole.back().is("\\rangle") || parts.size() < 2 || parts.size() > 3 || parts[1].empty())
    return {};
  if (isVector(parts.front(), scope) && isVector(parts.back(), scope))
    return readInnerProduct(whole, parts);
  return parts.size() == 3 ? readElement(whole, parts, scope) : std::nullopt;
}

} // namespace

Atoms rewriteBraKets(Row row, const Scope &scope) {
  Atoms atoms;
  while (!row.empty()) {
    const Row near = row.take_front(longestScript);
    const size_t closing = row.front().is("\\langle") ? findClosing(near) : near.size();
    const auto found =
        closing < near.size() ? readBraKet(row.take_front(closing + 1), scope) : std::nullopt;
    llvm::append_range(atoms, found ? Row(*found) : row.take_front());
    row = row.drop_front(found ? closing + 1 : 1);
  }
  return atoms;
}

} // namespace texc::frontend::latex
