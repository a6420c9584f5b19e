#include "compiler/Target/Cpp/Emit.h"

#include "compiler/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace texc::cpp {
namespace {

struct PrintPass : PassWrapper<PrintPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintPass)

  void runOnOperation() override {
    for (FunctionOpInterface function : getOperation().getOps<FunctionOpInterface>()) {
      const std::optional<Program> program = emit(function, /*headerName=*/"");
      if (!program)
        return signalPassFailure();
      llvm::outs() << program->source << '\n';
    }
    markAllAnalysesPreserved();
  }
};

} // namespace

void registerPrintPass() {
  PassPipelineRegistration<>("texc-print-cpp",
                             "Writes out the loops of each planned function, and prints it to "
                             "standard output as C++ that needs no header of its own",
                             [](OpPassManager &passes) {
                               pipelines::buildLoopPipeline(passes);
                               passes.addPass(std::make_unique<PrintPass>());
                             });
}

} // namespace texc::cpp
