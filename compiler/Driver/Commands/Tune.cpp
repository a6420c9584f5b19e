// Each contraction of the plan is tuned on its own, as a program of one statement.

#include "compiler/Api/Support/Text.h"
#include "compiler/Api/Tuning/Store.h"
#include "compiler/Driver/Checking/Reference.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Commands/Timing.h"
#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "texc/parallel.hpp"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace texc::driver {
namespace {

using planning::Candidate;
using planning::Contraction;
using planning::Machine;

struct Task {
  TuningKey key;
  std::string source;
  /// The methods to time, the cost model's favourite first.
  std::vector<std::string> methods;
};

/// The contraction in the plain syntax, with the index names of its key.
std::string toSource(const Contraction &contraction) {
  const planning::IndexList all = contraction.indices();
  const auto list = [&](const planning::IndexList &indices, const char *prefix) {
    const auto name = [&](planning::Index index) {
      return prefix + planning::canonicalName(llvm::find(all, index) - all.begin());
    };
    return llvm::join(llvm::map_range(indices, name), ",");
  };
  std::string source;
  for (const planning::Index index : all)
    source += fmt::format("{} {} {}\n", list({index}, "n_"),
                          contraction.extents[index].isFixed() ? '=' : '~',
                          contraction.extents[index].estimate);
  const auto &[a, b] = std::tie(contraction.inputs[0], contraction.inputs[1]);
  return source + fmt::format("Tensor A({})\nTensor B({})\nTensor C({})\nC[{}] {} A[{}] * B[{}]\n",
                              list(a, "n_"), list(b, "n_"), list(contraction.output, "n_"),
                              list(contraction.output, ""), contraction.accumulates ? "+=" : "=",
                              list(a, ""), list(b, ""));
}

/// The best of each strategy and then the next best of any, but none that is hopeless.
std::vector<std::string> shortlist(const Contraction &contraction,
                                   const std::vector<Candidate> &candidates, size_t most) {
  constexpr double hopeless = 5;
  std::vector<std::string> methods;
  std::vector<size_t> strategies;
  for (const bool repeatStrategies : {false, true})
    for (const Candidate &candidate : candidates) {
      if (methods.size() == most || candidate.seconds > hopeless * candidates.front().seconds)
        break;
      const std::string method = describeCanonically(candidate.method, contraction);
      if (llvm::is_contained(methods, method) ||
          (!repeatStrategies && llvm::is_contained(strategies, candidate.method.index())))
        continue;
      methods.push_back(method);
      strategies.push_back(candidate.method.index());
    }
  return methods;
}

/// SQLite would take an empty file for a new database.
void claimStore(const Program &program, CompileOptions options) {
  const std::filesystem::path store = std::exchange(options.storeFile, {});
  if (std::error_code ignored; std::filesystem::is_regular_file(store, ignored))
    protectInputs(program, options).claim(store);
}

std::vector<Task> findTasks(CompileOptions options) {
  std::vector<Task> tasks;
  options.pipeline.contraction.recall = [&](const Contraction &contraction,
                                            const std::vector<Candidate> &candidates,
                                            const Machine &machine) {
    if (isBoundByStrategy(contraction) && llvm::none_of(tasks, [&](const Task &task) {
          return task.key.contraction == contraction.key();
        }))
      tasks.push_back({{contraction, machine},
                       toSource(contraction),
                       shortlist(contraction, candidates, options.mostCandidates)});
    return std::nullopt;
  };
  const Program program = Program::fromFile(options.file, options);
  claimStore(program, options);
  program.getPlan();
  return tasks;
}

/// Has the planner use `method` whatever it costs.
planning::Advisor insistOn(std::string method) {
  return [method = std::move(method)](const Contraction &contraction,
                                      const std::vector<Candidate> &candidates,
                                      const Machine &) -> std::optional<size_t> {
    for (auto [position, candidate] : llvm::enumerate(candidates))
      if (describeCanonically(candidate.method, contraction) == method)
        return position;
    return std::nullopt;
  };
}

Timings timeMethods(const Task &task, CompileOptions options) {
  options.frontend.sizes.clear();
  options.frontend.layout = frontend::Layout::ColumnMajor;
  const auto compileTask = [&] {
    return Program::fromText(task.source, options, "candidate.texc");
  };

  setThreads(task.key.threads);
  Timings timings;
  std::optional<Reference> reference;
  const Program written = compileTask();
  const Signature signature = written.getSignature();
  for (auto [position, method] : llvm::enumerate(task.methods)) {
    fmt::print(stderr, "  [{}/{}] {} ... ", position + 1, task.methods.size(), method);
    options.pipeline.contraction.recall = insistOn(method);
    const Executable executable(compileTask(), options.build);
    Arguments arguments = bindArguments(signature, {}, {.seed = 0});
    if (!reference)
      reference.emplace(written, arguments);
    executable(arguments);
    if (const std::string failure = reference->judge(arguments).front().failure; !failure.empty()) {
      fmt::print(stderr, "wrong\n");
      throw Error(fmt::format("{} fails for {}: {}", method, task.key.contraction, failure));
    }
    const double seconds = timings[method] = timeCalls(executable, signature, arguments).fastest;
    fmt::print(stderr, "{}, {:.1f} Gflop/s\n", formatSeconds(seconds),
               executable.getPlan().flops / seconds / 1e9);
  }
  return timings;
}

} // namespace

void tune(CommandLine &line) {
  int mostCandidates = 0;
  line.integer("--candidates", "Time at most N methods for each contraction. Default: 6.",
               mostCandidates, 1, 1000);
  CompileOptions options = parseCompileOptions(line, Bindings::Refused);
  requireCpu(options, "'texc tune'");
  if (mostCandidates > 0)
    options.mostCandidates = mostCandidates;
  options.pipeline.areSizesKnown = true;

  const std::vector<Task> tasks = findTasks(options);
  if (tasks.empty())
    return fmt::print("nothing to tune: the plan has no contraction of two tensors\n");
  TuningStore store(options.storeFile);
  for (auto [position, task] : llvm::enumerate(tasks)) {
    fmt::print(stderr, "contraction {} of {}: {}\n", position + 1, tasks.size(),
               task.key.contraction);
    const Timings timings = timeMethods(task, options);
    store.record(task.key, timings);
    const auto &[method, seconds] =
        *std::ranges::min_element(timings, {}, [](const auto &entry) { return entry.second; });
    fmt::print("{}\n  {}\n  {}, {:.2f} times as fast as the cost model's choice\n",
               task.key.contraction, method, formatSeconds(seconds),
               timings.at(task.methods.front()) / seconds);
    std::fflush(stdout);
  }
  fmt::print("stored in {}\n", options.storeFile.string());
}

} // namespace texc::driver
