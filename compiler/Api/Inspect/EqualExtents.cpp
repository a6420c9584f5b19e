#include "compiler/Analysis/Extents.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace texc::api {

std::map<std::string, std::vector<unsigned>> findEqualExtents(Operation *op) {
  const OwningOpRef<Operation *> copy = op->clone();
  auto function = cast<FunctionOpInterface>(*copy);
  for (unsigned position = 0; position < function.getNumArguments(); ++position)
    function.removeArgAttr(position, algebra::extentsAttr);
  const analysis::ExtentAnalysis extents(function);
  std::map<std::string, std::vector<unsigned>> groups;
  for (const BlockArgument argument : function.getArguments()) {
    const auto name =
        function.getArgAttrOfType<StringAttr>(argument.getArgNumber(), algebra::nameAttr);
    for (const analysis::Extent &extent : extents.getExtents(argument))
      groups[name.str()].push_back(extent.symbol);
  }
  return groups;
}

} // namespace texc::api
