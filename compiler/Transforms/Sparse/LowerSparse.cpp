#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/SparseLayouts.h"
#include "compiler/Transforms/Sparse/Lowering.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_LOWERSPARSEPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

/// Whether an extent or the number of entries is expected to overflow 32 bits.
static bool isHuge(Value value, const SparsityAnalysis &analysis) {
  constexpr int64_t most = std::numeric_limits<int32_t>::max();
  return analysis.isSparse(value) &&
         (llvm::any_of(analysis.extents.getExtents(value),
                       [](const Extent &extent) { return extent.estimate > most; }) ||
          (isa<BlockArgument>(value) && analysis.getSparsity(value)->entries > most));
}

/// What the runtime makes where no kernel chooses.
static Sparsity madeByRuntime(const Sparsity &sparsity) {
  return {sparsity.modes, sparsity.entries, {}, getNaturalLayout({}, sparsity.modes.size())};
}

Lowering::Lowering(func::FuncOp function, const planning::Machine &machine,
                   std::optional<Ordering> ordering)
    : function(function), machine(machine), ordering(ordering), analysis(function),
      commentary(function, machine), builder(function.getLoc(), function.getContext()) {
  const auto huge = [&](Value value) { return isHuge(value, analysis); };
  needsWideIndices = llvm::any_of(function.getArguments(), huge) ||
                     llvm::any_of(function.front().getTerminator()->getOperands(), huge);
  function.walk([&](Operation *op) {
    needsWideIndices |= isa<ReshapeOp, UpdateOp, kernel::KronOp>(op) && huge(op->getResult(0));
  });
  for (const Value argument : function.getArguments())
    if (const std::optional<Sparsity> sparsity = analysis.getSparsity(argument)) {
      sparsities[argument] = *sparsity;
      // A conversion sorts in as much memory again.
      takenBytes += 2 * analysis.getBytes(argument, *sparsity);
    }
  function.walk(
      [&](SparseOp op) { takenBytes += analysis.getBytes(op, *analysis.getSparsity(op)); });
}

kernel::SparseType Lowering::getSparseType(Type type) const {
  return kernel::SparseType::get(cast<ShapedType>(type).getShape(), getElementTypeOrSelf(type),
                                 needsWideIndices);
}

void Lowering::define(Value result, Value replacement, std::optional<Sparsity> sparsity) {
  replacements.map(result, replacement);
  replaced.push_back(result.getDefiningOp());
  if (sparsity)
    sparsities[result] = *sparsity;
}

Value Lowering::createOne(Value like) {
  return arith::ConstantOp::create(builder, builder.getFloatAttr(getElementTypeOrSelf(like), 1));
}

kernel::StepAttr Lowering::getStep(Value result, const std::string &formula, double entries,
                                   double flopsPerEntry, StringRef reason) {
  const std::string name = commentary.name(result);
  return kernel::StepAttr::get(
      builder.getContext(),
      kernel::Step{.formula = name == formula ? name : name + " = " + formula,
                   .name = name,
                   .flops = entries * flopsPerEntry,
                   .seconds =
                       analysis::forScalars(machine, result.getType()).seconds(0, 3 * entries),
                   .reason = reason.str()});
}

Value Lowering::createMap(StringRef name, Value input, Value result,
                          function_ref<Value(Value)> compute) {
  const std::string formula = fmt::format("{}({})", name.str(), commentary.spell(input));
  auto map = kernel::SparseMapOp::create(
      builder, getNew(input).getType(), getNew(input),
      getStep(result, formula, sparsities.at(input).entries, 1, "only the stored values change"));
  const OpBuilder::InsertionGuard restore(builder);
  Block *body =
      builder.createBlock(&map.getRegion(), {}, getElementTypeOrSelf(input), builder.getLoc());
  kernel::YieldOp::create(builder, compute(body->getArgument(0)));
  return map;
}

