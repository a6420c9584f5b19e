// `\sum`, `\prod`, `\max` and their kin, with what stands below and above them.
#include "compiler/Frontend/Latex/Grammar.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;

/// Whether no reduction within `formula` has taken the letter for itself.
bool isFree(const Formula &formula, const std::string &index) {
  if (contains(formula.node.indices, index))
    return !isMark(formula.node, marks::sum);
  return llvm::any_of(formula.operands, [&](const Formula &part) { return isFree(part, index); });
}

} // namespace

bool Parser::atReduction() const {
  const Atom &atom = rest.front();
  if (atom.isOneOf({"\\sum", "\\prod"}))
    return true;
  return (atom.isOneOf({"\\max", "\\min"}) ||
          (atom.kind == Atom::Kind::Word && !scope.isOperand(atom.text) &&
           llvm::is_contained({"max", "min", "mean", "logsumexp"}, atom.text) && findCall())) &&
         !gatherScripts(atom, /*isUpper=*/false).empty();
}

Formula Parser::parseReduction() {
  const Atom &symbol = take();
  const Atoms lower = gatherScripts(symbol, false);
  if (lower.empty())
    throw Refusal{symbol.range, fmt::format("`{}` needs its indices below it", symbol.text)};
  const IndexRange range =
      readIndexRange(lower, gatherScripts(symbol, true), symbol.range, scope, bound);
  const llvm::SaveAndRestore outer(bound, unite(bound, toNames(range.indices)));
  if (at({"\\times", "\\cdot"}))
    takeBare();
  Formula body = parseSigned(&Parser::parseTerm);
  Expression mark = makeCall(marks::sum.str(), from(symbol.range), {});
  mark.indices = range.indices;
  for (const auto &[index, limits] : range.limits) {
    mark.operands.push_back(makeRange(limits.first, limits.last, symbol.range));
    mark.operands.back().name = index;
    mark.operands.back().number = limits.hasFirst;
  }
  if (!symbol.is("\\sum")) {
    mark.operands.push_back(makeCall(StringRef(symbol.text).ltrim('\\').str(), symbol.range, {}));
    if (const Formula *tail = body.kind == Kind::Product ? &body.operands.back() : nullptr;
        tail &&
        llvm::none_of(range.indices, [&](auto &index) { return isFree(*tail, index.text); }))
      throw Refusal{tail->node.range,
                    fmt::format("{} may stand under the `{}` or after it; put brackets around "
                                "what is under it",
                                quote(tail->node.range), symbol.text)};
  }
  if (!range.comparisons.empty())
    mark.operands.push_back(range.comparisons.size() == 1
                                ? range.comparisons.front()
                                : makeCondition("and", range.range, range.comparisons));
  for (const Atoms &condition : range.conditions) {
    const Expression neutral = getNeutral(StringRef(symbol.text).ltrim('\\'), symbol.range);
    const Expression call = makeCall("where", body.node.range, {});
    body = {Kind::Case,
            call,
            {parseCondition(condition, range.range), std::move(body), toFormula(neutral)}};
  }
  return wrap(Kind::Exact, std::move(mark), std::move(body));
}

} // namespace texc::frontend::latex
