#include "dialects/Kernel/Contractions.h"

#include "dialects/Kernel/KernelOps.h"

#include <algorithm>

using namespace mlir;

namespace texc::kernel {

using algebra::getIndexNames;
using algebra::IndexNames;

SmallVector<IndexedArray> getIndexedArrays(ValueRange values, ArrayAttr indices) {
  SmallVector<IndexedArray> arrays;
  for (auto [value, names] : llvm::zip_equal(values, indices))
    arrays.push_back({value, getIndexNames(names)});
  return arrays;
}

ParseResult parseCoefficients(OpAsmParser &parser, Type &alpha, Type &beta) {
  const ParseResult result = parser.parseType(alpha);
  beta = alpha;
  return result;
}

void printCoefficients(OpAsmPrinter &printer, Operation *, Type alpha, Type) { printer << alpha; }

ParseResult parseIndexedArrays(OpAsmParser &parser,
                               SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands,
                               SmallVectorImpl<Type> &types, ArrayAttr &indices) {
  SmallVector<Attribute> lists;
  const ParseResult result = parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&] {
    ArrayAttr names;
    if (parser.parseOperand(operands.emplace_back()) || parseIndexNames(parser, names))
      return ParseResult(failure());
    lists.push_back(names);
    return parser.parseColonType(types.emplace_back());
  });
  indices = parser.getBuilder().getArrayAttr(lists);
  return result;
}

void printIndexedArrays(OpAsmPrinter &printer, Operation *op, ValueRange operands, TypeRange,
                        ArrayAttr indices) {
  printer << '(';
  llvm::interleaveComma(llvm::zip_equal(operands, indices), printer, [&](auto pair) {
    const auto [operand, names] = pair;
    printer << operand;
    printIndexNames(printer, op, cast<ArrayAttr>(names));
    printer << " : " << operand.getType();
  });
  printer << ')';
}

template <class Op>
static LogicalResult verifyOperands(Op op, std::optional<size_t> inputs) {
  if (inputs && op.getInputs().size() != *inputs)
    return op.emitOpError() << "needs " << *inputs << " inputs";
  const bool isScalar = op.getOutputs().empty() && isa<LoopsOp>(op.getOperation());
  if (op.getOutputs().size() != 1 && !isScalar)
    return op.emitOpError("needs one output");
  if (isScalar ? op.getResultTypes() != TypeRange(op.getAlpha().getType())
               : llvm::any_of(op.getResultTypes(), llvm::IsaPred<FloatType>))
    return op.emitOpError("returns a scalar if and only if it has no output");
  if (op.getInputIndices().size() != op.getInputs().size() ||
      op.getOutputIndices().size() != op.getOutputs().size())
    return op.emitOpError("needs one list of indices for each operand");

  const Attribute none = ArrayAttr::get(op.getContext(), {});
  SmallVector<Attribute> indices{none};
  llvm::append_range(indices, op.getInputIndices());
  indices.push_back(none);
  llvm::append_range(indices, op.getOutputIndices());
  if (failed(algebra::verifyIndices(op, op->getOperandTypes(), indices)))
    return failure();
  for (const Attribute list : op.getOutputIndices()) {
    const IndexNames names = getIndexNames(list);
    for (const std::string &name : names)
      if (llvm::count(names, name) > 1)
        return op.emitOpError() << "repeats index " << name << " in its output";
  }
  return success();
}

/// The indices of each input and then of the output, without those of extent 1.
template <class Op>
static SmallVector<IndexNames> getSignificantIndices(Op op) {
  SmallVector<IndexedArray> arrays = getIndexedArrays(op.getInputs(), op.getInputIndices());
  arrays.append(getIndexedArrays(op.getOutputs(), op.getOutputIndices()));
  SmallVector<IndexNames> lists(op.getInputs().size() + 1);
  for (auto [array, list] : llvm::zip(arrays, lists))
    for (auto [name, extent] :
         llvm::zip_equal(array.indices, cast<ShapedType>(array.value.getType()).getShape()))
      if (extent != 1)
        list.push_back(name);
  return lists;
}

