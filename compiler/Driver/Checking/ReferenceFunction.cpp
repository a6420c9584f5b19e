#include "compiler/Driver/Checking/ReferenceFunction.h"

#include "compiler/Analysis/Extents.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "compiler/Transforms/Canonicalize/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Pass/PassManager.h"

namespace texc::driver {

static constexpr double costOfElement = 300;
/// A cost at which many evaluations in high precision take a second.
static constexpr double smallCost = 1e8;

static double estimateCost(mlir::Operation *function) {
  const analysis::ExtentAnalysis extents(function);
  double elements = 0;
  function->walk([&](mlir::Operation *op) {
    for (const mlir::Value operand : op->getOperands())
      elements += algebra::getRepetitions(op) * extents.estimateElements(operand);
  });
  return api::countNaiveFlops(function) + (costOfElement * elements);
}

ReferenceFunction::ReferenceFunction(mlir::Operation *written,
                                     const std::map<std::string, int64_t> &runTimeSizes)
    : function(written->clone()) {
  api::writeSizes(*function, runTimeSizes);
  cost = estimateCost(*function);
  if (cost <= smallCost)
    return;
  mlir::OwningOpRef<mlir::Operation *> canonical = function.get()->clone();
  mlir::PassManager passes(written->getName());
  passes.addPass(canonicalize::createCanonicalizePass());
  if (mlir::failed(passes.run(*canonical)))
    return;
  // The canonical form is not checked when it is the reference, so it has to save much.
  if (const double lower = estimateCost(*canonical); 2 * lower < cost) {
    function = std::move(canonical);
    cost = lower;
  }
}

} // namespace texc::driver
