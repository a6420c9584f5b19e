// Loops, views and accumulators.
#include "compiler/Target/Cpp/NestPrinter.h"

#include "compiler/Analysis/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cpp {
namespace {

using Storage = Printer::Array::Storage;

void printStep(Printer &printer, nest::StepOp step) {
  printStatements(printer, *step.getBody());
  const OperandRange values = step.getBody()->getTerminator()->getOperands();
  for (auto [position, result, value] : llvm::enumerate(step.getResults(), values))
    if (!isa<kernel::SparseType>(result.getType())) {
      const std::string name = analysis::getResultName(step, position);
      printer.defineScalar(result, name.empty() ? "s" : name, printer.scalar(value));
    }
}

void printFor(Printer &printer, scf::ForOp loop) {
  const Identifiers::Scope scope(printer.names);
  printer.openLoop(bindName(printer, loop.getInductionVar(), "i"),
                   printer.scalar(loop.getLowerBound()), printer.scalar(loop.getUpperBound()),
                   *getConstantIntValue(loop.getStep()));
  printStatements(printer, *loop.getBody());
  printer.out.close();
}

/// A lambda of the body's one counter.
std::string spellIndexLambda(Printer &printer, StringRef capture, Block &body) {
  return spellLambda(printer, body, [&] {
    return capture.str() + "(texc::Index " + bindName(printer, body.getArgument(0), "i") + ")";
  });
}

void printParallel(Printer &printer, scf::ParallelOp loop) {
  printer.printCall("texc::parallelFor", {spellCount(printer, loop, loop.getUpperBound().front()),
                                          spellIndexLambda(printer, "[=]", *loop.getBody())});
}

void printFetch(Printer &printer, nest::FetchOp op) {
  printer.printCall("texc::fetch",
                    {"&" + printer.element(op.getArray(), op.getSubscripts()).text,
                     printer.scalar(op.getAhead()).text, printer.scalar(op.getCount()).text});
}

void printRun(Printer &printer, nest::RunOp op) {
  const std::string lambda = spellLambda(printer, *op.getBody(), [&] {
    return "[&](auto " + bindName(printer, op.getBody()->getArgument(0), "count") + ")";
  });
  printer.printCall(fmt::format("texc::withRun<{}>", op.getLength()),
                    {printer.scalar(op.getLeft()).text, lambda});
}

Expression spellComparison(const Printer &printer, Operation *op, const char *symbol) {
  return {printer.scalar(op->getOperand(0)).atLeast(Precedence::Sum) + symbol +
              printer.scalar(op->getOperand(1)).atLeast(Precedence::Sum),
          Precedence::Comparison};
}

Expression spellComparison(const Printer &printer, arith::CmpIOp op,
                           arith::CmpIPredicate predicate) {
  static constexpr std::array symbols{" == ", " != ", " < ", " <= ", " > ", " >= "};
  return spellComparison(printer, op, symbols.at(static_cast<size_t>(predicate)));
}

/// Null if C++ has no such operator.
const char *findSymbol(arith::CmpFPredicate predicate) {
  using enum arith::CmpFPredicate;
  static constexpr std::pair<arith::CmpFPredicate, const char *> symbols[] = {
      {OLT, " < "}, {OLE, " <= "}, {OGT, " > "}, {OGE, " >= "}, {OEQ, " == "}, {UNE, " != "}};
  const auto *found = llvm::find_if(symbols, [&](auto row) { return row.first == predicate; });
  return found == std::end(symbols) ? nullptr : found->second;
}

/// The statement that skips `op`, if nothing follows it in one turn of a loop; otherwise empty.
StringRef findEarlyExit(Operation *op) {
  Operation *parent = op->getParentOp();
  if (!op->getNextNode()->hasTrait<OpTrait::IsTerminator>())
    return "";
  if (isa<scf::IfOp>(parent))
    return findEarlyExit(parent);
  if (isa<scf::ForOp, nest::SegmentsOp>(parent))
    return "continue;";
  return isa<nest::RowsOp>(parent) ? "return;" : "";
}

void printIf(Printer &printer, scf::IfOp op) {
  auto comparison = op.getCondition().getDefiningOp<arith::CmpIOp>();
  if (const StringRef exit = findEarlyExit(op); comparison && !exit.empty()) {
    const arith::CmpIPredicate opposite = arith::invertPredicate(comparison.getPredicate());
    printer.out.line("if (" + spellComparison(printer, comparison, opposite).text + ")");
    printer.out.line("  " + exit.str());
    return printStatements(printer, *op.thenBlock());
  }
  const Identifiers::Scope scope(printer.names);
  printer.out.open("if (" + printer.scalar(op.getCondition()).text + ")");
  printStatements(printer, *op.thenBlock());
  printer.out.close();
}

void printTiles(Printer &printer, nest::TilesOp op) {
  const std::string lambda = spellLambda(printer, *op.getBody(), [&] {
    static constexpr std::array sides{".top", ".bottom", ".left", ".right"};
    const std::string tile = printer.names.take("tile");
    for (auto [argument, side] : llvm::zip_equal(op.getBody()->getArguments(), sides))
      printer.bindScalar(argument, {tile + side});
    return "[=](texc::Tile " + tile + ")";
  });
  printer.printCall("texc::forEachTile", {printer.scalar(op.getRows()).text,
                                          printer.scalar(op.getColumns()).text, lambda});
}

void printStrips(Printer &printer, nest::StripsOp op) {
  const std::string lambda = spellLambda(printer, *op.getBody(), [&] {
    const std::string first = bindName(printer, op.getBody()->getArgument(0), "first");
    const std::string width = bindName(printer, op.getBody()->getArgument(1), "width");
    return fmt::format("[&]<texc::Index {}>(texc::Index {})", width, first);
  });
  printer.printCall("texc::forEachStrip<" + elementType(op.getElement()) + ">",
                    {printer.scalar(op.getCount()).text, lambda});
}

StringRef getFunction(nest::Summation summation) {
  switch (summation) {
  case nest::Summation::Lanes:
    return "texc::sumOver";
  case nest::Summation::Row:
    return "texc::sumOverRow";
  case nest::Summation::Threads:
    return "texc::parallelSumOver";
  }
  llvm_unreachable("unknown summation");
}

void printSum(Printer &printer, nest::SumOp op) {
  printer.bindRead(
      op, "sum",
      {call(getFunction(op.getSummation()), {spellCount(printer, op, op.getCount()),
                                             spellIndexLambda(printer, "[&]", *op.getBody())})});
}

void printMaximum(Printer &printer, nest::MaximumOp op) {
  printer.bindRead(op, "largest",
                   {call(op.getParallel() ? "texc::parallelMaximumOver" : "texc::maximumOver",
                         {spellCount(printer, op, op.getCount()),
                          spellIndexLambda(printer, "[&]", *op.getBody())})});
}

SmallVector<Expression> spell(const Printer &printer, ArrayRef<OpFoldResult> numbers) {
  return llvm::map_to_vector(numbers, [&](OpFoldResult number) { return printer.number(number); });
}

/// A view's own variable starts at its first element.
void printMetadata(Printer &printer, memref::ExtractStridedMetadataOp op) {
  printer.bindScalar(op.getOffset(), printer.getArray(op.getSource()).offset);
  for (auto [dimension, stride] : llvm::enumerate(op.getStrides()))
    printer.bindScalar(stride, printer.stride(op.getSource(), dimension));
}

/// Views have no variables of their own: they only change how subscripts are spelled.
void printReinterpretCast(Printer &printer, memref::ReinterpretCastOp op) {
  Printer::Array array = printer.getArray(op.getSource());
  array.isVariable = false;
  array.offset = spell(printer, op.getMixedOffsets()).front();
  array.extents = spell(printer, op.getMixedSizes());
  array.strides = spell(printer, op.getMixedStrides());
  printer.bindArray(op, std::move(array));
}

void printSubView(Printer &printer, memref::SubViewOp op) {
  Printer::Array array = printer.getArray(op.getSource());
  array.isVariable = false;
  array.offset = printer.offset(op.getSource(), spell(printer, op.getMixedOffsets()));
  array.extents = spell(printer, op.getMixedSizes());
  array.strides = spell(printer, op.getMixedStrides());
  for (auto [dimension, stride] : llvm::enumerate(array.strides))
    stride = stride * printer.stride(op.getSource(), dimension);
  printer.bindArray(op, std::move(array));
}

void printLocal(Printer &printer, nest::LocalOp op) {
  const MemRefType type = op.getType();
  Printer::Array array{.name = takeName(printer, op, "sum"),
                       .storage = type.getRank() == 1 ? Storage::Pointer : Storage::Nested};
  std::string declarator = array.name;
  for (const int64_t extent : type.getShape()) {
    array.extents.push_back(op.getWidth() ? printer.scalar(op.getWidth())
                                          : Expression::integer(extent));
    declarator += "[" + array.extents.back().text + "]";
  }
  const char *zero = type.getRank() == 0 ? " = 0" : " = {}";
  // A vector that straddles two cache lines takes two accesses.
  constexpr int64_t fewestAligned = 64;
  const bool isAligned = type.hasStaticShape() && type.getNumElements() >= fewestAligned;
  printer.out.line((isAligned ? "alignas(64) " : "") + printer.typeOf(type) + " " + declarator +
                   (op.getZeroed() ? zero : "") + ";");
  printer.bindArray(op, std::move(array));
}

void printScratch(Printer &printer, nest::ScratchOp op) {
  const Expression size = printer.scalar(op.getSize());
  printer.bindArray(op, takeName(printer, op, "sum"), size);
  printer.printCall(fmt::format("{}<{}> {}", op.getPanel() ? "const texc::Panel" : "texc::Scratch",
                                elementType(op.getType()), printer.variable(op)),
                    size.text);
}

void printClear(Printer &printer, nest::ClearOp op) {
  const std::string array = printer.variable(op.getArray());
  if (op.getArray().getDefiningOp<nest::ScratchOp>())
    printer.printCall(array + ".clear", {});
  else
    printer.printCall("texc::clear", array);
}

void printAdd(Printer &printer, nest::AddOp op) {
  printer.out.line(
      addTo(printer.element(op.getArray(), op.getSubscripts()), printer.scalar(op.getValue())) +
      ";");
}

void printUpdateRow(Printer &printer, nest::UpdateRowOp op) {
  SmallVector<std::string> arguments{printer.address(op.getTarget()),
                                     printer.scalar(op.getScale()).text};
  for (const Value row : op.getRows())
    arguments.push_back(printer.address(row));
  printer.printCall(fmt::format("texc::{}Row<{}>", op.getAccumulate() ? "add" : "set",
                                printer.extent(op.getTarget(), 0).text),
                    arguments);
}

void printCarry(Printer &printer, nest::CarryOp op) {
  const std::string size = printer.size(op.getSums()).text;
  const std::string name = bindName(printer, op, "carry");
  printer.out.line(op.getSums().getDefiningOp<nest::LocalOp>()
                       ? fmt::format("texc::Carry<{}> {};", size, name)
                       : fmt::format("texc::Carry<> {}({});", name, size));
}

void printFlush(Printer &printer, nest::FlushOp op) {
  printer.printCall(printer.scalar(op.getCarry()).text + (op.getLast() ? ".finish" : ".count"),
                    printer.address(op.getSums()));
}

void printSelect(Printer &printer, arith::SelectOp op) {
  printer.bindResult(
      op, {fmt::format("{} ? {} : {}", printer.scalar(op.getCondition()).atLeast(Precedence::And),
                       printer.scalar(op.getTrueValue()).atLeast(Precedence::Sum),
                       printer.scalar(op.getFalseValue()).text),
           Precedence::Conditional});
}

/// An op that is a function of its scalar operands.
void bindCall(Printer &printer, Operation *op, StringRef callee) {
  const auto spellOperand = [&](Value operand) { return printer.scalar(operand).text; };
  printer.bindResult(op, {call(callee, llvm::map_to_vector(op->getOperands(), spellOperand))});
}

/// The scalar ops that only nests have.
void addNestScalarPrinters(PrinterTable &table) {
  table.add(printSelect);
  table.add(+[](Printer &printer, arith::CmpIOp op) {
    printer.bindResult(op, spellComparison(printer, op, op.getPredicate()));
  });
  table.add(+[](Printer &printer, arith::CmpFOp op) {
    printer.bindResult(op, spellComparison(printer, op, findSymbol(op.getPredicate())));
  });
  table.add(+[](Printer &printer, arith::OrIOp op) {
    printer.bindResult(op, {printer.scalar(op.getLhs()).atLeast(Precedence::Comparison) + " || " +
                                printer.scalar(op.getRhs()).atLeast(Precedence::Comparison),
                            Precedence::Conditional});
  });
  table.add(+[](Printer &printer, arith::AndIOp op) {
    printer.bindResult(op, {printer.scalar(op.getLhs()).atLeast(Precedence::And) + " && " +
                                printer.scalar(op.getRhs()).atLeast(Precedence::And),
                            Precedence::And});
  });
  table.add(
      +[](Printer &printer, arith::MaxSIOp op) { bindCall(printer, op, "std::max<texc::Index>"); });
  table.add(
      +[](Printer &printer, arith::MinSIOp op) { bindCall(printer, op, "std::min<texc::Index>"); });
  table.add(+[](Printer &printer, arith::TruncFOp op) {
    bindCall(printer, op, "static_cast<" + elementType(op.getType()) + ">");
  });
  table.add(+[](Printer &printer, nest::ScaledOp op) { bindCall(printer, op, "texc::scaled"); });
  table.add(+[](Printer &printer, nest::AheadOp op) { bindCall(printer, op, "texc::ahead"); });
}

} // namespace