void Lowering::lowerSparse(SparseOp op) {
  const Value input = op.getInput();
  if (auto einsum = input.getDefiningOp<EinsumOp>(); einsum && !replacements.contains(input))
    if (const Multilinear nest = readNest(einsum); nest.product.inferSparsity()) {
      replaced.push_back(einsum);
      return defineSparseNest(nest, op);
    }
  if (isSparse(input))
    return define(op, getNew(input), sparsities.at(input));

  const Sparsity sparsity =
      madeByRuntime(analysis.withEntries(op, analysis.getSparsity(op)->entries));
  const Type type = getSparseType(op.getType());
  if (auto zero = input.getDefiningOp<ZeroOp>())
    return define(
        op,
        kernel::SparseZeroOp::create(builder, type, zero.getSizes(), getStep(op, "0", 0, 0, "")),
        sparsity);
  if (auto band = input.getDefiningOp<BandMatrixOp>())
    return define(op,
                  kernel::SparseBandsOp::create(
                      builder, type, getNew(band.getInput()), band.getUpper(),
                      getStep(op, commentary.spell(input), sparsity.entries, 0,
                              "in sparse storage, since bands cannot hold what is made of it")),
                  sparsity);
  if (auto identity = input.getDefiningOp<IdentityOp>())
    return define(op,
                  kernel::SparseIdentityOp::create(builder, type, identity.getSizes(),
                                                   getStep(op, "I", sparsity.entries, 0, "")),
                  sparsity);
  define(op,
         kernel::SparseCompressOp::create(
             builder, type, getNew(input),
             getStep(op, commentary.spell(input), sparsity.entries, 0,
                     "the result is declared sparse, so its zeros are dropped")),
         sparsity);
}

void Lowering::lowerSum(SumOp sum) {
  struct Scaled {
    Value coefficient;
    Value tensor;
    std::string text;
  };
  double entries = 0;
  SmallVector<Scaled> terms;
  for (const Value term : sum.getTerms()) {
    auto scale = term.getDefiningOp<ScaleOp>();
    const Value tensor = scale ? scale.getInput() : term;
    entries += sparsities.at(tensor).entries;
    terms.push_back(
        {scale ? getNew(scale.getFactor()) : createOne(sum), getNew(tensor),
         (scale ? commentary.spell(scale.getFactor()) + " * " : "") + commentary.spell(tensor)});
  }
  Scaled total = terms.front();
  for (const Scaled &term : llvm::drop_begin(terms)) {
    const Value added =
        kernel::SparseAddOp::create(builder, total.tensor.getType(), total.coefficient,
                                    total.tensor, term.coefficient, term.tensor,
                                    getStep(sum, total.text + " + " + term.text, entries, 1,
                                            "merges the sorted entries of both"));
    total = {createOne(sum), added, commentary.spell(sum)};
  }
  define(sum, total.tensor, madeByRuntime(analysis.withEntries(sum, entries)));
}

/// A function of the values keeps the layout that its input has, or is expected to arrive in.
static Sparsity afterMap(Sparsity sparsity) {
  if (!sparsity.made)
    sparsity.made = getNaturalLayout(sparsity.declared, sparsity.modes.size());
  return {sparsity.modes, sparsity.entries, {}, sparsity.made};
}

void Lowering::lowerElementwise(ElementwiseOp op) {
  const Value input = op.getInputs().front();
  const Function &function = op.getFunction();
  const auto apply = [&](Value value) {
    SmallVector<Value, 2> arguments{value};
    // The body sees nothing outside it.
    if (op.getPositiveExponent())
      arguments.push_back(builder.clone(*op.getInputs().back().getDefiningOp())->getResult(0));
    return createScalarOp(builder, op.getLoc(), function, arguments);
  };
  define(op, createMap(function.name, input, op, apply), afterMap(sparsities.at(input)));
}

void Lowering::lowerReshape(ReshapeOp op) {
  const Sparsity sparsity = madeByRuntime(*analysis.getSparsity(op));
  const kernel::StepAttr step =
      getStep(op, "reshape(" + commentary.spell(op.getInput()) + ")", sparsity.entries, 0,
              "renumbers the entries, and sorts them");
  define(op,
         kernel::SparseReshapeOp::create(builder, getSparseType(op.getType()),
                                         getNew(op.getInput()), op.getSizes(), step),
         sparsity);
}

