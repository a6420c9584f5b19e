// The outside of a sparse nest: how threads share its work, and how its result is stored.
#include "compiler/Analysis/SparseLayouts.h"
#include "compiler/Transforms/Loops/SparseLoops.h"

using namespace mlir;
using namespace texc::sparse;

namespace texc::loops {

Value createLevels(OpBuilder &builder, kernel::SparseLoopsOp op, unsigned input) {
  const auto layout = cast<kernel::LayoutAttr>(op.getLayouts()[input]);
  return nest::LevelsOp::create(builder, op.getLoc(), builder.getType<nest::LevelsType>(layout),
                                op.getInputs()[input], input == 0 ? op.getOrderingAttr() : nullptr);
}

void buildLoops(NestBuilder &b, kernel::SparseLoopsOp op,
                const analysis::ExtentAnalysis &analysis) {
  SparseLoops(b, op, analysis).build();
}

SparseLoops::SparseLoops(NestBuilder &b, kernel::SparseLoopsOp op,
                         const analysis::ExtentAnalysis &analysis)
    : b(b), op(op), element(op.getAlpha().getType()) {
  const OperandRange inputs = op.getInputs();
  for (auto [input, names] : llvm::zip_equal(inputs, op.getInputIndices())) {
    Factor &factor = product.factors.emplace_back();
    for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(names)))
      factor.indices.push_back(addIndex(name, input, dimension, analysis));
    factor.tensor = static_cast<int>(llvm::find(inputs, input) - inputs.begin());
    if (isa<kernel::SparseType>(input.getType()))
      factor.sparsity.emplace();
  }
  for (const auto layout : op.getLayouts().getAsRange<kernel::LayoutAttr>())
    walk.operands.push_back({static_cast<int>(walk.operands.size()), analysis::getLayout(layout)});
  walk.operands.front().layout.ordering = analysis::getOrdering(op.getOrdering());

  const Value result = op.getOutputs().empty() ? op.getResult(0) : op.getOutputs().front();
  const bool isSparse = isa<kernel::SparseType>(result.getType());
  if (isSparse)
    target = nest::EmptyOp::create(b, result.getType(), op.getSizes());
  for (auto [dimension, name] : llvm::enumerate(algebra::getIndexNames(op.getResultIndices())))
    product.result.push_back(addIndex(name, result, dimension, analysis));
  plan = buildNest(product, walk, isSparse);
  subscripts.resize(extents.size());
  positions.resize(walk.operands.size());
  temporaries.resize(plan.temporaries.size());
  carries.resize(plan.temporaries.size());
  stripIndex = findStripIndex();
}

int SparseLoops::addIndex(const std::string &name, Value array, unsigned dimension,
                          const analysis::ExtentAnalysis &analysis) {
  const auto index = llvm::find(indexNames, name) - indexNames.begin();
  if (std::cmp_equal(index, indexNames.size())) {
    indexNames.push_back(name);
    // The kernel's own result does not exist within its loops; the `nest.empty` does.
    extents.push_back(b.extent(array.getDefiningOp() == op ? target : array, dimension));
    product.extents.push_back(analysis.getExtents(array)[dimension]);
  }
  return static_cast<int>(index);
}

int SparseLoops::getIndex(int factor, int level) const {
  return product.factors[factor].indices[walk.getLayout(factor).sparse[level]];
}

void SparseLoops::build() {
  for (const size_t factor : llvm::seq(walk.operands.size())) {
    levels.push_back(createLevels(b, op, factor));
    vectors.push_back(nest::ValuesOp::create(b, getVectorType(element), levels.back()));
  }
  for (const Value input : op.getInputs().drop_front(levels.size()))
    vectors.push_back(isa<MemRefType>(input.getType()) ? b.flatten(input) : Value());
  testForScattering();
  if (!op.getOutputs().empty())
    buildDense();
  else if (product.result.empty())
    buildScalar();
  else
    buildSparse();
}

Value SparseLoops::getWork() {
  constexpr int64_t perSearchedOperand = 8;
  const Statement &innermost = *plan.loops.back().statement;
  Indices dense = innermost.kept;
  dense.append(innermost.summed);
  return b.multiply(b.index(levels.size() > 1 ? perSearchedOperand : 1), getSize(dense));
}

