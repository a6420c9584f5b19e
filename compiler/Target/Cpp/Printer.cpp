#include "compiler/Target/Cpp/Printer.h"

#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {

void Printer::print(Operation *op) { table.lookup(op)(*this, op); }

void Printer::bindArray(Value array, std::string name, ArrayRef<Expression> shape, bool reversed) {
  arrays[array] = {std::move(name), SmallVector<Expression>(shape), reversed};
}

void Printer::bindScalar(Value value, Expression expression) {
  scalars[value] = std::move(expression);
}

void Printer::defineScalar(Value value, StringRef hint, const Expression &initializer) {
  define(value, "const ", hint, initializer);
}

void Printer::defineVariable(Value value, StringRef hint, const Expression &initializer) {
  define(value, "", hint, initializer);
}

void Printer::define(Value value, StringRef qualifier, StringRef hint,
                     const Expression &initializer) {
  // An output can be its own variable, unless it would be written while old values are being read.
  for (Operation *user : value.getUsers())
    if (auto store = dyn_cast<memref::StoreOp>(user); store && store.getIndices().empty() &&
                                                      store->getBlock() == value.getParentBlock() &&
                                                      !value.getDefiningOp<memref::LoadOp>()) {
      bindScalar(value, {variable(store.getMemRef())});
      out.line(fmt::format("{} = {};", scalar(value).text, initializer.text));
      return;
    }
  bindScalar(value, {names.take(hint)});
  out.line(fmt::format("{}{} {} = {};", qualifier.str(), elementType(value.getType()),
                       scalar(value).text, initializer.text));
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
  out.line(fmt::format("static thread_local {} {};",
                       sparseType(elementType(type), type.getShape().size(), type.getWide()),
                       storage));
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
  return known.reversed == transposed ? known.name : call("texc::transposed", known.name);
}

std::string Printer::variable(Value array) const { return arrays.at(array).name; }

Expression Printer::extent(Value array, unsigned dimension) const {
  return arrays.at(array).extents[dimension];
}

Expression Printer::stride(Value array, unsigned dimension) const {
  Expression fixed = Expression::integer(1);
  Expression variable = Expression::integer(1);
  for (const Expression &extent : ArrayRef(arrays.at(array).extents).take_front(dimension)) {
    Expression &product = extent.constant ? fixed : variable;
    product = product * extent;
  }
  return fixed * variable;
}

Expression Printer::size(Value array) const {
  return stride(array, arrays.at(array).extents.size());
}

double Printer::estimateSize(Value array) const {
  double size = 1;
  for (const analysis::Extent &extent : extents.getExtents(array))
    size *= static_cast<double>(extent.estimate);
  return size;
}

Expression Printer::element(Value array, ArrayRef<Expression> subscripts) const {
  if (subscripts.empty())
    return {variable(array)};
  Expression offset = Expression::integer(0);
  for (auto [dimension, subscript] : llvm::enumerate(subscripts))
    offset = offset + strided(stride(array, dimension), subscript);
  return {variable(array) + '[' + offset.text + ']'};
}

void Printer::openLoop(StringRef counter, const Expression &begin, const Expression &end,
                       int64_t step) {
  const std::string name = counter.str();
  out.open(fmt::format("for (texc::Index {0} = {1}; {0} < {2}; {3})", name, begin.text,
                       end.atLeast(Precedence::Sum),
                       step == 1 ? "++" + name : fmt::format("{} += {}", name, step)));
}

void Printer::openParallelLoop(StringRef counter, const Expression &count) {
  out.open(fmt::format("texc::parallelFor({}, [=](texc::Index {})", count.text, counter.str()));
}

std::string sparseType(StringRef element, size_t rank, bool wide) {
  return fmt::format("texc::Sparse<{}, {}{}>", element.str(), rank, wide ? ", std::int64_t" : "");
}

std::string elementType(Type type) {
  const Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndex())
    return algebra::getElementInfo(element).cpp.str();
  return element.isInteger(32) ? "std::int32_t" : "texc::Index";
}

} // namespace texc::cpp
