#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Parts.h"
#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

/// Without a hint, a tensor is planned for this many entries in each slice of its longest mode.
constexpr double defaultEntriesPerSlice = 10;

static double getDefaultEntries(ArrayRef<Extent> shape) {
  return defaultEntriesPerSlice *
         static_cast<double>(std::ranges::max(shape, {}, &Extent::estimate).estimate);
}

SparsityAnalysis::SparsityAnalysis(func::FuncOp function) : extents(function) {
  for (const BlockArgument argument : function.getArguments()) {
    if (!isStoredSparse(argument.getType()))
      continue;
    const unsigned position = argument.getArgNumber();
    const auto hint = function.getArgAttrOfType<IntegerAttr>(position, nonzerosAttr);
    Sparsity &sparsity = sparsities[argument] =
        withEntries(argument, hint ? static_cast<double>(hint.getInt())
                                   : getDefaultEntries(extents.getExtents(argument)));
    if (const auto fibers = function.getArgAttrOfType<DenseI64ArrayAttr>(position, fibersAttr);
        fibers && sparsity.modes.size() < 16 && fibers.size() == 1 << sparsity.modes.size())
      sparsity.fibers.assign(fibers.asArrayRef().begin(), fibers.asArrayRef().end());
    sparsity.declared = getDeclaredFormat(argument.getType());
    sparsity.cached = {getNaturalLayout(sparsity.declared, sparsity.modes.size())};
  }
  function.walk([&](Operation *op) {
    if (isStorageCast(op) || isa<kernel::KronOp>(op) ||
        (op->getNumResults() == 1 && isa<IndexedOpInterface>(op)))
      visit(op);
  });
}

std::optional<Sparsity> SparsityAnalysis::getSparsity(Value value) const {
  const auto found = sparsities.find(value);
  return found == sparsities.end() ? std::nullopt : std::optional(found->second);
}

Sparsity SparsityAnalysis::withEntries(Value value, double entries) const {
  return {getModes(value), std::min(entries, extents.estimateElements(value))};
}

Sparsity SparsityAnalysis::ofDiagonal(Value value) const {
  return withEntries(value, static_cast<double>(extents.getExtents(value).front().estimate));
}

double SparsityAnalysis::getBytes(Value value, const Sparsity &sparsity) const {
  const SmallVector<Extent> shape = extents.getExtents(value);
  return sparseBytes({{shape.begin(), shape.end()}, {}, {}}, {getModes(value), sparsity},
                     analysis::getScalarBytes(value.getType()));
}

void SparsityAnalysis::visit(Operation *op) {
  const Value result = op->getResult(0);
  if (auto update = dyn_cast<UpdateOp>(op))
    startSparseBlocks(update);
  if (const std::optional<Sparsity> sparsity = infer(op))
    sparsities[result] = *sparsity;
  else if (makesDiagonal(op))
    diagonals.insert(result);
}

static bool startsFromZeros(UpdateOp update) { return update.getInput().getDefiningOp<ZeroOp>(); }

void SparsityAnalysis::startSparseBlocks(UpdateOp update) {
  if (!isSparse(update.getPart()) || isSparse(update.getInput()) ||
      update.getPart().getType().getRank() != 2 || update.getType().getRank() != 2)
    return;
  SmallVector<UpdateOp> chain{update};
  while (!startsFromZeros(chain.back())) {
    auto earlier = chain.back().getInput().getDefiningOp<UpdateOp>();
    if (!earlier || !earlier->hasOneUse())
      return;
    chain.push_back(earlier);
  }
  double entries = 0;
  for (UpdateOp each : llvm::reverse(chain)) {
    entries += countValues(each.getPart());
    sparsities[each] = withEntries(each, entries);
  }
}

bool SparsityAnalysis::makesDiagonal(Operation *op) const {
  const SmallVector<Extent> shape = extents.getExtents(op->getResult(0));
  if (shape.size() != 2 || shape[0].isOne() || shape[1].isOne())
    return false;
  if (isa<IdentityOp, DiagonalMatrixOp>(op))
    return true;
  if (auto slice = dyn_cast<SliceOp>(op))
    return isDiagonal(slice.getInput()) && analysis::isPrincipal(slice, extents);
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  const bool keepsZeros =
      elementwise
          ? elementwise.getFunction().keepsZeros()
          : isa<ScaleOp, TransposeOp, AssumeOp, InverseOp, SumOp, ProductOp, TriangleOp>(op);
  return keepsZeros && shape[0] == shape[1] && llvm::all_of(op->getOperands(), [&](Value operand) {
           return isDiagonal(operand) || !isa<ShapedType>(operand.getType());
         });
}

std::optional<Sparsity> SparsityAnalysis::getOperandSparsity(Value value) const {
  return isDiagonal(value) ? ofDiagonal(value) : getSparsity(value);
}

