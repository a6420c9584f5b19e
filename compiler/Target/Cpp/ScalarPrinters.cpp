// Scalar arithmetic, folded into the expressions that use it, and loads and stores.
#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {
namespace {

/// Gives a result a variable if it would otherwise be computed twice, or in a loop, or make its
/// reader too long. A C++ compiler takes only so many levels of brackets.
void bindResult(Printer &printer, Operation *op, const Expression &expression) {
  constexpr size_t longestInlined = 300;
  const Value result = op->getResult(0);
  const bool usedOnce = result.hasOneUse() && result.user_begin()->getBlock() == op->getBlock();
  const bool isTrivial =
      !StringRef(expression.text).contains(' ') && !expression.text.ends_with(')');
  if ((usedOnce && expression.text.size() <= longestInlined) || isTrivial || result.use_empty())
    printer.bindScalar(result, expression);
  else
    printer.defineScalar(result, "s", expression);
}

template <class Op, class Operator>
void printBinary(Printer &printer, Op op) {
  bindResult(printer, op, Operator()(printer.scalar(op.getLhs()), printer.scalar(op.getRhs())));
}

/// `callee` is spelled as in the table of functions.
void printFunction(Printer &printer, Operation *op, StringRef callee) {
  if (callee.starts_with("std::"))
    printer.include("<cmath>");
  const SmallVector<std::string> arguments = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return printer.scalar(operand).text; });
  const std::string element = elementType(op->getResult(0).getType());
  bindResult(printer, op, {call(fmt::format(fmt::runtime(callee.str()), element), arguments)});
}

void printShow(Printer &printer, algebra::ShowOp op) {
  printer.include("<texc/progress.hpp>");
  printer.out.line(call("texc::show", {quote(op.getLabel()), printer.scalar(op.getValue()).text}) +
                   ";");
}

void printConstant(Printer &printer, arith::ConstantOp op) {
  if (const auto real = dyn_cast<FloatAttr>(op.getValue())) {
    if (!real.getValue().isFinite())
      printer.include("<limits>");
    printer.bindScalar(op, Expression::real(real.getValueAsDouble(),
                                            algebra::getElementInfo(op.getType()).isSingle));
  } else {
    printer.bindScalar(op, Expression::integer(cast<IntegerAttr>(op.getValue()).getInt()));
  }
}

void printIntegerToReal(Printer &printer, arith::SIToFPOp op) {
  const Expression size = printer.scalar(op.getIn());
  if (size.constant)
    printer.bindScalar(op, Expression::real(static_cast<double>(*size.constant),
                                            algebra::getElementInfo(op.getType()).isSingle));
  else
    bindResult(printer, op, {call("static_cast<" + elementType(op.getType()) + ">", size.text)});
}

void printDim(Printer &printer, memref::DimOp op) {
  const Expression dimension = printer.scalar(op.getIndex());
  printer.bindScalar(
      op, dimension.constant
              ? printer.extent(op.getSource(), *dimension.constant)
              : Expression{call(printer.view(op.getSource()) + ".extent", dimension.text)});
}

Expression element(const Printer &printer, Value array, ValueRange indices) {
  return printer.element(
      array, llvm::map_to_vector(indices, [&](Value index) { return printer.scalar(index); }));
}

/// Always a variable: the memory may change before the value is used.
void printLoad(Printer &printer, memref::LoadOp op) {
  const std::string array = printer.variable(op.getMemRef());
  printer.defineScalar(op, array + (op.getIndices().empty() ? "_old" : "_value"),
                       element(printer, op.getMemRef(), op.getIndices()));
}

void printStore(Printer &printer, memref::StoreOp op) {
  const std::string target = element(printer, op.getMemRef(), op.getIndices()).text;
  const std::string value = printer.scalar(op.getValue()).text;
  if (target != value)
    printer.out.line(target + " = " + value + ";");
}

void printSparseLoad(Printer &printer, kernel::SparseLoadOp op) {
  const std::string argument = printer.variable(op.getArgument());
  printer.bindSparse(op, printer.names.take(argument + "_old"));
  printer.out.line("const auto " + printer.variable(op) + " = " + argument + ";");
}

void printSparseStore(Printer &printer, kernel::SparseStoreOp op) {
  const std::string target = printer.variable(op.getArgument());
  if (const std::string value = printer.variable(op.getValue()); value != target)
    printer.out.line(target + " = " + value + ";");
}

} // namespace

void addScalarPrinters(PrinterTable &table) {
  table.add(printConstant);
  table.add(printBinary<arith::AddFOp, std::plus<>>);
  table.add(printBinary<arith::SubFOp, std::minus<>>);
  table.add(printBinary<arith::MulFOp, std::multiplies<>>);
  table.add(printBinary<arith::DivFOp, std::divides<>>);
  table.add(printBinary<arith::AddIOp, std::plus<>>);
  table.add(printBinary<arith::SubIOp, std::minus<>>);
  table.add(printBinary<arith::MulIOp, std::multiplies<>>);
  table.add(+[](Printer &printer, arith::NegFOp op) {
    bindResult(printer, op, -printer.scalar(op.getOperand()));
  });
  for (const algebra::Function &function : algebra::getFunctions())
    if (!function.cpp.empty())
      table.add(function.scalarOp, [&function](Printer &printer, Operation *op) {
        printFunction(printer, op, function.cpp);
      });
  table.add(+[](Printer &printer, math::LogOp op) { printFunction(printer, op, "std::log"); });
  table.add(+[](Printer &printer, arith::IndexCastOp op) {
    printer.bindScalar(op, printer.scalar(op.getIn()));
  });
  table.add(printShow);
  table.add(printIntegerToReal);
  table.add(printDim);
  table.add(printLoad);
  table.add(printStore);
  table.add(printSparseLoad);
  table.add(printSparseStore);
}

} // namespace texc::cpp
