#include "compiler/Analysis/Machine.h"
#include "compiler/Planning/Search/Limits.h"
#include "compiler/Transforms/Sparse/NestWriter.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_ORDERSPARSEPASS
#define GEN_PASS_DEF_SHAREPRODUCTSPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

/// Which blocks are rewritten.
enum class Blocks : std::uint8_t { All, WithSharedProducts };

class Orderer {
public:
  Orderer(func::FuncOp function, const planning::Machine &machine, analysis::Divisions divisions,
          Blocks blocks)
      : function(function), analysis(function), properties(function), machine(machine),
        divisions(divisions), blocks(blocks),
        spareBytes(machine.memoryLimit > 0 ? static_cast<double>(machine.memoryLimit)
                                           : std::numeric_limits<double>::infinity()) {}

  void run() {
    // Inner loops come first for the memory, since they gain the most from it.
    llvm::SetVector<std::pair<Block *, Type>> parts;
    function.walk([&](Block *block) {
      for (Operation &op : *block)
        if (isa<IndexedOpInterface>(op) && op.getNumResults() == 1)
          parts.insert({block, getElementTypeOrSelf(op.getResult(0))});
    });
    for (const auto &[block, element] : parts)
      order(findSlice(*block, element, analysis, properties));
    // Only now, since a new value at a reused address would inherit stale facts.
    function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      if (isOpTriviallyDead(op))
        op->erase();
    });
  }

private:
  void order(const Slice &slice) {
    if (slice.ops.empty())
      return;
    la::Program program(
        slice.ops, properties,
        {.cuts = slice.cuts, .reading = {.divisions = divisions, .findSparsity = [&](Value value) {
                                           return analysis.getSparsity(value);
                                         }}});
    SmallVector<la::Program::Result> roots;
    la::Exprs exprs;
    for (const la::Program::Result &result : program.results())
      if (slice.reading.contains(result.value.getDefiningOp())) {
        roots.push_back(result);
        exprs.push_back(result.expr);
      }
    const la::NestPlan planned =
        la::planNests(program.pool(), exprs,
                      {.machine = analysis::forScalars(machine, program.elementType()),
                       .passes = std::max(getRepetitions(slice.ops.front()), 1.0)},
                      spareBytes - findReservedBytes(roots));
    spareBytes -= planned.sharedBytes;
    if (blocks == Blocks::WithSharedProducts && planned.sharedBytes == 0)
      return;
    writeNests(program, *planned.plan, roots, slice, analysis);
  }

  /// What the shared products must leave. A sparse operand takes its own room, as much again to be
  /// sorted, and two converted copies; a dense intermediate may have to be transposed.
  double findReservedBytes(ArrayRef<la::Program::Result> roots) {
    constexpr double copiesOfOperand = 4;
    double largest = 0;
    for (const auto &[value, expr] : roots)
      if (!analysis.isSparse(value))
        largest = std::max(largest, analysis.extents.estimateElements(value) *
                                        analysis::getScalarBytes(value.getType()));
    double bytes = 2 * largest;
    for (const Value argument : function.getArguments())
      if (const std::optional<Sparsity> sparsity = analysis.getSparsity(argument))
        bytes += copiesOfOperand * analysis.getBytes(argument, *sparsity);
    return bytes;
  }

  func::FuncOp function;
  const SparsityAnalysis analysis;
  const analysis::PropertyAnalysis properties;
  const planning::Machine machine;
  const analysis::Divisions divisions;
  const Blocks blocks;
  double spareBytes;
};

struct OrderSparse : impl::OrderSparsePassBase<OrderSparse> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!hasSparseOperands(function))
      return function.walk([](DenseOp dense) {
        dense.replaceAllUsesWith(dense.getInput());
        dense.erase();
      });
    Orderer(function,
            analysis::getMachine(function, {.threads = threads, .memoryLimit = memoryLimit}),
            mergeDivisions ? analysis::Divisions::Merge : analysis::Divisions::Stay, Blocks::All)
        .run();
  }
};

struct ShareProducts : impl::ShareProductsPassBase<ShareProducts> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (hasSparseOperands(function))
      Orderer(function,
              analysis::getMachine(function, {.threads = threads, .memoryLimit = memoryLimit}),
              analysis::Divisions::Stay, Blocks::WithSharedProducts)
          .run();
  }
};

} // namespace
} // namespace texc::sparse