/// Checks that `listed` has each of the operands' indices once, and no other.
static LogicalResult verifyCoverage(Operation *op, ArrayRef<IndexNames> operands,
                                    const IndexNames &listed) {
  IndexNames all;
  for (const IndexNames &names : operands)
    all.append(names);
  for (const std::string &name : llvm::concat<const std::string>(all, listed))
    if (llvm::count(listed, name) != 1 || !llvm::is_contained(all, name))
      return op->emitOpError() << "must list each index whose extent is not 1 once, unlike "
                               << name;
  return success();
}

LogicalResult GettOp::verify() {
  if (getBlocking() && (getBlocking()->size() != 3 || std::ranges::min(*getBlocking()) < 0))
    return emitOpError("needs three block sizes, none negative");
  return verifyOperands(*this, 2);
}

LogicalResult PermuteOp::verify() { return verifyOperands(*this, 1); }

LogicalResult LoopGemmOp::verify() {
  if (failed(verifyOperands(*this, 2)))
    return failure();
  const SmallVector<IndexNames> operands = getSignificantIndices(*this);
  const IndexNames loops = getIndexNames(getLoops());
  IndexNames listed = loops;
  // Each group is in two of A, B and C, and absent from the third.
  for (auto [attribute, lacking] : {std::pair(getM(), 1U), {getN(), 0U}, {getK(), 2U}}) {
    const IndexNames group = getIndexNames(attribute);
    listed.append(group);
    for (auto [position, names] : llvm::enumerate(operands)) {
      const auto count = llvm::count_if(
          names, [&](const std::string &name) { return llvm::is_contained(group, name); });
      if (static_cast<size_t>(count) != (position == lacking ? 0 : group.size()) ||
          (count > 0 && std::ranges::search(names, group).empty()))
        return emitOpError() << "cannot fuse " << attribute << " into one dimension of a GEMM";
    }
  }
  const auto isFree = [&](const std::string &name) {
    return llvm::is_contained(operands.back(), name);
  };
  if (!std::ranges::is_partitioned(loops, isFree))
    return emitOpError("needs its summed loops innermost");
  if (getBatched() && (loops.empty() || !isFree(loops.front())))
    return emitOpError("can batch only a loop over an index of its output");
  return verifyCoverage(*this, operands, listed);
}

LogicalResult LoopsOp::verify() {
  if (failed(verifyOperands(*this, std::nullopt)))
    return failure();
  const SmallVector<IndexNames> operands = getSignificantIndices(*this);
  const IndexNames order = getIndexNames(getOrder());
  const auto isSummed = [&](const std::string &name) {
    return !llvm::is_contained(operands.back(), name);
  };
  if (!std::is_partitioned(llvm::find_if(order, isSummed), order.end(), isSummed))
    return emitOpError("needs its summed loops adjacent");
  if (getParallel() && (order.empty() || (isSummed(order.front()) && !operands.back().empty())))
    return emitOpError("can share among threads only a loop over an index of its output");
  return verifyCoverage(*this, operands, order);
}

LogicalResult ColumnNormsOp::verify() {
  const ArrayRef<int64_t> shape = cast<ShapedType>(getInput().getType()).getShape();
  if (getMode() >= shape.size() ||
      cast<ShapedType>(getOutput().getType()).getShape() != shape.slice(getMode(), 1))
    return emitOpError("needs an element for each value of the mode");
  return success();
}

LogicalResult FitOp::verify() {
  if (failed(algebra::verifyModel(*this, getInputs().getTypes(), getInputIndices())))
    return failure();
  if (llvm::any_of(getInputs().drop_front().getTypes(), llvm::IsaPred<SparseType>))
    return emitOpError("needs dense factors");
  return success();
}

} // namespace texc::kernel
