// The dialects that the pipeline needs, and the names under which tools find it and its passes.
#include "compiler/Pipelines/Pipelines.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Canonicalize/Passes.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/Factorizations/Passes.h"
#include "compiler/Transforms/Fixed/Passes.h"
#include "compiler/Transforms/Fusion/Passes.h"
#include "compiler/Transforms/Hls/Passes.h"
#include "compiler/Transforms/LinearAlgebra/Passes.h"
#include "compiler/Transforms/Loops/Passes.h"
#include "compiler/Transforms/Machine/Passes.h"
#include "compiler/Transforms/Parts/Passes.h"
#include "compiler/Transforms/Reuse/Passes.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace texc::pipelines {
namespace {

struct CommandLine : PassPipelineOptions<CommandLine> {
  Option<Strategy> strategy{
      *this, "strategy", llvm::cl::desc("How contractions are carried out"),
      llvm::cl::init(Strategy::Auto),
      llvm::cl::values(clEnumValN(Strategy::Auto, "auto", "Whichever the cost model prefers"),
                       clEnumValN(Strategy::LoG, "log", "Loops over GEMM"),
                       clEnumValN(Strategy::TTGT, "ttgt", "Transpose, GEMM, transpose"),
                       clEnumValN(Strategy::GETT, "gett", "GEMM that packs from the tensors"),
                       clEnumValN(Strategy::Loops, "loops", "Plain loops"))};
  Option<Accuracy> accuracy{*this, "accuracy",
                            llvm::cl::desc("When rewrites that depend on the data are taken"),
                            llvm::cl::init(Accuracy::Fast),
                            llvm::cl::values(clEnumValN(Accuracy::Fast, "fast", "Behind guards"),
                                             clEnumValN(Accuracy::Stable, "stable", "Never"))};
  Option<int> threads{*this, "threads",
                      llvm::cl::desc("The number of threads; 0 takes the target's"),
                      llvm::cl::init(0)};
  Option<int64_t> memoryLimit{*this, "memory-limit",
                              llvm::cl::desc("The most workspace, in bytes; 0 takes the target's"),
                              llvm::cl::init(0)};
  Option<int> inlineLimit{
      *this, "inline-limit",
      llvm::cl::desc("The most elements of a small array; -1 takes the target's"),
      llvm::cl::init(-1)};

  Options get() const {
    return {.strategy = strategy,
            .accuracy = accuracy,
            .threads = threads,
            .memoryLimit = memoryLimit,
            .inlineLimit = inlineLimit < 0 ? std::nullopt : std::optional<unsigned>(inlineLimit)};
  }
};

} // namespace

void registerDialects(DialectRegistry &registry) {
  registry.insert<algebra::AlgebraDialect, kernel::KernelDialect, nest::NestDialect,
                  arith::ArithDialect, func::FuncDialect, math::MathDialect, memref::MemRefDialect,
                  scf::SCFDialect, tensor::TensorDialect>();
  algebra::registerBufferization(registry);
  kernel::registerBufferization(registry);
  scf::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
}

void registerPasses() {
  buffers::registerBufferPasses();
  factorizations::registerFactorizationPasses();
  canonicalize::registerCanonicalizePasses();
  fixed::registerFixedPasses();
  fusion::registerFusionPasses();
  hls::registerHlsPasses();
  loops::registerLoopPasses();
  machine::registerMachinePasses();
  parts::registerPartPasses();
  reuse::registerReusePasses();
  sparse::registerSparsePasses();
  contraction::registerContractionPasses();
  la::registerLinearAlgebraPasses();
  PassPipelineRegistration<CommandLine>(
      "texc-pipeline", "Plans the algebra dialect's ops as kernels and gives them buffers",
      [](OpPassManager &passes, const CommandLine &options) {
        buildPipeline(passes, options.get());
      });
}

} // namespace texc::pipelines
