// Loops and accumulators. Sums run in order, in f64, and prefetches are dropped.
#include "compiler/Conversion/KernelToRuntime/Nests.h"

#include "compiler/Conversion/KernelToRuntime/Lowering.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;

namespace texc::conversion {

/// The side of a tile and the width of a strip.
constexpr int64_t blockSize = 32;

Value NestLowering::index(int64_t number) { return arith::ConstantIndexOp::create(b, number); }

Value NestLowering::zeroOf(Value array) {
  return arith::ConstantOp::create(b, b.getZeroAttr(getElementTypeOrSelf(array)));
}

Value NestLowering::convert(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (value.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(b, type, value);
  return arith::TruncFOp::create(b, type, value);
}

Value NestLowering::load(Value array, ValueRange subscripts) {
  return memref::LoadOp::create(b, array, subscripts);
}

void NestLowering::store(Value value, Value array, ValueRange subscripts) {
  memref::StoreOp::create(b, convert(value, getElementTypeOrSelf(array)), array, subscripts);
}

void NestLowering::add(Value value, Value array, ValueRange subscripts) {
  const Value old = load(array, subscripts);
  store(arith::AddFOp::create(b, old, convert(value, old.getType())), array, subscripts);
}

Value NestLowering::scale(Value beta, Value value) {
  const Value zero = zeroOf(beta);
  const Value isZero = arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, beta, zero);
  return arith::SelectOp::create(b, isZero, zero, arith::MulFOp::create(b, beta, value));
}

Value NestLowering::openLoop(Value begin, Value end, int64_t stride) {
  auto loop = scf::ForOp::create(b, begin, end, index(stride));
  b.setInsertionPoint(loop.getBody()->getTerminator());
  return loop.getInductionVar();
}

std::pair<Value, Value> NestLowering::openBlocks(Value count) {
  const Value begin = openLoop(index(0), count, blockSize);
  return {begin,
          arith::MinSIOp::create(b, arith::AddIOp::create(b, begin, index(blockSize)), count)};
}

void NestLowering::forEachElement(Value array, Visit visit) {
  const Guard guard(b);
  SmallVector<Value> subscripts;
  for (const int64_t dimension : llvm::seq(cast<MemRefType>(array.getType()).getRank())) {
    const Value extent = b.createOrFold<memref::DimOp>(array, dimension);
    subscripts.push_back(openLoop(index(0), extent));
  }
  visit(subscripts);
}

void NestLowering::clear(Value array) {
  forEachElement(array, [&](ValueRange at) { store(zeroOf(array), array, at); });
}

void NestLowering::copy(Value source, Value target) {
  forEachElement(source, [&](ValueRange at) { store(load(source, at), target, at); });
}

Value NestLowering::allocateDoubles(Value like) {
  return memref::AllocOp::create(b, memref::getMixedSizes(b, b.getLoc(), like), b.getF64Type());
}

SmallVector<Value> NestLowering::inlineBody(Operation *op, ValueRange arguments) {
  Block &body = op->getRegion(0).front();
  Operation *yield = body.getTerminator();
  rewriter.inlineBlockBefore(&body, b.getInsertionBlock(), b.getInsertionPoint(), arguments);
  const SmallVector<Value> values(yield->getOperands());
  rewriter.eraseOp(yield);
  return values;
}

Value NestLowering::sum(Operation *op, Value begin, Value end, ValueRange flag) {
  const Value zero = arith::ConstantOp::create(b, b.getF64FloatAttr(0));
  auto loop = scf::ForOp::create(b, begin, end, index(1), zero);
  b.setInsertionPointToEnd(loop.getBody());
  SmallVector<Value> arguments{loop.getInductionVar()};
  llvm::append_range(arguments, flag);
  const Value term = convert(inlineBody(op, arguments).front(), zero.getType());
  scf::YieldOp::create(b, arith::AddFOp::create(b, loop.getRegionIterArg(0), term).getResult());
  b.setInsertionPointAfter(loop);
  return convert(loop.getResult(0), op->getResult(0).getType());
}

Value NestLowering::lowerMaximum(nest::MaximumOp op) {
  const Value least = arith::ConstantOp::create(b, b.getFloatAttr(op.getType(), -HUGE_VAL));
  auto loop = scf::ForOp::create(b, index(0), op.getCount(), index(1), least);
  b.setInsertionPointToEnd(loop.getBody());
  const Value term = inlineBody(op, loop.getInductionVar()).front();
  scf::YieldOp::create(b, arith::MaximumFOp::create(b, loop.getRegionIterArg(0), term).getResult());
  return loop.getResult(0);
}

Value NestLowering::lowerLocal(nest::LocalOp op) {
  const MemRefType type = op.getType();
  const Value array = allocateOnStack(b, op.getWidth() ? type.clone({blockSize}) : type);
  if (op.getZeroed())
    clear(array);
  return op.getWidth() ? memref::CastOp::create(b, type, array) : array;
}

void NestLowering::lowerUpdateRow(nest::UpdateRowOp op) {
  forEachElement(op.getTarget(), [&](ValueRange at) {
    Value product = op.getScale();
    for (const Value row : op.getRows())
      product = arith::MulFOp::create(b, product, load(row, at));
    op.getAccumulate() ? add(product, op.getTarget(), at) : store(product, op.getTarget(), at);
  });
}

void NestLowering::lowerApply(nest::ApplyOp op) {
  auto loop = scf::ForOp::create(b, index(0), op.getCount(), index(1));
  b.setInsertionPointToStart(loop.getBody());
  const Value at = loop.getInductionVar();
  SmallVector<Value> arguments{load(op.getValues(), at)};
  if (op.getOthers())
    arguments.push_back(load(op.getOthers(), at));
  store(
      algebra::createScalarOp(b, op.getLoc(), *algebra::findFunction(op.getFunction()), arguments),
      op.getValues(), at);
}

/// Every round of terms goes to the totals.
void NestLowering::lowerFlush(nest::FlushOp op) {
  const Value sums = op.getSums();
  const Value total = totals.at(op.getCarry());
  forEachElement(sums, [&](ValueRange at) {
    add(load(sums, at), total, at);
    store(op.getLast() ? load(total, at) : zeroOf(sums), sums, at);
  });
}

FailureOr<Value> NestLowering::lower(Operation *op) {
  FailureOr<Value> value = Value();
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](nest::TilesOp tiles) {
        const auto [left, right] = openBlocks(tiles.getColumns());
        const auto [top, bottom] = openBlocks(tiles.getRows());
        inlineBody(op, {top, bottom, left, right});
      })
      .Case([&](nest::StripsOp strips) {
        const auto [begin, end] = openBlocks(strips.getCount());
        inlineBody(op, {begin, arith::SubIOp::create(b, end, begin)});
      })
      .Case([&](nest::SumOp terms) { value = sum(op, index(0), terms.getCount(), {}); })
      .Case([&](nest::MaximumOp terms) { value = lowerMaximum(terms); })
      .Case([&](nest::RunOp run) {
        const Value length = index(static_cast<int64_t>(run.getLength()));
        inlineBody(op, {arith::MinSIOp::create(b, run.getLeft(), length)});
      })
      .Case<nest::ByRowsOp, nest::FetchOp, nest::WorkOp>([](auto) {})
      .Case([&](nest::SumEntriesOp terms) {
        value = sum(op, terms.getBegin(), terms.getEnd(), op->getOperands().drop_front(2));
      })
      .Case([&](nest::LocalOp local) { value = lowerLocal(local); })
      .Case([&](nest::ScratchOp scratch) {
        value = memref::AllocOp::create(b, scratch.getType(), scratch.getSize()).getResult();
      })
      .Case<nest::ClearOp, nest::ClearOtherSlicesOp>([&](auto all) { clear(all.getArray()); })
      .Case([&](nest::AddOp term) { add(term.getValue(), term.getArray(), term.getSubscripts()); })
      .Case([&](nest::ApplyOp call) { lowerApply(call); })
      .Case([&](nest::UpdateRowOp update) { lowerUpdateRow(update); })
      .Case([&](nest::FlushOp flush) { lowerFlush(flush); })
      .Case([&](nest::ScaledOp scaled) { value = scale(scaled.getBeta(), scaled.getValue()); })
      .Case([&](nest::RescaleOp all) {
        forEachElement(all.getArray(), [&](ValueRange at) {
          store(scale(all.getBeta(), load(all.getArray(), at)), all.getArray(), at);
        });
      })
      .Default([&](Operation *) { value = lowerSparse(op); });
  return value;
}

