#include "compiler/Target/Cpp/GroupPrinter.h"

#include "compiler/Target/Cpp/FixedCalls.h"
#include "compiler/Transforms/Fixed/Groups.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/ranges.h>

using namespace mlir;

namespace texc::cpp {
namespace {

/// A `texc::fixed::Place`.
std::string spellPlace(const Printer &printer, kernel::ViewOp view) {
  const Value source = view.getViewSource();
  SmallVector<Expression> firsts;
  SmallVector<std::string> fields;
  Expression next = Expression::integer(0);
  for (auto [dimension, offset, step] : llvm::enumerate(view.getOffsets(), view.getSteps())) {
    const Expression stride = printer.stride(source, dimension);
    firsts.push_back(fixed::isPassOfGroup(offset) ? Expression::integer(0)
                                                  : printer.scalar(offset));
    if (fixed::isPassOfGroup(offset))
      next = next + stride;
    if (step > 0)
      fields.push_back((fields.empty() ? ".down = " : ".across = ") +
                       (Expression::integer(step) * stride).text);
  }
  if (const Expression offset = printer.offset(source, firsts); offset.constant != 0)
    fields.insert(fields.begin(), ".offset = " + offset.text);
  return fmt::format("{{{}, .next = {}}}", fmt::join(fields, ", "), next.text);
}

/// What applies a function of the table to plain numbers.
std::string spellFunction(Printer &printer, const algebra::Function &function, Type type) {
  if (llvm::is_contained({"exp", "log", "tanh"}, function.name))
    return "texc::fixed::" + function.name.str();
  printer.include("<cmath>");
  return fmt::format("[](auto... x) {{ return {}(x...); }}",
                     fmt::format(fmt::runtime(function.cpp.str()), elementType(type)));
}

SmallVector<std::string> spellOperands(const Printer &printer, Operation *op) {
  return llvm::map_to_vector(op->getOperands(),
                             [&](Value each) { return printer.scalar(each).text; });
}

bool printApply(Printer &printer, Operation *op) {
  if (!printer.returnsStatus)
    return false;
  auto apply = cast<nest::ApplyOp>(op);
  SmallVector<std::string> arguments{
      spellFunction(printer, *algebra::findFunction(apply.getFunction()),
                    apply.getValues().getType()),
      printer.address(apply.getValues()), printer.scalar(apply.getCount()).text};
  if (apply.getOthers())
    arguments.push_back(printer.address(apply.getOthers()));
  printer.printCall("texc::fixed::apply", arguments);
  return true;
}

bool printChoice(Printer &printer, Operation *op) {
  if (printer.group.empty() || !isa<FloatType>(op->getResult(0).getType()))
    return false;
  printer.bindResult(op, {call(printer.group + ".choose", spellOperands(printer, op))});
  return true;
}

} // namespace

void loadPartOfGroup(Printer &printer, kernel::ViewOp view) {
  printer.out.line(declareOnStack(printer, view, printer.names.take(view.getLabel())));
  if (!view->hasAttr(fixed::overwrittenAttr))
    printer.printCall(printer.group + ".load", {printer.variable(view.getViewSource()),
                                                spellPlace(printer, view), printer.variable(view)});
}

void storePartsOfGroup(Printer &printer, Block &block) {
  for (kernel::ViewOp view : block.getOps<kernel::ViewOp>())
    if (fixed::isOfGroup(view) && fixed::isWrittenInBlock(view))
      printer.printCall(printer.group + ".store",
                        {printer.variable(view), printer.variable(view.getViewSource()),
                         spellPlace(printer, view)});
}

void printGroupedLoop(Printer &printer, algebra::RepeatOp loop, function_ref<void()> printBody) {
  printer.include("<texc/fixed.hpp>");
  const Identifiers::Scope scope(printer.names);
  const std::string number = elementType((*loop.getPass().user_begin())->getResult(0).getType());
  const std::string count = printer.scalar(loop.getCount()).text;
  const bool isTried = printer.returnsStatus;
  const llvm::SaveAndRestore status(printer.returnsStatus, true);
  const llvm::SaveAndRestore group(printer.group, printer.names.take("group"));
  const llvm::SaveAndRestore lanes(printer.lanes, printer.names.take("Lanes"));
  const std::string start =
      loop.getParallel()
          ? fmt::format("texc::fixed::shareGroups<{}>({}, {}", number, count,
                        loop->getAttrOfType<IntegerAttr>(fixed::groupedAttr).getInt())
          : fmt::format("{}texc::fixed::forEachGroup<{}>(0, {}", isTried ? "TEXC_TRY(" : "", number,
                        count);
  printer.out.comment("Each pass has one lane of every vector.");
  printer.out.open(fmt::format("{}, [&](texc::fixed::Group<{}> {}) -> texc::Status", start, number,
                               printer.group));
  printer.out.line(fmt::format("using {} = texc::fixed::Lanes<{}>;", printer.lanes, number));
  printer.bindScalar(loop.getPass(), {printer.group + ".first"});
  printBody();
  printer.out.line("return {};");
  printer.out.close(loop.getParallel() ? ");" : (isTried ? "));" : ").orThrow();"));
  printer.out.blank();
}

void addGroupPrinters(PrinterTable &table) {
  table.intercept(nest::ApplyOp::getOperationName(), printApply);
  table.intercept(arith::SelectOp::getOperationName(), printChoice);
  for (const algebra::Function &function : algebra::getFunctions())
    if (!function.cpp.empty())
      table.intercept(function.scalarOp, [&function](Printer &printer, Operation *op) {
        if (printer.group.empty())
          return false;
        SmallVector<std::string> arguments = spellOperands(printer, op);
        arguments.insert(arguments.begin(),
                         spellFunction(printer, function, op->getResult(0).getType()));
        printer.bindResult(op, {call(printer.group + ".each", arguments)});
        return true;
      });
}

} // namespace texc::cpp
