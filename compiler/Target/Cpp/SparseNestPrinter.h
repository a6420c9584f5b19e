// Prints a `kernel.sparse_loops`.
#pragma once

#include "compiler/Planning/Sparse/Nest.h"
#include "compiler/Target/Cpp/Printer.h"
#include "compiler/Target/Cpp/SparseViews.h"
#include "dialects/Kernel/KernelOps.h"

#include <map>

namespace texc::cpp {

/// Declares the variable for a kernel's sparse result and returns it. The variable does not know
/// its extents until the kernel has run, so the dynamic ones are taken from `sizes`.
std::string defineSparseResult(Printer &printer, mlir::Operation *op, mlir::ValueRange sizes);

class SparseNestPrinter {
public:
  SparseNestPrinter(Printer &printer, kernel::SparseLoopsOp op);

  void print();

private:
  /// An array as a statement sees it: `variable[offset of the indices + their size * block]`.
  struct Elements {
    std::string variable;
    /// The first runs fastest.
    sparse::Indices indices = {};
    std::string block = {};
    bool isScalar = false;
    /// A temporary that holds only the current strip of its index.
    bool isStrip = false;
  };

  // SparseNestPrinter.cpp: the call that shares the work among threads.
  int addIndex(const std::string &name, mlir::Value array, unsigned dimension);
  std::string getWork() const;
  void printDense();
  void printScalar();
  void printSparse();
  /// Prints `head`, a lambda's parameters and its body.
  void printLambda(const std::string &head);
  int getIndex(int factor, int level) const;
  sparse::Format getFormat() const { return walk.operands.front().layout.format; }
  /// Whether the nest sets, exactly once, each element of the slices that it has entries for.
  bool setsResult() const;
  /// Whether the nest may add to one element of its dense result again and again, in f32.
  bool scattersSingles() const;
  /// The test of whether it does so too often for f32.
  std::string spellLongSumTest() const;

  // SparseLoops.cpp: the loops over entries.
  void printLoop(size_t depth);
  void printInnerLoops(size_t depth);
  void openLoop(size_t depth);
  void openSegmentLoop();
  /// Whether the loop does nothing but add one term to a scalar for each entry.
  bool isPlainSum(size_t depth) const;
  void openSum(size_t depth, std::string arguments);
  void declareCursors(size_t depth);
  void printProbes(size_t depth);
  void printPrefetches(size_t depth);
  /// For CSR and CSC: what the inner index selects, if that may not fit in the cache.
  llvm::SmallVector<sparse::Array> findSelectedArrays() const;
  void declareLookahead();
  void printLookahead();
  void printSkip(size_t depth, const std::string &condition);
  bool isRead(int index) const;
  bool isLambdaLoop(size_t depth) const {
    return depth == 0 && nest.output == sparse::Output::Rows;
  }

  // SparseStatements.cpp: temporaries, and the loops over dense indices.
  void declareTemporaries();
  void declareAccumulator(int temporary);
  /// Calls a method of the `texc::Carry` of an accumulator, if it has one.
  void printCarry(int temporary, llvm::StringRef method);
  void printPartials(const sparse::Statement &statement);
  void printHoisted(const sparse::Statement &statement);
  void printStatement(const sparse::Statement &statement, llvm::StringRef assignment);
  bool printRowUpdates(const sparse::Statement &statement, llvm::StringRef assignment);
  void printResult(const sparse::Statement &statement);
  Expression spellValue(const sparse::Statement &statement);
  /// Names the counters for `indices`, and returns the loops. Neighbours that are contiguous in
  /// every array share one.
  llvm::SmallVector<std::pair<std::string, Expression>>
  bindCounters(const sparse::Indices &indices, const sparse::Statement &statement);
  Elements getElements(sparse::Array array) const;
  Expression spell(const Elements &elements) const;
  Expression getSize(const sparse::Indices &indices) const;
  bool fitsStack(int temporary) const;
  /// The dense index whose sums stay in registers only if it is cut into strips of fixed widths.
  std::optional<int> findStripIndex() const;
  bool isStrip(int temporary) const;

  Printer &printer;
  kernel::SparseLoopsOp op;
  const std::string element;
  sparse::Product product;
  sparse::Walk walk;
  sparse::Nest nest;
  /// By index.
  std::vector<std::string> indexNames;
  std::vector<Expression> extents;
  std::vector<Expression> subscripts;
  /// By walked factor: its view, and its position in the deepest level reached.
  std::vector<SparseView> views;
  std::vector<std::string> positions;
  std::map<int, std::string> cursors;
  std::vector<std::string> temporaries;
  std::map<int, std::string> carries;
  /// The lambda's range, and what it writes to.
  std::string part;
  std::string target;
  std::string resultBlock;
  /// The flag that turns on `printLookahead`'s prefetches; empty if there are none.
  std::string scattered;
  /// The entries of the current segment of F-COO.
  std::string segmentBegin;
  std::string segmentEnd;
  std::optional<int> stripIndex;
  /// Inside a strip, its first index and its width.
  std::string stripStart;
  std::string stripWidth;
};

} // namespace texc::cpp
