// What `explain` and the comments in the generated code say about sparse kernels.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "compiler/Transforms/Sparse/Multilinear.h"
#include "dialects/Kernel/KernelDialect.h"

#include "llvm/ADT/StringSet.h"

namespace texc::sparse {

class Commentary {
public:
  Commentary(mlir::Operation *function, const planning::Machine &machine);

  /// The name of a kernel's result: the user's, or a new one that later formulas will use,
  /// which is `wish` if that is still free.
  std::string name(mlir::Value result, llvm::StringRef wish = "");
  /// An operand, such as `A'` or `2`. A tensor that the dense steps are to compute gets a name, by
  /// which they will call it too.
  std::string spell(mlir::Value value, int depth = 0);

  /// The step of the first of `candidates`, which sets `result` to `op` or adds `op` to `base`.
  /// `written` has the indices of the array that it writes.
  kernel::Step describe(const Multilinear &op, llvm::ArrayRef<Candidate> candidates,
                        mlir::Value result, const Indices &written, mlir::Value base);

private:
  std::string subscript(mlir::Value value, const Indices &indices, const Multilinear &op);
  std::string describeWalk(const Multilinear &op, const Walk &walk);
  std::string explain(const Multilinear &op, llvm::ArrayRef<Candidate> candidates);

  llvm::DenseMap<mlir::Value, std::string> names;
  llvm::StringSet<> taken;
  bool isForGpu;
  int intermediates = 0;
};

} // namespace texc::sparse
