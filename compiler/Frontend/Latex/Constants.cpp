#include "compiler/Frontend/Latex/Constants.h"

#include "compiler/Frontend/Latex/Factors.h"
#include "compiler/Frontend/Latex/Positions.h"
#include "compiler/Frontend/Latex/Regrouping.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Formula::Kind;

/// The `n` or `m \times n` below an identity, ones or zeros, which are taken from `atom`.
std::vector<Extent> takeSizes(Atom &atom, const Scope &scope) {
  const Atoms lower = regroupNames(gatherScripts(atom, false), scope);
  const std::vector<Row> items = splitRow(lower, {"\\times", ","});
  if (items.size() > 2 || llvm::any_of(items, std::mem_fn(&Row::empty)))
    return {};
  std::vector<Extent> extents;
  for (const Row item : items) {
    const std::optional<Position> size = readPosition(item, scope, {});
    std::optional<Extent> extent =
        size ? scope.evaluateSize(size->spell(getRange(item))) : std::nullopt;
    if (!extent && item.size() > 1)
      return {};
    if (!extent)
      throw Refusal{getRange(item),
                    fmt::format("the size {} of this {} is not declared", quote(getRange(item)),
                                atom.isName() ? "identity" : "constant")};
    extents.push_back(*extent);
  }
  llvm::erase_if(atom.scripts, [](const Script &script) { return !script.isUpper; });
  return extents;
}

Formula makeConstant(std::string function, llvm::ArrayRef<Extent> extents, SMRange range) {
  Expression call = makeCall(std::move(function), range, {});
  for (const Extent &extent : extents)
    call.operands.push_back(spellExtent(extent, range));
  return {Kind::Exact, std::move(call)};
}

Formula makeIdentity(llvm::ArrayRef<Extent> extents, SMRange range, Scope &scope) {
  if (extents.empty())
    return {Kind::Identity, {.range = range}};
  if (extents.front() != extents.back())
    return makeConstant("eye", extents, range);
  return {Kind::Exact, makeOperand(scope.nameIdentity(extents.front()), range)};
}

} // namespace

Formula readIdentity(Atom atom, Scope &scope) {
  const std::vector<Extent> extents = takeSizes(atom, scope);
  return applyScripts(makeIdentity(extents, atom.range, scope), atom, scope);
}

bool mayBeIdentity(const Atom &atom, const Scope &scope) {
  return llvm::is_contained({"I", "Id", "id"}, atom.text) && !scope.isOperand(atom.text) &&
         llvm::all_of(atom.accents, [](const std::string &accent) {
           return llvm::is_contained({"vec", "underline", "hat"}, accent);
         });
}

std::optional<Formula> readConstant(const Atom &atom, Scope &scope) {
  const bool isOne = atom.kind == Atom::Kind::Ones;
  if (!isOne && (atom.kind != Atom::Kind::Number || !llvm::is_contained({"0", "1"}, atom.text) ||
                 gatherScripts(atom, false).empty()))
    return {};
  Atom rest = atom;
  const std::vector<Extent> extents = takeSizes(rest, scope);
  if (!isOne && extents.empty())
    return {};
  Formula constant = extents.empty()
                         ? Formula{Kind::Ones, {.range = atom.range}}
                         : makeConstant(atom.text == "1" ? "ones" : "zeros", extents, atom.range);
  // In blackboard bold it is as often an identity.
  if (atom.isOrnate)
    constant = {Kind::Either,
                {.range = atom.range},
                {std::move(constant), makeIdentity(extents, atom.range, scope)}};
  return applyScripts(std::move(constant), rest, scope);
}

} // namespace texc::frontend::latex