LogicalResult Lowering::lowerKron(kernel::KronOp op) {
  SmallVector<Value> inputs;
  SmallVector<std::string> names;
  for (const Value factor : op.getInputs()) {
    if (!isSparse(factor))
      return op.emitOpError("needs sparse matrices");
    inputs.push_back(getNew(factor));
    names.push_back(commentary.spell(factor));
  }
  const Sparsity sparsity = madeByRuntime(*analysis.getSparsity(op));
  const kernel::StepAttr step =
      getStep(op, "kron(" + llvm::join(names, ", ") + ")", sparsity.entries, 1,
              "each row is made in order from one row of each factor");
  define(op,
         kernel::SparseKronOp::create(builder, getSparseType(op.getType()), inputs, op.getSizes(),
                                      step),
         sparsity);
  return success();
}

LogicalResult Lowering::lower(Operation *op) {
  builder.setInsertionPoint(op);
  builder.setLoc(op->getLoc());
  const auto sparse = [&](Value operand) { return isSparse(operand); };
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  const bool allSparse = llvm::all_of(op->getOperands(), sparse);
  if (auto factor = dyn_cast<kernel::SparseFactorOp>(op))
    return lowerFactor(factor);
  if (auto kron = dyn_cast<kernel::KronOp>(op))
    return lowerKron(kron);
  if (auto solve = dyn_cast<kernel::SparseSolveOp>(op))
    lowerSolve(solve);
  else if (auto logdet = dyn_cast<kernel::SparseLogdetOp>(op))
    logdet.setStepAttr(getDeterminantStep(op, "logdet"));
  else if (auto sign = dyn_cast<kernel::SparseDetSignOp>(op))
    sign.setStepAttr(getDeterminantStep(op, "sign of det"));
  else if (auto wrapper = dyn_cast<SparseOp>(op))
    lowerSparse(wrapper);
  else if (isa<DenseOp>(op) && !allSparse)
    define(op->getResult(0), getNew(op->getOperand(0)));
  else if (llvm::none_of(op->getOperands(), sparse) || isa<func::ReturnOp>(op))
    return success();
  else if (isStorageCast(op))
    define(op->getResult(0), getNew(op->getOperand(0)), sparsities.at(op->getOperand(0)));
  else if (auto einsum = dyn_cast<EinsumOp>(op))
    lowerEinsum(einsum);
  else if (isa<ScaleOp>(op) && llvm::all_of(op->getUsers(), llvm::IsaPred<SumOp>))
    define(op->getResult(0), getNew(op->getOperand(1)), sparsities.at(op->getOperand(1)));
  else if (isa<SumOp>(op) && allSparse)
    lowerSum(cast<SumOp>(op));
  else if (applies(op, Function::Divide) && allSparse)
    lowerQuotient(elementwise);
  else if (elementwise && elementwise.keepsZerosOf(0) &&
           (op->getNumOperands() == 1 || elementwise.getPositiveExponent()))
    lowerElementwise(elementwise);
  else if (auto pattern = dyn_cast<PatternOp>(op))
    define(pattern,
           createMap("pattern", pattern.getInput(), pattern,
                     [&](Value value) { return createOne(value); }),
           afterMap(sparsities.at(pattern.getInput())));
  else if (auto slice = dyn_cast<SliceOp>(op))
    lowerSlice(slice);
  else if (auto triangle = dyn_cast<TriangleOp>(op))
    lowerTriangle(triangle);
  else if (auto update = dyn_cast<UpdateOp>(op);
           update && isSparse(update.getPart()) && isSparse(update.getInput()))
    lowerUpdate(update);
  else if (auto reshape = dyn_cast<ReshapeOp>(op))
    lowerReshape(reshape);
  else if (auto norm = dyn_cast<NormOp>(op))
    lowerNorm(norm);
  else if (auto norms = dyn_cast<ColumnNormsOp>(op))
    lowerColumnNorms(norms);
  else if (auto vectors = dyn_cast<LeadingVectorsOp>(op); vectors && vectors.getGram())
    lowerLeadingVectors(vectors);
  else if (auto fit = dyn_cast<FitOp>(op))
    lowerFit(fit);
  else
    return op->emitOpError("has a sparse operand that texc-order-sparse should have taken");
  return success();
}

