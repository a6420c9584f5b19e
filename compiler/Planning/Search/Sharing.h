// Picks one alternative for each node of a graph, so that what is used twice is paid for once.
#pragma once

#include "compiler/Planning/Search/Graph.h"

namespace texc::la {

struct Selection {
  /// For each node, the position of its choice.
  std::vector<unsigned> choices;
  /// For each node, what a reader pays for it: nothing if it is computed anyway.
  std::vector<double> prices;
};

/// Without `share` the result is optimal only if no subexpression occurs twice.
Selection select(const Graph &graph, bool share);

} // namespace texc::la
