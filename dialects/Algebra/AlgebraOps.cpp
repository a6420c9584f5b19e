#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

/// The type of the result and of the operands, and then that of the last one if it differs.
static ParseResult parseSharedType(OpAsmParser &parser,
                                   ArrayRef<OpAsmParser::UnresolvedOperand> operands,
                                   SmallVectorImpl<Type> &operandTypes, Type &type) {
  if (parser.parseType(type))
    return failure();
  operandTypes.assign(operands.size(), type);
  if (operands.empty() || failed(parser.parseOptionalComma()))
    return success();
  return parser.parseType(operandTypes.back());
}

static void printSharedType(OpAsmPrinter &printer, Operation *, ValueRange, TypeRange operandTypes,
                            Type type) {
  printer << type;
  if (operandTypes.back() != type)
    printer << ", " << operandTypes.back();
}

static ParseResult parseKeyword(OpAsmParser &parser, StringAttr &keyword) {
  StringRef word;
  if (parser.parseKeyword(&word))
    return failure();
  keyword = parser.getBuilder().getStringAttr(word);
  return success();
}

static void printKeyword(OpAsmPrinter &printer, Operation *, StringAttr keyword) {
  printer << keyword.getValue();
}

#define GET_OP_CLASSES
#include "dialects/Algebra/Ops.cpp.inc"

