// The loops of a sparse nest over the levels of its operands.
#include "compiler/Transforms/Loops/SparseLoops.h"

using namespace mlir;
using namespace texc::sparse;

namespace texc::loops {

using arith::CmpIPredicate;

/// The type of a sparse tensor's arrays of offsets and of indices.
static MemRefType getIndexArrayType(Value tensor) {
  const bool isWide = cast<kernel::SparseType>(tensor.getType()).getWide();
  return getVectorType(IntegerType::get(tensor.getContext(), isWide ? 64 : 32));
}

Value SparseLoops::getLevelSize(int factor, int level) {
  return nest::SizeOp::create(b, b.getIndexType(), levels[factor], level);
}

Value SparseLoops::getLevelIndices(int factor, int level) {
  return nest::IndicesOp::create(b, getIndexArrayType(op.getInputs()[factor]), levels[factor],
                                 level);
}

Value SparseLoops::loadIndex(Value array, Value position) {
  return arith::IndexCastOp::create(b, b.getIndexType(), b.load(array, position));
}

std::pair<Value, Value> SparseLoops::getChildren(int factor, int level) {
  if (level == 0)
    return factor == 0 ? part : std::pair(b.index(0), getLevelSize(factor, 0));
  if (walk.getLayout(factor).format == Format::Fcoo)
    return segment;
  const Value offsets =
      nest::OffsetsOp::create(b, getIndexArrayType(op.getInputs()[factor]), levels[factor], level);
  const Value parent = positions[factor];
  return {loadIndex(offsets, parent), loadIndex(offsets, b.add(parent, b.index(1)))};
}

/// The first level of CSR and CSC has a position for every index, so its loop counts the index.
static bool countsIndex(const Loop &loop, const Walk &walk) {
  return loop.levels.first == 0 && walk.getLayout(loop.factor).isCompressed();
}

std::string SparseLoops::namePosition(const Loop &loop) const {
  const std::string &index = indexNames[getIndex(loop.factor, loop.levels.first)];
  if (countsIndex(loop, walk))
    return index;
  return loop.levels.end > loop.levels.first + 1 ? "p" : "p" + index;
}

void SparseLoops::openLoop(size_t depth) {
  const Loop &loop = plan.loops[depth];
  const auto [begin, end] = getChildren(loop.factor, loop.levels.first);
  if (depth > 0 || getFormat() != Format::Fcoo) {
    positions[loop.factor] = b.openLoop(namePosition(loop), begin, end);
    return;
  }
  const ValueRange arguments = b.open(nest::SegmentsOp::create(b, levels[0], begin, end),
                                      {namePosition(loop), "begin", "end"});
  positions[0] = arguments[0];
  segment = {arguments[1], arguments[2]};
}

/// Finds the indices at the loop's position. What follows is skipped if one of them repeats an
/// earlier index, as in A[i,i], and differs from it.
void SparseLoops::readIndices(const Loop &loop) {
  const Value position = positions[loop.factor];
  if (countsIndex(loop, walk)) {
    subscripts[getIndex(loop.factor, 0)] = position;
    return;
  }
  for (const int level : llvm::seq(loop.levels.first, loop.levels.end)) {
    const int index = getIndex(loop.factor, level);
    const Value stored = loadIndex(getLevelIndices(loop.factor, level), position);
    if (llvm::is_contained(loop.repeats, level))
      b.openIf(b.compare(CmpIPredicate::eq, stored, subscripts[index]));
    else
      subscripts[index] = named(indexNames[index], stored);
  }
}

/// One for each probe of the loop, or null where each search starts afresh.
SmallVector<Value> SparseLoops::createCursors(size_t depth) {
  return llvm::map_to_vector(plan.loops[depth].probes, [&](const Probe &probe) -> Value {
    if (!probe.resumes || probe.isDirect || isRowLoop(depth))
      return {};
    const auto [begin, end] = getChildren(probe.factor, probe.level);
    return nest::CursorOp::create(b, b.getType<nest::CursorType>(),
                                  getLevelIndices(probe.factor, probe.level), begin, end);
  });
}

/// What follows is skipped unless the factor has the index.
void SparseLoops::openProbe(const Probe &probe, Value cursor) {
  const int index = getIndex(probe.factor, probe.level);
  Value &position = positions[probe.factor];
  if (probe.isDirect) {
    position = subscripts[index];
    return;
  }
  const auto [begin, end] = getChildren(probe.factor, probe.level);
  position = nest::FindOp::create(b, b.getIndexType(), getLevelIndices(probe.factor, probe.level),
                                  begin, end, subscripts[index], cursor);
  b.openIf(b.compare(CmpIPredicate::sge, named("q" + indexNames[index], position), b.index(0)));
}

bool SparseLoops::isPlainSum(size_t depth) const {
  const Loop &loop = plan.loops[depth];
  return depth + 1 == plan.loops.size() && std::cmp_greater(depth, plan.resultDepth) &&
         loop.probes.empty() && loop.repeats.empty() && loop.statement->kept.empty() &&
         loop.statement->summed.empty() && loop.statement->partials.empty();
}

void SparseLoops::buildPlainSum(size_t depth) {
  const Loop &loop = plan.loops[depth];
  const auto [begin, end] = getChildren(loop.factor, loop.levels.first);
  auto sum = nest::SumEntriesOp::create(b, element, begin, end, depth == 1 ? scattered : Value());
  {
    const Guard guard(b);
    const ValueRange arguments = b.open(sum, {namePosition(loop), "prefetches"});
    positions[loop.factor] = arguments.front();
    if (sum.getFlag())
      scattered = arguments.back();
    readIndices(loop);
    prefetch(depth);
    b.yield(buildValue(*loop.statement));
  }
  const int temporary = loop.statement->target.number;
  nest::AddOp::create(b, sum, temporaries[temporary], ValueRange());
  flush(temporary, /*last=*/false);
}

void SparseLoops::buildInnerLoops(size_t depth) {
  const Loop &loop = plan.loops[depth];
  if (loop.accumulator)
    startAccumulator(depth);
  const std::vector<Value> outer = positions;
  if (depth + 1 < plan.loops.size())
    buildLoop(depth + 1);
  positions = outer;
  if (loop.accumulator)
    flush(*loop.accumulator, /*last=*/true);
  if (!loop.statement)
    return;
  for (const Statement &partial : loop.statement->partials)
    buildHoisted(partial);
  if (std::cmp_equal(depth, plan.resultDepth))
    return buildResult(*loop.statement);
  buildStatement(*loop.statement, /*adds=*/true);
  flush(loop.statement->target.number, /*last=*/false);
}

void SparseLoops::buildLoop(size_t depth) {
  if (isPlainSum(depth))
    return buildPlainSum(depth);
  const Loop &loop = plan.loops[depth];
  const SmallVector<Value> cursors = createCursors(depth);
  const Guard guard(b);
  if (!isRowLoop(depth))
    openLoop(depth);
  readIndices(loop);
  prefetch(depth);
  for (auto [probe, cursor] : llvm::zip_equal(loop.probes, cursors))
    openProbe(probe, cursor);
  if (loop.hoisted)
    buildHoisted(*loop.hoisted);
  if (!stripIndex || std::cmp_not_equal(depth, plan.resultDepth))
    return buildInnerLoops(depth);

  const ValueRange strip = b.open(nest::StripsOp::create(b, extents[*stripIndex], element),
                                  {indexNames[*stripIndex] + "0", "width"});
  stripStart = strip[0];
  stripWidth = strip[1];
  buildInnerLoops(depth);
  stripStart = stripWidth = Value();
}

} // namespace texc::loops