double SparsityAnalysis::countValues(Value value) const {
  const SmallVector<Extent> shape = extents.getExtents(value);
  return Product{{shape.begin(), shape.end()}, {}, {}}.storage(
      {getModes(value), getOperandSparsity(value)});
}

std::optional<Sparsity> SparsityAnalysis::inferSum(Operation *op) const {
  double entries = 0;
  for (const Value term : op->getOperands()) {
    if (!getOperandSparsity(term))
      return std::nullopt;
    entries += countValues(term);
  }
  return withEntries(op->getResult(0), entries);
}

std::optional<Sparsity> SparsityAnalysis::infer(Operation *op) const {
  const Value result = op->getResult(0);
  if (isStorageCast(op))
    return getSparsity(op->getOperand(0));
  if (isa<SparseOp>(op) && op->getOperand(0).getDefiningOp<ZeroOp>())
    return withEntries(result, 0);
  if (auto band = isa<SparseOp>(op) ? op->getOperand(0).getDefiningOp<BandMatrixOp>() : nullptr)
    return withEntries(result, extents.estimateElements(band.getInput()));
  if (auto sparse = dyn_cast<SparseOp>(op))
    return getOperandSparsity(sparse.getInput())
        .value_or(withEntries(result, getDefaultEntries(extents.getExtents(result))));
  if (isa<DenseOp>(op) || llvm::none_of(op->getOperands(), [&](Value in) { return isSparse(in); }))
    return std::nullopt;
  if (isa<SumOp>(op))
    return inferSum(op);
  if (auto kron = dyn_cast<kernel::KronOp>(op)) {
    double entries = 1;
    for (const Value factor : kron.getInputs())
      entries *= countValues(factor);
    return withEntries(result, entries);
  }
  if (isa<ReshapeOp>(op))
    return withEntries(result, countValues(op->getOperand(0)));
  if (isa<TriangleOp>(op))
    return withEntries(result, (countValues(op->getOperand(0)) / 2) + 1);
  if (isa<SliceOp>(op)) {
    const Value whole = op->getOperand(0);
    return withEntries(result, countValues(whole) * extents.estimateElements(result) /
                                       std::max(extents.estimateElements(whole), 1.0) +
                                   1);
  }
  if (auto update = dyn_cast<UpdateOp>(op))
    return isSparse(update.getInput())
               ? withEntries(result, countValues(update.getInput()) + countValues(update.getPart()))
               : getSparsity(result);
  if (isa<DiagonalMatrixOp>(op))
    return ofDiagonal(result);
  if (std::optional<Multilinear> read = readMultilinear(op, extents)) {
    for (auto [factor, tensor] : llvm::zip_equal(read->product.factors, read->tensors))
      factor.sparsity = getOperandSparsity(tensor);
    return read->product.inferSparsity();
  }
  const std::optional<Sparsity> input = getSparsity(op->getOperand(0));
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  if (input && (elementwise ? elementwise.keepsZerosOf(0) : isa<PatternOp>(op)))
    return Sparsity{input->modes, input->entries};
  return std::nullopt;
}

Value makeSparse(ImplicitLocOpBuilder &builder, Value value, const SparsityAnalysis &analysis,
                 bool isDiagonal) {
  const Type type = value.getType();
  if (analysis.isSparse(value))
    return value;
  Value source = value;
  while (auto assume = source.getDefiningOp<AssumeOp>())
    source = assume.getInput();
  const SmallVector<Extent> extents = analysis.extents.getExtents(value);
  if (source.getDefiningOp<IdentityOp>() || !(isDiagonal || analysis.isDiagonal(value)) ||
      extents[0] != extents[1])
    return SparseOp::create(builder, type, source);
  const Value identity = IdentityOp::create(
      builder, type, analysis.extents.createSizes(builder, builder.getLoc(), extents));
  return ProductOp::create(builder, type,
                           ValueRange{value, SparseOp::create(builder, type, identity)});
}

std::optional<Format> getDeclaredFormat(Type type) {
  return isStoredSparse(type) ? parseFormat(algebra::getStorage(type).getSparse()) : std::nullopt;
}

bool hasSparseOperands(func::FuncOp function) {
  const auto stop = [](SparseOp) { return WalkResult::interrupt(); };
  return function.getBody().hasOneBlock() &&
         (llvm::any_of(function.getArgumentTypes(), isStoredSparse) ||
          llvm::any_of(function.getResultTypes(), isStoredSparse) ||
          function.walk(stop).wasInterrupted());
}

Setting getSetting(Value value, const planning::Machine &machine) {
  Setting setting{analysis::forScalars(machine, value.getType())};
  if (Operation *op = value.getDefiningOp())
    setting.repetitions = std::max(getRepetitions(op), 1.0);
  if (machine.memoryLimit > 0)
    setting.spareBytes = static_cast<double>(machine.memoryLimit);
  return setting;
}

} // namespace texc::sparse
