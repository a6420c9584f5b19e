// Walks over sparse tensors, each as one part on one thread, and their sparse results.
#include "compiler/Conversion/KernelToRuntime/Nests.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::conversion {

using arith::CmpIPredicate;

/// A batch of HiCOO is the whole of its tensor here.
static nest::LevelsOp getOrigin(Value levels) {
  if (auto batches = dyn_cast<nest::BatchesOp>(levels.getParentBlock()->getParentOp());
      batches && isa<BlockArgument>(levels))
    return getOrigin(batches.getLevels());
  return levels.getDefiningOp<nest::LevelsOp>();
}

/// Each array is fetched once, outside the loops.
FailureOr<Value> NestLowering::borrowArray(Value levels, StringRef kernel, Type element,
                                           std::optional<int64_t> level) {
  nest::LevelsOp origin = getOrigin(levels);
  Value &known = arrays[{origin, kernel, level.value_or(0)}];
  if (known)
    return known;
  const Guard guard(b);
  b.setInsertionPoint(origin);
  Call call(b);
  call.addWidthAndHandle(origin.getTensor());
  call.addFormat(nest::getLayout(levels), origin.getOrdering());
  if (level)
    call.addInteger(*level);
  const FailureOr<Value> array =
      call.borrow(kernel, getElementTypeOrSelf(origin.getTensor()), element);
  known = array.value_or(Value());
  return array;
}

FailureOr<Value> NestLowering::getSize(Value levels, int64_t level) {
  const Type type = b.getIntegerType(getOrigin(levels).getTensor().getType().getWide() ? 64 : 32);
  const FailureOr<Value> indices = borrowArray(levels, "sparse_indices", type, level);
  return failed(indices) ? indices : memref::DimOp::create(b, *indices, 0).getResult();
}

FailureOr<Value> NestLowering::lowerExtent(nest::ExtentOp op) {
  if (op.getTensor() == result)
    return resultExtents[op.getMode()];
  Call call(b);
  call.addWidthAndHandle(op.getTensor());
  const FailureOr<Value> extents =
      call.borrow("sparse_extents", getElementTypeOrSelf(op.getTensor()), b.getIndexType());
  return failed(extents) ? extents : load(*extents, index(static_cast<int64_t>(op.getMode())));
}

FailureOr<Value> NestLowering::lowerEmpty(nest::EmptyOp op) {
  auto size = op.getSizes().begin();
  for (const int64_t extent : op.getType().getShape())
    resultExtents.push_back(ShapedType::isDynamic(extent) ? *size++ : index(extent));
  const FailureOr<Value> tensor = createSparse(b, op.getType());
  result = tensor.value_or(Value());
  return tensor;
}

/// Bisects [low, high), with the position of the sought index once it has been seen.
Value NestLowering::lowerFind(nest::FindOp op) {
  const SmallVector<Value> initial{op.getBegin(), op.getEnd(), index(-1)};
  auto loop = scf::WhileOp::create(b, ValueRange(initial).getTypes(), initial, nullptr, nullptr);
  const Guard guard(b);
  b.setInsertionPointToEnd(loop.getBeforeBody());
  const ValueRange state = loop.getBeforeArguments();
  scf::ConditionOp::create(b, arith::CmpIOp::create(b, CmpIPredicate::slt, state[0], state[1]),
                           state);

  b.setInsertionPointToEnd(loop.getAfterBody());
  const Value low = loop.getAfterArguments()[0];
  const Value high = loop.getAfterArguments()[1];
  const Value middle = arith::ShRUIOp::create(b, arith::AddIOp::create(b, low, high), index(1));
  const Value met = arith::IndexCastOp::create(b, b.getIndexType(), load(op.getIndices(), middle));
  const auto choose = [&](CmpIPredicate predicate, Value yes, Value no) -> Value {
    return arith::SelectOp::create(b, arith::CmpIOp::create(b, predicate, met, op.getSought()), yes,
                                   no);
  };
  scf::YieldOp::create(
      b, ValueRange{choose(CmpIPredicate::sle, arith::AddIOp::create(b, middle, index(1)), low),
                    choose(CmpIPredicate::sge, middle, high),
                    choose(CmpIPredicate::eq, middle, loop.getAfterArguments()[2])});
  return loop.getResult(2);
}

/// The first entry after `begin` whose flag is set. There is one after the last entry.
Value NestLowering::findSegmentEnd(Value flags, Value begin) {
  auto loop = scf::WhileOp::create(b, begin.getType(), begin, nullptr, nullptr);
  const Guard guard(b);
  b.setInsertionPointToEnd(loop.getBeforeBody());
  const Value entry = arith::AddIOp::create(b, loop.getBeforeArguments()[0], index(1));
  const Value word = load(flags, arith::ShRUIOp::create(b, entry, index(6)).getResult());
  const Value bit = arith::ShLIOp::create(b, index(1), arith::AndIOp::create(b, entry, index(63)));
  const Value flag = arith::AndIOp::create(b, word, bit);
  scf::ConditionOp::create(b, arith::CmpIOp::create(b, CmpIPredicate::eq, flag, index(0)), entry);
  b.setInsertionPointToEnd(loop.getAfterBody());
  scf::YieldOp::create(b, loop.getAfterArguments());
  return loop.getResult(0);
}

