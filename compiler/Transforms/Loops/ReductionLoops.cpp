// A `kernel.reduce` as a pass over its input, in the order of memory.
#include "compiler/Transforms/Loops/Kernels.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::loops {

static std::string nameCounter(size_t dimension) {
  return {static_cast<char>('i' + (dimension % 6))};
}

/// Opens a loop for each dimension, the first innermost.
static SmallVector<Value> openLoops(NestBuilder &b, Value array, bool parallel) {
  SmallVector<Value> subscripts = b.extents(array);
  for (const size_t dimension : llvm::reverse(llvm::seq(subscripts.size())))
    subscripts[dimension] = b.openRange(nameCounter(dimension), subscripts[dimension],
                                        parallel && dimension + 1 == subscripts.size());
  return subscripts;
}

namespace {

/// Threads share the results, and the terms of each.
class ReductionGrid {
public:
  ReductionGrid(NestBuilder &b, kernel::ReduceOp op)
      : b(b), op(op), extents(b.extents(op.getInput())), subscripts(extents) {}

  void build() {
    SmallVector<size_t> reduced;
    SmallVector<std::string> names;
    SmallVector<Value> counts;
    for (const size_t dimension : llvm::reverse(llvm::seq(extents.size())))
      if (!llvm::is_contained(op.getKept(), dimension))
        reduced.push_back(dimension);
    for (const int64_t dimension : llvm::reverse(op.getKept())) {
      names.push_back(nameCounter(dimension));
      counts.push_back(extents[dimension]);
    }
    auto kept = llvm::to_vector(llvm::reverse(b.openGrid(names, counts)));
    for (auto [dimension, counter] : llvm::zip_equal(op.getKept(), kept))
      subscripts[dimension] = counter;
    const Value total = fold(reduced);
    if (kept.empty())
      kept.push_back(b.index(0));
    memref::StoreOp::create(b, total, op.getOutput(), kept);
  }

private:
  Value fold(ArrayRef<size_t> dimensions) {
    if (dimensions.empty())
      return b.load(op.getInput(), subscripts);
    const size_t dimension = dimensions.front();
    const bool isMaximum = *algebra::findFunction(op.getFunctionName()) == algebra::Function::Max;
    return b.share(isMaximum ? kernel::FoldKind::Max : kernel::FoldKind::Mul,
                   !llvm::is_contained(op.getKept(), 0), nameCounter(dimension), extents[dimension],
                   [&](Value counter) {
                     subscripts[dimension] = counter;
                     return fold(dimensions.drop_front());
                   });
  }

  NestBuilder &b;
  kernel::ReduceOp op;
  const SmallVector<Value> extents;
  SmallVector<Value> subscripts;
};

} // namespace

void buildLoops(NestBuilder &b, kernel::ReduceOp op, const analysis::ExtentAnalysis &analysis) {
  if (b.isForGpu)
    return ReductionGrid(b, op).build();
  const algebra::Function &function = *algebra::findFunction(op.getFunctionName());
  const Value input = op.getInput();
  const Value output = op.getOutput();
  {
    const OpBuilder::InsertionGuard guard(b);
    const Value neutral =
        b.real(getElementTypeOrSelf(output), algebra::getNeutralElement(function));
    memref::StoreOp::create(b, neutral, output, openLoops(b, output, /*parallel=*/false));
  }
  b.setWork(b.product(b.extents(input)));
  const int64_t last = cast<ShapedType>(input.getType()).getRank() - 1;
  const SmallVector<Value> all =
      openLoops(b, input,
                llvm::is_contained(op.getKept(), last) &&
                    analysis.estimateElements(input) >= leastParallelWork);
  auto kept = llvm::map_to_vector(op.getKept(), [&](int64_t dimension) { return all[dimension]; });
  if (kept.empty())
    kept.push_back(b.index(0));
  const Value sofar = b.load(output, kept);
  memref::StoreOp::create(
      b, algebra::createScalarOp(b, b.getLoc(), function, {sofar, b.load(input, all)}), output,
      kept);
}

} // namespace texc::loops
