// The ops that walk the levels of sparse tensors and assemble sparse results.
#include "compiler/Target/Cpp/NestPrinter.h"
#include "compiler/Target/Cpp/SparseViews.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

using namespace mlir;

namespace texc::cpp {
namespace {

std::string text(const Printer &printer, Value value) { return printer.scalar(value).text; }

SparseView getView(const Printer &printer, Value levels) {
  return {nest::getLayout(levels), text(printer, levels)};
}

void bindPointer(Printer &printer, Value array, std::string name) {
  printer.bindArray(array, {.name = std::move(name), .storage = Printer::Array::Storage::Pointer});
}

/// Declares a pointer to elements that may be written.
void definePointer(Printer &printer, Value array, StringRef hint, const std::string &initializer) {
  bindPointer(printer, array, takeName(printer, array, hint));
  printer.out.line(fmt::format("{} *const {} = {};", elementType(array.getType()),
                               printer.variable(array), initializer));
}

void printLevels(Printer &printer, nest::LevelsOp op) {
  const kernel::LayoutAttr layout = nest::getLayout(op);
  const std::string tensor = printer.variable(op.getTensor());
  if (op.use_empty())
    return printer.printCall(tensor + ".convertTo", spellFormat(layout, op.getOrdering()));
  printer.include("<texc/sparse.hpp>");
  printer.bindScalar(
      op, {printer.names.take(tensor + "_" + stringifySparseFormat(layout.getFormat()).str())});
  printer.out.line(fmt::format("const auto {} = {};", text(printer, op),
                               spellView(tensor, layout, op.getOrdering())));
}

void printCursor(Printer &printer, nest::CursorOp op) {
  auto indices = op.getIndices().getDefiningOp<nest::IndicesOp>();
  auto levels = indices ? indices.getLevels().getDefiningOp<nest::LevelsOp>() : nullptr;
  const std::string tensor = levels ? printer.variable(levels.getTensor()) : "";
  printer.printCall(
      "texc::Cursor " + bindName(printer, op, tensor + "_cursor"),
      {printer.address(op.getIndices()), text(printer, op.getBegin()), text(printer, op.getEnd())});
}

void printFind(Printer &printer, nest::FindOp op) {
  const std::string sought = text(printer, op.getSought());
  const std::string search =
      op.getCursor()
          ? call(text(printer, op.getCursor()) + ".find", sought)
          : call("texc::find", {printer.address(op.getIndices()), text(printer, op.getBegin()),
                                text(printer, op.getEnd()), sought});
  printer.defineScalar(op, nest::getName(op), {search});
}

void printSegments(Printer &printer, nest::SegmentsOp op) {
  const Identifiers::Scope scope(printer.names);
  const std::string view = text(printer, op.getLevels());
  const std::string segment = bindName(printer, op.getBody()->getArgument(0), "segment");
  const std::string begin = bindName(printer, op.getBody()->getArgument(1), "begin");
  const std::string end = bindName(printer, op.getBody()->getArgument(2), "end");
  printer.out.open(
      fmt::format("for (texc::Index {0} = {1}, {2} = {3}.entriesBefore({0}); {0} < {4}; ++{0})",
                  segment, text(printer, op.getBegin()), end, view, text(printer, op.getEnd())));
  printer.out.line(fmt::format("const texc::Index {} = {};", begin, end));
  printer.out.line(fmt::format("{} = {}.segmentEnd({});", end, view, begin));
  printStatements(printer, *op.getBody());
  printer.out.close();
}

void printSumEntries(Printer &printer, nest::SumEntriesOp op) {
  Block &body = *op.getBody();
  SmallVector<std::string> arguments =
      llvm::map_to_vector(op.getOperands(), [&](Value operand) { return text(printer, operand); });
  arguments.push_back(spellLambda(printer, body, [&] {
    std::string parameters = "texc::Index " + bindName(printer, body.getArgument(0), "p");
    if (op.getFlag())
      parameters += ", auto " + bindName(printer, body.getArgument(1), "flag");
    return "[&](" + parameters + ")";
  }));
  printer.bindRead(op, "sum", {call("texc::sumOverEntries", arguments)});
}

/// The lambda of a `parts` or `batches`. `bindEntries` declares its first parameter.
template <class Op>
std::string spellPartLambda(Printer &printer, Op op, function_ref<std::string()> bindEntries) {
  return spellLambda(printer, *op.getBody(), [&] {
    const std::string entries = bindEntries();
    const Value array = op.getBody()->getArguments().back();
    bindPointer(printer, array, takeName(printer, array, "out"));
    return fmt::format("[=]({}, {} *__restrict {})", entries,
                       op.getInDouble() ? "auto" : elementType(array.getType()),
                       printer.variable(array));
  });
}

/// Calls `print` with the view that a `parts` or `batches` adds to: its array, or a copy in double.
template <class Op>
void printSums(Printer &printer, Op op, function_ref<void(const std::string &)> print) {
  const std::string array = printer.variable(op.getArray());
  if (!op.getInDouble())
    return print(array);
  const Identifiers::Scope scope(printer.names);
  const std::string sums = printer.names.take("sums");
  const std::string lambda =
      printer.out.captureBlock("[&](auto " + sums + ")", [&] { print(sums); });
  printer.printCall("texc::inDoubleIf", {text(printer, op.getInDouble()), array, lambda});
}

void printParts(Printer &printer, nest::PartsOp op) {
  printSums(printer, op, [&](const std::string &sums) {
    const std::string data = op.getInDouble() ? sums + ".data()" : printer.address(op.getArray());
    const std::string lambda = spellPartLambda(printer, op, [&] {
      return bindRange(printer, op.getBody()->getArgument(0), op.getBody()->getArgument(1));
    });
    printer.printCall(op.getShared() ? "texc::sumOverParts" : "texc::forEachPart",
                      {text(printer, op.getLevels()), text(printer, op.getWork()),
                       op.getShared() ? sums : data, lambda});
  });
}

void printBatches(Printer &printer, nest::BatchesOp op) {
  printSums(printer, op, [&](const std::string &sums) {
    const std::string lambda = spellPartLambda(printer, op, [&] {
      return "const auto &" + bindName(printer, op.getBody()->getArgument(0), "batch");
    });
    printer.printCall("texc::sumOverBatches", {text(printer, op.getLevels()),
                                               op.getMode() ? std::to_string(*op.getMode()) : "-1",
                                               text(printer, op.getWork()), sums, lambda});
  });
}

void printSumParts(Printer &printer, nest::SumPartsOp op) {
  Block &body = *op.getBody();
  const std::string lambda = spellLambda(printer, body, [&] {
    return "[=](" + bindRange(printer, body.getArgument(0), body.getArgument(1)) + ")";
  });
  printer.bindRead(op, "total",
                   {call("texc::sumOverParts",
                         {text(printer, op.getLevels()), text(printer, op.getWork()), lambda})});
}

void printEmpty(Printer &printer, nest::EmptyOp op) {
  Operation *step = op->getParentOp();
  defineSparseResult(printer, step, op.getSizes());
  printer.bindArray(op, printer.getArray(step->getResult(0)));
}

/// `{m, 30}`
std::string spellShape(const Printer &printer, Value tensor) {
  const auto &extents = printer.getArray(tensor).extents;
  return "{" + llvm::join(llvm::map_range(extents, std::mem_fn(&Expression::text)), ", ") + "}";
}

void printAssignPattern(Printer &printer, nest::AssignPatternOp op) {
  const std::string target = printer.variable(op.getTarget());
  definePointer(printer, op, target + "_values",
                call(target + ".assignPattern",
                     {spellShape(printer, op.getTarget()), spellFormat(op.getLayout()),
                      printer.variable(op.getSource()), spellFormat(op.getWalked())}));
}

void printRows(Printer &printer, nest::RowsOp op) {
  Block &body = *op.getBody();
  const std::string lambda = spellLambda(printer, body, [&] {
    const std::string row = bindName(printer, body.getArgument(0), "i");
    return fmt::format("[=](texc::Index {}, auto &{})", row,
                       bindName(printer, body.getArgument(1), "line"));
  });
  const Expression entries{printer.variable(op.getSource()) + ".nonzeros()"};
  printer.printCall("texc::accumulateRows",
                    {printer.variable(op.getTarget()), spellShape(printer, op.getTarget()),
                     spellFormat(op.getLayout()), (printer.scalar(op.getWork()) * entries).text,
                     lambda});
}

void printCollect(Printer &printer, nest::CollectOp op) {
  Block &body = *op.getBody();
  const std::string lambda = spellLambda(printer, body, [&] {
    const std::string part = bindRange(printer, body.getArgument(0), body.getArgument(1));
    return fmt::format("[=]({}, auto &{})", part,
                       bindName(printer, body.getArgument(2), "entries"));
  });
  printer.printCall("texc::collectBlocks",
                    {printer.variable(op.getTarget()), spellShape(printer, op.getTarget()),
                     spellFormat(op.getLayout()), text(printer, op.getLevels()),
                     text(printer, op.getWork()), lambda});
}

void printBlock(Printer &printer, nest::BlockOp op) {
  const auto indices =
      llvm::map_to_vector(op.getIndices(), [&](Value index) { return text(printer, index); });
  definePointer(
      printer, op, "block",
      fmt::format("{}.block({{{}}})", text(printer, op.getWriter()), fmt::join(indices, ", ")));
}

/// The op `foo_bar` as `texc::fooBar(operands...)`, with pointers for arrays.
template <class Op>
void printRuntimeCall(Printer &printer, Op op) {
  const auto arguments = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return isa<MemRefType>(operand.getType()) ? printer.address(operand) : text(printer, operand);
  });
  const std::string callee =
      "texc::" + llvm::convertToCamelFromSnakeCase(op->getName().stripDialect());
  if (op->getNumResults() == 0)
    printer.printCall(callee, arguments);
  else
    printer.bindResult(op, {call(callee, arguments)});
}

