#include "compiler/Transforms/Machine/Passes.h"

#include "compiler/Analysis/Machine.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace texc::machine {

#define GEN_PASS_DEF_DESCRIBETARGETPASS
#define GEN_PASS_DEF_CHECKKERNELSPASS
#include "compiler/Transforms/Machine/Passes.h.inc"

namespace {

struct DescribeTarget : impl::DescribeTargetPassBase<DescribeTarget> {
  using Base::Base;

  void runOnOperation() override {
    const analysis::MachineOptions options{
        .threads = threads, .vectorBytes = vectorBytes, .memoryLimit = memoryLimit};
    planning::Machine machine = analysis::getMachine(getOperation(), options);
    for (const std::string &field : fields)
      if (!analysis::setField(machine, field)) {
        emitError(getOperation().getLoc())
            << "'" << field << "' does not give a field of the target a positive number";
        return signalPassFailure();
      }
    analysis::setMachine(getOperation(), machine);
  }
};

struct CheckKernels : impl::CheckKernelsPassBase<CheckKernels> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    const planning::Machine machine = analysis::getMachine(getOperation());
    if (machine.kernels.isComplete())
      return;
    getOperation().walk([&](kernel::KernelOpInterface op) {
      const StringRef name = op->getName().stripDialect();
      const auto kernel = analysis::findKernel(name);
      if (kernel && machine.has(*kernel))
        return WalkResult::advance();
      const StringRef formula = op.getStepAttr() ? op.getStepAttr().getFormula() : "";
      InFlightDiagnostic error = emitError(op.getLoc());
      if (kernel && explain)
        error << explain(*kernel, formula.empty() ? name : formula);
      else
        error << "the target has no kernel '" << name << "'"
              << (formula.empty() ? "" : ", which is needed for ") << formula;
      signalPassFailure();
      return WalkResult::interrupt();
    });
  }

  planning::ExplainLack explain = nullptr;
};

} // namespace

std::unique_ptr<Pass> createCheckKernelsPass(planning::ExplainLack explain) {
  auto pass = std::make_unique<CheckKernels>();
  pass->explain = explain;
  return pass;
}

} // namespace texc::machine