namespace texc::algebra {

static MatrixShape shapeOf(Value value) { return getMatrixShape(value.getType()); }

static LogicalResult verifySquare(Operation *op, Value value) {
  if (shapeOf(value) != shapeOf(value).transposed())
    return op->emitOpError() << "needs a square matrix, not " << value.getType();
  return success();
}

static LogicalResult verifyResultShape(Operation *op, MatrixShape expected) {
  const Type type = op->getResult(0).getType();
  if (getMatrixShape(type) != expected)
    return op->emitOpError() << "yields " << getMatrixType(expected, getElementTypeOrSelf(type))
                             << ", not " << type;
  return success();
}

static LogicalResult verifySharedType(Operation *op, ValueRange operands) {
  const Type type = op->getResult(0).getType();
  if (operands.empty())
    return op->emitOpError("needs an operand");
  if (llvm::any_of(operands.getTypes(), [&](Type other) { return other != type; }))
    return op->emitOpError() << "needs every operand to be " << type;
  return success();
}

static LogicalResult verifySizes(Operation *op, ValueRange sizes, size_t expected) {
  if (sizes.size() != expected)
    return op->emitOpError() << "needs " << expected << " sizes, not " << sizes.size();
  return success();
}

static Type transposedType(Value value) {
  return getMatrixType(shapeOf(value).transposed(), getElementTypeOrSelf(value));
}

void ProductOp::build(OpBuilder &builder, OperationState &state, ValueRange factors) {
  const MatrixShape shape{shapeOf(factors.front()).rows, shapeOf(factors.back()).columns};
  const Type element = getElementTypeOrSelf(factors.front());
  build(builder, state, shape == MatrixShape{1, 1} ? element : getMatrixType(shape, element),
        factors);
}

LogicalResult ProductOp::verify() {
  const ValueRange factors = getFactors();
  if (factors.empty())
    return emitOpError("needs a factor");
  for (auto [left, right] : llvm::zip(factors, factors.drop_front()))
    if (shapeOf(left).columns != shapeOf(right).rows)
      return emitOpError() << "cannot multiply " << left.getType() << " by " << right.getType();
  return verifyResultShape(*this, {shapeOf(factors.front()).rows, shapeOf(factors.back()).columns});
}

OpFoldResult ScaleOp::fold(FoldAdaptor) {
  return matchPattern(getFactor(), m_OneFloat()) ? getInput() : OpFoldResult();
}

LogicalResult SumOp::verify() { return verifySharedType(*this, getTerms()); }

OpFoldResult SumOp::fold(FoldAdaptor) {
  return getTerms().size() == 1 ? getTerms().front() : OpFoldResult();
}

void TransposeOp::build(OpBuilder &builder, OperationState &state, Value input) {
  build(builder, state, transposedType(input), input);
}

LogicalResult TransposeOp::verify() {
  return verifyResultShape(*this, shapeOf(getInput()).transposed());
}

OpFoldResult TransposeOp::fold(FoldAdaptor) {
  auto inner = getInput().getDefiningOp<TransposeOp>();
  return inner && inner.getInput().getType() == getType() ? inner.getInput() : OpFoldResult();
}

LogicalResult InverseOp::verify() { return verifySquare(*this, getInput()); }

OpFoldResult InverseOp::fold(FoldAdaptor) {
  auto inner = getInput().getDefiningOp<InverseOp>();
  return inner ? inner.getInput() : OpFoldResult();
}

void PseudoinverseOp::build(OpBuilder &builder, OperationState &state, Value input) {
  build(builder, state, transposedType(input), input);
}

LogicalResult PseudoinverseOp::verify() {
  return verifyResultShape(*this, shapeOf(getInput()).transposed());
}

LogicalResult IdentityOp::verify() {
  return verifySizes(*this, getSizes(), getType().getNumDynamicDims());
}

LogicalResult ZeroOp::verify() {
  return verifySizes(*this, getSizes(), getType().getNumDynamicDims());
}

LogicalResult DiagonalOp::verify() {
  if (failed(verifySquare(*this, getInput())))
    return failure();
  return verifyResultShape(*this, {shapeOf(getInput()).rows, 1});
}

LogicalResult DiagonalMatrixOp::verify() {
  const int64_t order = shapeOf(getInput()).rows;
  return verifyResultShape(*this, {order, order});
}

LogicalResult BandMatrixOp::verify() {
  const auto [bands, order] = shapeOf(getInput());
  if (bands != static_cast<int64_t>(getLower() + getUpper() + 1))
    return emitOpError() << "needs " << getLower() + getUpper() + 1 << " rows of bands";
  return verifyResultShape(*this, {order, order});
}

LogicalResult TraceOp::verify() { return verifySquare(*this, getInput()); }

LogicalResult LogdetOp::verify() { return verifySquare(*this, getInput()); }
LogicalResult DetSignOp::verify() { return verifySquare(*this, getInput()); }

LogicalResult ElementwiseOp::verify() {
  const Function *function = findFunction(getFunctionName());
  if (!function)
    return emitOpError() << "knows no function " << getFunctionName();
  const ValueRange inputs = getInputs();
  if (inputs.size() != function->arity)
    return emitOpError() << function->name << " takes "
                         << std::array{"one operand", "two operands",
                                       "three operands"}[function->arity - 1];
  const bool broadcasts =
      function->broadcastsScalar && inputs.back().getType() == getElementTypeOrSelf(getType());
  return verifySharedType(*this, broadcasts ? inputs.drop_back() : inputs);
}

std::optional<double> ElementwiseOp::getPositiveExponent() {
  FloatAttr exponent;
  if (getFunction() == Function::Power && matchPattern(getInputs().back(), m_Constant(&exponent)) &&
      exponent.getValueAsDouble() > 0)
    return exponent.getValueAsDouble();
  return std::nullopt;
}

bool ElementwiseOp::keepsZerosOf(unsigned input) {
  return getFunction().keepsZerosOf[input] || getPositiveExponent();
}

bool ElementwiseOp::isProduct() { return getFunction() == Function::Multiply; }

bool applies(Operation *op, const Function &function) {
  auto elementwise = dyn_cast_if_present<ElementwiseOp>(op);
  return elementwise && elementwise.getFunction() == function;
}

LogicalResult DetOp::verify() { return verifySquare(*this, getInput()); }

static LogicalResult verifyMatrixFunction(Operation *op) {
  return success(succeeded(verifySquare(op, op->getOperand(0))) &&
                 succeeded(verifyResultShape(op, shapeOf(op->getOperand(0)))));
}

LogicalResult ExpmOp::verify() { return verifyMatrixFunction(*this); }
LogicalResult SqrtmOp::verify() { return verifyMatrixFunction(*this); }

LogicalResult PositionsOp::verify() {
  return verifySizes(*this, getSizes(), getType().getNumDynamicDims());
}

LogicalResult verifyReduction(Operation *op, StringRef function, Type input, ArrayRef<int64_t> kept,
                              Type result) {
  if (function != Function::Max.name && function != Function::Multiply.name)
    return op->emitOpError("reduces with max or mul");
  const ArrayRef<int64_t> from = cast<ShapedType>(input).getShape();
  SmallVector<int64_t> expected;
  int64_t previous = -1;
  for (const int64_t dimension : kept) {
    if (dimension <= std::exchange(previous, dimension) || dimension >= std::ssize(from))
      return op->emitOpError("must keep dimensions of its input, in their order");
    expected.push_back(from[dimension]);
  }
  if (expected.empty())
    expected.push_back(1);
  if (cast<ShapedType>(result).getShape() != ArrayRef(expected))
    return op->emitOpError("needs a result with the dimensions that it keeps, or one element");
  return success();
}

double getNeutralElement(const Function &function) {
  return function == Function::Max ? -std::numeric_limits<double>::infinity() : 1;
}

LogicalResult ReduceOp::verify() {
  return verifyReduction(*this, getFunctionName(), getInput().getType(), getKept(), getType());
}

LogicalResult ReshapeOp::verify() {
  const TensorType from = getInput().getType();
  // An unfolding that is never formed may be too large to count, and has 2^53 for such an extent.
  const auto count = [](TensorType type) {
    double elements = 1;
    for (const int64_t extent : type.getShape())
      elements = std::min(elements * static_cast<double>(extent), 0x1p53);
    return elements;
  };
  if (from.hasStaticShape() && getType().hasStaticShape() && count(from) != count(getType()))
    return emitOpError("changes the number of elements");
  return verifySizes(*this, getSizes(), getType().getNumDynamicDims());
}

LogicalResult LeadingVectorsOp::verify() {
  const ArrayRef<int64_t> shape = getInput().getType().getShape();
  if (getMode() >= shape.size() || getType().getDimSize(0) != shape[getMode()] ||
      getType().isDynamicDim(1) != (getCount() != nullptr))
    return emitOpError("needs a row for each value of the mode, and a fixed number of columns or "
                       "a count");
  return success();
}

LogicalResult ColumnNormsOp::verify() {
  const ArrayRef<int64_t> shape = getInput().getType().getShape();
  if (getMode() >= shape.size() || getType().getDimSize(0) != shape[getMode()])
    return emitOpError("needs an element for each value of the mode");
  return success();
}

LogicalResult FitOp::verify() {
  return verifyModel(*this, getInputs().getTypes(), getInputIndices());
}

LogicalResult AssumeOp::verify() {
  const Property flags = getFacts().getFlags();
  const auto shaped = dyn_cast<ShapedType>(getType());
  if (shaped && shaped.getRank() > 2) {
    if (bitEnumClear(flags, Property::Positive) != Property::None || getFacts().getLower() ||
        getFacts().getUpper())
      return emitOpError() << "gives a matrix property to " << getType();
    return success();
  }
  const auto [rows, columns] = shapeOf(getInput());
  if (bitEnumContainsAny(flags, squareProperties) && ShapedType::isStatic(rows) &&
      ShapedType::isStatic(columns))
    return verifySquare(*this, getInput());
  return success();
}

PropertiesAttr AssumeOp::getResultProperties(unsigned) { return getFacts(); }

void EinsumOp::build(OpBuilder &builder, OperationState &state, Type type, ValueRange inputs,
                     ArrayRef<IndexNames> inputIndices, const IndexNames &resultIndices,
                     ValueRange sizes) {
  SmallVector<Attribute> lists;
  for (const IndexNames &names : inputIndices)
    lists.push_back(getIndexNamesAttr(builder.getContext(), names));
  build(builder, state, type, inputs, sizes, builder.getArrayAttr(lists),
        getIndexNamesAttr(builder.getContext(), resultIndices));
}

IndexNames EinsumOp::getInputNames(unsigned position) {
  return getIndexNames(getInputIndices()[position]);
}

IndexNames EinsumOp::getResultNames() { return getIndexNames(getResultIndices()); }

LogicalResult EinsumOp::verify() {
  if (getInputs().empty())
    return emitOpError("needs an operand");
  SmallVector<Type> types(getInputs().getTypes());
  types.push_back(getType());
  SmallVector<Attribute> indices(getInputIndices().getValue());
  indices.push_back(getResultIndices());
  if (failed(verifyIndices(*this, types, indices)))
    return failure();

  llvm::StringSet<> read;
  for (const Attribute list : getInputIndices())
    read.insert_range(getIndexNames(list));
  llvm::StringSet<> written;
  size_t dynamicBroadcasts = 0;
  for (auto [dimension, name] : llvm::enumerate(getResultNames())) {
    if (!written.insert(name).second)
      return emitOpError() << "repeats index " << name << " in its result";
    if (!read.contains(name) && cast<ShapedType>(getType()).isDynamicDim(dimension))
      ++dynamicBroadcasts;
  }
  return verifySizes(*this, getSizes(), dynamicBroadcasts);
}

/// The dimension of its input that each dimension of the result is; empty unless `op` permutes.
static SmallVector<unsigned> getPermutation(Operation *op) {
  if (auto transpose = dyn_cast_if_present<TransposeOp>(op);
      transpose && transpose.getType().getRank() == 2 &&
      transpose.getInput().getType().getRank() == 2)
    return {1, 0};
  auto einsum = dyn_cast_if_present<EinsumOp>(op);
  if (!einsum || einsum.getInputs().size() != 1)
    return {};
  const IndexNames from = einsum.getInputNames(0);
  const IndexNames to = einsum.getResultNames();
  if (!std::ranges::is_permutation(from, to))
    return {};
  return llvm::map_to_vector(to, [&](const std::string &name) -> unsigned {
    return llvm::find(from, name) - from.begin();
  });
}

/// The transpose of `value` that a loop or the function goes on with, if `reader` can see one.
static Operation *findKeptTranspose(Value value, Operation *reader) {
  const auto keeps = [](Operation *user) { return user->hasTrait<OpTrait::IsTerminator>(); };
  if (isa<BlockArgument>(value))
    return nullptr;
  for (Operation *user : value.getUsers())
    if (isa<TransposeOp>(user) && !getPermutation(user).empty() &&
        user->getBlock() == reader->getBlock() && user->isBeforeInBlock(reader) &&
        llvm::any_of(user->getUsers(), keeps))
      return user;
  return nullptr;
}

/// Returns the dimension of the new operand that each of the old one has become.
static SmallVector<unsigned> skipPermutations(OpOperand &operand) {
  const auto type = dyn_cast<ShapedType>(operand.get().getType());
  auto dimensions = llvm::to_vector(llvm::seq<unsigned>(type ? type.getRank() : 0));
  const auto replace = [&](Value value, ArrayRef<unsigned> permutation) {
    for (unsigned &dimension : dimensions)
      dimension = permutation[dimension];
    operand.set(value);
  };
  while (!getPermutation(operand.get().getDefiningOp()).empty()) {
    Operation *source = operand.get().getDefiningOp();
    replace(source->getOperand(0), getPermutation(source));
  }
  if (Operation *transpose = findKeptTranspose(operand.get(), operand.getOwner()))
    replace(transpose->getResult(0), {1, 0});
  return dimensions;
}

void readAsStored(Operation *op) {
  auto fit = dyn_cast<FitOp>(op);
  if (!fit) {
    const SmallVector<unsigned> dimensions = skipPermutations(op->getOpOperand(0));
    if (auto norms = dyn_cast<ColumnNormsOp>(op))
      norms.setMode(dimensions[norms.getMode()]);
    else if (auto vectors = dyn_cast<LeadingVectorsOp>(op))
      vectors.setMode(dimensions[vectors.getMode()]);
    return;
  }
  SmallVector<Attribute> lists;
  for (auto [input, list] : llvm::zip(op->getOpOperands(), fit.getInputIndices())) {
    const IndexNames old = getIndexNames(list);
    IndexNames names(old.size());
    for (auto [name, dimension] : llvm::zip_equal(old, skipPermutations(input)))
      names[dimension] = name;
    lists.push_back(getIndexNamesAttr(op->getContext(), names));
  }
  fit.setInputIndicesAttr(ArrayAttr::get(op->getContext(), lists));
}

} // namespace texc::algebra
