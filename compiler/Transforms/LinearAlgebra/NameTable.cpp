#include "compiler/Transforms/LinearAlgebra/NameTable.h"

#include "compiler/Analysis/Names.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace texc::la {

NameTable::NameTable(func::FuncOp function) {
  SmallVector<DictionaryAttr> dictionaries;
  function.getAllArgAttrs(dictionaries);
  function.getAllResultAttrs(dictionaries);
  for (const DictionaryAttr attributes : dictionaries)
    if (const auto name = attributes ? attributes.getAs<StringAttr>(algebra::nameAttr) : nullptr)
      addOperand(name, attributes.contains(algebra::reversedAttr));
  function.walk([&](Operation *op) {
    if (auto loop = dyn_cast<algebra::RepeatOp>(op))
      for (const algebra::RepeatOp::Variable &variable : loop.getVariables())
        addOperand(variable.name, variable.reversed);
    else if (auto slice = dyn_cast<algebra::SliceOp>(op))
      addOperand(slice.getLabel(), slice->hasAttr(algebra::reversedAttr));
    else if (auto kernel = dyn_cast<kernel::KernelOpInterface>(op); kernel && kernel.getStepAttr())
      taken.insert_range(llvm::split(kernel.getStepAttr().getName(), ", "));
    else if (op->getNumResults() == 1)
      taken.insert(analysis::getAssignedName(op->getResult(0)));
  });
}

void NameTable::addOperand(StringRef name, bool isReversed) {
  operands.insert(name);
  taken.insert(name);
  if (isReversed)
    reversed.insert(name);
}

/// The number 0 is not written.
SmallVector<std::string> NameTable::take(StringRef letters, unsigned &number) {
  SmallVector<std::string> names;
  do {
    const std::string suffix = number == 0 ? "" : std::to_string(number);
    names = llvm::map_to_vector(letters, [&](char letter) { return letter + suffix; });
    ++number;
  } while (llvm::any_of(names, [&](const std::string &name) { return taken.contains(name); }));
  taken.insert_range(names);
  return names;
}

std::string NameTable::takeNumbered(char letter) {
  const StringRef letters(&letter, 1);
  return take(letters, numbered.try_emplace(letters, 1).first->second).front();
}

SmallVector<std::string> NameTable::takeTogether(StringRef letters) {
  return take(letters, together[letters]);
}

std::string NameTable::nameOldValue(StringRef name) {
  std::string old = name.str() + "_old";
  // The user may have such a name too.
  while (taken.contains(old))
    old += "_";
  if (isReversed(name))
    reversed.insert(old);
  return old;
}

} // namespace texc::la
