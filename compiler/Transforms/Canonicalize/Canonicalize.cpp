#include "compiler/Transforms/Canonicalize/Passes.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"
#include "dialects/Algebra/AlgebraDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace texc::canonicalize {

#define GEN_PASS_DEF_CANONICALIZEPASS
#include "compiler/Transforms/Canonicalize/Passes.h.inc"

namespace {

struct CanonicalizePass : impl::CanonicalizePassBase<CanonicalizePass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    // What a host has left unused is its own affair.
    DenseSet<Operation *> foreign;
    function.walk([&](Operation *op) {
      if (op->use_empty() && !isa_and_present<algebra::AlgebraDialect>(op->getDialect()))
        foreign.insert(op);
    });
    Shapes shapes(function);
    RewritePatternSet patterns(&getContext());
    populateProductPatterns(patterns, shapes);
    populateMergedIndexPatterns(patterns, shapes);
    populateReshapePatterns(patterns, shapes);
    populateFitPatterns(patterns, shapes);
    populateQuotientPatterns(patterns, shapes);
    walkAndApplyPatterns(function, std::move(patterns));
    // The planners count a value's uses, so no reshape that was passed over may stay behind.
    function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (!foreign.contains(op) && isOpTriviallyDead(op))
        op->erase();
    });
  }
};

} // namespace
} // namespace texc::canonicalize