/// Brings a result into its declared format.
void Lowering::deliver(OpOperand &result) {
  const Value value = lookThroughStorageCast(result.get());
  const std::optional<Format> format =
      getDeclaredFormat(function.getResultTypes()[result.getOperandNumber()]);
  if (!format || !isSparse(value))
    return;
  const Sparsity &sparsity = sparsities.at(value);
  const Layout layout = getDeliveredLayout(*format, sparsity, getModes(value).size());
  if (!sparsity.made || sparsity.made == layout)
    return;
  builder.setInsertionPoint(result.getOwner());
  builder.setLoc(value.getLoc());
  const kernel::Step step{
      .formula = fmt::format("store {} in {}", commentary.spell(value), getTitle(*format).str()),
      .seconds = conversionSeconds(sparsity.entries),
      .reason = "it was made in " + getTitle(sparsity.made->format).str()};
  kernel::SparseConvertOp::create(builder, getNew(value),
                                  analysis::getLayoutAttr(builder.getContext(), layout),
                                  kernel::StepAttr::get(builder.getContext(), step));
}

void Lowering::markIntermediates() {
  for (Operation *op : replaced)
    if (const Value value = op->getResult(0); isSparse(value) && !isa<ScaleOp>(op))
      if (Operation *producer = getNew(value).getDefiningOp()) {
        const double bytes = std::min(analysis.getBytes(value, sparsities.at(value)), 9e18);
        producer->setAttr(kernel::heldBytesAttr,
                          builder.getI64IntegerAttr(static_cast<int64_t>(bytes)));
      }
  for (const Value result : function.front().getTerminator()->getOperands())
    if (Operation *producer = getNew(result).getDefiningOp())
      producer->removeAttr(kernel::heldBytesAttr);
}

LogicalResult Lowering::run() {
  // The arguments keep their storage while it is read, and kernels take these in their place.
  SmallVector<UnrealizedConversionCastOp> standIns;
  builder.setInsertionPointToStart(&function.front());
  for (const Value argument : function.getArguments())
    if (isSparse(argument)) {
      standIns.push_back(
          UnrealizedConversionCastOp::create(builder, getSparseType(argument.getType()), argument));
      replacements.map(argument, standIns.back().getResult(0));
    }
  SmallVector<Operation *> ops;
  function.getBody().walk([&](Operation *op) {
    if (!isa<UnrealizedConversionCastOp>(op))
      ops.push_back(op);
  });
  for (Operation *op : ops)
    if (!llvm::is_contained(replaced, op) && failed(lower(op)))
      return failure();
  Operation *terminator = function.front().getTerminator();
  for (OpOperand &result : terminator->getOpOperands())
    deliver(result);
  markIntermediates();

  for (Operation *op : replaced)
    if (Value result = op->getResult(0); replacements.contains(result))
      result.replaceAllUsesWith(getNew(result));
  for (Operation *op : replaced)
    op->dropAllReferences();
  for (Operation *op : replaced)
    op->erase();
  for (UnrealizedConversionCastOp standIn : standIns) {
    standIn.getOperand(0).setType(standIn.getType(0));
    standIn.replaceAllUsesWith(standIn.getOperands());
    standIn.erase();
  }
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(), terminator->getOperandTypes()));
  return success();
}

namespace {

struct LowerSparse : impl::LowerSparsePassBase<LowerSparse> {
  using Base::Base;

  void runOnOperation() override {
    const std::optional<Ordering> ordering = parseOrdering(reorder);
    if (!ordering && reorder != "auto") {
      emitError(getOperation().getLoc()) << "unknown ordering '" << StringRef(reorder) << "'";
      return signalPassFailure();
    }
    const planning::Machine machine =
        analysis::getMachine(getOperation(), {.threads = threads, .memoryLimit = memoryLimit});
    if (hasSparseOperands(getOperation()) &&
        failed(Lowering(getOperation(), machine, ordering).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace texc::sparse
