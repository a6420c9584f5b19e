#include "compiler/Frontend/Check/IrBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::SmallVector;
using mlir::Type;
namespace arith = mlir::arith;

namespace texc::frontend {

std::string Value::describe() const { return fmt::format("{} is {}", quote(range), shape().str()); }

std::optional<double> Value::getNumber() const {
  llvm::APFloat number(0.0);
  if (!ir || shape().rank() > 0 || !matchPattern(ir, mlir::m_ConstantFloat(&number)))
    return {};
  return number.convertToDouble();
}

bool allPresent(ArrayRef<Value> values) {
  return llvm::all_of(values, [](Value value) { return static_cast<bool>(value); });
}

static mlir::FloatType convertElementType(ElementType type, mlir::Builder &builder) {
  switch (type) {
  case ElementType::F32:
    return builder.getF32Type();
  case ElementType::F64:
    return builder.getF64Type();
  }
  llvm_unreachable("unknown element type");
}

IrBuilder::IrBuilder(mlir::MLIRContext &context, ElementType elementType,
                     const Diagnostics *sources)
    : OpBuilder(&context), sources(sources), element(convertElementType(elementType, *this)) {
  context.loadDialect<algebra::AlgebraDialect, arith::ArithDialect, mlir::func::FuncDialect>();
  const mlir::Location start = locate(sources ? sources->getStart() : SMRange());
  module = mlir::ModuleOp::create(start);
  setInsertionPointToEnd(module->getBody());
  function = mlir::func::FuncOp::create(*this, start, "compute", getFunctionType({}, {}));
  setInsertionPointToEnd(function.addEntryBlock());
}

mlir::Location IrBuilder::locate(SMRange range) {
  if (!sources || !range.isValid())
    return getUnknownLoc();
  const auto [file, line, column] = sources->getPosition(range.Start);
  return mlir::FileLineColLoc::get(getContext(), file, line, column);
}

Value IrBuilder::wrap(mlir::Value ir, const Shape &shape, SMRange range) {
  return {ir, &shapes.emplace_back(shape), range};
}

void IrBuilder::setName(Value value, llvm::StringRef name) {
  mlir::Operation *op = value.ir.getDefiningOp();
  // A loop has the names of its variables.
  if (op && !isa<algebra::RepeatOp>(op) && !isa<mlir::NameLoc>(op->getLoc()))
    op->setLoc(mlir::NameLoc::get(getStringAttr(name), op->getLoc()));
}

mlir::OpBuilder::InsertionGuard IrBuilder::leaveLoops() {
  InsertionGuard guard(*this);
  // A loop joins the function only when its body is complete.
  setInsertionPointToEnd(&function.front());
  return guard;
}

// Types.

Type IrBuilder::getArrayType(ArrayRef<Extent> extents) const {
  if (extents.empty())
    return element;
  SmallVector<int64_t> shape;
  for (const Extent &extent : extents)
    shape.push_back(extent.isRuntime ? mlir::ShapedType::kDynamic : extent.value);
  return mlir::RankedTensorType::get(shape, element);
}

Type IrBuilder::getMatrixType(const Shape &shape) const {
  return getArrayType({shape.rowCount(), shape.columnCount()});
}

Type IrBuilder::getResultType(const Shape &shape) const {
  if (shape.rank() == 0 || shape.rank() > 2)
    return getArrayType(shape.extents);
  return shape.columnCount().isOne() ? getArrayType(shape.rowCount()) : getMatrixType(shape);
}

mlir::Value IrBuilder::convert(Value value, Type type) {
  mlir::Value ir = value.ir;
  if (ir.getType() == type)
    return ir;
  const mlir::Location location = locate(value.range);
  if (ir.getType() == element) {
    const Type unit = getMatrixType({});
    ir = algebra::ScaleOp::create(
        *this, location, unit, ir,
        algebra::IdentityOp::create(*this, location, unit, mlir::ValueRange()));
  }
  return ir.getType() == type
             ? ir
             : algebra::ProductOp::create(*this, location, type, mlir::ValueRange(ir));
}

mlir::Value IrBuilder::asTensor(Value value) {
  return value.ir.getType() == element ? asMatrix(value) : value.ir;
}

SmallVector<mlir::Value> IrBuilder::asAlike(ArrayRef<Value> values) {
  const Type first = values.front().ir.getType();
  const bool agree = llvm::all_of(values, [&](Value value) { return value.ir.getType() == first; });
  const Type type = agree ? first : getResultType(values.front().shape());
  return llvm::map_to_vector(values, [&](Value value) { return convert(value, type); });
}

Value IrBuilder::load(mlir::Value stored, const Shape &shape, SMRange range) {
  return recast(wrap(stored, {shape.extents}, range), shape);
}

mlir::Value IrBuilder::store(Value value) {
  return asArray(recast(value, {value.shape().extents}));
}

// Placeholders and sizes.

Value IrBuilder::createPlaceholder(const Shape &shape, SMRange range) {
  const Type type = shape.isRow ? getResultType(shape) : getArrayType(shape.extents);
  return wrap(function.front().addArgument(type, locate(range)), shape, range);
}

mlir::Value IrBuilder::getSize(const Extent &extent, SMRange range) {
  const mlir::Location location = locate(range);
  if (!extent.isRuntime)
    return arith::ConstantIndexOp::create(*this, location, extent.value);
  if (const mlir::Value known = findSize(extent.name))
    return known;
  const algebra::SizeFormula formula = extent.getFormula();
  if (formula.isName())
    return sizes[extent.name] = function.front().addArgument(getIndexType(), location);
  const std::optional<InsertionGuard> guard =
      extent.isGlobal() ? std::optional(leaveLoops()) : std::nullopt;
  const mlir::Value size = computeSize(formula, range);
  return sizes[extent.name] = size;
}

mlir::Value IrBuilder::computeSize(const algebra::SizeFormula &formula, SMRange range) {
  const mlir::Location location = locate(range);
  auto terms = llvm::to_vector_of<std::pair<std::vector<std::string>, int64_t>>(
      llvm::reverse(formula.getTerms()));
  std::ranges::stable_partition(terms, [](const auto &term) { return term.second > 0; });
  mlir::Value sum = terms.front().second < 0 ? getSize(Extent{0}, range) : mlir::Value();
  for (const auto &[names, coefficient] : terms) {
    mlir::Value product;
    if (names.empty() || std::abs(coefficient) != 1)
      product = getSize(Extent{std::abs(coefficient)}, range);
    for (const std::string &name : names) {
      const mlir::Value factor = getSize(Extent{1, name, true}, range);
      product = product ? arith::MulIOp::create(*this, location, product, factor) : factor;
    }
    if (coefficient < 0)
      sum = arith::SubIOp::create(*this, location, sum, product);
    else
      sum = sum ? arith::AddIOp::create(*this, location, sum, product) : product;
  }
  return sum;
}

void IrBuilder::forgetSizes(mlir::Block *block) {
  for (auto &entry : llvm::make_early_inc_range(sizes))
    if (entry.second.getParentBlock() == block)
      sizes.erase(entry.first());
  for (auto &entry : llvm::make_early_inc_range(sizesAsScalars))
    if (entry.second.ir.getParentBlock() == block)
      sizesAsScalars.erase(entry.first());
}

Extent IrBuilder::toWholeNumber(Value scalar, const std::string &label) {
  constexpr int64_t guess = 100;
  std::string &name = wholeNumbers[scalar.ir];
  if (!sizes.contains(name)) {
    name = fmt::format("{}({})", label, ++wholeNumberCount);
    const mlir::Value number = asScalar(scalar);
    defineSize(
        name, algebra::CountOp::create(*this, locate(scalar.range), getIndexType(), label, number));
  }
  return {guess, name, true};
}

void IrBuilder::require(const Extent &smaller, const Extent &larger, const std::string &message,
                        SMRange range) {
  const std::optional<InsertionGuard> guard =
      smaller.isGlobal() && larger.isGlobal() ? std::optional(leaveLoops()) : std::nullopt;
  const mlir::Value first = getSize(smaller, range);
  algebra::RequireOp::create(*this, locate(range), first, getSize(larger, range), message);
}

SmallVector<mlir::Value> IrBuilder::getSizes(ArrayRef<Extent> extents, SMRange range) {
  SmallVector<mlir::Value> dynamic;
  for (const Extent &extent : extents)
    if (extent.isRuntime)
      dynamic.push_back(getSize(extent, range));
  return dynamic;
}

// Constants.

Value IrBuilder::number(double value, SMRange range) {
  return make<arith::ConstantOp>({}, range, getFloatAttr(element, value));
}

Value IrBuilder::number(const Extent &extent, SMRange range) {
  if (!extent.isRuntime)
    return number(static_cast<double>(extent.value), range);
  // One value for all its uses, so that the formulas around them are seen to be equal.
  if (const Value known = sizesAsScalars.lookup(extent.name))
    return known.at(range);
  const std::optional<InsertionGuard> guard =
      extent.isGlobal() ? std::optional(leaveLoops()) : std::nullopt;
  const mlir::Value integer =
      arith::IndexCastOp::create(*this, locate(range), getI64Type(), getSize(extent, range));
  return sizesAsScalars[extent.name] = make<arith::SIToFPOp>({}, range, element, integer);
}

Value IrBuilder::number(const Extent &extent, const ast::Name &written) {
  const Value value = number(extent, written.range);
  if (extent.isRuntime)
    setName(value, written.text);
  return value;
}

Value IrBuilder::identity(const Shape &shape, SMRange range) {
  return make<algebra::IdentityOp>(shape, range, getMatrixType(shape),
                                   getSizes(shape.extents, range));
}

Value IrBuilder::zero(const Shape &shape, SMRange range) {
  if (shape.rank() == 0)
    return number(0, range);
  const Type type = shape.isRow ? getMatrixType(shape) : getArrayType(shape.extents);
  return make<algebra::ZeroOp>(shape, range, type, getSizes(shape.extents, range));
}

/// The dialect has no constant tensors, so this is a broadcast of the 1 x 1 identity.
Value IrBuilder::ones(const Shape &shape, SMRange range) {
  algebra::IndexNames names;
  for (size_t i = 0; i < shape.rank(); ++i)
    names.push_back("i" + std::to_string(i));
  const Value unit = make<algebra::IdentityOp>({{Extent(), Extent()}}, range, getMatrixType({}),
                                               mlir::ValueRange());
  return recast(einsum(unit, algebra::IndexNames{"p", "q"}, names, {shape.extents}, range), shape);
}

Value IrBuilder::positions(const Extent &count, SMRange range) {
  return make<algebra::PositionsOp>({{count}}, range, getArrayType(count), getSizes(count, range));
}

// Ops that need no checks.

Value IrBuilder::recast(Value value, const Shape &shape) {
  if (!value || value.shape() == shape)
    return value;
  const Value same = value.shape().conformsTo(shape) ? value : transpose(value, value.range);
  return wrap(same.ir, shape, value.range);
}

Value IrBuilder::transpose(Value value, SMRange range) {
  const Shape shape = value.shape().transposed();
  return value.ir.getType() == element ? wrap(value.ir, shape, range)
                                       : make<algebra::TransposeOp>(shape, range, value.ir);
}

Value IrBuilder::assume(Value value, algebra::PropertiesAttr properties) {
  if (!properties)
    return value;
  const mlir::Value input = value.shape().isRow ? value.ir : asArray(value);
  return make<algebra::AssumeOp>(value.shape(), value.range, input.getType(), input, properties);
}

Value IrBuilder::assume(Value value, algebra::Property property) {
  return assume(value,
                algebra::PropertiesAttr::get(getContext(), property, std::nullopt, std::nullopt));
}

Value IrBuilder::einsum(ArrayRef<Value> inputs, ArrayRef<algebra::IndexNames> indices,
                        const algebra::IndexNames &result, const Shape &shape, SMRange range) {
  if (inputs.size() == 1 && indices.front() == result)
    return inputs.front().at(range);
  llvm::StringSet<> read;
  for (const algebra::IndexNames &names : indices)
    read.insert_range(names);
  std::vector<Extent> broadcast;
  for (const auto &[name, extent] : llvm::zip_equal(result, shape.extents))
    if (!read.contains(name))
      broadcast.push_back(extent);
  const SmallVector<mlir::Value> arrays =
      llvm::map_to_vector(inputs, [&](Value input) { return asArray(input); });
  return make<algebra::EinsumOp>(shape, range, getArrayType(shape.extents), arrays, indices, result,
                                 getSizes(broadcast, range));
}

} // namespace texc::frontend
