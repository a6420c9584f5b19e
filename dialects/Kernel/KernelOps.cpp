#include "dialects/Kernel/KernelOps.h"

#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "dialects/Kernel/Ops.cpp.inc"

using namespace mlir;

namespace texc::kernel {

ParseResult MapOp::parse(OpAsmParser &parser, OperationState &state) {
  return failure(parseKernel(parser, state) || parser.parseRegion(*state.addRegion()));
}

void MapOp::print(OpAsmPrinter &printer) {
  printKernel(printer, *this);
  printer << ' ';
  printer.printRegion(getRegion());
}

static bool broadcastsTo(const Operand &input, const Operand &output) {
  const auto inputType = cast<ShapedType>(input.value.getType());
  const auto outputType = cast<ShapedType>(output.value.getType());
  if (inputType.getRank() > 2 || outputType.getRank() > 2)
    return inputType.getShape() == outputType.getShape();
  const algebra::MatrixShape from = input.getShape();
  const algebra::MatrixShape to = output.getShape();
  return (from.rows == to.rows || from.rows == 1) &&
         (from.columns == to.columns || from.columns == 1);
}

LogicalResult MapOp::verifyRegions() {
  if (getOutputs().size() != 1)
    return emitOpError("needs one destination");
  if (failed(verifyAccesses(*this)))
    return failure();
  const SmallVector<Operand> operands = getAccessedOperands(*this);
  for (auto [position, operand] : llvm::enumerate(operands))
    if (!broadcastsTo(operand, operands.back()) ||
        (operand.access.structure == Structure::Band && !operand.access.diagonal))
      return emitOpError() << "operand " << position << " does not fit the destination";

  const Type element = getElementTypeOrSelf(getOutputs().front());
  const auto isElement = [&](Type type) { return getElementTypeOrSelf(type) == element; };
  auto yield = dyn_cast<YieldOp>(getBody()->getTerminator());
  if (getBody()->getNumArguments() != operands.size() || !yield ||
      !llvm::all_of(getBody()->getArgumentTypes(), isElement) ||
      !llvm::all_of(getOperandTypes(), isElement) || !isElement(yield.getValue().getType()))
    return emitOpError() << "needs a body that takes one " << element
                         << " for each operand and yields one";
  return success();
}

LogicalResult ReduceOp::verify() {
  return algebra::verifyReduction(*this, getFunctionName(), getInput().getType(), getKept(),
                                  getOutput().getType());
}

template <class Op>
static LogicalResult verifyPart(Op op, Value whole, Value part) {
  return algebra::verifyPart(op, whole.getType(), part.getType(), op.getOffsets(), op.getSizes(),
                             op.getSteps());
}

LogicalResult ExtractOp::verify() { return verifyPart(*this, getInput(), getOutput()); }
LogicalResult InsertOp::verify() { return verifyPart(*this, getOutput(), getInput()); }
LogicalResult SparseExtractOp::verify() { return verifyPart(*this, getInput(), getResult()); }
LogicalResult SparseInsertOp::verify() { return verifyPart(*this, getInput(), getPart()); }
LogicalResult ViewOp::verify() { return verifyPart(*this, getViewSource(), getResult()); }

Value getViewedArray(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewOp>())
    buffer = view.getViewSource();
  return buffer;
}

LogicalResult WorkspaceOp::verify() {
  if (getSizes().size() != getType().getNumDynamicDims())
    return emitOpError("needs one size for each dynamic extent");
  return success();
}

LogicalResult BySizeOp::verify() {
  const auto isTerm = [&](Attribute term) {
    const auto numbers = dyn_cast<DenseF64ArrayAttr>(term);
    return numbers && std::cmp_equal(numbers.size(), getSizes().size() + 1);
  };
  const auto isPolynomial = [&](Attribute cost) {
    return isa<ArrayAttr>(cost) && llvm::all_of(cast<ArrayAttr>(cost), isTerm);
  };
  if (getPlans().empty() || getCosts().size() != getPlans().size() ||
      getPurposes().size() != getPlans().size())
    return emitOpError("needs at least one plan, and a cost and a purpose for each");
  if (!llvm::all_of(getCosts(), isPolynomial))
    return emitOpError("needs a coefficient, and an exponent for each size, in every term");
  return success();
}

bool isGuardTest(Operation *op) {
  return isa<ExpectCloseOp, ExpectConditionedOp, ExpectFactorOp, ExpectFullRankOp>(op);
}

bool canFail(Operation *op) {
  const auto find = [](Operation *nested) {
    auto call = dyn_cast<CallInterface>(nested);
    const bool fails = nested->hasTrait<MayBreakDown>() || (call && call.getSubject());
    return fails ? WalkResult::interrupt() : WalkResult::advance();
  };
  return op->walk(find).wasInterrupted();
}

void walkUsualPath(Region &region, function_ref<void(Operation *)> visit) {
  for (Operation &op : region.getOps()) {
    visit(&op);
    for (Region &nested : op.getRegions().take_front(isa<GuardOp, BySizeOp>(op) ? 1 : SIZE_MAX))
      walkUsualPath(nested, visit);
  }
}

bool overwritesDestination(Operation *op) {
  if (isa<FusedOp>(op))
    return true;
  if (!isa<MapOp, CopyOp, GemmOp, SymmOp, GemvOp, SymvOp, GerOp, GbmmOp>(op))
    return false;
  const Access access = getAccessedOperands(op).back().access;
  if (access.structure != Structure::General || access.diagonal)
    return false;
  if (auto map = dyn_cast<MapOp>(op))
    return map.getBody()->getArguments().back().use_empty();
  const Value beta = op->getOperands().drop_back().back();
  return isa<CopyOp>(op) || matchPattern(beta, m_AnyZeroFloat());
}

bool isAlignedWithDestination(OpOperand &operand) {
  if (!isa<MapOp>(operand.getOwner()))
    return false;
  const SmallVector<Operand> operands = getAccessedOperands(operand.getOwner());
  const auto &[value, access] = operands[operand.getOperandNumber()];
  const auto &[destination, written] = operands.back();
  if (value.getType() != destination.getType())
    return false;
  if (access.structure == Structure::Band || written.structure == Structure::Band)
    return access == written;
  return access.transposed == written.transposed && access.diagonal == written.diagonal;
}

} // namespace texc::kernel
