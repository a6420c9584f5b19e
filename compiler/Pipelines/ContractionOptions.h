// The options that only the contraction stage reads.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Advisor.h"

namespace texc::pipelines {

struct ContractionOptions {
  /// Strategies that `Strategy::Auto` may not choose.
  bool noGett = false;
  bool noLog = false;
  bool noTtgt = false;
  /// May overrule the cost model, as with what tuning has found.
  planning::Advisor recall = {};
};

} // namespace texc::pipelines
