// Matrices that are written out in entries or blocks.
#include "compiler/Frontend/Latex/Grammar.h"

#include "compiler/Frontend/Latex/Tables.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace texc::frontend::latex {

using ast::Expression;

Formula Parser::parseEnvironment(const Atom &atom) {
  if (llvm::is_contained({"cases", "dcases"}, atom.text))
    return parseCases(atom);
  if (!isMatrix(atom))
    refuseAtom(atom);
  Formula blocks = parseBlocks(splitCells(atom), atom.range);
  if (atom.text.starts_with("v"))
    return wrap(Kind::Exact, makeCall("det", atom.range, {}), std::move(blocks));
  if (!atom.text.starts_with("V"))
    return blocks;
  Formula norm = wrap(Kind::Norm, {.range = atom.range}, std::move(blocks));
  norm.meanings = notations.getChoice("\\|");
  return norm;
}

Formula Parser::parseBlocks(const Cells &cells, SMRange range) {
  const auto isFull = [&](const std::vector<Row> &line) {
    return line.size() == cells.front().size() && llvm::none_of(line, std::mem_fn(&Row::empty));
  };
  if (cells.empty() || !llvm::all_of(cells, isFull))
    throw Refusal{range, "this matrix has an entry that is left blank, which may be zero or follow "
                         "from the others"};
  const llvm::SaveAndRestore outer(takesNumbered, true);
  Formula blocks{Kind::Blocks, {.kind = Expression::Kind::Blocks, .range = range}};
  for (const std::vector<Row> &line : cells) {
    Expression &row = blocks.node.operands.emplace_back(
        Expression::Kind::BlockRow,
        SMRange(line.front().front().range.Start, line.back().back().range.End));
    for (const Row cell : line) {
      Formula block = parseRow(cell, range);
      // The checker fits an identity to the other blocks.
      if (block.kind == Kind::Identity && !scope.isKnown("I")) {
        row.operands.push_back(makeOperand("I", block.node.range));
        continue;
      }
      row.operands.emplace_back();
      blocks.operands.push_back(std::move(block));
    }
  }
  return blocks;
}

} // namespace texc::frontend::latex
