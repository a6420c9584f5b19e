#include "compiler/Frontend/Latex/Replacements.h"

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

bool matches(Row pattern, Row row);

/// A font counts only if the pattern has one.
bool matchesSymbol(const Atom &pattern, const Atom &atom) {
  return pattern.kind == atom.kind && pattern.text == atom.text &&
         pattern.accents == atom.accents && (atom.isBold || !pattern.isBold) &&
         (atom.isOrnate || !pattern.isOrnate) &&
         std::ranges::equal(pattern.parts, atom.parts, matches);
}

/// The scripts that `atom` has beyond those of `pattern`, if it has those.
std::optional<std::vector<Script>> findOtherScripts(const Atom &pattern, const Atom &atom) {
  if (!matchesSymbol(pattern, atom))
    return {};
  std::vector<Script> others = atom.scripts;
  for (const Script &script : pattern.scripts) {
    const auto found = llvm::find_if(others, [&](const Script &other) {
      return other.isUpper == script.isUpper && matches(script.atoms, other.atoms);
    });
    if (found == others.end())
      return {};
    others.erase(found);
  }
  return others;
}

bool matches(Row pattern, Row row) {
  return std::ranges::equal(pattern, row, [](const Atom &wanted, const Atom &atom) {
    const auto others = findOtherScripts(wanted, atom);
    return others && others->empty();
  });
}

/// Messages then point at the paper.
void place(Atoms &atoms, SMRange range) {
  for (Atom &atom : atoms) {
    atom.range = range;
    for (Atoms &part : atom.parts)
      place(part, range);
    for (Script &script : atom.scripts)
      place(script.atoms, range);
  }
}

} // namespace

void Replacements::add(const Directive &comment) {
  auto [pattern, meaning] = comment.argument.split(" as ");
  const bool isComplete = !meaning.empty() || pattern.consume_back(" as");
  Rule rule{readAtoms(tokenize(pattern)), readAtoms(tokenize(meaning)), comment.range};
  if (!isComplete || rule.pattern.empty())
    throw Refusal{comment.range, "expected two formulas, as in `read K(\\theta) as K`"};
  for (const Atom &atom : llvm::concat<Atom>(rule.pattern, rule.meaning))
    if (atom.kind == Atom::Kind::Invalid)
      throw Refusal{atom.range, atom.text};
  const auto place = llvm::find_if(
      rules, [&](const Rule &other) { return other.pattern.size() <= rule.pattern.size(); });
  rules.insert(place, std::move(rule));
}

bool Replacements::apply(const Rule &rule, Row row, Atoms &result) {
  if (row.size() < rule.pattern.size())
    return false;
  row = row.take_front(rule.pattern.size());
  // Those of the first and the last symbol stay, as in `K^T(\theta)` and `K(\theta)^T`.
  std::vector<Script> kept;
  for (const auto &[wanted, atom] : llvm::zip_equal(rule.pattern, row)) {
    const auto others = findOtherScripts(wanted, atom);
    const bool mayKeep =
        &atom == &row.back() || (&atom == &row.front() && rule.meaning.size() == 1);
    if (!others || (!others->empty() && (!mayKeep || rule.meaning.empty())))
      return false;
    llvm::append_range(kept, *others);
  }
  Atoms meaning = rule.meaning;
  if (meaning.empty())
    return true;
  place(meaning, getRange(row));
  meaning.front().isSpaced = true;
  for (const Script &script : kept)
    meaning.back().scripts.push_back({script.isUpper, apply(script.atoms)});
  llvm::append_range(result, meaning);
  return true;
}

Atoms Replacements::apply(Row row) {
  Atoms result;
  while (!row.empty()) {
    const auto rule = llvm::find_if(rules, [&](auto &rule) { return apply(rule, row, result); });
    if (rule != rules.end()) {
      rule->isUsed = true;
      row = row.drop_front(rule->pattern.size());
      continue;
    }
    Atom &atom = result.emplace_back(row.consume_front());
    for (Atoms &part : atom.parts)
      part = apply(part);
    for (Script &script : atom.scripts)
      script.atoms = apply(script.atoms);
  }
  return result;
}

/// As a note, which unlike a warning is shown beside the errors that it may explain.
void Replacements::reportUnused(Diagnostics &diagnostics) const {
  for (const Rule &rule : rules)
    if (!rule.isUsed)
      diagnostics.remark(rule.comment, "this `read` matches nothing after it; write its pattern "
                                       "as the page shows it, without the paper's own macros");
}

} // namespace texc::frontend::latex
