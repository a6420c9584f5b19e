#include "compiler/Analysis/Extents.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace texc::api {

std::map<std::string, std::vector<unsigned>> findEqualExtents(Operation *op) {
  const OwningOpRef<Operation *> copy = op->clone();
  auto function = cast<FunctionOpInterface>(*copy);
  for (unsigned position = 0; position < function.getNumArguments(); ++position)
    function.removeArgAttr(position, algebra::extentsAttr);
  // Two identities whose orders are equal by chance have the same size as their operand.
  for (const Value size : function.getArguments())
    for (Operation *user : llvm::to_vector(size.getUsers()))
      if (size.getType().isIndex()) {
        OpBuilder builder(user);
        user->replaceUsesOfWith(
            size, UnrealizedConversionCastOp::create(builder, user->getLoc(), size.getType(), size)
                      .getResult(0));
      }
  const analysis::ExtentAnalysis extents(function);
  std::map<std::string, std::vector<unsigned>> groups;
  llvm::IntEqClasses classes(1);
  const auto getSymbols = [&](Value array) {
    std::vector<unsigned> symbols;
    for (const analysis::Extent &extent : extents.getExtents(array)) {
      symbols.push_back(extent.symbol);
      classes.grow(extent.symbol + 1);
    }
    return symbols;
  };
  for (const BlockArgument argument : function.getArguments())
    groups[function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), algebra::nameAttr)
               .str()] = getSymbols(argument);
  // An operand that is updated keeps its shape.
  for (OpOperand &result : function.front().getTerminator()->getOpOperands()) {
    const auto name =
        function.getResultAttrOfType<StringAttr>(result.getOperandNumber(), algebra::nameAttr);
    if (const auto input = groups.find(name.str()); input != groups.end())
      for (const auto [before, after] : llvm::zip(input->second, getSymbols(result.get())))
        classes.join(before, after);
  }
  for (std::vector<unsigned> &symbols : llvm::make_second_range(groups))
    for (unsigned &symbol : symbols)
      symbol = classes.findLeader(symbol);
  return groups;
}

} // namespace texc::api
