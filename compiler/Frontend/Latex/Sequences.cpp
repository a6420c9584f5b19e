#include "compiler/Frontend/Latex/Sequences.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace texc::frontend::latex {

void Sequences::declare(const Directive &comment) {
  const Axis axis = comment.kind == Directive::Kind::Rows      ? Axis::First
                    : comment.kind == Directive::Kind::Columns ? Axis::Last
                                                               : Axis::All;
  StringRef list = comment.argument;
  const bool startsAtZero = list.consume_back(" from 0");
  for (const StringRef item : llvm::split(list, ',')) {
    const StringRef symbol = item.split(" of ").first.trim();
    const StringRef array = item.contains(" of ") ? item.split(" of ").second.trim() : symbol;
    if (!isPlainName(symbol) || !isPlainName(array))
      throw Refusal{comment.range, "expected names, as in `rows x of X` or `columns x, u from 0`"};
    declared[symbol.str()] = {array.str(), axis, comment.range};
    if (startsAtZero)
      fromZero.insert(array.str());
  }
}

const Sequence *Sequences::find(const std::string &symbol) const {
  const auto found = declared.find(symbol);
  return found == declared.end() ? nullptr : &found->second;
}

} // namespace texc::frontend::latex
