#include "compiler/Frontend/Latex/Sequences.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {

void Sequences::declare(const Directive &comment) {
  const Axis axis = comment.kind == Directive::Kind::Rows      ? Axis::First
                    : comment.kind == Directive::Kind::Columns ? Axis::Last
                                                               : Axis::All;
  StringRef list = comment.argument;
  const bool startsAtZero = list.consume_back(" from 0");
  const bool hasOrigin = startsAtZero || list.consume_back(" from 1");
  for (const StringRef item : llvm::split(list, ',')) {
    const StringRef symbol = item.split(" of ").first.trim();
    const StringRef array = item.contains(" of ") ? item.split(" of ").second.trim() : symbol;
    if (!isPlainName(symbol) || !isPlainName(array))
      throw Refusal{comment.range, "expected names, as in `rows x of X` or `columns x, u from 0`"};
    declared[symbol.str()] = {array.str(), axis, comment.range};
    if (hasOrigin)
      origins[array.str()] = startsAtZero ? 0 : 1;
  }
}

int Sequences::getOrigin(const std::string &array) const {
  const auto found = origins.find(array);
  return found == origins.end() ? 1 : found->second;
}

std::string Sequences::askForOrigin(const std::string &array) const {
  const bool hasComment =
      llvm::any_of(declared, [&](auto &entry) { return entry.second.array == array; });
  return hasComment ? "end its comment with `from 0` or `from 1`"
                    : fmt::format("add `% texc: elements {} from 0`, or `from 1`", array);
}

const Sequence *Sequences::find(const std::string &symbol) const {
  const auto found = declared.find(symbol);
  return found == declared.end() ? nullptr : &found->second;
}

} // namespace texc::frontend::latex
