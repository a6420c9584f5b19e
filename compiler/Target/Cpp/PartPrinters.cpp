// Views of the parts of arrays, and the sizes and counts that are checked at run time.
#include "compiler/Analysis/Positions.h"
#include "compiler/Target/Cpp/FixedCalls.h"
#include "compiler/Target/Cpp/GroupPrinter.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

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

/// Whether a span is the pass of a loop that has as many passes as there are positions.
bool isPassWithin(const Printer &printer, const algebra::PartSpan &span, const Expression &extent) {
  auto loop = algebra::getLoopAround(Value(span.offset).getParentBlock());
  return loop && span.offset == loop.getPass() && isOneInteger(span.count) &&
         printer.scalar(loop.getCount()).text == extent.text;
}

/// Tests the spans that may not lie within the array.
void printTests(Printer &printer, kernel::ViewOp op) {
  for (const auto &[dimension, span] : llvm::enumerate(algebra::getSpans(op, op.getType()))) {
    const Expression extent = printer.extent(op.getViewSource(), dimension);
    const Expression first = printer.scalar(span.offset);
    const Expression count = fixed::isPassOfGroup(span.offset)
                                 ? Expression{printer.group + ".count"}
                                 : printer.number(span.count);
    const int64_t step = std::max<int64_t>(span.step, 1);
    const std::string spelled = spellSpan(first, count, step, extent);
    const bool isFixedWithin = first.constant >= 0 && count.constant > 0 &&
                               *first.constant + (step * (*count.constant - 1)) < extent.constant;
    if (spelled != "texc::all" && !isFixedWithin && !isPassWithin(printer, span, extent))
      printer.printFallible(call("texc::testSpan", {quote(op.getLabel()), spelled, extent.text}));
  }
}

void printView(Printer &printer, kernel::ViewOp op) {
  if (fixed::isOfGroup(op)) {
    printTests(printer, op);
    return loadPartOfGroup(printer, op);
  }
  const Value source = op.getViewSource();
  Printer::Array array{.name = printer.names.take(op.getLabel()), .isVariable = true};
  SmallVector<std::string> subscripts;
  for (const auto &[dimension, span] : llvm::enumerate(algebra::getSpans(op, op.getType()))) {
    const auto &[offset, count, step] = span;
    subscripts.push_back(printer.scalar(offset).text);
    if (step == 0)
      continue;
    array.extents.push_back(printer.number(count));
    array.strides.push_back(Expression::integer(step) * printer.stride(source, dimension));
    const bool isOfBatch = printer.batch && analysis::movesEvenly(offset, printer.batch);
    subscripts.back() =
        isOfBatch ? call("texc::cuda::Spans",
                         {subscripts.back(), array.extents.back().text, std::to_string(step)})
                  : spellSpan(printer.scalar(offset), array.extents.back(), step,
                              printer.extent(source, dimension));
  }
  array.isFixed = printer.getArray(source).isFixed ||
                  (printer.isHeadersOnly && fixed::needsNoView(op) && op.getType().getRank() <= 2 &&
                   op.getType().getNumElements() > 0);
  std::string part;
  if (array.isFixed || printer.returnsStatus) {
    printTests(printer, op);
    const auto firsts =
        llvm::map_to_vector(op.getOffsets(), [&](Value offset) { return printer.scalar(offset); });
    subscripts.insert(subscripts.begin(), printer.view(source));
    part = array.isFixed
               ? spellFixedPart(printer.variable(source), printer.offset(source, firsts), array)
               : call("texc::part", subscripts);
  } else {
    subscripts.insert(subscripts.begin(), {quote(op.getLabel()), printer.view(source)});
    part = call(printer.spellSlice(), subscripts);
  }
  printer.out.line("const auto " + array.name + " = " + part + ";");
  printer.bindArray(op, std::move(array));
}

void printCount(Printer &printer, algebra::CountOp op) {
  std::string value = printer.fetch(op.getValue());
  if (value != printer.scalar(op.getValue()).text) {
    const std::string copy = printer.names.take("number");
    printer.out.line(fmt::format("const auto {} = {};", copy, std::exchange(value, copy)));
  }
  printer.printFallible(call("texc::testWholeNumber", {quote(op.getLabel()), value}));
  printer.defineScalar(op, "count", {call("static_cast<texc::Index>", value)});
}

void printRequire(Printer &printer, algebra::RequireOp op) {
  printer.printFallible(call("texc::require", {printer.scalar(op.getSmaller()).text +
                                                   " <= " + printer.scalar(op.getLarger()).text,
                                               quote(op.getMessage())}));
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