bool SparseLoops::setsResult() {
  if (plan.output != Output::Owned || op.getAccumulate() || plan.resultDepth > 0 || plan.skips(0) ||
      plan.loops.front().levels.end > 1)
    return false;
  const bool isSlowest = product.result.back() == getIndex(0, 0);
  return walk.operands.front().layout.isCompressed() ||
         (isSlowest && (getFormat() == Format::Csf || getFormat() == Format::Fcoo));
}

Value SparseLoops::testForLongSums() {
  // An element gets a term for each value of these indices, with no accumulator between.
  const IndexSet summed = plan.loops[plan.resultDepth].known & ~toSet(product.result);
  if (!isNarrow(element) || summed.none())
    return {};
  const Indices &indices = product.factors.front().indices;
  if ((summed & ~toSet(indices)).any())
    return arith::ConstantOp::create(b, b.getBoolAttr(true));
  // Each entry of the first factor adds at most one term to an element, and only to those that it
  // shares its other indices with.
  SmallVector<int64_t> modes;
  for (auto [mode, index] : llvm::enumerate(indices))
    if (llvm::is_contained(product.result, index))
      modes.push_back(static_cast<int64_t>(mode));
  return nest::HasLongSumsOp::create(b, b.getI1Type(), op.getInputs().front(), modes);
}

template <class Op>
void SparseLoops::buildParts(Op parts, const std::string &targetName) {
  const ValueRange arguments = b.open(parts, {"begin", "end", targetName});
  part = {arguments[0], arguments[1]};
  target = arguments[2];
  allocateScratch();
  buildLoop(0);
}

void SparseLoops::buildDense() {
  const Value result = b.flatten(op.getOutputs().front());
  if (!op.getAccumulate() && !setsResult()) {
    nest::ClearOp::create(b, result);
  } else if (setsResult() && !walk.operands.front().layout.isCompressed()) {
    const Value listed = getLevelIndices(0, 0);
    nest::ClearOtherSlicesOp::create(b, op.getOutputs().front(), listed, getLevelSize(0, 0));
  }
  const Value inDouble = testForLongSums();
  if (getFormat() != Format::Hicoo)
    return buildParts(nest::PartsOp::create(b, levels[0], getWork(), result, inDouble,
                                            plan.output == Output::Shared),
                      "out");

  // Threads divide one of the result's modes. The longest is the most likely to balance.
  const Indices &indices = product.factors.front().indices;
  const auto length = [&](int index) {
    return llvm::is_contained(product.result, index) ? product.extents[index].estimate : -1;
  };
  const auto *longest = std::ranges::max_element(indices, {}, length);
  const IntegerAttr mode =
      length(*longest) < 0 ? nullptr : b.getI64IntegerAttr(longest - indices.begin());
  const ValueRange arguments = b.open(
      nest::BatchesOp::create(b, levels[0], getWork(), result, inDouble, mode), {"batch", "out"});
  levels[0] = arguments[0];
  vectors[0] = nest::ValuesOp::create(b, getVectorType(element), levels[0]);
  part = {b.index(0), getLevelSize(0, 0)};
  target = arguments[1];
  allocateScratch();
  buildLoop(0);
}

void SparseLoops::buildScalar() {
  auto total = nest::SumPartsOp::create(b, b.getF64Type(), levels[0], getWork());
  {
    const Guard guard(b);
    const ValueRange arguments = b.open(total, {"begin", "end"});
    part = {arguments[0], arguments[1]};
    target = b.local("total", {}, b.getF64Type());
    allocateScratch();
    buildLoop(0);
    b.yield(b.load(target));
  }
  b.yield(b.narrow(total, element));
}

void SparseLoops::buildSparse() {
  const Value result = target;
  b.yield(result);
  const Value source = op.getInputs().front();
  const kernel::LayoutAttr layout = analysis::getLayoutAttr(b.getContext(), plan.resultLayout);
  if (plan.output == Output::Entries)
    return buildParts(nest::CollectOp::create(b, result, levels[0], getWork(), layout), "entries");
  if (plan.output == Output::Pattern) {
    const Value values = nest::AssignPatternOp::create(b, getVectorType(element), result, source,
                                                       layout, nest::getLayout(levels[0]));
    return buildParts(
        nest::PartsOp::create(b, levels[0], getWork(), values, Value(), /*shared=*/false), "out");
  }
  const ValueRange arguments = b.open(nest::RowsOp::create(b, result, source, getWork(), layout),
                                      {indexNames[getIndex(0, 0)], "line"});
  positions[0] = arguments[0];
  target = arguments[1];
  allocateScratch();
  buildLoop(0);
}

} // namespace texc::loops
