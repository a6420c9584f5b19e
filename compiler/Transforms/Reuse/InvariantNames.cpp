#include "compiler/Transforms/Reuse/InvariantNames.h"

#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Sparse/Subject.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace texc::reuse {

/// On the function: the formula of each name that the user does not know.
static constexpr StringLiteral formulasAttr = "texc.formulas";

/// Empty if no name of the user's serves.
static std::string findName(Value value) {
  if (const StringRef assigned = analysis::getAssignedName(value); !assigned.empty())
    return assigned.str();
  if (auto inverse = value.getDefiningOp<algebra::InverseOp>();
      inverse && !isa<ShapedType>(value.getType()))
    if (const std::optional<analysis::UserName> divisor = analysis::getUserName(inverse.getInput()))
      return "inv_" + divisor->text;
  return "";
}

void giveNames(func::FuncOp function, ArrayRef<Value> invariants) {
  Builder builder(function);
  const llvm::StringSet<> taken = analysis::getOperandNames(function);
  NamedAttrList formulas;
  SmallVector<std::string> names;
  int count = 0;
  for (const Value value : invariants) {
    std::string &name = names.emplace_back(findName(value));
    if (!name.empty())
      continue;
    do
      name = "fixed" + std::to_string(++count);
    while (taken.contains(name));
    formulas.append(name, builder.getStringAttr(sparse::spellSubject(value)));
  }
  // Only now, so that no formula has one of the new names.
  for (auto [value, name] : llvm::zip_equal(invariants, names))
    value.getDefiningOp()->setAttr(algebra::nameAttr, builder.getStringAttr(name));
  if (!formulas.empty())
    function->setAttr(formulasAttr, builder.getDictionaryAttr(formulas));
}

static std::string substitute(StringRef subject, DictionaryAttr formulas) {
  if (const auto whole = formulas.getAs<StringAttr>(subject))
    return whole.str();
  std::string text;
  while (!subject.empty()) {
    const StringRef name = subject.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    const StringRef piece = name.empty() ? subject.take_front() : name;
    const auto formula = formulas.getAs<StringAttr>(piece);
    text += formula ? "(" + formula.str() + ")" : piece.str();
    subject = subject.drop_front(piece.size());
  }
  return text;
}

void spellOutNames(func::FuncOp function) {
  const auto formulas = dyn_cast_if_present<DictionaryAttr>(function->removeAttr(formulasAttr));
  if (!formulas)
    return;
  function.walk([&](Operation *op) {
    if (const auto subject = op->getAttrOfType<StringAttr>("subject"))
      op->setAttr("subject", StringAttr::get(op->getContext(), substitute(subject, formulas)));
  });
}

} // namespace texc::reuse
