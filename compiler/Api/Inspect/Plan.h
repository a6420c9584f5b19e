// What the planner decided, as plain data.
#pragma once

#include "compiler/Api/Support/SourceError.h"
#include "compiler/Planning/Kernels/Hls/Schedule.h"

#include <cstdint>
#include <vector>

namespace texc::api {

struct PlanLoop {
  /// Tells the loops of a plan apart.
  std::size_t number;
  double passes;
  /// Whether a GPU takes the passes all at once.
  bool isBatch = false;

  bool operator==(const PlanLoop &) const = default;
};

struct PlanStep {
  std::string kernel;
  std::string formula;
  /// The loops around it, outermost first. Its costs are those of all their passes together.
  std::vector<PlanLoop> loops;
  double repetitions = 1;
  double flops = 0;
  double seconds = 0;
  std::string reason;
  std::vector<std::string> derivation;
  std::vector<std::string> runnersUp;
  /// It is a test of a guard, or serves only such tests.
  bool isGuard = false;
  /// What was compared, if the synthesizable kernel does this step.
  std::vector<hls::Estimate> schedules;

  /// The expression that the runtime names if this step fails.
  std::string subject;
  SourcePlace place;
  /// The earlier steps and the inputs whose values it uses, and the outputs that it completes.
  std::vector<std::size_t> after;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

struct Plan {
  std::string name;
  std::vector<PlanStep> steps;
  double flops = 0;
  double seconds = 0;
  /// The cost of the program as written: left to right, with explicit inverses.
  double naiveFlops = 0;
  std::int64_t workspaceBytes = 0;
  /// What the code has for small fixed sizes: the calls that are inlined, and the loops whose
  /// passes share vectors. Without a need of the runtime library, the workspace is on the stack.
  std::size_t inlinedCalls = 0;
  std::size_t groupedLoops = 0;
  bool needsLibrary = true;
  /// The plan that runs if a test fails; at most one. The figures above leave it out.
  std::vector<Plan> fallback;
  /// The plans for other run-time sizes, each named by those that it was made for.
  std::vector<Plan> alternatives;
};

std::string formatPlanText(const Plan &plan);
std::string formatPlanJson(const Plan &plan);
/// The steps and the flow of values among them, for Graphviz.
std::string formatPlanDot(const Plan &plan);

} // namespace texc::api
