// Views of the parts of arrays, and the sizes and counts that are checked at run time.
#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {
namespace {

std::string spellSpan(const Expression &first, const Expression &count, int64_t step,
                      const Expression &extent) {
  if (first.constant == 0 && step == 1 && count.text == extent.text)
    return "texc::all";
  return fmt::format("texc::Span{{{}, {}{}}}", first.text, count.text,
                     step == 1 ? "" : fmt::format(", {}", step));
}

void printView(Printer &printer, kernel::ViewOp op) {
  const Value source = op.getViewSource();
  Printer::Array array{.name = printer.names.take(op.getLabel()), .isVariable = true};
  SmallVector<std::string> arguments{quote(op.getLabel()), printer.view(source)};
  for (const auto &[dimension, span] : llvm::enumerate(algebra::getSpans(op, op.getType()))) {
    const auto &[offset, count, step] = span;
    if (step == 0) {
      arguments.push_back(printer.scalar(offset).text);
      continue;
    }
    array.extents.push_back(printer.number(count));
    array.strides.push_back(Expression::integer(step) * printer.stride(source, dimension));
    arguments.push_back(spellSpan(printer.scalar(offset), array.extents.back(), step,
                                  printer.extent(source, dimension)));
  }
  printer.out.line("const auto " + array.name + " = " + call("texc::slice", arguments) + ";");
  printer.bindArray(op, std::move(array));
}

void printCount(Printer &printer, algebra::CountOp op) {
  printer.defineScalar(
      op, "count",
      {call("texc::wholeNumber", {quote(op.getLabel()), printer.scalar(op.getValue()).text})});
}

void printRequire(Printer &printer, algebra::RequireOp op) {
  printer.printCall("texc::require", {printer.scalar(op.getSmaller()).text +
                                          " <= " + printer.scalar(op.getLarger()).text,
                                      quote(op.getMessage())});
}

void printQuotient(Printer &printer, arith::DivSIOp op) {
  printer.bindResult(op, {printer.scalar(op.getLhs()).atLeast(Precedence::Product) + " / " +
                              printer.scalar(op.getRhs()).atLeast(Precedence::Unary),
                          Precedence::Sum});
}

} // namespace

void addPartPrinters(PrinterTable &table) {
  table.add(printView);
  table.add(printCount);
  table.add(printRequire);
  table.add(printQuotient);
}

} // namespace texc::cpp
