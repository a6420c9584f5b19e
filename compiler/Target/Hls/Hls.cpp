#include "compiler/Target/Hls/Hls.h"

#include "compiler/Pipelines/Pipelines.h"
#include "compiler/Target/Hls/Emit.h"
#include "compiler/Transforms/Hls/Passes.h"
#include "compiler/Transforms/Machine/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace texc::hls {

/// The function stays on tensors, with its one product scheduled.
static void addPasses(OpPassManager &passes, const pipelines::Options &options) {
  OpPassManager &functions = passes.nest<func::FuncOp>();
  pipelines::addTargetDescription(functions, options);
  functions.addPass(createCheckHlsPass());
  // The kernel cannot divide.
  pipelines::addSparsePasses(functions, options, /*mergeDivisions=*/true);
  pipelines::addSpmvSchedule(functions, options.hls, /*synthesize=*/true);
  functions.addPass(machine::createCheckKernelsPass());
}

const Target &getTarget() {
  static const Target target{.name = "hls",
                             .machine = {.kernels = {planning::Kernel::SparseLoops}},
                             .addPasses = addPasses,
                             .printProject = emit,
                             .schedulesSpmv = true};
  return target;
}

} // namespace texc::hls
