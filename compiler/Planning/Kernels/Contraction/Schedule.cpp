#include "compiler/Planning/Kernels/Contraction/Schedule.h"

#include "compiler/Planning/Kernels/Contraction/CostModel.h"
#include "compiler/Planning/Network/IndexNamer.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace texc::planning {
namespace {

std::string formatSeconds(double seconds) {
  if (seconds >= 1)
    return fmt::format("{:.3g} s", seconds);
  return seconds >= 1e-3 ? fmt::format("{:.3g} ms", seconds * 1e3)
                         : fmt::format("{:.3g} us", seconds * 1e6);
}

class Scheduler {
public:
  Scheduler(TensorProgram &program, const ScheduleOptions &options)
      : program(program), options(options) {}

  std::variant<std::vector<Call>, Refusal> run() {
    for (Tensor &tensor : program.tensors)
      if (tensor.definition)
        dropZeroTerms(*tensor.definition);
    for (TensorId tensor = 0; tensor < program.tensors.size(); ++tensor)
      if (program.tensors[tensor].definition)
        bracketEarlierTerms(tensor);
    chooseLayouts(program, options);

    for (const ScheduledTerm &scheduled : sequence(program)) {
      const std::optional<Call> call = callFor(scheduled);
      if (call && !add(*call, options.memory - scheduled.live))
        return Refusal{*call, explainRefusal(*call)};
    }
    return std::move(calls);
  }

private:
  // Always safe: such a term is exactly zero wherever its factors are finite.
  void dropZeroTerms(Definition &definition) const {
    const auto isEmpty = [&](Index index) { return program.extents[index] == Extent{0}; };
    std::erase_if(definition.terms, [&](const Term &term) {
      return term.coefficient.constant == 0 ||
             llvm::any_of(joined({definition.indices, indicesOf(term.factors)}), isEmpty);
    });
  }

  /// The term that the first call can add in through beta, in the term's own memory. An updated
  /// operand goes before a temporary, since only as that term is it left unread if beta is zero.
  std::optional<unsigned> findInitialTerm(const Definition &definition) const {
    if (definition.terms.size() < 2)
      return std::nullopt;
    for (const auto isWanted : {&Tensor::isUpdated, &Tensor::isTemporary})
      for (auto [position, term] : llvm::enumerate(definition.terms))
        if (term.factors.size() == 1 && term.factors.front().indices == definition.indices &&
            program.tensors[term.factors.front().tensor].*isWanted)
          return position;
    return std::nullopt;
  }

  /// Adds up apart the terms before the initial one, if it may not pass them.
  ///
  /// Always safe: passing products, which are rounded anyway, and at most one stored term.
  /// Never: passing two, since X - Y + C would become C + X - Y.
  void bracketEarlierTerms(TensorId tensor) {
    Definition definition = *program.tensors[tensor].definition;
    const auto initial = definition.terms.begin() + findInitialTerm(definition).value_or(0);
    Definition earlier{definition.indices, {definition.terms.begin(), initial}};
    if (program.mayDropBrackets(earlier, {}, /*isFirst=*/false))
      return;
    definition.terms.erase(definition.terms.begin() + 1, initial);
    definition.terms.front() = {{}, {{program.define(std::move(earlier)), definition.indices}}};
    program.tensors[tensor].definition = std::move(definition);
  }

  std::optional<Call> callFor(const ScheduledTerm &scheduled) const {
    const Definition &definition = *program.tensors[scheduled.tensor].definition;
    const std::optional<unsigned> initial = findInitialTerm(definition);
    if (scheduled.term == initial)
      return std::nullopt;
    const Term term = definition.terms.empty() ? Term{{0}, {}} : definition.terms[scheduled.term];
    Call call{.alpha = term.coefficient,
              .inputs = term.factors,
              .output = {scheduled.tensor, definition.indices},
              .result = scheduled.result};
    if (scheduled.term > (initial == 0U ? 1U : 0U)) {
      call.beta = {1};
      call.initial = scheduled.tensor;
    } else if (initial) {
      call.beta = definition.terms[*initial].coefficient;
      call.initial = definition.terms[*initial].factors.front().tensor;
    }
    return call;
  }

  Contraction contractionOf(const Call &call) const {
    return program.contraction({{}, call.inputs}, call.output.indices, call.initial.has_value());
  }

