// Writes out a `kernel.sparse_loops`, whose nest the planner gives.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Nest.h"
#include "compiler/Transforms/Loops/Kernels.h"

namespace texc::loops {

class SparseLoops {
public:
  SparseLoops(NestBuilder &b, kernel::SparseLoopsOp op, const analysis::ExtentAnalysis &analysis);

  void build();

private:
  using Guard = mlir::OpBuilder::InsertionGuard;

  /// An array as a statement sees it: `array[offset of the indices + their size * block]`.
  struct Elements {
    /// A vector; for a scalar, a memref of rank 0 or the value itself.
    mlir::Value array;
    /// The first runs fastest.
    sparse::Indices indices = {};
    mlir::Value block = {};
    /// A temporary that holds only the current strip of its index.
    bool isStrip = false;
    bool divides = false;
  };

  /// A loop over dense indices that are contiguous in every array. `index` is the fastest of them.
  struct Counter {
    std::string name;
    mlir::Value count;
    int index;
  };

  // SparseThreads.cpp: how threads share the work, and how the result is stored.
  int addIndex(const std::string &name, mlir::Value array, unsigned dimension,
               const analysis::ExtentAnalysis &analysis);
  int getIndex(int factor, int level) const;
  sparse::Format getFormat() const { return walk.operands.front().layout.format; }
  /// About how many multiply-adds each entry of the first factor takes.
  mlir::Value getWork();
  /// Whether the nest sets, exactly once, each element of the slices that it has entries for.
  bool setsResult();
  /// Whether the sums of a dense result must be held in f64; null if they never must.
  mlir::Value testForLongSums();
  void buildDense();
  void buildScalar();
  void buildSparse();
  /// Fills the body of `parts`, whose arguments are a range of level 0 and what to write to.
  template <class Op>
  void buildParts(Op parts, const std::string &targetName);

  // SparseLevels.cpp: the loops over entries.
  mlir::Value getLevelSize(int factor, int level);
  mlir::Value getLevelIndices(int factor, int level);
  /// The positions of a level under the factor's current position in the level above.
  std::pair<mlir::Value, mlir::Value> getChildren(int factor, int level);
  mlir::Value loadIndex(mlir::Value array, mlir::Value position);
  void buildLoop(size_t depth);
  void buildInnerLoops(size_t depth);
  /// Whether the loop does nothing but add one term to a scalar for each entry.
  bool isPlainSum(size_t depth) const;
  void buildPlainSum(size_t depth);
  std::string namePosition(const sparse::Loop &loop) const;
  void openLoop(size_t depth);
  void readIndices(const sparse::Loop &loop);
  llvm::SmallVector<mlir::Value> createCursors(size_t depth);
  void openProbe(const sparse::Probe &probe, mlir::Value cursor);
  bool isRowLoop(size_t depth) const { return depth == 0 && plan.output == sparse::Output::Rows; }

  // SparsePrefetches.cpp
  /// For CSR and CSC: what the inner index selects, if that may not fit in the cache.
  llvm::SmallVector<sparse::Array> findSelectedArrays();
  void testForScattering();
  void prefetchIfScattered();
  void prefetch(size_t depth);
  /// The part of a row that the current strip needs, and its length.
  std::pair<mlir::Value, mlir::Value> sliceRow(const Elements &elements, mlir::Value row);

  // SparseStatements.cpp: temporaries, and the loops over dense indices.
  mlir::Value getSize(llvm::ArrayRef<int> indices);
  std::optional<int64_t> getFixedSize(llvm::ArrayRef<int> indices) const;
  Elements getElements(sparse::Array array) const;
  /// The operand that statements divide by, if that is an array.
  std::optional<sparse::Array> findDivisor();
  mlir::Value getOffset(const Elements &elements);
  llvm::SmallVector<mlir::Value, 1> getSubscripts(const Elements &elements);
  mlir::Value read(const Elements &elements);
  mlir::Value slice(mlir::Value vector, mlir::Value offset, mlir::Value length);
  bool fitsStack(int temporary) const;
  /// The dense index whose sums stay in registers only if it is cut into strips of fixed widths.
  std::optional<int> findStripIndex() const;
  bool isStrip(int temporary) const;
  std::string nameTemporary(int temporary) const;
  void allocateScratch();
  void startAccumulator(size_t depth);
  /// Flushes the carry of an accumulator, if it has one.
  void flush(int temporary, bool last);
  void buildHoisted(const sparse::Statement &statement);
  llvm::SmallVector<Counter> groupIndices(const sparse::Indices &indices,
                                          const sparse::Statement &statement);
  void openCounters(llvm::ArrayRef<Counter> counters);
  /// Alpha, if the statement must apply it; otherwise null.
  mlir::Value getCoefficient(const sparse::Statement &statement);
  mlir::Value multiply(mlir::Value first, llvm::ArrayRef<Elements> factors);
  mlir::Value sumOver(llvm::ArrayRef<Counter> counters, llvm::ArrayRef<Elements> factors);
  mlir::Value buildValue(const sparse::Statement &statement);
  bool buildRowUpdates(const sparse::Statement &statement, llvm::ArrayRef<Counter> counters,
                       bool adds);
  void buildStatement(const sparse::Statement &statement, bool adds);
  void buildResult(const sparse::Statement &statement);

  NestBuilder &b;
  kernel::SparseLoopsOp op;
  const mlir::Type element;
  sparse::Product product;
  sparse::Walk walk;
  sparse::Nest plan;
  /// By index.
  std::vector<std::string> indexNames;
  std::vector<mlir::Value> extents;
  std::vector<mlir::Value> subscripts;
  /// By walked factor: its levels, and its position in the deepest one reached.
  std::vector<mlir::Value> levels;
  std::vector<mlir::Value> positions;
  /// By factor: its elements as a vector, if it is dense or walked.
  std::vector<mlir::Value> vectors;
  /// By temporary.
  std::vector<mlir::Value> temporaries;
  std::vector<mlir::Value> carries;
  /// The positions that the current thread has of level 0, and the entries of a segment of F-COO.
  std::pair<mlir::Value, mlir::Value> part;
  std::pair<mlir::Value, mlir::Value> segment;
  /// What the thread writes to, and the block of the current entry if that is a writer.
  mlir::Value target;
  mlir::Value resultBlock;
  /// The flag that turns on the prefetches for CSR and CSC; null if there are none.
  mlir::Value scattered;
  std::optional<int> stripIndex;
  /// Inside a strip, its first index and its width.
  mlir::Value stripStart;
  mlir::Value stripWidth;
};

/// `memref<?xT>`
inline mlir::MemRefType getVectorType(mlir::Type element) {
  return mlir::MemRefType::get(mlir::ShapedType::kDynamic, element);
}

} // namespace texc::loops
