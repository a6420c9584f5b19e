#include "compiler/Transforms/LinearAlgebra/Passes.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/LinearAlgebra/AlgebraWriter.h"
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

struct PlanLinearAlgebra : impl::PlanLinearAlgebraBase<PlanLinearAlgebra> {
  using Base::Base;

  void runOnOperation() override {
    const planning::Machine machine = analysis::getMachine(getOperation(), {.threads = threads});
    forEachProgram(getOperation(), getAnalysis<PropertyAnalysis>(), {}, [&](Program &program) {
      Options options{.machine = analysis::forScalars(machine, program.elementType()),
                      .stable = stable,
                      .guarded = guarded};
      if (algebra::RepeatOp loop = algebra::getLoopAround(program.ops().front()->getBlock())) {
        options.passes = loop.estimateCount();
        for (const Value operand : program.expressions().getOperands())
          options.invariantOperands.push_back(loop.isDefinedOutsideOfLoop(operand));
      }
      const Plan plan(program.pool(), program.roots(), options);
      Lowering(program, plan, options.machine).run();
    });
  }
};

} // namespace
} // namespace texc::la
