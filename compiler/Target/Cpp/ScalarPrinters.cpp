// Scalar arithmetic, folded into the expressions that use it, and loads and stores.
#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {
namespace {

bool isInNest(Operation *op) { return op->getParentOfType<nest::StepOp>() != nullptr; }

/// The block whose every run runs `op` once. The body of a step is part of the block around it.
Block *getRunningBlock(Operation *op) {
  return isa<nest::StepOp>(op->getParentOp()) ? op->getParentOp()->getBlock() : op->getBlock();
}

bool mayWrite(Operation &op) {
  const auto effects = getEffectsRecursively(&op);
  return !effects || llvm::any_of(*effects, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect());
  });
}

/// Whether every expression that the result of `read` goes into is evaluated before memory is next
/// written. The statement that writes may be one of them, unless it is a loop.
bool isUsedAtOnce(Operation *read) {
  Block *block = read->getBlock();
  const auto write = std::find_if(std::next(read->getIterator()), block->end(), mayWrite);
  if (write == block->end())
    return true;
  SetVector<Operation *> readers;
  readers.insert(read);
  for (size_t next = 0; next < readers.size(); ++next)
    for (Operation *user : readers[next]->getUsers()) {
      user = block->findAncestorOpInBlock(*user);
      if (write->isBeforeInBlock(user) || (user == &*write && user->getNumRegions() > 0))
        return false;
      if (user != &*write && user->getNumResults() == 1 &&
          nest::getName(user->getResult(0)).empty())
        readers.insert(user);
    }
  return true;
}

template <class Op, class Operator>
void printBinary(Printer &printer, Op op) {
  printer.bindResult(op, Operator()(printer.scalar(op.getLhs()), printer.scalar(op.getRhs())));
}

/// `callee` is spelled as in the table of functions.
void printFunction(Printer &printer, Operation *op, StringRef callee) {
  if (callee.starts_with("std::"))
    printer.include("<cmath>");
  const SmallVector<std::string> arguments = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return printer.scalar(operand).text; });
  const std::string element = elementType(op->getResult(0).getType());
  printer.bindResult(op, {call(fmt::format(fmt::runtime(callee.str()), element), arguments)});
}

void printShow(Printer &printer, algebra::ShowOp op) {
  printer.include("<texc/progress.hpp>");
  printer.out.line(call("texc::show", {quote(op.getLabel()), printer.fetch(op.getValue())}) + ";");
}

void printConstant(Printer &printer, arith::ConstantOp op) {
  if (const auto real = dyn_cast<FloatAttr>(op.getValue())) {
    if (!real.getValue().isFinite())
      printer.include("<limits>");
    printer.bindScalar(op, Expression::real(real.getValueAsDouble(),
                                            algebra::getElementInfo(op.getType()).isSingle));
  } else if (const auto flag = dyn_cast<BoolAttr>(op.getValue())) {
    printer.bindScalar(op, {flag.getValue() ? "true" : "false"});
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
    printer.bindResult(op, {call("static_cast<" + elementType(op.getType()) + ">", size.text)});
}

void printDim(Printer &printer, memref::DimOp op) {
  const Expression dimension = printer.scalar(op.getIndex());
  printer.bindScalar(
      op, dimension.constant
              ? printer.extent(op.getSource(), *dimension.constant)
              : Expression{call(printer.view(op.getSource()) + ".extent", dimension.text)});
}

void printIndexCast(Printer &printer, arith::IndexCastOp op) {
  const Expression value = printer.scalar(op.getIn());
  if (!isInNest(op))
    return printer.bindScalar(op, value);
  // A product of 32-bit indices could overflow.
  const bool widens = op.getIn().getType().isInteger(32) && nest::getName(op).empty() &&
                      llvm::any_of(op->getUsers(), llvm::IsaPred<arith::MulIOp>);
  printer.bindResult(op, widens ? Expression{"texc::Index{" + value.text + "}"} : value);
}

void printLoad(Printer &printer, memref::LoadOp op) {
  const Value array = op.getMemRef();
  const Expression element = printer.element(array, op.getIndices());
  // The arrays of a sparse operand never change.
  if (isa_and_present<nest::OffsetsOp, nest::IndicesOp, nest::ValuesOp>(array.getDefiningOp()) &&
      nest::getName(op).empty())
    return printer.bindScalar(op, element);
  printer.bindRead(op, printer.variable(array) + (op.getIndices().empty() ? "_old" : "_value"),
                   element);
}

/// `target = value`, as a compound assignment where that rounds the same.
std::string assign(const Printer &printer, const Expression &target, Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(op) &&
      isInNest(op) && value.hasOneUse()) {
    Expression left = printer.scalar(op->getOperand(0));
    Expression right = printer.scalar(op->getOperand(1));
    if (right.text == target.text && op->hasTrait<OpTrait::IsCommutative>())
      std::swap(left, right);
    if (left.text == target.text && isa<arith::AddFOp>(op))
      return addTo(target, right);
    if (left.text == target.text)
      return fmt::format("{} {}= {}", target.text,
                         isa<arith::SubFOp>(op) ? '-' : (isa<arith::MulFOp>(op) ? '*' : '/'),
                         right.text);
  }
  return target.text + " = " + printer.scalar(value).text;
}

