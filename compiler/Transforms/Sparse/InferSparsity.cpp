#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_INFERSPARSITYPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

std::optional<std::string> getName(Value value) {
  if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
    return name->text;
  auto assume = value.getDefiningOp<AssumeOp>();
  return assume ? getName(assume.getInput()) : std::nullopt;
}

/// Restricted sums are choices too.
StringRef describe(const Function &function) {
  if (function.isCondition)
    return "a comparison";
  return function == Function::Where ? "a choice of elements" : function.name;
}

LogicalResult checkUse(OpOperand &use, const SparsityAnalysis &analysis) {
  Operation *op = use.getOwner();
  const std::optional<std::string> name = getName(use.get());
  const std::string subject = name ? *name + " is sparse" : "this operand is sparse";
  const std::string remedy = "write dense(" + name.value_or("...") + ") to work on a dense copy";
  if (applies(op, Function::Divide) && use.getOperandNumber() == 1)
    return emitError(op->getLoc())
           << "a sparse divisor is zero wherever it has no entry; " << remedy;
  if (auto elementwise = dyn_cast<ElementwiseOp>(op);
      elementwise && !elementwise.keepsZerosOf(use.getOperandNumber()))
    return emitError(op->getLoc()) << subject << ", but " << describe(elementwise.getFunction())
                                   << " does not keep its zeros; " << remedy;
  if (isMultilinear(op) && !readMultilinear(op, analysis.extents))
    return refuseLongProduct(op->getLoc());
  if (isMultilinear(op) || isStorageCast(op) ||
      isa<SumOp, ElementwiseOp, NormOp, DiagonalMatrixOp, DenseOp, SparseOp, PatternOp,
          ColumnNormsOp, FitOp, ReshapeOp, SliceOp, TriangleOp, UpdateOp, kernel::SparseFactorOp,
          kernel::KronOp, func::ReturnOp>(op))
    return success();
  if (auto vectors = dyn_cast<LeadingVectorsOp>(op)) {
    const auto rows = static_cast<double>(analysis.extents.getExtents(vectors).front().estimate);
    if (rows * rows <= analysis.extents.estimateElements(use.get()))
      return success();
  }
  if (isa<InverseOp, PseudoinverseOp>(op))
    return emitError(op->getLoc()) << subject << ", but its inverse would be dense; " << remedy;
  if (op->getNumRegions() > 0 || op->hasTrait<OpTrait::IsTerminator>())
    return emitError(op->getLoc())
           << "a sparse tensor cannot outlive the pass of a loop that assigns it; name it with "
              "let if only that pass needs it, or "
           << remedy;
  const StringRef what = isa<ReduceOp>(op) ? "this reduction" : op->getName().stripDialect();
  return emitError(op->getLoc()) << subject << ", but " << what << " needs a dense operand; "
                                 << remedy;
}

LogicalResult checkFormats(func::FuncOp function) {
  for (const Type type :
       llvm::concat<const Type>(function.getArgumentTypes(), function.getResultTypes())) {
    const StringAttr word = isStoredSparse(type) ? algebra::getStorage(type).getSparse() : nullptr;
    if (word && word != "auto" && !parseFormat(word))
      return emitError(function.getLoc()) << "the sparse format " << word.getValue()
                                          << " is unknown; <Sparse> lets the compiler choose one";
  }
  return success();
}

/// The Gram matrix of the unfolding is a sparse product, to be planned like any other.
void addGramMatrix(LeadingVectorsOp vectors) {
  ImplicitLocOpBuilder builder(vectors.getLoc(), vectors);
  const Value input = vectors.getInput();
  IndexNames left;
  for (const int mode : getModes(input))
    left.push_back("j" + std::to_string(mode));
  IndexNames right = left;
  left[vectors.getMode()] = "i";
  right[vectors.getMode()] = "k";
  const int64_t rows = vectors.getType().getDimSize(0);
  const Type type = vectors.getType().clone({rows, rows});
  const Value gram = EinsumOp::create(builder, type, ValueRange{input, input},
                                      ArrayRef<IndexNames>{left, right}, IndexNames{"i", "k"});
  vectors.getGramMutable().assign(DenseOp::create(builder, type, gram));
}

