#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Transforms/Canonicalize/Shapes.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "compiler/Transforms/Sparse/PrepareSolves.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_FORMKRONECKERSPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

/// Always safe: each element is the one product that it would have been.
class Former {
public:
  explicit Former(func::FuncOp function) : function(function), analysis(function) {
    const canonicalize::Shapes shapes(function);
    function.walk([&](Operation *op) {
      if (auto reshape = dyn_cast<ReshapeOp>(op))
        if (SmallVector<Value> found = match(reshape, shapes); !found.empty())
          factors[reshape] = std::move(found);
      if (op->getNumResults() == 1 && findIsThin(op))
        thin.insert(op->getResult(0));
    });
  }

  void run() {
    // A reader comes first, since it may need the products within it to be formed.
    SmallVector<OpOperand *> uses;
    function.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands()) {
        if (!needsMatrix(op, use.get()))
          continue;
        needed.insert(use.get());
        if (factors.contains(use.get()))
          uses.push_back(&use);
      }
      if (isa<ReshapeOp>(op) && needed.contains(op->getResult(0)))
        needed.insert_range(factors.lookup(op->getResult(0)));
    });
    function.walk([&](ReshapeOp reshape) {
      if (factors.contains(reshape) && needed.contains(reshape))
        formed[reshape] = form(reshape);
    });
    for (OpOperand *use : uses)
      use->set(formed.at(use->get()));
    if (!formed.empty())
      eraseUnread(function);
  }

private:
  /// The factors from left to right, if `reshape` is a Kronecker product of thin matrices.
  SmallVector<Value> match(ReshapeOp reshape, const canonicalize::Shapes &shapes) const {
    auto einsum = reshape.getInput().getDefiningOp<EinsumOp>();
    const std::optional<canonicalize::Unfolding> unfolding = shapes.matchUnfolding(reshape);
    if (!einsum || !unfolding)
      return {};
    const size_t count = einsum.getInputs().size();
    const IndexNames result = einsum.getResultNames();
    if (unfolding->rows.size() != count || unfolding->columns.size() != count)
      return {};
    for (const auto [position, input] : llvm::enumerate(einsum.getInputs()))
      if (!isThin(input) ||
          einsum.getInputNames(position) != IndexNames{result[position], result[count + position]})
        return {};
    // An offset for each row must be small beside the entries.
    const std::optional<Sparsity> sparsity = analysis.getSparsity(reshape);
    if (sparsity && static_cast<double>(shapes.getRows(reshape).estimate) > 16 * sparsity->entries)
      return {};
    return llvm::to_vector(llvm::reverse(einsum.getInputs()));
  }

  /// Whether `value` is sparse or diagonal, or will be once Kronecker products are formed.
  bool isThin(Value value) const {
    return analysis.isSparse(value) || analysis.isDiagonal(value) || thin.contains(value);
  }

  bool findIsThin(Operation *op) const {
    if (isa<SumOp>(op))
      return llvm::all_of(op->getOperands(), [&](Value term) { return isThin(term); });
    return factors.contains(op->getResult(0)) ||
           (analysis::isView(op) && thin.contains(op->getOperands().back()));
  }

  bool needsMatrix(Operation *reader, Value value) const {
    if (isa<SumOp>(reader))
      return isThin(reader->getResult(0)) &&
             (needed.contains(reader->getResult(0)) ||
              llvm::any_of(reader->getOperands(), [&](Value in) { return analysis.isSparse(in); }));
    if (isa<ScaleOp, TransposeOp, AssumeOp>(reader))
      return needed.contains(reader->getResult(0));
    return analysis.isSparse(value) &&
           (isStorageCast(reader) ||
            isa<func::ReturnOp, LogdetOp, DetSignOp, SliceOp, TriangleOp, UpdateOp>(reader));
  }

  Value form(ReshapeOp reshape) const {
    ImplicitLocOpBuilder builder(analysis::dropName(reshape.getLoc()), reshape);
    SmallVector<Value> inputs;
    for (const Value factor : factors.at(reshape))
      inputs.push_back(formed.contains(factor)
                           ? formed.at(factor)
                           : makeSparse(builder, factor, analysis, /*isDiagonal=*/true));
    return kernel::KronOp::create(builder, reshape.getLoc(), reshape.getType(), inputs,
                                  reshape.getSizes());
  }

  func::FuncOp function;
  const SparsityAnalysis analysis;
  DenseMap<Value, SmallVector<Value>> factors;
  DenseSet<Value> thin;
  /// The values that some reader wants as sparse matrices.
  DenseSet<Value> needed;
  DenseMap<Value, Value> formed;
};

struct FormKroneckers : impl::FormKroneckersPassBase<FormKroneckers> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    const auto stop = [](ReshapeOp) { return WalkResult::interrupt(); };
    if (hasSparseOperands(function) && function.walk(stop).wasInterrupted())
      Former(function).run();
  }
};

} // namespace
} // namespace texc::sparse
