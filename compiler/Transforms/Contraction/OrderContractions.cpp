#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/LinearAlgebra/AlgebraWriter.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace texc::contraction {

#define GEN_PASS_DEF_ORDERCONTRACTIONSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

struct OrderContractionsPass : impl::OrderContractionsPassBase<OrderContractionsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(analysis::Estimates::verify(getOperation())))
      return signalPassFailure();
    const planning::Machine machine =
        analysis::getMachine(getOperation(), {.memoryLimit = memoryLimit});
    la::forEachProgram(
        getOperation(), getAnalysis<analysis::PropertyAnalysis>(),
        {.keepsAssertions = true, .keepsEinsums = false, .reading = {la::MatrixForms::Avoid}},
        [&](la::Program &program) {
          if (!program.hasEinsums())
            return;
          if (const std::unique_ptr<la::Plan> plan =
                  program.plan({.machine = analysis::forScalars(machine, program.elementType()),
                                .rewrite = false}))
            writeAlgebra(program, plan.get());
          else
            signalPassFailure();
        });
  }
};

} // namespace

} // namespace texc::contraction
