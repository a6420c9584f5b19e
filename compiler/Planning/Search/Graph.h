// All the alternatives found to compute a program, with equal subproblems merged.
#pragma once

#include "compiler/Planning/Network/Pool.h"
#include "compiler/Planning/Search/Alternative.h"

#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace texc::la {

/// An acyclic AND-OR graph. A node is an expression up to transposition.
class Graph {
public:
  struct Choice {
    Alternative alternative;
    /// The nodes that the alternative reads; one that it reads twice is listed once.
    llvm::SmallVector<unsigned, 2> inputs;
    /// In operations, with a little of the time to settle ties; or the time alone, in the
    /// operations that GEMM would do in it.
    double cost;
  };

  struct Node {
    Expr expr;
    std::vector<Choice> choices = {};
  };

  Graph(Pool &pool, llvm::ArrayRef<Expr> roots, const Options &options);

  /// Each node comes after all that it may read.
  const std::vector<Node> &nodes() const { return nodes_; }
  llvm::ArrayRef<unsigned> roots() const { return roots_; }
  unsigned indexOf(Expr expr) const { return indices.at(pool.representative(expr)); }

  /// The expressions that `alternative` reads, as often as it reads them.
  Exprs inputsOf(const Alternative &alternative) const;

  /// Whether `expr` stands in a loop, but has the same value in every pass.
  bool isInvariant(Expr expr) const;

private:
  unsigned add(Expr expr);
  bool undoesRewrite(unsigned node, const Alternative &alternative) const;
  void addAlternatives(unsigned node, Alternatives alternatives);
  std::vector<unsigned> rankByCost() const;
  void breakCycles();

  Pool &pool;
  double costOfFlop;
  double costOfSecond;
  double passes;
  std::vector<bool> invariantOperands;
  mutable llvm::DenseMap<Expr, bool> invariants;
  std::vector<Node> nodes_;
  std::vector<unsigned> roots_;
  llvm::DenseMap<Expr, unsigned> indices;
  std::size_t choiceCount = 0;
};

} // namespace texc::la
