// A `kernel.reduce` as a pass over its input, in the order of memory.
#include "compiler/Transforms/Loops/Kernels.h"
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::loops {

/// Opens a loop for each dimension, the first innermost.
static SmallVector<Value> openLoops(NestBuilder &b, Value array, bool parallel) {
  SmallVector<Value> subscripts = b.extents(array);
  for (const size_t dimension : llvm::reverse(llvm::seq(subscripts.size())))
    subscripts[dimension] =
        b.openRange(std::string(1, static_cast<char>('i' + (dimension % 6))), subscripts[dimension],
                    parallel && dimension + 1 == subscripts.size());
  return subscripts;
}

void buildLoops(NestBuilder &b, kernel::ReduceOp op, const analysis::ExtentAnalysis &analysis) {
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
