// The statements inside a sparse nest, with their temporaries and their loops over dense indices.
#include "compiler/Transforms/Loops/SparseLoops.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace texc::sparse;

namespace texc::loops {

using Kind = sparse::Array::Kind;

Value SparseLoops::getSize(ArrayRef<int> indices) {
  return b.product(llvm::map_to_vector(indices, [&](int index) { return extents[index]; }));
}

std::optional<int64_t> SparseLoops::getFixedSize(ArrayRef<int> indices) const {
  int64_t size = 1;
  for (const int index : indices) {
    if (!product.extents[index].isFixed())
      return std::nullopt;
    size *= product.extents[index].estimate;
  }
  return size;
}

SparseLoops::Elements SparseLoops::getElements(sparse::Array array) const {
  const auto getBlock = [](const Layout &layout, const Indices &indices) {
    return llvm::map_to_vector<6>(llvm::reverse(layout.dense),
                                  [&](int mode) { return indices[mode]; });
  };
  if (array.kind == Kind::Temporary)
    return {temporaries[array.number], plan.temporaries[array.number], {}, isStrip(array.number)};
  if (array.kind == Kind::Factor) {
    const Factor &factor = product.factors[array.number];
    if (!factor.sparsity)
      return {vectors[array.number], factor.indices};
    const int walked = getOriginal(product, array.number);
    return {vectors[walked], getBlock(walk.getLayout(walked), factor.indices), positions[walked]};
  }
  if (plan.output == Output::Owned || plan.output == Output::Shared)
    return {target, product.result};
  const Indices block = getBlock(plan.resultLayout, product.result);
  return plan.output == Output::Pattern ? Elements{target, block, positions[0]}
                                        : Elements{resultBlock, block};
}

std::optional<sparse::Array> SparseLoops::findDivisor() {
  if (op.getDivisor().value_or(0) == 0)
    return std::nullopt;
  // Of two factors, only a row of the divisor can be hoisted, as a copy.
  if (const std::optional<Statement> &copy = plan.loops.front().hoisted)
    return copy->target;
  return sparse::Array{Kind::Factor, static_cast<int>(*op.getDivisor() - 1)};
}

Value SparseLoops::getOffset(const Elements &elements) {
  Value offset = b.index(0);
  for (auto [dimension, index] : llvm::enumerate(elements.indices)) {
    const bool isShifted = stripStart && index == stripIndex && !elements.isStrip;
    const Value stride = getSize(ArrayRef(elements.indices).take_front(dimension));
    offset = b.advance(offset, stride,
                       isShifted ? b.add(stripStart, subscripts[index]) : subscripts[index]);
  }
  return elements.block ? b.advance(offset, getSize(elements.indices), elements.block) : offset;
}

SmallVector<Value, 1> SparseLoops::getSubscripts(const Elements &elements) {
  if (cast<MemRefType>(elements.array.getType()).getRank() == 0)
    return {};
  return {getOffset(elements)};
}

Value SparseLoops::read(const Elements &elements) {
  if (!isa<MemRefType>(elements.array.getType()))
    return elements.array;
  return b.load(elements.array, getSubscripts(elements));
}

Value SparseLoops::slice(Value vector, Value offset, Value length) {
  const OpFoldResult stride = b.getIndexAttr(1);
  return memref::SubViewOp::create(b, vector, ArrayRef<OpFoldResult>(offset),
                                   ArrayRef(getAsOpFoldResult(length)), ArrayRef(stride));
}

bool SparseLoops::fitsStack(int temporary) const {
  constexpr int64_t mostElements = 4096;
  const std::optional<int64_t> size = getFixedSize(plan.temporaries[temporary]);
  return size && *size > 0 && *size <= mostElements;
}

std::optional<int> SparseLoops::findStripIndex() const {
  constexpr int64_t widestRow = 64;
  const Loop &last = plan.loops[plan.resultDepth];
  if (!last.accumulator || last.statement->kept.size() != 1)
    return std::nullopt;
  const Indices &kept = last.statement->kept;
  if (plan.temporaries[*last.accumulator] != kept ||
      getFixedSize(kept).value_or(widestRow + 1) <= widestRow)
    return std::nullopt;
  // Work that does not depend on the index would be repeated for each strip.
  for (const Loop &loop : ArrayRef(plan.loops).drop_front(plan.resultDepth))
    if (loop.statement && (loop.statement->kept != kept || !loop.statement->summed.empty() ||
                           !loop.statement->partials.empty()))
      return std::nullopt;
  return kept.front();
}

bool SparseLoops::isStrip(int temporary) const {
  return stripIndex &&
         llvm::any_of(plan.loops, [&](const Loop &loop) { return loop.accumulator == temporary; });
}

std::string SparseLoops::nameTemporary(int temporary) const {
  const auto hoists = [&](const Loop &loop) {
    return loop.hoisted && loop.hoisted->target.number == temporary;
  };
  return llvm::any_of(plan.loops, hoists) ? "weight" : "sum";
}

/// Each thread allocates its large temporaries once, outside all loops.
void SparseLoops::allocateScratch() {
  for (const int temporary : llvm::seq<int>(plan.temporaries.size()))
    if (!fitsStack(temporary) && !isStrip(temporary))
      temporaries[temporary] = named(
          nameTemporary(temporary),
          nest::ScratchOp::create(b, getVectorType(element), getSize(plan.temporaries[temporary])));
}

void SparseLoops::startAccumulator(size_t depth) {
  const int temporary = *plan.loops[depth].accumulator;
  const Indices &indices = plan.temporaries[temporary];
  const std::string name = nameTemporary(temporary);
  Value &sums = temporaries[temporary];
  if (indices.empty())
    sums = b.local(name, {}, element);
  else if (isStrip(temporary))
    sums =
        named(name, nest::LocalOp::create(b, getVectorType(element), stripWidth, /*zeroed=*/true));
  else if (fitsStack(temporary))
    sums = b.local(name, *getFixedSize(indices), element);
  else
    nest::ClearOp::create(b, sums);
  // A `nest.sum_entries` takes care of its own length.
  if (isNarrow(element) && !isPlainSum(depth + 1))
    carries[temporary] = nest::CarryOp::create(b, b.getType<nest::CarryType>(), sums);
}

void SparseLoops::flush(int temporary, bool last) {
  if (carries[temporary])
    nest::FlushOp::create(b, carries[temporary], temporaries[temporary], last);
}

void SparseLoops::buildHoisted(const Statement &statement) {
  for (const Statement &partial : statement.partials)
    buildHoisted(partial);
  const int temporary = statement.target.number;
  if (statement.kept.empty()) {
    temporaries[temporary] = named(nameTemporary(temporary), buildValue(statement));
    return;
  }
  if (fitsStack(temporary))
    temporaries[temporary] =
        b.local(nameTemporary(temporary), *getFixedSize(statement.kept), element, /*zeroed=*/false);
  buildStatement(statement, /*adds=*/false);
}

/// The loops over `indices`, outermost first. Neighbours that are contiguous in every array of the
/// statement share one. Each subscript is 0 until a loop sets it.
SmallVector<SparseLoops::Counter> SparseLoops::groupIndices(const Indices &indices,
                                                            const Statement &statement) {
  SmallVector<Elements> arrays{getElements(statement.target)};
  for (const sparse::Array operand : statement.operands)
    arrays.push_back(getElements(operand));
  const auto areAdjacent = [&](int slow, int fast) {
    return llvm::all_of(arrays, [&](const Elements &array) {
      const auto *found = llvm::find(array.indices, fast);
      const auto count = llvm::count(array.indices, fast);
      return count == llvm::count(array.indices, slow) &&
             (count == 0 || (count == 1 && found + 1 != array.indices.end() && found[1] == slow));
    });
  };
  SmallVector<Indices> groups;
  for (const int index : indices) {
    subscripts[index] = b.index(0);
    if (product.extents[index].isOne())
      continue;
    if (groups.empty() || !areAdjacent(groups.back().back(), index))
      groups.emplace_back();
    groups.back().push_back(index);
  }
  return llvm::map_to_vector(groups, [&](const Indices &group) {
    const auto names =
        llvm::map_range(llvm::reverse(group), [&](int index) { return indexNames[index]; });
    return Counter{llvm::join(names, ""), stripWidth ? stripWidth : getSize(group), group.back()};
  });
}

void SparseLoops::openCounters(ArrayRef<Counter> counters) {
  for (const auto &[name, count, index] : counters)
    subscripts[index] = b.openRange(name, count);
}

Value SparseLoops::getCoefficient(const Statement &statement) {
  if (statement.target.kind != Kind::Result || isConstant(op.getAlpha(), 1) || op.getDivisor() == 0)
    return {};
  return op.getAlpha();
}

Value SparseLoops::multiply(Value first, ArrayRef<Elements> factors) {
  for (const Elements &factor : factors)
    first = factor.divides ? arith::DivFOp::create(b, first, read(factor))
                           : b.times(first, read(factor));
  return first;
}

Value SparseLoops::sumOver(ArrayRef<Counter> counters, ArrayRef<Elements> factors) {
  if (counters.empty())
    return multiply(Value(), factors);
  const Counter &outer = counters.front();
  return b.sum(nest::Summation::Row, outer.name, outer.count, [&](Value counter) {
    subscripts[outer.index] = counter;
    return sumOver(counters.drop_front(), factors);
  });
}

/// Operands are multiplied in the order of the loops that they depend on, so that a compiler can
/// hoist the leading products without reassociating. A divisor comes last.
Value SparseLoops::buildValue(const Statement &statement) {
  const SmallVector<Counter> sums = groupIndices(statement.summed, statement);
  Indices loops = statement.kept;
  loops.append(statement.summed);
  const auto getInnermost = [&](const Elements &array) {
    if (array.divides)
      return loops.size() + 1;
    size_t depth = loops.size();
    while (depth > 0 && !llvm::is_contained(array.indices, loops[depth - 1]))
      --depth;
    return depth;
  };
  auto operands = llvm::map_to_vector(statement.operands, [&](sparse::Array array) {
    Elements elements = getElements(array);
    elements.divides = array == findDivisor();
    return elements;
  });
  llvm::stable_sort(operands, [&](const Elements &left, const Elements &right) {
    return getInnermost(left) < getInnermost(right);
  });
  const ArrayRef<Elements> outside = ArrayRef(operands).take_while([&](const Elements &array) {
    return sums.empty() || getInnermost(array) <= statement.kept.size();
  });
  const Value scale = multiply(getCoefficient(statement), outside);
  const Value value = b.times(scale, sumOver(sums, ArrayRef(operands).drop_front(outside.size())));
  return statement.target.kind == Kind::Result && op.getDivisor() == 0
             ? arith::DivFOp::create(b, value, op.getAlpha())
             : value;
}

/// Makes the innermost loop one update of a row, if its length is fixed, every array is contiguous
/// along it, and a compiler might not vectorise it well by itself.
bool SparseLoops::buildRowUpdates(const Statement &statement, ArrayRef<Counter> counters,
                                  bool adds) {
  constexpr int64_t widestVector = 8;
  if (counters.empty() || !statement.summed.empty() || op.getDivisor())
    return false;
  const Counter &row = counters.back();
  const int64_t length = getConstantIntValue(row.count).value_or(0);
  if (length < 2 || (counters.size() == 1 && length % widestVector == 0))
    return false;
  const auto isRow = [&](const Elements &array) {
    return llvm::count(array.indices, row.index) == 1 &&
           *llvm::find_if(array.indices,
                          [&](int index) { return !product.extents[index].isOne(); }) == row.index;
  };
  SmallVector<Elements> rows;
  SmallVector<Elements> scalars;
  for (const sparse::Array operand : statement.operands) {
    const Elements array = getElements(operand);
    (llvm::is_contained(array.indices, row.index) ? rows : scalars).push_back(array);
  }
  const Elements written = getElements(statement.target);
  if (rows.empty() || !isRow(written) || !llvm::all_of(rows, isRow))
    return false;

  openCounters(counters.drop_back());
  const auto sliceOf = [&](const Elements &array) {
    return slice(array.array, getOffset(array), row.count);
  };
  const Value updated = sliceOf(written);
  const Value scale = multiply(getCoefficient(statement), scalars);
  nest::UpdateRowOp::create(b, updated, scale ? scale : b.real(element, 1),
                            llvm::map_to_vector(rows, sliceOf), adds);
  return true;
}

void SparseLoops::buildStatement(const Statement &statement, bool adds) {
  const Guard guard(b);
  const SmallVector<Counter> counters = groupIndices(statement.kept, statement);
  if (buildRowUpdates(statement, counters, adds))
    return;
  openCounters(counters);
  const Value value = buildValue(statement);
  const Elements written = getElements(statement.target);
  if (adds)
    nest::AddOp::create(b, value, written.array, getSubscripts(written));
  else
    memref::StoreOp::create(b, value, written.array, getSubscripts(written));
}

void SparseLoops::buildResult(const Statement &statement) {
  const auto found = llvm::map_to_vector(
      plan.resultLayout.sparse, [&](int mode) { return subscripts[product.result[mode]]; });
  if (plan.output == Output::Rows) {
    nest::InsertOp::create(b, target, found.back(), buildValue(statement));
    return;
  }
  if (plan.output == Output::Entries)
    resultBlock = named("block", nest::BlockOp::create(b, getVectorType(element), target, found));
  buildStatement(statement, /*adds=*/plan.output != Output::Pattern && !setsResult());
}

} // namespace texc::loops
