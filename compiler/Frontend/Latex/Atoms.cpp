#include "compiler/Frontend/Latex/Atoms.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace texc::frontend::latex {

size_t findClosing(Row row) {
  int depth = 0;
  return row.take_while([&](auto &atom) { return (depth += atom.opens() - atom.closes()) > 0; })
      .size();
}

std::vector<Row> splitRow(Row row, llvm::function_ref<bool(const Atom &)> separates) {
  std::vector<Row> parts;
  const Atom *start = row.begin();
  for (int depth = 0; const Atom &atom : row) {
    depth += atom.opens() - atom.closes();
    if (depth == 0 && separates(atom))
      parts.emplace_back(std::exchange(start, &atom + 1), &atom);
  }
  parts.emplace_back(start, row.end());
  return parts;
}

std::vector<Row> splitRow(Row row, std::initializer_list<StringRef> separators) {
  return splitRow(row, [&](const Atom &atom) { return atom.isOneOf(separators); });
}

std::string spell(Row row) {
  std::string text;
  for (const Atom &atom : row) {
    text += atom.text + llvm::join(atom.accents, "");
    for (const Atoms &part : atom.parts)
      text += "{" + spell(part) + "}";
    for (const Script &script : atom.scripts)
      text += (script.isUpper ? "^{" : "_{") + spell(script.atoms) + "}";
  }
  return text;
}

} // namespace texc::frontend::latex
