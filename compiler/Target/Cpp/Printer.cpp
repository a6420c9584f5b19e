#include "compiler/Target/Cpp/Printer.h"

#include "compiler/Target/Cpp/Emit.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {

void Printer::print(Operation *op) { table.lookup(op)(*this, op); }

Printer::Printer(Operation *function, const PrinterTable &table)
    : extents(function), isHosted(function->hasAttr(hostedAttr)), table(table) {}

void Printer::declareKept(const std::string &type, const std::string &name, StringRef bounds) {
  out.line(fmt::format("static thread_local {} {}{};", type, name, bounds.str()));
  if (!isHosted)
    return;
  include("<texc/kept.hpp>");
  printCall("texc::keep", name);
}

void Printer::openBody(Block &body) {
  uint64_t blocks = 0;
  body.walk(
      [&](kernel::WorkspaceOp temporary) { blocks = std::max(blocks, temporary.getBlock() + 1); });
  if (blocks == 0)
    return;
  workspace = names.take("workspace");
  declareKept("texc::Workspace", workspace, fmt::format("[{}]", blocks));
  out.blank();
}

std::string Printer::spellWorkspace(uint64_t block, Type element,
                                    ArrayRef<std::string> shape) const {
  return call(fmt::format("{}[{}].view<{}>", workspace, block, elementType(element)), shape);
}

void Printer::printKernel(Operation *op, StringRef name, ArrayRef<std::string> arguments) {
  const std::string text = call("texc::" + name.str(), arguments);
  if (op->use_empty())
    out.line(text + ";");
  else
    defineScalar(op->getResult(0), resultName(op, 0), {text});
}

Expression Printer::declare(Value value, const std::string &name, const Expression &initializer,
                            bool isConstant) {
  out.line(fmt::format("{}{} {} = {};", isConstant ? "const " : "", typeOf(value.getType()), name,
                       initializer.text));
  return {name};
}

void Printer::printCall(StringRef callee, ArrayRef<std::string> arguments) {
  out.line(call(callee, arguments) + ";");
}

void Printer::printFallible(const std::string &status) {
  out.line(returnsStatus ? "TEXC_TRY(" + status + ");" : status + ".orThrow();");
}

std::string Printer::typeOf(Type type) const {
  const Type element = getElementTypeOrSelf(type);
  if (lanes.empty() || element.isIndex() || element.isInteger(64))
    return elementType(type);
  return element.isInteger(1) ? "auto" : lanes;
}

void Printer::bindArray(Value array, std::string name, ArrayRef<Expression> shape, bool reversed) {
  arrays[array] = {
      .name = std::move(name), .extents = SmallVector<Expression>(shape), .reversed = reversed};
}

void Printer::bindScalar(Value value, Expression expression) {
  scalars[value] = std::move(expression);
}

void Printer::defineScalar(Value value, StringRef hint, const Expression &initializer) {
  define(value, hint, initializer, /*isConstant=*/true);
}

void Printer::defineVariable(Value value, StringRef hint, const Expression &initializer) {
  define(value, hint, initializer, /*isConstant=*/false);
}

/// None can be that would be written while old values are being read.
Value Printer::findOwnOutput(Value value) const {
  for (Operation *user : value.getUsers())
    if (auto store = dyn_cast<memref::StoreOp>(user); store && store.getIndices().empty() &&
                                                      store->getBlock() == value.getParentBlock() &&
                                                      !value.getDefiningOp<memref::LoadOp>())
      return store.getMemRef();
  return {};
}

void Printer::define(Value value, StringRef hint, const Expression &initializer, bool isConstant) {
  const Value output = findOwnOutput(value);
  if (!output)
    return bindScalar(value, declare(value, names.take(hint), initializer, isConstant));
  bindScalar(value, element(output, {}));
  assign(output, scalar(value).text + " = " + initializer.text);
}

std::string Printer::defineSparse(Value value, StringRef hint) {
  auto function = value.getParentRegion()->getParentOfType<FunctionOpInterface>();
  for (Operation *user : value.getUsers())
    if (auto store = dyn_cast<kernel::SparseStoreOp>(user))
      if (const auto output = dyn_cast<BlockArgument>(store.getArgument());
          output && function.getArgAttr(output.getArgNumber(), kernel::outputAttr)) {
        bindSparse(value, variable(output));
        return variable(value);
      }
  const auto type = cast<kernel::SparseType>(value.getType());
  bindSparse(value, names.take(hint));
  include("<texc/sparse/tensor.hpp>");
  // A lambda that names a thread-local variable would see its own thread's, but copies a reference.
  const std::string storage = names.take(variable(value) + "_storage");
  declareKept(sparseType(elementType(type), type.getShape().size(), type.getWide()), storage);
  out.line(fmt::format("auto &{} = {};", variable(value), storage));
  return variable(value);
}

