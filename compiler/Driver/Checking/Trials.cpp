#include "compiler/Driver/Checking/Trials.h"

#include "compiler/Api/Executable.h"
#include "compiler/Driver/Support/Messages.h"
#include "texc/progress.hpp"

#include "llvm/ADT/STLExtras.h"

#include <fmt/core.h>

namespace texc::driver {
namespace {

/// Each kind of hard data is drawn as often as this cost allows.
constexpr double costOfKind = 1.6e9;
constexpr double mostDraws = 8;
/// Whatever the cost, it is drawn this often if the draws are too hard for the formula.
constexpr unsigned mostRetries = 4;

Arguments copy(const Arguments &arguments) {
  Arguments copied{{}, arguments.sparse, arguments.runTimeSizes};
  for (const auto &[name, value] : arguments.values)
    copied.values.emplace(name, value.copy());
  return copied;
}

/// The sizes that the user has chosen, by an option or by a value.
std::set<std::string> findSettledSizes(const Signature &signature, const Options &options,
                                       const Arguments &given) {
  std::set<std::string> settled;
  for (const auto &[name, size] : options.frontend.sizes)
    settled.insert(name);
  for (const Operand &input : signature.inputs)
    if (given.contains(input.name))
      for (const Dimension &dimension : input.shape)
        settled.insert(dimension.size);
  return settled;
}

/// A failure tells most, and a doubt least. Of the rest, the largest error does.
std::pair<int, double> rate(const Verdict &verdict) {
  if (!verdict.failure.empty())
    return {2, 0};
  if (!verdict.doubt.empty())
    return {0, 0};
  return {1, verdict.comparison->norm.plan};
}

/// A program and its generated function.
class Subject {
public:
  Subject(const Program &program, const BuildOptions &build)
      : program(program), signature(program.getSignature()), executable(program, build) {}

  Trial run(Trial trial, const Arguments &given, std::uint64_t firstSeed) const {
    const DataKind kind = trial.kind.value_or(DataKind::WellConditioned);
    const bool isHard = kind != DataKind::WellConditioned;
    const double draws = isHard ? std::clamp(costOfKind / trial.workload.cost, 1.0, mostDraws) : 1;
    // What the program shows is printed once, and not for every draw.
    std::optional<ObserverScope> silence;
    if (trial.scrutiny == Scrutiny::Lenient)
      silence.emplace([](auto &&...) {});

    const auto isInconclusive = [&] {
      return isHard && llvm::all_of(trial.findings, [](const Trial::Finding &finding) {
               return rate(finding.verdict).first == 0;
             });
    };
    for (unsigned draw = 0; draw + 1 <= draws || (draw < mostRetries && isInconclusive()); ++draw) {
      Arguments arguments = copy(given);
      for (const auto &[name, size] : trial.workload.reduced)
        arguments.runTimeSizes[name] = size;
      const std::uint64_t seed = firstSeed + draw;
      bindRandom(signature, arguments, seed, kind);
      for (const auto &[position, verdict] : llvm::enumerate(judge(arguments, trial.scrutiny)))
        if (draw == 0)
          trial.findings.push_back({verdict, seed});
        else if (rate(verdict) > rate(trial.findings[position].verdict))
          trial.findings[position] = {verdict, seed};
    }
    return trial;
  }

private:
  Reference makeReference(const Arguments &arguments, Scrutiny scrutiny) const {
    try {
      return {program, arguments, scrutiny};
    } catch (const Error &error) {
      throw Error(fmt::format("the literal evaluation stores every operand dense, and {}; check "
                              "smaller operands, or use --size",
                              error.what()));
    }
  }

  std::vector<Verdict> judge(Arguments &arguments, Scrutiny scrutiny) const {
    Reference reference = makeReference(arguments, scrutiny);
    try {
      executable(arguments);
    } catch (const SourceError &refusal) {
      if (scrutiny != Scrutiny::Lenient)
        throw;
      Verdict verdict;
      if (const std::string excuse = reference.excuseRefusal(); !excuse.empty())
        verdict.doubt = fmt::format("the plan stops, as {}", excuse);
      else
        verdict.failure = fmt::format("the formula as written has a value, but the plan stops: {}",
                                      refusal.what());
      return {signature.outputs.size(), verdict};
    }
    return reference.judge(arguments);
  }

  Program program;
  Signature signature;
  Executable executable;
};

SizeValues selectFixed(const Signature &signature, const SizeValues &sizes) {
  SizeValues fixed;
  for (const Operand &operand : llvm::concat<const Operand>(signature.inputs, signature.outputs))
    for (const Dimension &dimension : operand.shape)
      if (!dimension.isRunTime && sizes.contains(dimension.size))
        fixed[dimension.size] = sizes.at(dimension.size);
  return fixed;
}

std::vector<DataKind> listKinds(const TrialOptions &wanted) {
  if (wanted.kind)
    return {*wanted.kind};
  return {DataKind::WellConditioned, DataKind::Offset, DataKind::BadlyScaled,
          DataKind::IllConditioned};
}

} // namespace

Trials runTrials(const Program &program, const BuildOptions &build, Arguments given,
                 const TrialOptions &wanted) {
  const Signature signature = program.getSignature();
  const std::set<std::string> settled = findSettledSizes(signature, program.getOptions(), given);
  for (const auto &[name, size] : shrinkSparseInputs(signature, settled, given.runTimeSizes)) {
    given.runTimeSizes[name] = size;
    note(fmt::format("checking with {} = {}", name, size));
  }
  const Subject subject(program, build);
  const Workload full = measureWorkload(program, given.runTimeSizes);
  if (llvm::all_of(signature.inputs,
                   [&](const Operand &input) { return given.contains(input.name); }))
    return {{subject.run({std::nullopt, full}, given, wanted.seed)}};

  const Workload reduced =
      wanted.keepsSizes ? full : reduceWorkload(full, program, given.runTimeSizes, settled);
  std::optional<Subject> resizedSubject;
  if (reduced.changesProgram)
    resizedSubject.emplace(program.withSizes(selectFixed(signature, reduced.reduced)), build);
  const Subject &small = resizedSubject ? *resizedSubject : subject;

  const bool screens = full.cost > bearableCost && !wanted.keepsSizes && given.values.empty() &&
                       given.sparse.empty();
  Trials result;
  result.omitsHardData = reduced.cost > 10 * bearableCost && !wanted.kind && !wanted.keepsSizes;
  for (const DataKind kind : listKinds(wanted)) {
    const bool isHard = kind != DataKind::WellConditioned;
    if (!isHard)
      result.trials.push_back(subject.run({kind, full, screens ? Scrutiny::Screen : Scrutiny::Full},
                                          given, wanted.seed));
    // A screening looks only at the large elements.
    if (isHard ? !result.omitsHardData : screens && reduced.cost <= bearableCost)
      result.trials.push_back(small.run({kind, reduced, Scrutiny::Lenient}, given, wanted.seed));
  }
  return result;
}

} // namespace texc::driver