/// The denominator is needed only where the numerator has entries.
void sampleDenominator(ElementwiseOp quotient) {
  ImplicitLocOpBuilder builder(analysis::dropName(quotient.getLoc()), quotient);
  const Value pattern = PatternOp::create(builder, quotient.getType(), quotient.getOperand(0));
  quotient->setOperand(1, ElementwiseOp::create(builder, Function::Multiply,
                                                ValueRange{pattern, quotient.getOperand(1)}));
}

/// The fallback of a fit reads dense factors.
void makeFactorsDense(FitOp fit, const SparsityAnalysis &analysis) {
  ImplicitLocOpBuilder builder(fit.getLoc(), fit);
  for (OpOperand &factor : llvm::drop_begin(fit.getInputsMutable()))
    if (analysis.isSparse(factor.get()))
      factor.set(DenseOp::create(builder, factor.get().getType(), factor.get()));
}

/// A part is stored as its whole is.
void settleOperands(UpdateOp update, const SparsityAnalysis &analysis) {
  ImplicitLocOpBuilder builder(analysis::dropName(update.getLoc()), update);
  for (OpOperand *operand : {&update.getPartMutable(), &update.getInputMutable()})
    if (const Value value = operand->get(); analysis.isSparse(update))
      operand->set(makeSparse(builder, value, analysis));
    else if (analysis.isSparse(value))
      operand->set(DenseOp::create(builder, value.getType(), value));
}

void settleResult(func::FuncOp function, OpOperand &result, bool valueIsSparse) {
  const Value stored = result.get();
  const bool isSparse = isStoredSparse(stored.getType());
  if (isSparse == valueIsSparse)
    return;
  ImplicitLocOpBuilder builder(stored.getLoc(), result.getOwner());
  StorageAttr storage = algebra::getStorage(stored.getType());
  Value value = castStorage(builder, storage ? lookThroughStorageCast(stored) : stored, nullptr);
  if (isSparse)
    value = SparseOp::create(builder, value.getType(), value);
  else if (function.getResultAttr(result.getOperandNumber(), inferredAttr))
    storage = getSparseStorage(builder.getContext(), "auto");
  else
    value = DenseOp::create(builder, value.getType(), value);
  result.set(castStorage(builder, value, storage));
}

struct InferSparsity : impl::InferSparsityPassBase<InferSparsity> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!hasSparseOperands(function))
      return;
    const SparsityAnalysis analysis(function);
    const WalkResult checked = function.walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (analysis.isSparse(use.get()) && failed(checkUse(use, analysis)))
          return WalkResult::interrupt();
      return WalkResult::advance();
    });
    if (checked.wasInterrupted() || failed(checkFormats(function)))
      return signalPassFailure();

    for (OpOperand &result : function.front().getTerminator()->getOpOperands())
      settleResult(function, result, analysis.isSparse(result.get()));
    function.setType(FunctionType::get(&getContext(), function.getArgumentTypes(),
                                       function.front().getTerminator()->getOperandTypes()));
    SmallVector<Operation *> functions;
    function.walk([&](Operation *op) {
      if (auto fit = dyn_cast<FitOp>(op))
        makeFactorsDense(fit, analysis);
      if (auto update = dyn_cast<UpdateOp>(op))
        settleOperands(update, analysis);
      auto elementwise = dyn_cast<ElementwiseOp>(op);
      if (isa<NormOp, ColumnNormsOp, LeadingVectorsOp, FitOp>(op) &&
          analysis.isSparse(op->getOperand(0)))
        functions.push_back(op);
      else if (elementwise && elementwise.getFunction() == Function::Divide &&
               analysis.isSparse(elementwise))
        sampleDenominator(elementwise);
    });
    for (Operation *op : functions) {
      readAsStored(op);
      if (auto vectors = dyn_cast<LeadingVectorsOp>(op); vectors && !vectors.getGram())
        addGramMatrix(vectors);
    }
    // Only now, since a new value at a reused address would inherit stale facts.
    for (Operation &op : llvm::make_early_inc_range(function.front()))
      if (isStorageCast(&op) && op.use_empty())
        op.erase();
  }
};

} // namespace
} // namespace texc::sparse
