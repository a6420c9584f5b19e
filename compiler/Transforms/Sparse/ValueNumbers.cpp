#include "compiler/Transforms/Sparse/ValueNumbers.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::sparse {

// In program order, so that `get` never has far to recurse.
ValueNumbers::ValueNumbers(Operation *function) {
  function->walk([&](Operation *op) {
    for (const Value result : op->getResults())
      get(result);
  });
}

unsigned ValueNumbers::get(Value value) {
  if (const auto found = numbers.find(value); found != numbers.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumResults() != 1 || op->getNumRegions() > 0 || !isMemoryEffectFree(op))
    return numbers[value] = count++;
  SmallVector<std::uintptr_t> formula;
  for (const Value operand : op->getOperands())
    formula.push_back(get(operand));
  if (isa<algebra::AssumeOp>(op))
    return numbers[value] = formula.front();
  if (isa<algebra::SumOp>(op) && formula.size() > 1 && formula[1] < formula[0])
    std::swap(formula[0], formula[1]);
  formula.append({reinterpret_cast<std::uintptr_t>(op->getName().getAsOpaquePointer()),
                  reinterpret_cast<std::uintptr_t>(op->getAttrDictionary().getAsOpaquePointer()),
                  reinterpret_cast<std::uintptr_t>(value.getType().getAsOpaquePointer())});
  return numbers[value] = formulas.try_emplace(formula, count++).first->second;
}

Value ValueNumbers::share(Operation *op) {
  const Value result = op->getResult(0);
  SmallVector<Value, 1> &equals = made[get(result)];
  for (const Value earlier : equals)
    if (dominance.properlyDominates(earlier, op)) {
      numbers.erase(result);
      op->erase();
      return earlier;
    }
  equals.push_back(result);
  return result;
}

} // namespace texc::sparse
