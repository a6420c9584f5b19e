#include "compiler/Pipelines/Pipelines.h"

#include "compiler/Pipelines/PlanVersions.h"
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

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace texc::pipelines {

static const char *getKeyword(Reorder reorder) {
  constexpr std::array keywords{"auto", "none", "lexi", "bfs_mcs", "random"};
  return keywords.at(static_cast<size_t>(reorder));
}

void addSparsePasses(OpPassManager &passes, const Options &options, bool mergeDivisions) {
  passes.addPass(sparse::createFormKroneckersPass());
  passes.addPass(parts::createExpandTrianglesPass());
  passes.addPass(parts::createNarrowSlicesPass());
  passes.addPass(canonicalize::createCanonicalizePass());
  passes.addPass(sparse::createPlaceSolvesPass());
  // A result that turns out to be sparse has no layout to resolve.
  passes.addPass(sparse::createInferSparsityPass());
  passes.addPass(reuse::createCarryValuesPass());
  passes.addPass(buffers::createResolveLayoutsPass());
  passes.addPass(reuse::createMoveInvariantsPass());
  passes.addPass(sparse::createOrderSparsePass({.mergeDivisions = mergeDivisions}));
  passes.addPass(sparse::createLowerSparsePass({.reorder = getKeyword(options.reorder)}));
}

void addSpmvSchedule(OpPassManager &passes, const HlsOptions &options, bool synthesize) {
  const hls::Request &request = options.request;
  passes.addPass(hls::createScheduleSpmvPass({.schedule = hls::getKeyword(request.schedule),
                                              .split = request.split,
                                              .maxAdders = request.maxAdders,
                                              .addLatency = request.latencies.add,
                                              .multiplyLatency = request.latencies.multiply,
                                              .loadLatency = request.latencies.load,
                                              .clock = options.board.clock,
                                              .synthesize = synthesize}));
}

static SmallVector<std::string> allowedStrategies(const Options &options) {
  SmallVector<std::string> names;
  const auto add = [&](const char *name, Strategy strategy, bool excluded) {
    if (options.strategy == strategy || (options.strategy == Strategy::Auto && !excluded))
      names.emplace_back(name);
  };
  add("log", Strategy::LoG, options.contraction.noLog);
  add("ttgt", Strategy::TTGT, options.contraction.noTtgt);
  add("gett", Strategy::GETT, options.contraction.noGett);
  add("loops", Strategy::Loops, false);
  return names;
}

// Simplification, ordering and CSE are not run first: each decides better in the one search.
static void addDensePasses(OpPassManager &passes, const Options &options, Guards guards) {
  const bool stable = options.accuracy == Accuracy::Stable;
  passes.addPass(factorizations::createLowerFactorizationsPass());
  passes.addPass(contraction::createSinkPermutationsPass());
  passes.addPass(contraction::createLowerUnfoldingsPass());
  passes.addPass(la::createPlanPass({.stable = stable,
                                     .guarded = guards == Guards::Allowed && !stable,
                                     .keepEinsums = options.strategy != Strategy::Auto,
                                     .plain = options.isPlain}));
  passes.addPass(contraction::createLowerContractionsPass(
      {.strategies = allowedStrategies(options)}, options.contraction.recall));
  passes.addPass(parts::createLowerPartsPass());
}

void addDensePasses(OpPassManager &passes, const Options &options) {
  addDensePasses(passes, options, Guards::None);
}

/// Takes kernels on tensors to kernels on the caller's arrays and on workspace.
static void addBufferPasses(OpPassManager &passes, const Options &options) {
  // A strategy that the user has asked for is carried out as it stands.
  const bool fuses = options.strategy == Strategy::Auto;
  if (fuses)
    passes.addPass(fusion::createFuseKernelsPass());
  passes.addPass(buffers::createBufferizePass());
  passes.addPass(buffers::createCoalesceBuffersPass());
  passes.addPass(buffers::createMakeViewsPass());
  passes.addPass(buffers::createDropFillsPass());
  if (fuses)
    passes.addPass(fusion::createTileChainsPass());
  passes.addPass(buffers::createAssignWorkspacePass());
}

void addPlanningPasses(OpPassManager &functions, const Options &options, Guards guards) {
  functions.addPass(parts::createExpandBlocksPass(
      {.guarded = guards == Guards::Allowed && options.accuracy != Accuracy::Stable}));
  // First, to settle which values are sparse as the program is written.
  functions.addPass(sparse::createFormKroneckersPass());
  functions.addPass(sparse::createSparsifyBandsPass());
  addSparsePasses(functions, options, /*mergeDivisions=*/false);
  if (options.hls.onCpu)
    addSpmvSchedule(functions, options.hls, /*synthesize=*/false);
  addDensePasses(functions, options, guards);
  functions.addPass(reuse::createHoistKernelsPass());
  addBufferPasses(functions, options);
  functions.addPass(machine::createCheckKernelsPass(options.explainLack));
}

void addTargetDescription(OpPassManager &passes, const Options &options) {
  passes.addPass(machine::createDescribeTargetPass({.threads = options.threads,
                                                    .vectorBytes = options.vectorBytes,
                                                    .memoryLimit = options.memoryLimit,
                                                    .fields = llvm::to_vector(options.machine)}));
}

void buildPipeline(OpPassManager &passes, const Options &options) {
  addTargetDescription(passes.nest<func::FuncOp>(), options);
  passes.addPass(createPlanVersionsPass(options));
  passes.addPass(loops::createAssignLayoutsPass());
}

void buildLoopPipeline(OpPassManager &passes) {
  // Again, for a function that has been through the buffer passes only.
  passes.addPass(loops::createAssignLayoutsPass());
  OpPassManager &functions = passes.nest<func::FuncOp>();
  functions.addPass(fixed::createStageOperandsPass());
  functions.addPass(fixed::createFindZerosPass());
  functions.addPass(fixed::createFuseSolvesPass());
  functions.addPass(loops::createLowerToLoopsPass());
  functions.addPass(fixed::createInlineKernelsPass());
}

} // namespace texc::pipelines
