// The cost model of a chain that runs in blocks.
#pragma once

#include "compiler/Planning/Machine.h"
#include "compiler/Transforms/Fusion/Chains.h"

namespace texc::fusion {

/// The least number of partial sums, among which threads can share the blocks.
inline constexpr double fewestShares = 8;

struct Tiling {
  /// The number of the chain's first links that run in blocks.
  size_t links = 0;
  int64_t block = 0;
  /// The seconds saved. Workspace that is saved counts too.
  double gain = 0;
  /// The bytes in the blocks of one pass.
  double bytes = 0;
};

/// The best for this chain; it has no links if none is worthwhile.
Tiling chooseTiling(const Chain &chain, const planning::Machine &machine);

} // namespace texc::fusion
