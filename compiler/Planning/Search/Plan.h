// The planner's entry point.
#pragma once

#include "compiler/Planning/Search/Sharing.h"

namespace texc::la {

/// The cheapest algorithm found for some expressions. The same input gives the same plan.
class Plan {
public:
  /// How one expression is computed.
  struct Entry {
    /// What `alternative` computes: the expression that was asked for, or its transpose.
    Expr expr;
    const Alternative &alternative;
    /// How often the plan reads the value, counting once for being a root.
    unsigned uses;
  };

  struct RunnerUp {
    const Alternative *alternative;
    /// What it costs beyond the alternative that won, in operations.
    double excess;
  };

  Plan(Pool &pool, llvm::ArrayRef<Expr> roots, const Options &options);

  /// For a root, or an input of the alternative of an entry.
  Entry operator[](Expr expr) const;
  /// The best of the alternatives that lost, cheapest first.
  llvm::SmallVector<RunnerUp> runnersUp(Expr expr) const;
  double flops() const { return flops_; }
  Exprs inputsOf(const Alternative &alternative) const { return graph.inputsOf(alternative); }
  bool isInvariant(Expr expr) const { return graph.isInvariant(expr); }

private:
  const Graph::Choice &chosen(unsigned node) const;

  Graph graph;
  Selection selection;
  std::vector<unsigned> uses;
  double flops_ = 0;
};

} // namespace texc::la
