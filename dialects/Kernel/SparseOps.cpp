#include "dialects/Kernel/KernelOps.h"

using namespace mlir;

namespace texc::kernel {

static LogicalResult verifyLayout(Operation *op, LayoutAttr layout, Type type) {
  const auto sparse = dyn_cast<SparseType>(type);
  if (!sparse || std::cmp_not_equal(layout.getSparse().size() + layout.getDense().size(),
                                    sparse.getShape().size()))
    return op->emitOpError() << "cannot store " << type << " as " << layout;
  return success();
}

LogicalResult LayoutAttr::verify(function_ref<InFlightDiagnostic()> emitError, SparseFormat format,
                                 ArrayRef<int> sparse, ArrayRef<int> dense) {
  const auto modes = llvm::to_vector(llvm::concat<const int>(sparse, dense));
  if (sparse.empty() ||
      !std::ranges::is_permutation(modes, llvm::to_vector(llvm::seq<int>(modes.size()))))
    return emitError() << "a layout lists each mode once, and at least one as sparse";
  const bool isCompressed = format == SparseFormat::Csr || format == SparseFormat::Csc;
  if (isCompressed &&
      (modes.size() != 2 || !dense.empty() || (sparse[0] == 0) != (format == SparseFormat::Csr)))
    return emitError() << "csr has the sparse modes [0, 1], and csc [1, 0]";
  if (format == SparseFormat::ModeSpecific && sparse.size() < 2)
    return emitError() << "mode_specific needs two sparse modes";
  if ((format == SparseFormat::Fcoo || format == SparseFormat::Hicoo) &&
      (sparse.size() < 2 || !dense.empty()))
    return emitError() << "fcoo and hicoo need two sparse modes, and have no dense ones";
  return success();
}

static LogicalResult verifyWalk(SparseLoopsOp op) {
  const ArrayAttr layouts = op.getLayouts();
  if (layouts.empty() || layouts.size() > op.getInputs().size())
    return op.emitOpError("needs a layout for each distinct sparse input, and at least one");
  const auto inputs =
      llvm::to_vector(llvm::map_range(llvm::seq(op.getInputs().size()), [&](size_t position) {
        return std::pair(op.getInputs()[position], op.getInputIndices()[position]);
      }));
  for (auto [position, input] : llvm::enumerate(inputs)) {
    const bool repeats = llvm::is_contained(ArrayRef(inputs).take_front(position), input);
    if (position >= layouts.size()) {
      if (isa<SparseType>(input.first.getType()) && !repeats)
        return op.emitOpError() << "has no layout for input " << position;
      continue;
    }
    const auto layout = cast<LayoutAttr>(layouts[position]);
    if (failed(verifyLayout(op, layout, input.first.getType())))
      return failure();
    if (position > 0 &&
        (repeats || !llvm::is_contained({SparseFormat::Csr, SparseFormat::Csc, SparseFormat::Csf},
                                        layout.getFormat())))
      return op.emitOpError() << "cannot search input " << position << " as " << layout;
  }
  return success();
}

/// Some walks meet the entries out of order, or have no pattern to hand on.
static LogicalResult verifyUnsortedWalk(SparseLoopsOp op, Type result) {
  const SparseFormat format = cast<LayoutAttr>(op.getLayouts()[0]).getFormat();
  if (!op.getOrdering() && format != SparseFormat::Fcoo && format != SparseFormat::Hicoo)
    return success();
  if (op.getLayouts().size() > 1 || isa<SparseType>(result))
    return op.emitOpError("needs a lone sparse input and no sparse result for this walk");
  if (format == SparseFormat::Hicoo && op.getOutputs().empty())
    return op.emitOpError("needs an output to walk hicoo");
  if (!llvm::is_contained(
          {SparseFormat::Coo, SparseFormat::Csf, SparseFormat::Fcoo, SparseFormat::Hicoo}, format))
    return op.emitOpError("can reorder only coo, csf, fcoo and hicoo");
  return success();
}

LogicalResult SparseLoopsOp::verify() {
  if (getOutputs().size() > 1 ||
      (getOutputs().empty() && (getNumResults() != 1 || getAccumulate())))
    return emitOpError("needs one output, or else one scalar or sparse result");
  const Type result =
      getOutputs().empty() ? getResult(0).getType() : getOutputs().front().getType();
  const auto sparse = dyn_cast<SparseType>(result);
  if (std::cmp_not_equal(getSizes().size(),
                         sparse ? cast<ShapedType>(result).getNumDynamicDims() : 0))
    return emitOpError("needs one size for each dynamic extent of a sparse result");
  if (const std::optional<uint64_t> divisor = getDivisor();
      divisor && (*divisor > 2 || getInputs().size() != (*divisor == 0 ? 1 : 2)))
    return emitOpError("needs one input beside its divisor");
  SmallVector<Type> types(getInputs().getTypes());
  SmallVector<Attribute> indices(getInputIndices().getValue());
  types.append({result, getAlpha().getType()});
  indices.append({getResultIndices(), ArrayAttr::get(getContext(), {})});
  return failure(failed(algebra::verifyIndices(*this, types, indices)) ||
                 failed(verifyWalk(*this)) || failed(verifyUnsortedWalk(*this, result)));
}

LogicalResult SparseMapOp::verifyRegions() {
  Block &body = *getBody();
  const Type element = getType().getElementType();
  auto yield = dyn_cast<YieldOp>(body.getTerminator());
  const auto isShared = [](Operation &op) {
    return !op.hasTrait<OpTrait::ConstantLike>() && !op.hasOneUse();
  };
  if (!yield || yield.getValue().getType() != element || body.getNumArguments() != 1 ||
      body.getArgument(0).getType() != element || llvm::any_of(body.without_terminator(), isShared))
    return emitOpError() << "needs a body that takes one " << element
                         << " and yields one, and uses each value that it computes once";
  return success();
}

LogicalResult SparseBandsOp::verify() {
  const ArrayRef<int64_t> stored = cast<ShapedType>(getInput().getType()).getShape();
  if (stored.size() != 2 || getType().getShape() != ArrayRef<int64_t>{stored[1], stored[1]})
    return emitOpError("needs a matrix, and gives a square one with as many columns");
  if (ShapedType::isDynamic(stored[0]) || std::cmp_less_equal(stored[0], getUpper()))
    return emitOpError("needs a fixed number of bands, with the main diagonal among them");
  return success();
}

LogicalResult SparseIdentityOp::verify() {
  const auto type = cast<ShapedType>(getType());
  if (type.getRank() != 2 || std::cmp_not_equal(getSizes().size(), type.getNumDynamicDims()))
    return emitOpError("needs a matrix, and one size for each dynamic extent");
  return success();
}

LogicalResult SparseZeroOp::verify() {
  if (std::cmp_not_equal(getSizes().size(), cast<ShapedType>(getType()).getNumDynamicDims()))
    return emitOpError("needs one size for each dynamic extent");
  return success();
}

LogicalResult SparseTriangleOp::verify() {
  return getType().getShape().size() == 2 ? success() : emitOpError("needs a matrix");
}

LogicalResult SparseReshapeOp::verify() {
  const auto from = cast<ShapedType>(getInput().getType());
  const auto to = cast<ShapedType>(getType());
  if (std::cmp_not_equal(getSizes().size(), to.getNumDynamicDims()))
    return emitOpError("needs one size for each dynamic extent");
  if (from.cloneWith(to.getShape(), from.getElementType()) != to)
    return emitOpError("cannot change the type of the elements or of the indices");
  return success();
}

static LogicalResult verifyKron(Operation *op, ValueRange inputs, ValueRange sizes) {
  const auto result = cast<ShapedType>(op->getResult(0).getType());
  const auto fits = [&](Type type) {
    const auto matrix = cast<ShapedType>(type);
    return matrix.getRank() == 2 &&
           matrix.cloneWith(result.getShape(), matrix.getElementType()) == result;
  };
  if (inputs.size() < 2 || result.getRank() != 2 || !llvm::all_of(inputs.getTypes(), fits))
    return op->emitOpError("needs two or more matrices that are stored as its result is");
  if (std::cmp_not_equal(sizes.size(), result.getNumDynamicDims()))
    return op->emitOpError("needs one size for each dynamic extent");
  return success();
}

LogicalResult SparseKronOp::verify() { return verifyKron(*this, getInputs(), getSizes()); }
LogicalResult KronOp::verify() { return verifyKron(*this, getInputs(), getSizes()); }

LogicalResult SparseFactorOp::verify() {
  const auto type = cast<ShapedType>(getInput().getType());
  if (type.getRank() != 2 || type.getDimSize(0) != type.getDimSize(1) ||
      type.getElementType() != getType().getElementType())
    return emitOpError() << "needs a square matrix of " << getType().getElementType();
  return success();
}

LogicalResult SparseSolveOp::verify() {
  const auto type = cast<ShapedType>(getOutput().getType());
  const Type element = getFactors().getType().getElementType();
  if (std::cmp_greater_equal(getMode(), type.getRank()) || type.getElementType() != element)
    return emitOpError() << "needs an array of " << element << " that has a mode " << getMode();
  return success();
}

LogicalResult SparseLeadingVectorsOp::verify() {
  const ArrayRef<int64_t> shape = getInput().getType().getShape();
  const auto hasRows = [&](Value matrix) {
    const auto type = cast<ShapedType>(matrix.getType());
    return type.getRank() == 2 && type.getDimSize(0) == shape[getMode()];
  };
  if (getMode() >= shape.size() || !hasRows(getGram()) || !hasRows(getOutput()))
    return emitOpError("needs matrices with a row for each value of the mode");
  return success();
}

LogicalResult SparseConvertOp::verify() {
  if (!getInput().getDefiningOp())
    return emitOpError("cannot change how an argument is held");
  return verifyLayout(*this, getLayout(), getInput().getType());
}

} // namespace texc::kernel