void printStore(Printer &printer, memref::StoreOp op) {
  const Expression target = printer.element(op.getMemRef(), op.getIndices());
  // A scalar output may be its value's own variable.
  if (isInNest(op) || target.text != printer.scalar(op.getValue()).text)
    printer.assign(op.getMemRef(), assign(printer, target, op.getValue()));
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

/// A result gets a variable if a nest names it, or if it would otherwise be computed twice, or in a
/// loop, or make its reader too long: a C++ compiler takes only so many levels of brackets.
void Printer::bindResult(Operation *op, const Expression &expression) {
  constexpr size_t longestInlined = 300;
  const Value result = op->getResult(0);
  if (const StringRef name = nest::getName(result);
      !name.empty() && (isInNest(op) || isa<arith::MinSIOp, arith::MulIOp>(op)))
    return defineScalar(result, name, expression);
  const bool usedOnce =
      result.hasOneUse() && getRunningBlock(*result.user_begin()) == getRunningBlock(op);
  const bool isTrivial =
      !StringRef(expression.text).contains(' ') && !expression.text.ends_with(')');
  const bool isSubscript =
      isInNest(op) ? result.getType().isIntOrIndex() : isa<arith::AddIOp, arith::SubIOp>(op);
  // A sum has its terms on lines of their own.
  const size_t length = std::min(expression.text.find('\n'), expression.text.size());
  if ((usedOnce && length <= longestInlined) || isTrivial || isSubscript || result.use_empty())
    bindScalar(result, expression);
  else
    defineScalar(result, "s", expression);
}

void Printer::bindRead(Operation *op, StringRef hint, const Expression &expression) {
  const Value result = op->getResult(0);
  const StringRef name = isInNest(op) ? nest::getName(result) : "";
  const bool isCheap = op->getNumRegions() == 0;
  if (isInNest(op) && name.empty() && (isCheap || result.hasOneUse()) && isUsedAtOnce(op))
    bindScalar(result, expression);
  else
    defineScalar(result, name.empty() ? hint : name, expression);
}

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
    printer.bindResult(op, -printer.scalar(op.getOperand()));
  });
  for (const algebra::Function &function : algebra::getFunctions())
    if (!function.cpp.empty())
      table.add(function.scalarOp, [&function](Printer &printer, Operation *op) {
        printFunction(printer, op, function.cpp);
      });
  table.add(printIndexCast);
  table.add(printShow);
  table.add(printIntegerToReal);
  table.add(printDim);
  table.add(printLoad);
  table.add(printStore);
  table.add(printSparseLoad);
  table.add(printSparseStore);
}

} // namespace texc::cpp
