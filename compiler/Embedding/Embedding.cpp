#include "compiler/Embedding/Embedding.h"

#include "compiler/Conversion/Passes.h"
#include "compiler/Pipelines/Pipelines.h"
#include "compiler/Target/Cpp/Emit.h"
#include "compiler/Transforms/Canonicalize/Passes.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/Machine/Passes.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "compiler/Transforms/Report/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;

namespace texc {
namespace {

using conversion::Scope;

struct KernelOptions : PassPipelineOptions<KernelOptions> {
  Option<bool> stable{*this, "stable", llvm::cl::desc("Prefer QR to the normal equations")};
  Option<int> threads{*this, "threads",
                      llvm::cl::desc("The number of threads; 0 takes the target's"),
                      llvm::cl::init(0)};
};

void addRaisingAndOrdering(OpPassManager &functions, bool skipLone) {
  functions.addPass(conversion::createRaiseLinalgPass({.skipLone = skipLone}));
  functions.addPass(parts::createExpandBlocksPass());
  functions.addPass(canonicalize::createCanonicalizePass());
  // The order is chosen as if all were dense, which must not take a fused sparse kernel apart.
  functions.addPass(conversion::createLowerToLinalgPass({.scope = Scope::SparseNests}));
  functions.addPass(contraction::createOrderContractionsPass());
}

void registerPipelines() {
  PassPipelineRegistration<>("texc-optimize-linalg",
                             "Reorders linalg's contractions for the fewest operations, which "
                             "changes rounding",
                             buildOptimizeLinalgPipeline);
  PassPipelineRegistration<KernelOptions>(
      "texc-linalg-to-kernels",
      "Plans linalg and the algebra dialect as kernels on tensors, which changes rounding",
      [](OpPassManager &passes, const KernelOptions &options) {
        using pipelines::Accuracy;
        buildLinalgToKernelsPipeline(
            passes, {.accuracy = options.stable ? Accuracy::Stable : Accuracy::Fast,
                     .threads = options.threads});
      });
}

} // namespace

void registerAllDialects(DialectRegistry &registry) {
  pipelines::registerDialects(registry);
  conversion::createLowerToLinalgPass()->getDependentDialects(registry);
  conversion::createLowerToRuntimePass()->getDependentDialects(registry);
}

void registerAllPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    pipelines::registerPasses();
    conversion::registerConversionPasses();
    cpp::registerPrintPass();
    report::registerReportPasses();
    registerPipelines();
  });
}

void buildOptimizeLinalgPipeline(OpPassManager &passes) {
  OpPassManager &functions = passes.nest<func::FuncOp>();
  addRaisingAndOrdering(functions, /*skipLone=*/true);
  functions.addPass(report::createReportPlanPass());
  functions.addPass(conversion::createLowerToLinalgPass());
}

void buildLinalgToKernelsPipeline(OpPassManager &passes, const pipelines::Options &options) {
  OpPassManager &functions = passes.nest<func::FuncOp>();
  pipelines::addTargetDescription(functions, {.threads = options.threads});
  addRaisingAndOrdering(functions, /*skipLone=*/false);
  functions.addPass(conversion::createLowerToLinalgPass({.scope = Scope::Sparse}));
  pipelines::Options own{.accuracy = options.accuracy};
  // What a transposed copy gains depends on the layout, which the host has yet to choose.
  own.contraction.noTtgt = true;
  pipelines::addDensePasses(functions, own);
  functions.addPass(machine::createCheckKernelsPass());
  functions.addPass(report::createReportPlanPass());
}

} // namespace texc
