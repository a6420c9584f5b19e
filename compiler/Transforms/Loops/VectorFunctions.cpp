#include "compiler/Transforms/Loops/VectorFunctions.h"

#include "dialects/Algebra/Vectorised.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace texc::loops {
namespace {

constexpr int64_t runLength = 256;
/// A shorter loop gains less than the calls cost.
constexpr int64_t shortestLoop = 8;
/// Each has a copy of the body, and an array on the stack.
constexpr size_t mostCalls = 16;

/// Those whose arguments differ from turn to turn.
SmallVector<Operation *> findCalls(Block &body) {
  DenseSet<Value> varying{body.getArgument(0)};
  SmallVector<Operation *> calls;
  for (Operation &op : body)
    if (llvm::any_of(op.getOperands(), [&](Value operand) { return varying.contains(operand); })) {
      varying.insert_range(op.getResults());
      if (algebra::findVectorised(&op) && calls.size() < mostCalls)
        calls.push_back(&op);
    }
  return calls;
}

/// Returns the first index of a run.
Value openRuns(NestBuilder &b, Value begin, Value end, bool isParallel) {
  if (isParallel) {
    const Value runs =
        b.createOrFold<arith::DivSIOp>(b.add(end, b.index(runLength - 1)), b.index(runLength));
    return named("first", b.multiply(b.index(runLength), b.openRange("run", runs, true)));
  }
  if (getConstantIntValue(end).value_or(runLength + 1) <= runLength)
    return begin;
  auto loop = scf::ForOp::create(b, begin, end, b.index(runLength));
  b.setInsertionPointToStart(loop.getBody());
  return named("first", loop.getInductionVar());
}

} // namespace

void vectoriseFunctions(NestBuilder &b, Operation *loop) {
  Block &body = loop->getRegion(0).front();
  // Both kinds of loop have their bounds first.
  const Value begin = loop->getOperand(0);
  const Value end = loop->getOperand(1);
  const SmallVector<Operation *> calls = findCalls(body);
  if (calls.empty() || getConstantIntValue(end).value_or(shortestLoop) < shortestLoop)
    return;

  if (auto work = dyn_cast_if_present<nest::WorkOp>(loop->getPrevNode()))
    work.erase();
  b.setInsertionPoint(loop);
  const Value first = openRuns(b, begin, end, isa<scf::ParallelOp>(loop));
  const Value left = b.createOrFold<arith::SubIOp>(end, first);
  const Value count =
      first == begin ? left : named("count", arith::MinSIOp::create(b, left, b.index(runLength)));
  DenseMap<Operation *, Value> results;
  // Up to `call`, whose arguments go to `arrays`, or else all of the body.
  const auto copyBody = [&](Operation *call, ValueRange arrays) {
    const OpBuilder::InsertionGuard guard(b);
    const Value k = b.openRange("k", count);
    IRMapping values;
    values.map(body.getArgument(0), b.add(first, k));
    for (Operation &op :
         llvm::make_range(body.begin(), (call ? call : &body.back())->getIterator()))
      if (const Value known = results.lookup(&op))
        values.map(op.getResult(0), b.load(known, k));
      else
        b.clone(op, values);
    for (auto [position, array] : llvm::enumerate(arrays))
      memref::StoreOp::create(b, values.lookupOrDefault(call->getOperand(position)), array, k);
  };
  for (Operation *call : calls) {
    const StringRef name = algebra::findVectorised(call)->name;
    const auto createArray = [&](StringRef suffix) {
      return b.local(name + suffix, {runLength}, call->getResult(0).getType(), /*zeroed=*/false);
    };
    SmallVector<Value, 2> arrays{createArray("_values")};
    if (call->getNumOperands() == 2)
      arrays.push_back(createArray("_others"));
    copyBody(call, arrays);
    nest::ApplyOp::create(b, name, arrays[0], count, arrays.size() == 2 ? arrays[1] : Value());
    results[call] = arrays[0];
  }
  copyBody(nullptr, {});
  loop->erase();
}

} // namespace texc::loops