FailureOr<Value> NestLowering::lowerSegments(nest::SegmentsOp op) {
  const FailureOr<Value> flags = borrowArray(op.getLevels(), "sparse_flags", b.getIndexType(), {});
  if (failed(flags))
    return failure();
  // Each segment is found from the one before, so the loop starts at the first.
  const Value zero = index(0);
  auto loop = scf::ForOp::create(b, zero, op.getEnd(), index(1), zero);
  b.setInsertionPointToEnd(loop.getBody());
  const Value segment = loop.getInductionVar();
  const Value begin = loop.getRegionIterArg(0);
  const Value end = findSegmentEnd(*flags, begin);
  auto wanted = scf::IfOp::create(
      b, arith::CmpIOp::create(b, CmpIPredicate::sge, segment, op.getBegin()), false);
  scf::YieldOp::create(b, end);
  b.setInsertionPoint(wanted.thenYield());
  inlineBody(op, {segment, begin, end});
  return Value();
}

FailureOr<Value> NestLowering::lowerParts(Operation *op, Value levels, ArrayRef<Value> more) {
  const FailureOr<Value> size = getSize(levels, 0);
  if (failed(size))
    return failure();
  SmallVector<Value> arguments{index(0), *size};
  llvm::append_range(arguments, more);
  const SmallVector<Value> values = inlineBody(op, arguments);
  return values.empty() ? Value() : values.front();
}

FailureOr<Value> NestLowering::lowerAssignPattern(nest::AssignPatternOp op) {
  const Type element = op.getType().getElementType();
  Call call(b);
  call.addWidthAndHandle(op.getTarget());
  call.addVector(b.getIndexType(), resultExtents);
  call.addFormat(op.getLayout());
  call.addHandle(op.getSource());
  call.addFormat(op.getWalked());
  return call.borrow("sparse_assign_pattern", element, element);
}

FailureOr<Value> NestLowering::collect(Value target, kernel::LayoutAttr layout,
                                       function_ref<LogicalResult()> fill) {
  const Type element = getElementTypeOrSelf(target);
  Call start(b);
  start.addWidthAndHandle(target);
  start.addVector(b.getIndexType(), resultExtents);
  start.addFormat(layout);
  if (failed(start.run("sparse_start", element)) || failed(fill()))
    return failure();
  Call finish(b);
  finish.addWidthAndHandle(target);
  return finish.run("sparse_finish", element);
}

FailureOr<Value> NestLowering::borrowBlock(ValueRange indices) {
  const Type element = getElementTypeOrSelf(result);
  Call call(b);
  call.addWidthAndHandle(result);
  call.addVector(b.getIndexType(), indices);
  return call.borrow("sparse_block", element, element);
}

FailureOr<Value> NestLowering::lowerInsert(nest::InsertOp op) {
  const Value row = op.getWriter().getParentBlock()->getArgument(0);
  const FailureOr<Value> block = borrowBlock({row, op.getIndex()});
  if (failed(block))
    return failure();
  add(op.getValue(), *block, index(0));
  return Value();
}

FailureOr<Value> NestLowering::lowerSparse(Operation *op) {
  const auto borrow = [&](auto array, StringRef kernel, std::optional<int64_t> level) {
    return borrowArray(array.getLevels(), kernel, array.getType().getElementType(), level);
  };
  // No op that used a writer or a batch is left, so any value can stand in for one.
  const auto unused = [&] { return index(0); };
  return llvm::TypeSwitch<Operation *, FailureOr<Value>>(op)
      .Case([&](nest::ExtentOp extent) { return lowerExtent(extent); })
      .Case([&](nest::SizeOp size) { return getSize(size.getLevels(), size.getLevel()); })
      .Case(
          [&](nest::OffsetsOp array) { return borrow(array, "sparse_offsets", array.getLevel()); })
      .Case(
          [&](nest::IndicesOp array) { return borrow(array, "sparse_indices", array.getLevel()); })
      .Case([&](nest::ValuesOp array) { return borrow(array, "sparse_values", std::nullopt); })
      .Case([&](nest::FindOp find) { return lowerFind(find); })
      .Case([&](nest::SegmentsOp segments) { return lowerSegments(segments); })
      .Case(
          [&](nest::PartsOp parts) { return lowerParts(op, parts.getLevels(), parts.getArray()); })
      .Case([&](nest::SumPartsOp parts) { return lowerParts(op, parts.getLevels(), {}); })
      .Case([&](nest::BatchesOp batches) {
        inlineBody(op, {unused(), batches.getArray()});
        return Value();
      })
      .Case([&](nest::EmptyOp empty) { return lowerEmpty(empty); })
      .Case([&](nest::AssignPatternOp pattern) { return lowerAssignPattern(pattern); })
      .Case([&](nest::RowsOp rows) {
        return collect(rows.getTarget(), rows.getLayout(), [&] {
          const Guard guard(b);
          const Value row = openLoop(index(0), resultExtents[rows.getLayout().getSparse().front()]);
          inlineBody(op, {row, unused()});
          return success();
        });
      })
      .Case([&](nest::CollectOp parts) {
        return collect(parts.getTarget(), parts.getLayout(), [&]() -> LogicalResult {
          return lowerParts(op, parts.getLevels(), unused());
        });
      })
      .Case([&](nest::InsertOp insert) { return lowerInsert(insert); })
      .Case([&](nest::BlockOp block) { return borrowBlock(block.getIndices()); })
      .Case<nest::HasLongSumsOp, nest::IsScatteredOp>([&](auto) -> Value {
        return arith::ConstantOp::create(b, b.getBoolAttr(isa<nest::HasLongSumsOp>(op)));
      })
      .Case([&](nest::AheadOp ahead) -> Value { return ahead.getPosition(); })
      .Case<nest::PrefetchOp, nest::PrefetchRowOp, nest::PrefetchLineOp>(
          [](auto) { return Value(); })
      .Default(failure());
}

} // namespace texc::conversion
