#include "compiler/Transforms/Sparse/PrepareSolves.h"

#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Sparse/Operators.h"
#include "compiler/Transforms/Sparse/Subject.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {
namespace {

class Simplifier {
public:
  Simplifier(func::FuncOp function, const SparsityAnalysis &analysis)
      : analysis(analysis), properties(function) {}

  /// Null if `op` has to factor its operand.
  Value simplify(Operation *op) const {
    const Value matrix = op->getOperand(0);
    const la::Facts facts = properties.getFacts(matrix);
    ImplicitLocOpBuilder builder(analysis::dropName(op->getLoc()), op);
    const auto applyTo = [&](Value other) -> Value {
      Operation *copy = builder.clone(*op);
      copy->setOperand(0, other);
      copy->setLoc(builder.getLoc());
      return copy->getResult(0);
    };
    // Always safe: both are exact, and a product with either may stay sparse.
    if (facts.isOrthogonal() && isa<InverseOp>(op))
      return TransposeOp::create(builder, matrix.getType(), matrix);
    if (facts.isDiagonal())
      return applyTo(createDiagonal(builder, matrix));

    // Always safe: factor by factor, as for dense matrices.
    const SmallVector<Value> parts =
        llvm::map_to_vector(getSquareFactors(builder, matrix), applyTo);
    if (parts.empty())
      return {};
    if (isa<InverseOp>(op))
      return ProductOp::create(builder, matrix.getType(), llvm::to_vector(llvm::reverse(parts)));
    if (isa<LogdetOp>(op))
      return SumOp::create(builder, parts);
    Value sign = parts.front();
    for (const Value part : llvm::drop_begin(parts))
      sign = ScaleOp::create(builder, sign.getType(), part, sign);
    return sign;
  }

private:
  /// The same matrix, held as a vector.
  static Value createDiagonal(ImplicitLocOpBuilder &builder, Value matrix) {
    const auto type = cast<RankedTensorType>(matrix.getType());
    const Location location = NameLoc::get(
        builder.getStringAttr(nameAfter(spellSubject(matrix), "diagonal")), builder.getLoc());
    const Value diagonal =
        DiagonalOp::create(builder, location, type.clone({type.getDimSize(0)}), matrix);
    return DiagonalMatrixOp::create(builder, type, diagonal);
  }

  /// Scalars go into the first.
  SmallVector<Value> getSquareFactors(ImplicitLocOpBuilder &builder, Value matrix) const {
    SmallVector<Value> scalars;
    for (Operation *op; isa_and_present<AssumeOp, ScaleOp>(op = matrix.getDefiningOp());
         matrix = op->getOperands().back())
      if (auto scale = dyn_cast<ScaleOp>(op))
        scalars.push_back(scale.getFactor());
    auto product = matrix.getDefiningOp<ProductOp>();
    const auto isSquare = [&](Value factor) {
      return analysis.extents.getExtents(factor) == analysis.extents.getExtents(matrix);
    };
    if (!product || !llvm::all_of(product.getFactors(), isSquare))
      return {};
    SmallVector<Value> factors = product.getFactors();
    for (const Value scalar : llvm::reverse(scalars))
      factors.front() =
          ScaleOp::create(builder, factors.front().getType(), scalar, factors.front());
    return factors;
  }

  const SparsityAnalysis &analysis;
  const analysis::PropertyAnalysis properties;
};

/// Always safe: inv(inv(A)) is A, and the determinant of an inverse follows from that of A.
void cancelInverses(func::FuncOp function) {
  const SparsityAnalysis analysis(function);
  SmallVector<std::pair<Operation *, Value>> pairs;
  function.walk([&](Operation *op) {
    if (isa<InverseOp, LogdetOp, DetSignOp>(op))
      if (auto inverse = op->getOperand(0).getDefiningOp<InverseOp>();
          inverse && needsFactors(inverse, analysis))
        pairs.emplace_back(op, inverse.getInput());
  });
  for (const auto &[op, matrix] : pairs) {
    Value result = op->getResult(0);
    op->setOperand(0, matrix);
    if (isa<InverseOp>(op))
      result.replaceAllUsesWith(matrix);
    if (!isa<LogdetOp>(op))
      continue;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    const Value minusOne =
        arith::ConstantOp::create(builder, builder.getFloatAttr(result.getType(), -1));
    result.replaceAllUsesWith(
        ScaleOp::create(builder, result.getType(), minusOne, builder.clone(*op)->getResult(0)));
  }
  if (!pairs.empty())
    eraseUnread(function);
}

/// Moves the ops that give `value` before `loop`, if none of them depends on the pass.
bool hoist(Value value, RepeatOp loop) {
  SetVector<Operation *> ops;
  SmallVector<Value> waiting{value};
  while (!waiting.empty()) {
    const Value next = waiting.pop_back_val();
    if (loop.isDefinedOutsideOfLoop(next))
      continue;
    Operation *op = next.getDefiningOp();
    if (!op || op->getNumRegions() > 0 || !isMemoryEffectFree(op))
      return false;
    if (ops.insert(op))
      llvm::append_range(waiting, op->getOperands());
  }
  for (Operation &op : llvm::make_early_inc_range(*loop.getBody()))
    if (ops.contains(&op))
      op.moveBefore(loop);
  return true;
}

void hoistMatrix(Operation *reader) {
  RepeatOp loop = getLoopAround(reader->getBlock());
  while (loop && loop.estimateCount() > 0 && hoist(reader->getOperand(0), loop))
    loop = getLoopAround(loop->getBlock());
}

} // namespace

void eraseUnread(func::FuncOp function) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isa<IndexedOpInterface>(op) && op->use_empty())
      op->erase();
  });
}

void prepareSolves(func::FuncOp function) {
  cancelInverses(function);
  // A simplification may show that another matrix is sparse, or a product.
  constexpr int mostRounds = 8;
  SmallVector<Operation *> readers;
  for (int round = 1;; ++round) {
    const SparsityAnalysis analysis(function);
    readers.clear();
    function.walk([&](Operation *op) {
      if (needsFactors(op, analysis))
        readers.push_back(op);
    });
    if (readers.empty() || round == mostRounds)
      break;
    const Simplifier simplifier(function, analysis);
    const SmallVector<Value> simpler =
        llvm::map_to_vector(readers, [&](Operation *op) { return simplifier.simplify(op); });
    if (llvm::count(simpler, Value()) == std::ssize(simpler))
      break;
    for (auto [op, value] : llvm::zip_equal(readers, simpler))
      if (Value replacement = value) {
        replacement.setLoc(op->getLoc());
        op->getResult(0).replaceAllUsesWith(replacement);
      }
    eraseUnread(function);
  }
  llvm::for_each(readers, hoistMatrix);
}

} // namespace texc::sparse
