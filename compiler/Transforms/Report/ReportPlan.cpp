#include "compiler/Analysis/Estimates.h"
#include "compiler/Analysis/Remarks.h"
#include "compiler/Transforms/Report/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

using namespace mlir;

namespace texc::report {

#define GEN_PASS_DEF_REPORTPLANPASS
#include "compiler/Transforms/Report/Passes.h.inc"

namespace {

void reportStep(kernel::KernelOpInterface op) {
  const kernel::StepAttr attribute = op.getStepAttr();
  if (!attribute)
    return;
  const kernel::Step step = attribute.getValue();
  analysis::reportDecision(op, analysis::Outcome::Passed, "Step",
                           {{"Formula", step.formula},
                            {"Kernel", op->getName().stripDialect().str()},
                            {"Flops", std::to_string(attribute.getFlops())},
                            {"Reason", step.reason},
                            {"Derivation", llvm::join(step.derivation, "; ")},
                            {"RunnersUp", llvm::join(step.runnersUp, "; ")}});
}

void reportContraction(algebra::EinsumOp einsum, const analysis::ExtentAnalysis &analysis,
                       const analysis::Estimates &estimates) {
  std::map<std::string, int64_t> extents;
  SmallVector<std::string> factors;
  for (auto [position, input] : llvm::enumerate(einsum.getInputs())) {
    const algebra::IndexNames names = einsum.getInputNames(position);
    for (auto [name, extent] : llvm::zip_equal(names, analysis.getExtents(input)))
      extents[name] = estimates.refine(extent).estimate;
    factors.push_back(fmt::format("[{}]", fmt::join(names, ",")));
  }
  const algebra::IndexNames result = einsum.getResultNames();
  const bool sums = llvm::any_of(
      extents, [&](const auto &index) { return !llvm::is_contained(result, index.first); });
  auto flops = static_cast<double>(factors.size() - (sums ? 0 : 1));
  for (const auto &[name, extent] : extents)
    flops *= static_cast<double>(extent);
  analysis::reportDecision(
      einsum, analysis::Outcome::Passed, "Contraction",
      {{"Formula", fmt::format("[{}] = {}", fmt::join(result, ","), fmt::join(factors, "*"))},
       {"Flops", fmt::format("{:.0f}", flops)}});
}

struct ReportPlan : impl::ReportPlanPassBase<ReportPlan> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (!analysis::wantsRemarks(getOperation()))
      return;
    const analysis::ExtentAnalysis extents(getOperation());
    const analysis::Estimates estimates(getOperation(), extents);
    getOperation()->walk(
        [&](algebra::EinsumOp einsum) { reportContraction(einsum, extents, estimates); });
    getOperation()->walk(reportStep);
  }
};

} // namespace
} // namespace texc::report