void addLevelPrinters(PrinterTable &table) {
  table.add(printLevels);
  table.add(+[](Printer &printer, nest::ExtentOp op) {
    printer.bindScalar(op, printer.extent(op.getTensor(), op.getMode()));
  });
  table.add(+[](Printer &printer, nest::SizeOp op) {
    printer.bindScalar(op, {getView(printer, op.getLevels()).size(op.getLevel())});
  });
  table.add(+[](Printer &printer, nest::OffsetsOp op) {
    bindPointer(printer, op, getView(printer, op.getLevels()).offsets(op.getLevel()));
  });
  table.add(+[](Printer &printer, nest::IndicesOp op) {
    bindPointer(printer, op, getView(printer, op.getLevels()).indices(op.getLevel()));
  });
  table.add(+[](Printer &printer, nest::ValuesOp op) {
    bindPointer(printer, op, text(printer, op.getLevels()) + ".values");
  });
  table.add(printCursor);
  table.add(printFind);
}

} // namespace

void addSparseNestPrinters(PrinterTable &table) {
  addLevelPrinters(table);
  table.add(printSegments);
  table.add(printSumEntries);
  table.add(printParts);
  table.add(printBatches);
  table.add(printSumParts);
  table.add(+[](Printer &printer, nest::HasLongSumsOp op) {
    printer.bindResult(
        op, {fmt::format("texc::hasLongSums({}, {{{}}})", printer.variable(op.getTensor()),
                         fmt::join(op.getModes(), ", "))});
  });
  table.add(+[](Printer &printer, nest::ClearOtherSlicesOp op) {
    printer.printCall("texc::clearOtherSlices",
                      {printer.view(op.getArray()), printer.address(op.getIndices()),
                       text(printer, op.getCount())});
  });
  table.add(printEmpty);
  table.add(printAssignPattern);
  table.add(printRows);
  table.add(+[](Printer &printer, nest::InsertOp op) {
    printer.printCall(text(printer, op.getWriter()) + ".add",
                      {text(printer, op.getIndex()), text(printer, op.getValue())});
  });
  table.add(printCollect);
  table.add(printBlock);
  table.add(printRuntimeCall<nest::IsScatteredOp>);
  table.add(printRuntimeCall<nest::PrefetchOp>);
  table.add(printRuntimeCall<nest::PrefetchRowOp>);
  table.add(printRuntimeCall<nest::PrefetchLineOp>);
}

} // namespace texc::cpp
