#include "compiler/Driver/Commands/Check.h"

#include "compiler/Driver/Checking/Trials.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Support/Messages.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/ranges.h>

namespace texc::driver {
namespace {

const std::vector<std::pair<llvm::StringRef, std::optional<DataKind>>> kinds{
    {"well-conditioned", DataKind::WellConditioned},
    {"offset", DataKind::Offset},
    {"badly-scaled", DataKind::BadlyScaled},
    {"ill-conditioned", DataKind::IllConditioned}};

std::string getName(const Trial &trial) {
  for (const auto &[name, kind] : kinds)
    if (kind == trial.kind)
      return name.str();
  return "given";
}

std::string describe(const Errors &errors) {
  return fmt::format("plan {:.1e}, as written {:.1e}", errors.plan, errors.written);
}

std::string describe(const Trial &trial, const Verdict &verdict) {
  if (trial.scrutiny == Scrutiny::Lenient && !verdict.doubt.empty())
    return "note: " + verdict.doubt;
  if (!verdict.comparison)
    return "the plan stops";
  if (verdict.isScreened)
    return fmt::format("plan and as written differ by {:.1e}", verdict.comparison->norm.plan);
  std::string text = describe(verdict.comparison->norm);
  if (verdict.comparison->element && !verdict.element.empty())
    text += fmt::format("; in {}, {}", verdict.element, describe(*verdict.comparison->element));
  return text;
}

std::string describe(const Workload &workload) {
  std::vector<std::string> sizes;
  for (const auto &[name, size] : workload.reduced)
    sizes.push_back(fmt::format("{} = {}", name, size));
  return sizes.empty() ? ""
                       : fmt::format("  ({} {})", workload.changesProgram ? "compiled for" : "with",
                                     fmt::join(sizes, ", "));
}

/// Returns whether the output passes.
bool report(const Operand &output, size_t position, const std::vector<Trial> &trials) {
  const auto fails = [&](const Trial &trial) {
    return !trial.findings[position].verdict.failure.empty();
  };
  const auto failed = llvm::find_if(trials, fails);
  fmt::print("{} {}: relative error\n", failed == trials.end() ? "ok  " : "FAIL", output.name);
  for (const Trial &trial : trials)
    fmt::print("   {} {:22} {}{}\n", fails(trial) ? '!' : ' ', getName(trial) + " data",
               describe(trial, trial.findings[position].verdict), describe(trial.workload));
  std::fflush(stdout);

  if (failed != trials.end()) {
    const auto &[verdict, seed] = failed->findings[position];
    const std::string data =
        failed->kind ? fmt::format(", with --data={} --seed={}", getName(*failed), seed) : "";
    show({Severity::Error, verdict.failure + data, output.place});
    return false;
  }
  if (const std::string &doubt = trials.front().findings[position].verdict.doubt;
      !doubt.empty() && trials.front().scrutiny != Scrutiny::Lenient)
    warn(output.name + ": " + doubt);
  return true;
}

} // namespace

void testIfAsked(const Program &program, const CompileOptions &options) {
  if (!options.testsCode)
    return;
  const Signature signature = program.getSignature();
  for (const Trial &trial :
       runTrials(program, options.build, {}, {.kind = DataKind::WellConditioned}).trials)
    for (const auto [output, finding] : llvm::zip_equal(signature.outputs, trial.findings))
      if (!finding.verdict.failure.empty())
        throw SourceError(output.place, "--testing: " + finding.verdict.failure);
  note("--testing: the generated code agrees with the formula as written, on random data");
}

void check(CommandLine &line) {
  BindOptions binding{.seed = 0};
  TrialOptions wanted;
  addBindOptions(line, binding);
  line.choice("--data", "Try only this kind of random data. Default: all.", wanted.kind, kinds);
  line.flag("--full-size", "Check everything at the full sizes, however long that takes.",
            wanted.keepsSizes);
  const CompileOptions options = parseCompileOptions(line, Bindings::Allowed);
  wanted.seed = *binding.seed;

  const Program written = Program::fromFile(options.file, options);
  const Signature signature = written.getSignature();
  Arguments given = bindGiven(signature, options.bindings, binding);
  // The synthesizable kernel is always made for one matrix.
  const Program program = options.schedulesSpmv() && !given.sparse.empty()
                              ? written.specialize(given, Sizes::Likely)
                              : written;
  const auto [trials, omitsHardData] = runTrials(program, options.build, std::move(given), wanted);

  bool passes = true;
  for (const auto [position, output] : llvm::enumerate(signature.outputs))
    passes &= report(output, position, trials);
  if (omitsHardData)
    note("hard data were not tried, since the sizes are large and cannot shrink; add --full-size "
         "to try them");
  if (!passes)
    throw Reported();
}

} // namespace texc::driver
