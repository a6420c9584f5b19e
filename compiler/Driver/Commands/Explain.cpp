#include "compiler/Driver/Commands/Commands.h"

#include <fmt/core.h>

namespace texc::driver {

void explain(CommandLine &line) {
  auto *format = formatPlanText;
  line.option("--json", "", "Print JSON.", [&](llvm::StringRef) { format = formatPlanJson; });
  line.option("--dot", "", "Print a drawing for Graphviz, as in '| dot -Tsvg > plan.svg'.",
              [&](llvm::StringRef) { format = formatPlanDot; });
  enum class Shown { Plan, Plain, Latex } shown = Shown::Plan;
  line.choice("--show", "The plan, or the program as it was understood. Default: plan.", shown,
              {{"plan", Shown::Plan}, {"plain", Shown::Plain}, {"latex", Shown::Latex}});
  BindOptions binding;
  addBindOptions(line, binding);
  const CompileOptions options = parseCompileOptions(line, Bindings::Allowed);
  const Program written = Program::fromFile(options.file, options);
  if (shown != Shown::Plan)
    return fmt::print("{}", shown == Shown::Latex ? written.printLatex() : written.printPlain());
  const Arguments given = bindGiven(written.getSignature(), options.bindings, binding);
  fmt::print("{}", format(written.specialize(given, Sizes::Likely).getPlan()));
}

} // namespace texc::driver