std::string takeName(Printer &printer, Value value, StringRef fallback) {
  const StringRef name = nest::getName(value);
  return printer.names.take(name.empty() ? fallback : name);
}

std::string bindName(Printer &printer, Value value, StringRef fallback) {
  printer.bindScalar(value, {takeName(printer, value, fallback)});
  return printer.scalar(value).text;
}

std::string bindRange(Printer &printer, Value begin, Value end) {
  const std::string part = printer.names.take("part");
  printer.bindScalar(begin, {part + ".begin"});
  printer.bindScalar(end, {part + ".end"});
  return "texc::Range " + part;
}

std::string spellCount(const Printer &printer, Operation *loop, Value count) {
  auto work = dyn_cast_if_present<nest::WorkOp>(loop->getPrevNode());
  return printer.scalar(count).text + (work ? ", " + printer.scalar(work.getAmount()).text : "");
}

void printStatements(Printer &printer, Block &block) {
  for (Operation &op : block.without_terminator())
    printer.print(&op);
}

std::string spellLambda(Printer &printer, Block &body, function_ref<std::string()> head) {
  const Identifiers::Scope scope(printer.names);
  return printer.out.captureBlock(head(), [&] {
    printStatements(printer, body);
    for (const Value value : body.getTerminator()->getOperands())
      printer.out.line("return " + printer.scalar(value).text + ";");
  });
}

