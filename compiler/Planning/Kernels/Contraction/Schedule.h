// Turns a program's terms into kernel calls: chooses the layouts of the intermediates and the
// method of each contraction.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Advisor.h"
#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "compiler/Planning/Kernels/Contraction/Program.h"

#include <limits>

namespace texc::planning {

struct ScheduleOptions {
  Machine machine = {};
  Strategies strategies = {};
  /// The most elements that intermediates and TTGT's copies may take together.
  double memory = std::numeric_limits<double>::infinity();
  Advisor advisor = {};
};

/// output = alpha * product of the inputs + beta * initial.
struct Call {
  Coefficient alpha;
  std::vector<Factor> inputs;
  Factor output;
  Coefficient beta = {0};
  /// The tensor whose memory the output takes: itself, a given one, or none.
  std::optional<TensorId> initial = {};
  /// Never `Ttgt`, which is up to four calls.
  Method method = {};
  double flops = 0;
  double seconds = 0;
  std::string reason = {};
  std::vector<std::string> runnersUp = {};
  /// The position in `TensorProgram::results` of the tensor that needed the call first.
  unsigned result = 0;
};

/// A term that none of the allowed strategies can evaluate.
struct Refusal {
  Call call;
  std::string reason;
};

/// The calls that compute the results. `program` gains the tensors of TTGT's copies.
std::variant<std::vector<Call>, Refusal> schedule(TensorProgram &program,
                                                  const ScheduleOptions &options);

/// Gives each intermediate the order of indices in which it is cheapest to write and to read.
void chooseLayouts(TensorProgram &program, const ScheduleOptions &options);

} // namespace texc::planning
