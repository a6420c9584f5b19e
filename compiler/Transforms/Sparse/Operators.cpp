#include "compiler/Transforms/Sparse/Operators.h"

#include "compiler/Analysis/Factors.h"
#include "compiler/Transforms/Sparse/SolveNetwork.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {
namespace {

/// The columns to which a matrix is applied: in one pass of each loop, and in all passes. It is
/// infinite if the elements are needed.
struct Demand {
  double once = std::numeric_limits<double>::infinity();
  double inAll = std::numeric_limits<double>::infinity();
};

/// In program order, the matrices that may become operators. None stands for so many ops that
/// applying it would be long, as repeated squaring would make it.
SmallVector<Operation *> findCandidates(func::FuncOp function, const SparsityAnalysis &analysis) {
  constexpr int mostOps = 48;
  SmallVector<Operation *> candidates;
  DenseMap<Value, int> sizes;
  function.walk([&](Operation *op) {
    const bool isInverse = isa<InverseOp>(op) && needsFactors(op, analysis);
    if (!isInverse && !((isProduct(op) || isa<SumOp>(op)) &&
                        llvm::any_of(op->getOperands(), [&](Value in) { return sizes.count(in); })))
      return;
    int size = 0;
    for (const Value operand : op->getOperands())
      size += isInverse ? 1 : 1 + sizes.lookup(operand);
    if (size <= mostOps && getModes(op->getResult(0)).size() == 2) {
      sizes[op->getResult(0)] = size;
      candidates.push_back(op);
    }
  });
  return candidates;
}

Demand getDemand(OpOperand &use, const DenseMap<Operation *, Demand> &applied,
                 const analysis::ExtentAnalysis &extents) {
  Operation *user = use.getOwner();
  Demand demand = applied.lookup(user);
  if (isProduct(user)) {
    SolveNetwork network;
    network.result = network.addIndices(extents.getExtents(user->getResult(0)));
    network.factors = network.open(user, network.result, extents);
    if (const auto side = network.findSide(use.getOperandNumber()))
      demand = {std::min(demand.once, side->width), std::min(demand.inAll, side->width)};
  }
  demand.inAll *= std::max(getRepetitions(user), 1.0) /
                  std::max(getRepetitions(use.get().getDefiningOp()), 1.0);
  return demand;
}

/// Always safe: a sum is applied to a value that is formed once, and a product in another order.
/// Never: opening X = inv(A)*B in X'*X, which `once` rules out.
bool isWorthApplying(Value matrix, Demand demand, const analysis::ExtentAnalysis &extents) {
  // A product with a wider dense matrix takes longer than a solve.
  constexpr double widestCheap = 256;
  const auto width = static_cast<double>(
      std::ranges::min(extents.getExtents(matrix), {}, &Extent::estimate).estimate);
  return demand.once < width && (demand.inAll < width || width > widestCheap);
}

} // namespace

bool needsFactors(Operation *op, const SparsityAnalysis &analysis) {
  return isa<InverseOp, LogdetOp, DetSignOp>(op) && analysis.isSparse(op->getOperand(0)) &&
         getModes(op->getOperand(0)).size() == 2;
}

DenseSet<Value> findOperators(func::FuncOp function, const SparsityAnalysis &analysis) {
  const SmallVector<Operation *> candidates = findCandidates(function, analysis);
  DenseMap<Operation *, Demand> applied;
  for (Operation *op : llvm::reverse(candidates)) {
    Demand total{0, 0};
    for (OpOperand &use : op->getUses()) {
      const Demand demand = getDemand(use, applied, analysis.extents);
      total = {total.once + demand.once, total.inAll + demand.inAll};
    }
    if (analysis::isView(op) || isWorthApplying(op->getResult(0), total, analysis.extents))
      applied[op] = total;
  }
  DenseSet<Value> operators;
  const auto isOperator = [&](Value value) { return operators.contains(value); };
  for (Operation *op : candidates)
    if (isa<InverseOp>(op) || (applied.contains(op) && llvm::any_of(op->getOperands(), isOperator)))
      operators.insert(op->getResult(0));
  return operators;
}

} // namespace texc::sparse