/// Has the body of a `parts` or `batches` add to a copy of its array in f64.
void NestLowering::widen(Operation *op, OpOperand &array) {
  const Value narrow = array.get();
  b.setInsertionPoint(op);
  const Value wide = allocateDoubles(narrow);
  copy(narrow, wide);
  b.setInsertionPointAfter(op);
  copy(wide, narrow);
  rewriter.modifyOpInPlace(op, [&] {
    array.set(wide);
    BlockArgument argument = op->getRegion(0).getArguments().back();
    argument.setType(wide.getType());
    for (Operation *user : argument.getUsers())
      if (auto row = dyn_cast<memref::SubViewOp>(user))
        row.getResult().setType(cast<MemRefType>(row.getType().clone(b.getF64Type())));
  });
}

void NestLowering::prepare() {
  step->walk([&](Operation *op) {
    if (auto parts = dyn_cast<nest::PartsOp>(op); parts && parts.getInDouble())
      widen(op, parts.getArrayMutable());
    else if (auto batches = dyn_cast<nest::BatchesOp>(op); batches && batches.getInDouble())
      widen(op, batches.getArrayMutable());
  });
  // Locals move to the start of the function, where threads would share them.
  SetVector<scf::ParallelOp> sequential;
  step->walk([&](nest::LocalOp local) {
    if (auto loop = local->getParentOfType<scf::ParallelOp>())
      sequential.insert(loop);
  });
  for (const scf::ParallelOp loop : sequential) {
    rewriter.setInsertionPoint(loop);
    (void)scf::parallelForToNestedFors(rewriter, loop);
  }
}

