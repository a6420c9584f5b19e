#include "compiler/Analysis/Estimates.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Planning/Contraction/Pairwise.h"
#include "compiler/Transforms/Contraction/AlgebraBuilder.h"
#include "compiler/Transforms/Contraction/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <fmt/format.h>

using namespace mlir;
using namespace texc::algebra;
using namespace texc::planning;

namespace texc::contraction {

#define GEN_PASS_DEF_ORDERCONTRACTIONSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

/// Fails if the memory limit has left a product whole that would then take far too long.
LogicalResult checkWholeProducts(const BlockProgram &block, int64_t memoryLimit) {
  constexpr double mostFlops = 1e11;
  for (const Turn &turn : sequence(block.program)) {
    const Definition &definition = *block.program.tensors[turn.tensor].definition;
    const Term &term = definition.terms[turn.term];
    const double flops = block.program.contraction(term, definition.indices, false).flops();
    if (term.factors.size() > 2 && flops > mostFlops)
      return emitError(block.getOriginal(turn.result).getLoc())
             << fmt::format("no order of contraction keeps its intermediates within the memory "
                            "limit of {} bytes, and without them this takes {:.2g} flops",
                            memoryLimit, flops);
  }
  return success();
}

struct OrderContractionsPass : impl::OrderContractionsPassBase<OrderContractionsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(analysis::Estimates::verify(getOperation())))
      return signalPassFailure();
    const int64_t limit =
        analysis::getMachine(getOperation(), {.memoryLimit = memoryLimit}).memoryLimit;
    for (Block *body : findEinsumBlocks(getOperation())) {
      BlockProgram block(*body, NestedProducts::Flatten);
      block.program = makePairwise(block.program, block.elementsIn(limit));
      if (failed(checkWholeProducts(block, limit)))
        return signalPassFailure();
      writeAlgebra(block);
    }
  }
};

} // namespace

} // namespace texc::contraction