  bool add(Call call, double workspace) {
    const Contraction contraction = contractionOf(call);
    const std::vector<Candidate> candidates =
        rankCandidates(contraction, options.machine, options.strategies, std::max(workspace, 0.0));
    if (candidates.empty())
      return false;
    const std::optional<size_t> advice =
        options.advisor ? options.advisor(contraction, candidates, options.machine) : std::nullopt;
    const Candidate &chosen = candidates[advice.value_or(0)];

    const IndexNamer nameOf = program.nameIndices(call.output.indices, call.inputs);
    call.reason = describe(chosen.method, contraction, nameOf) + "; " +
                  (advice ? "the fastest when tuned" : explainChoice(contraction));
    // The best of each other strategy.
    std::vector<size_t> listed{chosen.method.index()};
    for (const Candidate &other : candidates)
      if (!llvm::is_contained(listed, other.method.index())) {
        listed.push_back(other.method.index());
        call.runnersUp.push_back(fmt::format("{} ({})", describe(other.method, contraction, nameOf),
                                             formatSeconds(other.seconds)));
      }

    call.flops = contraction.flops();
    call.seconds = chosen.seconds;
    call.method = chosen.method;
    if (const auto *ttgt = std::get_if<Ttgt>(&chosen.method))
      addTtgt(std::move(call), *ttgt);
    else
      calls.push_back(std::move(call));
    return true;
  }

  std::string explainChoice(const Contraction &contraction) const {
    const auto [log, ttgt, gett, loops] = options.strategies;
    if (loops && isSmall(contraction))
      return "the sizes are small and fixed";
    if (std::ranges::count(std::array{log, ttgt, gett, loops}, true) > 1)
      return "the least estimated time";
    if (loops || isBoundByStrategy(contraction))
      return "the best form of the strategy that was asked for";
    return "a forced strategy applies only to a product of two tensors that sums over an index "
           "and yields a tensor";
  }

  /// A call that copies `source` to a new tensor with the given layout.
  Call copyOf(const Factor &source, const IndexList &layout, const Call &whole) {
    Call copy{.alpha = {},
              .inputs = {source},
              .output = {program.define({layout, {}}), layout},
              .method = Transposition{},
              .reason = "TTGT: makes an operand a matrix",
              .result = whole.result};
    copy.seconds = transpositionSeconds(contractionOf(copy), options.machine);
    return copy;
  }

  void addTtgt(Call gemm, const Ttgt &ttgt) {
    gemm.method = ttgt.gemm;
    for (auto [input, layout] : llvm::zip_equal(gemm.inputs, std::array{ttgt.a, ttgt.b})) {
      if (program.significant(input.indices) == layout)
        continue;
      calls.push_back(copyOf(input, layout, gemm));
      input = calls.back().output;
      gemm.seconds -= calls.back().seconds;
    }
    if (program.significant(gemm.output.indices) == ttgt.c) {
      calls.push_back(std::move(gemm));
      return;
    }
    const Factor flat{program.define({ttgt.c, {}}), ttgt.c};
    Call back{.alpha = {},
              .inputs = {flat},
              .output = std::exchange(gemm.output, flat),
              .beta = std::exchange(gemm.beta, {0}),
              .initial = std::exchange(gemm.initial, std::nullopt),
              .method = Transposition{},
              .reason = "TTGT: gives the result its layout",
              .result = gemm.result};
    back.seconds = transpositionSeconds(contractionOf(back), options.machine);
    gemm.seconds -= back.seconds;
    calls.push_back(std::move(gemm));
    calls.push_back(std::move(back));
  }

  std::string explainRefusal(const Call &call) const {
    const Contraction contraction = contractionOf(call);
    const std::vector<Candidate> copying = enumerateTtgt(contraction, options.machine);
    if (options.strategies.ttgt)
      return fmt::format("TTGT's copies need {:.0f} bytes, which the memory limit does not leave",
                         std::ranges::min(copying, {}, &Candidate::workspace).workspace *
                             options.machine.scalarBytes);
    if (!options.strategies.log)
      return "every strategy is turned off";
    return "LoG needs a matrix with stride 1, but a batch index comes first in each factor that "
           "could supply one";
  }

  TensorProgram &program;
  const ScheduleOptions &options;
  std::vector<Call> calls;
};

} // namespace

std::variant<std::vector<Call>, Refusal> schedule(TensorProgram &program,
                                                  const ScheduleOptions &options) {
  return Scheduler(program, options).run();
}

} // namespace texc::planning