LogicalResult NestLowering::run() {
  prepare();
  SmallVector<Operation *> ops;
  step->walk([&](Operation *op) {
    if (op->getDialect() == step->getDialect() && !isa<nest::StepOp, nest::YieldOp>(op))
      ops.push_back(op);
  });
  SmallVector<Operation *> kept;
  for (Operation *op : ops) {
    b.setInsertionPoint(op);
    if (auto carry = dyn_cast<nest::CarryOp>(op))
      clear(totals[carry] = allocateDoubles(carry.getSums()));
    if (isa<nest::CarryOp, nest::CursorOp, nest::LevelsOp>(op)) {
      kept.push_back(op);
      continue;
    }
    const FailureOr<Value> value = lower(op);
    if (failed(value))
      return failure();
    rewriter.replaceOp(op, *value ? ValueRange(*value) : ValueRange());
  }
  for (Operation *op : llvm::reverse(kept))
    rewriter.eraseOp(op);
  b.setInsertionPoint(step);
  rewriter.replaceOp(step, inlineBody(step, {}));
  return success();
}

LogicalResult lowerNest(RewriterBase &rewriter, Operation *op) {
  if (auto step = dyn_cast<nest::StepOp>(op))
    return NestLowering(rewriter, step).run();
  // A hint, or a conversion in advance. The first step that needs the latter makes it too.
  if (!isa<nest::WorkOp, nest::LevelsOp>(op) || !op->use_empty())
    return failure();
  rewriter.eraseOp(op);
  return success();
}

} // namespace texc::conversion
