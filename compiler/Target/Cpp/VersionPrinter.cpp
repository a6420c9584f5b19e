#include "compiler/Target/Cpp/VersionPrinter.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::cpp {

static void printScoped(Printer &printer, Region &region, function_ref<void(Block &)> printPlan) {
  const Identifiers::Scope scope(printer.names);
  printPlan(region.front());
}

/// Leaves the block of the fallback open.
static void printAttempt(Printer &printer, kernel::GuardOp guard, const std::string &cause,
                         function_ref<void(Block &)> printPlan) {
  if (!printer.isHeadersOnly) {
    printer.out.open("try");
    printScoped(printer, guard.getAttempt(), printPlan);
    return printer.out.reopen("catch (const texc::Breakdown &" + cause + ")");
  }
  printer.out.open("const texc::Status " + cause + " = [&]() TEXC_INLINE -> texc::Status");
  printScoped(printer, guard.getAttempt(), printPlan);
  printer.out.line("return {};");
  printer.out.close("();");
  printer.out.open("if (!" + cause + ") [[unlikely]]");
}

void printVersions(Printer &printer, kernel::GuardOp guard, function_ref<void(Block &)> printPlan) {
  printer.out.blank();
  printer.out.comment("The cheap plan, which tests whether it is accurate on these data.");
  const std::string cause = printer.names.take(printer.isHeadersOnly ? "attempt" : "cause");
  printAttempt(printer, guard, cause, printPlan);
  printer.out.comment("It is not. This is the safe plan.");
  if (printer.hasExceptions)
    printer.printCall(
        printer.isHeadersOnly ? "texc::fixed::recordFallback" : "texc::recordFallback", cause);
  if (!printer.convergence.empty())
    printer.out.line(printer.convergence + " = {};");
  printScoped(printer, guard.getFallback(), printPlan);
  printer.out.close();
}

/// `2.0 * n * p * p + 0.33 * p * p * p`
static std::string spellCost(const Printer &printer, ArrayAttr terms, ValueRange sizes) {
  SmallVector<std::string> texts;
  for (const auto term : terms.getAsRange<DenseF64ArrayAttr>()) {
    const double rounded = std::stod(fmt::format("{:.2g}", term[0]));
    std::string &text = texts.emplace_back(Expression::real(rounded, /*single=*/false).text);
    for (auto [size, exponent] : llvm::zip_equal(sizes, term.asArrayRef().drop_front()))
      for (int power = 0; power < exponent; ++power)
        text += " * " + printer.scalar(size).text;
  }
  return texts.empty() ? "0.0" : llvm::join(texts, " + ");
}

void printVersions(Printer &printer, kernel::BySizeOp branch,
                   function_ref<void(Block &)> printPlan) {
  SmallVector<std::string> costs;
  printer.out.comment("No one plan suits all sizes. These are the operations of each.");
  for (const auto terms : branch.getCosts().getAsRange<ArrayAttr>()) {
    costs.push_back(printer.names.take(fmt::format("cost{}", costs.size())));
    printer.out.line(fmt::format("const double {} = {};", costs.back(),
                                 spellCost(printer, terms, branch.getSizes())));
  }
  const std::string chosen = printer.names.take("plan");
  printer.out.line(
      fmt::format("const int {} = texc::choosePlan({{{}}});", chosen, llvm::join(costs, ", ")));
  for (auto [number, plan, purpose] :
       llvm::enumerate(branch.getPlans(), branch.getPurposes().getAsValueRange<StringAttr>())) {
    const std::string condition = fmt::format("if ({} == {})", chosen, number);
    if (number == 0)
      printer.out.open(condition);
    else
      printer.out.reopen(number + 1 < costs.size() ? "else " + condition : "else");
    printer.out.comment("Planned for " + purpose.str() + ".");
    printScoped(printer, plan, printPlan);
  }
  printer.out.close();
}

} // namespace texc::cpp
