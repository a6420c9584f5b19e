#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Contraction/Passes.h"
#include "compiler/Transforms/Contraction/Permutations.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::contraction {

#define GEN_PASS_DEF_LOWERUNFOLDINGSPASS
#include "compiler/Transforms/Contraction/Passes.h.inc"

namespace {

/// The name that `value` has or is about to be given, or else `otherwise`.
std::string getName(Value value, StringRef otherwise) {
  if (const std::optional<analysis::UserName> name = analysis::getEventualName(value))
    return name->text;
  if (auto source = value.getDefiningOp<kernel::KernelOpInterface>();
      source && source.getStepAttr())
    return source.getStepAttr().getName().str();
  return otherwise.str();
}

/// Reads through the permutations of a tensor that is stored anyway. Those of an einsum stay,
/// because its kernel can write in any order.
void skipPermutations(Value &tensor, uint64_t &mode) {
  while (auto einsum = tensor.getDefiningOp<algebra::EinsumOp>()) {
    if (!isPermutation(einsum))
      return;
    const Value input = einsum.getInputs().front();
    if (auto source = input.getDefiningOp<algebra::EinsumOp>(); source && !isPermutation(source))
      return;
    const algebra::IndexNames names = einsum.getInputNames(0);
    mode = llvm::find(names, einsum.getResultNames()[mode]) - names.begin();
    tensor = input;
  }
}

/// Whether `matrix` is a product that starts with a matrix stored by rows, and so is best stored by
/// rows too.
bool isMadeByRows(Value matrix) {
  auto product = matrix.getDefiningOp<algebra::ProductOp>();
  const auto type = cast<ShapedType>(matrix.getType());
  if (!product || type.getRank() != 2 || llvm::is_contained(type.getShape(), 1))
    return false;
  Operation *first = product.getFactors().front().getDefiningOp();
  auto einsum = dyn_cast_if_present<algebra::EinsumOp>(first);
  return einsum ? isPermutation(einsum) : isa_and_present<algebra::TransposeOp>(first);
}

class Lowering {
public:
  Lowering(func::FuncOp function, const planning::Machine &machine)
      : extents(function), machine(machine) {}

  Value lower(algebra::ReshapeOp op) {
    OpBuilder builder(op);
    const std::string name = getName(op, fmt::format("reshaped{}", ++count));
    const kernel::Step step{
        .formula = fmt::format("{} = reshape({})", name, getName(op.getInput(), "...")),
        .name = name,
        .seconds = analysis::forScalars(machine, op.getType())
                       .seconds(0, 2 * extents.estimateElements(op)),
        .reason = "the elements are needed in another shape"};
    return kernel::ReshapeOp::create(builder, op.getLoc(), kernel::Operand{op.getInput()},
                                     kernel::Operand{createEmpty(builder, op)}, step)
        .getResult(0);
  }

  const char *explainLeadingVectors(bool isGram) const {
    if (isGram)
      return "those of a semidefinite matrix are its eigenvectors";
    if (machine.isGpu())
      return "QR and an SVD, since a Gram matrix would need a test, and so a wait";
    return "the eigenvectors of the smaller Gram matrix serve if its eigenvalues are in range and "
           "the last one wanted is at least 1/256 of the first; otherwise QR and an SVD run";
  }

  Value lower(algebra::LeadingVectorsOp op) {
    OpBuilder builder(op);
    Value tensor = op.getInput();
    uint64_t mode = op.getMode();
    skipPermutations(tensor, mode);
    auto assume = tensor.getDefiningOp<algebra::AssumeOp>();
    const bool isGram =
        assume && bitEnumContainsAny(assume.getFacts().getFlags(),
                                     algebra::Property::SPD | algebra::Property::SPSD);

    const double elements = extents.estimateElements(tensor);
    const auto rows = static_cast<double>(extents.getExtents(op).front().estimate);
    const auto wanted = static_cast<double>(extents.getExtents(op).back().estimate);
    const double order = std::min(rows, elements / std::max(rows, 1.0));
    const double products = isGram ? 0 : elements * (order + (order < rows ? 2 * wanted : 0));
    const double reduction = (4 * order * order * order / 3) + (2 * order * order * wanted);
    constexpr double efficiencyOfReduction = 0.2;
    const std::string name = getName(op, fmt::format("vectors{}", ++count));
    const kernel::Step step{
        .formula =
            fmt::format("{} = leading_vectors({}, {})", name, getName(tensor, "..."), wanted),
        .name = name,
        .flops = products + reduction,
        .seconds = analysis::forScalars(machine, op.getType())
                       .seconds(products + (reduction / efficiencyOfReduction), elements),
        .reason = explainLeadingVectors(isGram)};
    if (isGram)
      return kernel::LeadingEigenvectorsOp::create(builder, op.getLoc(), kernel::Operand{tensor},
                                                   kernel::Operand{createEmpty(builder, op)}, step)
          .getResult(0);
    return kernel::LeadingVectorsOp::create(builder, op.getLoc(), TypeRange(op.getType()), tensor,
                                            mode, createEmpty(builder, op),
                                            kernel::StepAttr::get(builder.getContext(), step))
        .getResult(0);
  }

