#include "compiler/Api/Support/Text.h"
#include "compiler/Driver/Commands/Check.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Commands/Timing.h"
#include "compiler/Driver/Support/Messages.h"
#include "texc/parallel.hpp"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <fmt/core.h>

namespace texc::driver {

void bench(CommandLine &line) {
  bool json = false;
  int samples = 0;
  line.flag("--json", "Print JSON.", json);
  line.integer("--repeat", "Take N measurements. Default: a second's worth, and at least 3.",
               samples, 1, 1'000'000);
  BindOptions binding{.seed = 0};
  addBindOptions(line, binding);
  const CompileOptions options = parseCompileOptions(line, Bindings::Allowed);

  const Program written = Program::fromFile(options.file, options);
  const Signature signature = written.getSignature();
  Arguments arguments = bindArguments(signature, options.bindings, binding);
  // The operation count is the plan's, so the plan must be for the operands that are timed.
  const Program program = written.specialize(arguments, Sizes::Only);
  testIfAsked(written, options);
  const Executable executable(program, options.build);
  const Timing timing = timeCalls(executable, signature, arguments, samples);
  const double flops = executable.getPlan().flops;
  noteFallback();

  const cuda::Device *gpu = executable.getGpu();
  if (json)
    return fmt::print("{{\n  \"seconds\": {},\n  \"median_seconds\": {},\n  \"flops\": {:.0f},\n"
                      "  \"setup_seconds\": {},\n  \"samples\": {},\n  {}\n}}\n",
                      timing.fastest, timing.median, flops, timing.setup, timing.samples,
                      gpu ? llvm::formatv("\"gpu\": {0}", llvm::json::Value(gpu->name())).str()
                          : fmt::format("\"threads\": {}", threads()));
  fmt::print("fastest: {}, {:.1f} Gflop/s\nmedian:  {}, of {} measurement{} on {}\nwork:    {}\n",
             formatSeconds(timing.fastest), flops / timing.fastest / 1e9,
             formatSeconds(timing.median), timing.samples, timing.samples == 1 ? "" : "s",
             gpu ? gpu->name() : fmt::format("{} thread{}", threads(), threads() == 1 ? "" : "s"),
             formatFlops(flops));
  if (timing.setup > 0)
    fmt::print("set-up:  {}, once, to convert sparse inputs\n", formatSeconds(timing.setup));
}

} // namespace texc::driver
