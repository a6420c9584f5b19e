// Which data a program is checked on, at which sizes and how often.
#pragma once

#include "compiler/Api/Build/BuildOptions.h"
#include "compiler/Driver/Checking/Reference.h"
#include "compiler/Driver/Checking/Workload.h"
#include "compiler/Driver/Inputs/Bindings.h"

namespace texc::driver {

struct TrialOptions {
  /// The first of the consecutive seeds that each kind of data is drawn from.
  std::uint64_t seed = 0;
  /// All kinds, if it is not set.
  std::optional<DataKind> kind = std::nullopt;
  bool keepsSizes = false;
};

/// What one kind of data, at one set of sizes, showed of each output.
struct Trial {
  struct Finding {
    Verdict verdict;
    std::uint64_t seed = 0;
  };

  /// Not set if every input is given.
  std::optional<DataKind> kind;
  Workload workload;
  Scrutiny scrutiny = Scrutiny::Full;
  /// For each output, the most telling draw.
  std::vector<Finding> findings = {};
};

struct Trials {
  std::vector<Trial> trials;
  /// Set if hard data would have taken too long.
  bool omitsHardData = false;
};

/// Draws the inputs that `given` lacks.
Trials runTrials(const Program &program, const BuildOptions &build, Arguments given,
                 const TrialOptions &wanted);

} // namespace texc::driver