  Value lower(algebra::ColumnNormsOp op) {
    OpBuilder builder(op);
    algebra::readAsStored(op);
    const kernel::StepAttr step =
        getPassStep(op, "norms", fmt::format("column_norms({})", getName(op.getInput(), "...")),
                    op.getInput(), "a column whose squares overflow or underflow is scaled");
    if (isMadeByRows(op.getInput())) {
      op.getInputMutable().assign(
          algebra::TransposeOp::create(builder, op.getLoc(), op.getInput()));
      op.setMode(1 - op.getMode());
    }
    return kernel::ColumnNormsOp::create(builder, op.getLoc(), TypeRange(op.getType()),
                                         op.getInput(), op.getMode(), createEmpty(builder, op),
                                         step)
        .getResult(0);
  }

  Value lower(algebra::ReduceOp op) {
    OpBuilder builder(op);
    const bool isMaximum = op.getFunctionName() == algebra::Function::Max.name;
    const std::string name = getName(op, fmt::format("{}{}", isMaximum ? "max" : "prod", ++count));
    const double elements = extents.estimateElements(op.getInput());
    const kernel::Step step{
        .formula = fmt::format("{} = the {} in {}", name, isMaximum ? "maxima" : "products",
                               getName(op.getInput(), "...")),
        .name = name,
        .flops = elements,
        .seconds = analysis::forScalars(machine, op.getType()).seconds(elements, elements),
        .reason = "a reduction takes one pass"};
    return kernel::ReduceOp::create(builder, op.getLoc(), TypeRange(op.getType()),
                                    op.getFunctionName(), op.getInput(), op.getKept(),
                                    createEmpty(builder, op),
                                    kernel::StepAttr::get(builder.getContext(), step))
        .getResult(0);
  }

  Value lower(algebra::PositionsOp op) {
    OpBuilder builder(op);
    const std::string name = fmt::format("positions{}", ++count);
    return kernel::PositionsOp::create(builder, op.getLoc(), ArrayRef<kernel::Operand>(),
                                       kernel::Operand{createEmpty(builder, op)},
                                       kernel::Step{.formula = name + " = 1, 2, 3, ...",
                                                    .name = name,
                                                    .reason = "a condition compares indices"})
        .getResult(0);
  }

  Value lower(algebra::FitOp op) {
    OpBuilder builder(op);
    algebra::readAsStored(op);
    const ValueRange inputs = op.getInputs();
    const std::string formula = fmt::format("fit({}, ...)", getName(inputs.front(), "..."));
    const kernel::StepAttr step =
        inputs.size() == 1
            ? getPassStep(op, "fit", formula, inputs, "the residual is formed")
            : getPassStep(op, "fit", formula, inputs.drop_front(),
                          "the multiplied-out square serves if it is in range and the residual is "
                          "at least 1/32 of the tensor and of the model's terms; otherwise the "
                          "residual is computed block by block");
    return kernel::FitOp::create(builder, op.getLoc(), op.getType(), inputs, op.getNorm(),
                                 op.getSquare(), op.getInputIndices(), step);
  }

private:
  /// The step of a kernel that sums the squares of the elements of `read`.
  kernel::StepAttr getPassStep(Value result, StringRef stem, const std::string &formula,
                               ValueRange read, StringRef reason) {
    double elements = 0;
    for (const Value tensor : read)
      elements += extents.estimateElements(tensor);
    const std::string name = getName(result, stem.str() + std::to_string(++count));
    return kernel::StepAttr::get(
        result.getContext(), kernel::Step{.formula = name + " = " + formula,
                                          .name = name,
                                          .flops = 2 * elements,
                                          .seconds = analysis::forScalars(machine, result.getType())
                                                         .seconds(2 * elements, elements),
                                          .reason = reason.str()});
  }

  Value createEmpty(OpBuilder &builder, Value like) const {
    return extents.createEmpty(builder, like.getLoc(), extents.getExtents(like),
                               getElementTypeOrSelf(like));
  }

  const analysis::ExtentAnalysis extents;
  const planning::Machine machine;
  int count = 0;
};

struct LowerUnfoldingsPass : impl::LowerUnfoldingsPassBase<LowerUnfoldingsPass> {
  using Base::Base;

  void runOnOperation() override {
    Lowering lowering(getOperation(), analysis::getMachine(getOperation(), {.threads = threads}));
    // The ops are replaced together, since the analysis does not know the new values.
    SmallVector<std::pair<Value, Value>> replacements;
    getOperation().walk([&](Operation *op) {
      using namespace algebra;
      llvm::TypeSwitch<Operation *>(op)
          .Case<ColumnNormsOp, FitOp, LeadingVectorsOp, PositionsOp, ReduceOp, ReshapeOp>(
              [&](auto known) { replacements.emplace_back(known, lowering.lower(known)); });
    });
    for (auto [old, replacement] : replacements) {
      old.replaceAllUsesWith(replacement);
      old.getDefiningOp()->erase();
    }
  }
};

} // namespace
} // namespace texc::contraction
