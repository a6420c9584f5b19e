#include "compiler/Frontend/Latex/Tables.h"

namespace texc::frontend::latex {

bool isMatrix(const Atom &atom) {
  const llvm::StringRef name = llvm::StringRef(atom.text).rtrim('*');
  return atom.kind == Atom::Kind::Environment &&
         (name == "array" || name.ends_with("matrix") || name.ends_with("NiceMatrix"));
}

static Row trim(Row row) {
  row = row.drop_while(std::mem_fn(&Atom::isLayout));
  while (!row.empty() && row.back().isLayout())
    row = row.drop_back();
  return row;
}

Cells splitCells(const Atom &environment) {
  Cells cells;
  for (const Row line : splitRow(environment.parts.front(), {"\\\\"}))
    if (!trim(line).empty()) {
      cells.push_back(splitRow(line, {"&"}));
      std::ranges::transform(cells.back(), cells.back().begin(), trim);
    }
  return cells;
}

} // namespace texc::frontend::latex
