#include "compiler/Target/Cuda/Cuda.h"

#include "compiler/Pipelines/Pipelines.h"
#include "compiler/Target/Cuda/Batches.h"
#include "compiler/Target/Cuda/CheckSparse.h"
#include "compiler/Target/Cuda/DevicePrinter.h"
#include "compiler/Target/Cuda/Lacks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace texc::cuda {

/// An H100. Other cards differ more in their rates than in the ratios that decide a plan.
static planning::Machine describeMachine() {
  return {.threads = 132,
          .warpThreads = 32,
          .vectorBytes = 256,
          .fmasPerSecond = 6.5e9,
          .bytesPerSecond = 3e12,
          .l2Bytes = std::int64_t{256} << 10,
          .l3Bytes = std::int64_t{50} << 20,
          .callSeconds = 4e-6,
          .inlineElements = 0,
          .kernels = listKernels()};
}

static void addPasses(OpPassManager &passes, const pipelines::Options &given) {
  // These describe, or were measured on, the CPU.
  pipelines::Options options = given;
  options.threads = options.vectorBytes = 0;
  options.contraction.recall = {};
  options.inlineLimit = 0;
  options.explainLack = explainLack;
  pipelines::buildPipeline(passes, options);
  passes.addNestedPass<func::FuncOp>(createCheckSparsePass());
  passes.addNestedPass<func::FuncOp>(createFindBatchesPass());
}

static std::optional<cpp::Program> emit(Operation *function, StringRef headerName) {
  cpp::PrinterTable table;
  cpp::addScalarPrinters(table);
  cpp::addNestPrinters(table);
  cpp::addPartPrinters(table);
  cpp::addContractionPrinters(table);
  addKernelPrinters(table);
  addSparseKernelPrinters(table);
  DevicePrinter printer(function, table);
  return cpp::printProgram(printer, function, headerName);
}

const Target &getTarget() {
  static const Target target{.name = "cuda",
                             .machine = describeMachine(),
                             .addPasses = addPasses,
                             .addLoopPasses = pipelines::buildLoopPipeline,
                             .printFunction = emit};
  return target;
}

} // namespace texc::cuda