bool isPrintableInNest(Operation *op) {
  const auto isNested = [](Value array) {
    auto local = array.getDefiningOp<nest::LocalOp>();
    return local && local.getType().getRank() != 1;
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case([](scf::ForOp loop) {
        return loop.getNumResults() == 0 && getConstantIntValue(loop.getStep());
      })
      .Case([](scf::ParallelOp loop) {
        return loop.getNumResults() == 0 && loop.getNumLoops() == 1 &&
               isZeroInteger(loop.getLowerBound().front()) && isOneInteger(loop.getStep().front());
      })
      .Case([](scf::IfOp branch) { return branch.getElseRegion().empty(); })
      .Case([](arith::CmpIOp cmp) { return cmp.getPredicate() <= arith::CmpIPredicate::sge; })
      .Case([](arith::CmpFOp cmp) { return findSymbol(cmp.getPredicate()) != nullptr; })
      .Case<arith::AndIOp, arith::OrIOp>([](auto logic) { return logic.getType().isInteger(1); })
      .Case([&](memref::ReinterpretCastOp view) { return !isNested(view.getSource()); })
      .Case([](memref::ExtractStridedMetadataOp array) {
        return array.getBaseBuffer().use_empty() &&
               llvm::all_of(array.getSizes(), std::mem_fn(&Value::use_empty));
      })
      .Case([&](memref::SubViewOp view) {
        return !isNested(view.getSource()) && view.getDroppedDims().none();
      })
      .Default(true);
}

void addNestPrinters(PrinterTable &table) {
  table.add(printStep);
  table.add(printFor);
  table.add(printParallel);
  table.add(printIf);
  table.add(printTiles);
  table.add(printStrips);
  table.add(printRun);
  table.add(printFetch);
  table.add(+[](Printer &printer, nest::ByRowsOp) { printer.printCall("texc::byRows", {}); });
  table.add(printSum);
  table.add(printMaximum);
  // The next op prints it.
  table.add(+[](Printer &, nest::WorkOp) {});
  table.add(printReinterpretCast);
  table.add(printSubView);
  table.add(printMetadata);
  table.add(printLocal);
  table.add(printScratch);
  table.add(printClear);
  table.add(printAdd);
  table.add(printUpdateRow);
  table.add(printCarry);
  table.add(printFlush);
  table.add(+[](Printer &printer, nest::RescaleOp op) {
    printer.printCall("texc::rescale",
                      {printer.scalar(op.getBeta()).text, printer.view(op.getArray())});
  });
  table.add(+[](Printer &printer, nest::ApplyOp op) {
    SmallVector<std::string> arguments{printer.address(op.getValues()),
                                       printer.scalar(op.getCount()).text};
    if (op.getOthers())
      arguments.push_back(printer.address(op.getOthers()));
    printer.printCall("texc::each::" + op.getFunction().str(), arguments);
  });
  addNestScalarPrinters(table);
}

} // namespace texc::cpp