void Printer::bindSparse(Value value, const std::string &name) {
  SmallVector<Expression> shape;
  for (auto [dimension, extent] : llvm::enumerate(cast<ShapedType>(value.getType()).getShape()))
    shape.push_back(ShapedType::isStatic(extent)
                        ? Expression::integer(extent)
                        : Expression{fmt::format("{}.extent({})", name, dimension)});
  bindArray(value, name, shape);
}

Expression Printer::scalar(Value value) const { return scalars.at(value); }

std::string Printer::view(Value array, bool transposed) const {
  const Array &known = arrays.at(array);
  if (known.strides.empty() || known.isVariable)
    return known.reversed == transposed ? known.name : call("texc::transposed", known.name);
  if (known.strides.size() == 1)
    return call("texc::vectorAt",
                {known.name, known.offset.text, known.extents[0].text, known.strides[0].text});
  const auto pair = [&](ArrayRef<Expression> numbers) {
    return fmt::format("{{{}, {}}}", numbers[transposed].text, numbers[!transposed].text);
  };
  return call("texc::matrixAt",
              {known.name, known.offset.text, pair(known.extents), pair(known.strides)});
}

Expression Printer::number(OpFoldResult number) const {
  const auto value = dyn_cast<Value>(number);
  return value ? scalar(value)
               : Expression::integer(cast<IntegerAttr>(cast<Attribute>(number)).getInt());
}

std::string Printer::variable(Value array) const { return arrays.at(array).name; }

Expression Printer::extent(Value array, unsigned dimension) const {
  return arrays.at(array).extents[dimension];
}

/// With the fixed ones as one leading constant.
static Expression multiply(ArrayRef<Expression> extents) {
  Expression fixed = Expression::integer(1);
  Expression variable = Expression::integer(1);
  for (const Expression &extent : extents) {
    Expression &product = extent.constant ? fixed : variable;
    product = product * extent;
  }
  return fixed * variable;
}

Expression Printer::stride(Value array, unsigned dimension) const {
  const Array &known = arrays.at(array);
  return known.strides.empty() ? multiply(ArrayRef(known.extents).take_front(dimension))
                               : known.strides[dimension];
}

Expression Printer::size(Value array) const { return multiply(arrays.at(array).extents); }

std::string Printer::address(Value array) const {
  const Array &known = arrays.at(array);
  if (known.storage == Array::Storage::Nested) {
    std::string first = "&" + known.name;
    for (size_t dimension = 0; dimension < known.extents.size(); ++dimension)
      first += "[0]";
    return first;
  }
  if (known.offset.constant != 0)
    return fmt::format("&{}[{}]", known.name, known.offset.text);
  return known.storage == Array::Storage::Pointer ? known.name : known.name + ".data()";
}

Expression Printer::offset(Value array, ArrayRef<Expression> subscripts) const {
  Expression sum = arrays.at(array).offset;
  // A matrix's diagonal has a stride of its own.
  if (subscripts.size() == 2 && subscripts[0].text == subscripts[1].text)
    return sum + strided(stride(array, 1) + stride(array, 0), subscripts[0]);
  for (auto [dimension, subscript] : llvm::enumerate(subscripts))
    sum = sum + strided(stride(array, dimension), subscript);
  return sum;
}

Expression Printer::element(Value array, ValueRange subscripts) const {
  const auto spelled = llvm::map_to_vector(subscripts, [&](Value index) { return scalar(index); });
  std::string text = variable(array);
  const Array::Storage storage = arrays.at(array).storage;
  if (spelled.empty() ? storage == Array::Storage::Pointer : storage != Array::Storage::Nested)
    return {text + '[' + offset(array, spelled).text + ']'};
  for (const Expression &subscript : spelled)
    text += '[' + subscript.text + ']';
  return {text};
}

void Printer::openLoop(StringRef counter, const Expression &begin, const Expression &end,
                       int64_t step) {
  const std::string name = counter.str();
  out.open(fmt::format("for (texc::Index {0} = {1}; {0} < {2}; {3})", name, begin.text,
                       end.atLeast(Precedence::Sum),
                       step == 1 ? "++" + name : fmt::format("{} += {}", name, step)));
}

std::string sparseType(StringRef element, size_t rank, bool wide, bool onDevice) {
  return fmt::format("texc::{}Sparse<{}, {}{}>", onDevice ? "cuda::" : "", element.str(), rank,
                     wide ? ", std::int64_t" : "");
}

std::string elementType(Type type) {
  const Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndex())
    return algebra::getElementInfo(element).cpp.str();
  if (element.isInteger(1))
    return "bool";
  return element.isInteger(32) ? "std::int32_t" : "texc::Index";
}

} // namespace texc::cpp
