#include "compiler/Frontend/Latex/SumLimits.h"

#include "compiler/Frontend/Latex/Applications.h"
#include "compiler/Frontend/Latex/Equations.h"
#include "compiler/Frontend/Latex/Names.h"

namespace texc::frontend::latex {
namespace {

/// Gives `limit` the first array in `row` that has `index`.
bool findArray(Row row, const std::string &index, const Scope &scope, NamedExtent &limit) {
  for (const Atom &atom : row) {
    for (const Reference &reference : findReferences(atom, scope, {index}, /*mayInfer=*/false))
      for (const auto &[mode, own] : llvm::enumerate(reference.indices))
        if (own.text == index) {
          limit = {limit.name, reference.name, mode};
          return true;
        }
    if (llvm::any_of(atom.parts, [&](Row part) { return findArray(part, index, scope, limit); }) ||
        llvm::any_of(atom.scripts,
                     [&](const Script &own) { return findArray(own.atoms, index, scope, limit); }))
      return true;
  }
  return false;
}

/// From 0 to `n - 1`, or from anywhere else to `n`.
bool endsWithArray(Row lower, Row upper) {
  if (lower.size() < 3 || !lower[0].isName() || !lower[1].is("="))
    return false;
  if (lower.size() == 3 && lower[2].text == "0")
    return upper.size() == 3 && upper[1].is("-") && upper[2].text == "1";
  return upper.size() == 1;
}

void addLimits(Row row, const Scope &scope, std::vector<NamedExtent> &limits) {
  for (const auto &[position, atom] : llvm::enumerate(row)) {
    for (const Atoms &part : atom.parts)
      addLimits(part, scope, limits);
    for (const Script &script : atom.scripts)
      addLimits(script.atoms, scope, limits);
    const Atoms lower = gatherScripts(atom, /*isUpper=*/false);
    if (atom.isName() && atom.text == "I" && lower.size() == 1 && lower[0].isName())
      limits.push_back({suggestName(lower[0])});
    if (!atom.isOneOf({"\\sum", "\\prod"}))
      continue;
    const Atoms upper = gatherScripts(atom, /*isUpper=*/true);
    for (const Atom &name : llvm::make_filter_range(upper, std::mem_fn(&Atom::isName))) {
      NamedExtent &limit = limits.emplace_back(NamedExtent{suggestName(name)});
      if (endsWithArray(lower, upper))
        findArray(row.drop_front(position + 1), lower[0].text, scope, limit);
    }
  }
}

} // namespace

std::vector<NamedExtent> findSumLimits(llvm::ArrayRef<Passage> passages, const Scope &scope) {
  std::vector<NamedExtent> limits;
  for (const Passage &passage : passages)
    addLimits(readAtoms(passage.tokens), scope, limits);
  // In `c_i = \sum_{j=1}^i x_j`, the limit may be an index, and no array tells its value.
  for (const Passage &passage :
       llvm::make_filter_range(passages, std::not_fn(&Passage::isComment))) {
    const Atoms atoms = readAtoms(passage.tokens);
    Names letters = findIndexLetters(atoms, scope);
    for (const Clause &clause : splitDisplay(atoms, passage.start.text))
      for (const Atom &name : llvm::make_filter_range(clause.left, std::mem_fn(&Atom::isName)))
        for (const Script &script : name.scripts)
          for (const Atom &letter : script.atoms)
            letters.insert(letter.text);
    for (NamedExtent &limit : limits)
      if (letters.contains(limit.name))
        limit.operand.clear();
  }
  return limits;
}

} // namespace texc::frontend::latex
