#include "compiler/Transforms/LinearAlgebra/Passes.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/LinearAlgebra/AlgebraWriter.h"
#include "compiler/Transforms/LinearAlgebra/KnownFactors.h"
#include "compiler/Transforms/LinearAlgebra/Lowering.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace texc::la {

#define GEN_PASS_DEF_INFERPROPERTIES
#define GEN_PASS_DEF_SIMPLIFY
#define GEN_PASS_DEF_ORDERCHAINS
#define GEN_PASS_DEF_SHARESUBEXPRESSIONS
#define GEN_PASS_DEF_PLANLINEARALGEBRA
#define GEN_PASS_DEF_PLANPASS
#include "compiler/Transforms/LinearAlgebra/Passes.h.inc"

namespace {

using analysis::PropertyAnalysis;

struct InferProperties : impl::InferPropertiesBase<InferProperties> {
  void runOnOperation() override {
    const auto &properties = getAnalysis<PropertyAnalysis>();
    for (Block &block : getOperation().getFunctionBody()) {
      Operation *terminator = block.getTerminator();
      OpBuilder builder(terminator);
      for (OpOperand &returned : terminator->getOpOperands()) {
        Operation *source = returned.get().getDefiningOp();
        if (source && analysis::isLinearAlgebra(source))
          returned.set(algebra::AssumeOp::create(builder, source->getLoc(),
                                                 returned.get().getType(), returned.get(),
                                                 properties.getProperties(returned.get())));
      }
    }
  }
};

struct Simplify : impl::SimplifyBase<Simplify> {
  void runOnOperation() override {
    forEachProgram(getOperation(), getAnalysis<PropertyAnalysis>(), {.keepsAssertions = true},
                   [](Program &program) { writeAlgebra(program); });
  }
};

struct OrderChains : impl::OrderChainsBase<OrderChains> {
  void runOnOperation() override {
    const planning::Machine machine = analysis::getMachine(getOperation());
    forEachProgram(getOperation(), getAnalysis<PropertyAnalysis>(),
                   {.keepsAssertions = true, .keepsSharedValues = true}, [&](Program &program) {
                     const Plan plan(
                         program.pool(), program.roots(),
                         {.machine = analysis::forScalars(machine, program.elementType()),
                          .rewrite = false,
                          .share = false});
                     writeAlgebra(program, &plan, Products::Binary);
                   });
  }
};

struct ShareSubexpressions : impl::ShareSubexpressionsBase<ShareSubexpressions> {
  void runOnOperation() override {
    const planning::Machine machine = analysis::getMachine(getOperation());
    forEachProgram(
        getOperation(), getAnalysis<PropertyAnalysis>(), {.keepsAssertions = true},
        [&](Program &program) {
          const Plan plan(
              program.pool(), program.roots(),
              {.machine = analysis::forScalars(machine, program.elementType()), .rewrite = false});
          writeAlgebra(program, &plan);
        });
  }
};

LogicalResult planKernels(func::FuncOp function, const PropertyAnalysis &properties,
                          const Boundaries &boundaries, Options options) {
  const planning::Machine machine = options.machine;
  LogicalResult result = success();
  NameTable names(function);
  forEachProgram(function, properties, boundaries, [&](Program &program) {
    options.machine = analysis::forScalars(machine, program.elementType());
    const FactorizationFinder factorizations(program.expressions(), program.ops());
    options.knownFactors = factorizations.getFactors();
    if (const std::unique_ptr<Plan> plan = program.plan(options))
      Lowering(program, *plan, options.machine, names).run();
    else
      result = failure();
    factorizations.moveBeforeReaders();
  });
  return result;
}

struct PlanLinearAlgebra : impl::PlanLinearAlgebraBase<PlanLinearAlgebra> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(planKernels(getOperation(), getAnalysis<PropertyAnalysis>(), {},
                           {.machine = analysis::getMachine(getOperation(), {.threads = threads}),
                            .stable = stable,
                            .guarded = guarded})))
      signalPassFailure();
  }
};

struct PlanPass : impl::PlanPassBase<PlanPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(analysis::Estimates::verify(getOperation())) ||
        failed(planKernels(getOperation(), getAnalysis<PropertyAnalysis>(),
                           {.keepsEinsums = false,
                            .reading = {keepEinsums ? MatrixForms::Avoid : MatrixForms::Recognise}},
                           {.machine = analysis::getMachine(getOperation()),
                            .stable = stable,
                            .guarded = guarded,
                            .flatten = true,
                            .isPlain = plain})))
      signalPassFailure();
  }
};

} // namespace
} // namespace texc::la
