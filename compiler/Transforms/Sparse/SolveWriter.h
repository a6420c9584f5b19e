// Writes the products that hold inverses of sparse matrices as solves, with einsums between them.
#pragma once

#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Sparse/SolveNetwork.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "compiler/Transforms/Sparse/ValueNumbers.h"
#include "dialects/Algebra/AlgebraOps.h"

namespace texc::sparse {

/// The new ops read the function's old values, which must stay until it is done.
class SolveWriter {
public:
  SolveWriter(mlir::func::FuncOp function, const SparsityAnalysis &analysis);

  /// Whether `value` is among those of `findOperators`.
  bool isOperator(mlir::Value value) const { return operators.contains(value); }

  /// A value in place of the result of `op`: an operator, a product with one, or a determinant.
  mlir::Value write(mlir::Operation *op);

  /// The inverses that the last call had to form.
  llvm::SmallVector<algebra::InverseOp> takeFormed() { return std::exchange(formedInverses, {}); }

private:
  using Network = SolveNetwork;

  struct Factors {
    mlir::Value value;
    /// They are those of the matrix's transpose.
    bool areTransposed;
    bool isSymmetric;
  };

  mlir::Value compute(mlir::Operation *op);
  Factors factor(mlir::Value matrix);
  /// Multiplies `tensor` along `mode` by the inverse of `matrix`, or of its transpose.
  mlir::Value solve(mlir::Value matrix, bool transposed, mlir::Value tensor, size_t mode);

  void multiply(Network &network, const Network::Factor &factor);
  mlir::Value evaluate(Network network);
  std::optional<Network::Side> chooseSide(const Network &network) const;
  Network::Factor evaluateSide(const Network &network, const Network::Side &side);
  void apply(Network &network, const Network::Side &side);
  mlir::Value applySum(algebra::SumOp sum, int mode, const Network::Factor &input,
                       const Network &network, size_t summed);
  mlir::Value createEinsum(const Network &network);

  /// A new op, or an equal one that is there already.
  template <class Op, class... Arguments>
  mlir::Value create(Arguments &&...arguments) {
    return numbers.share(Op::create(builder, std::forward<Arguments>(arguments)...));
  }
  bool mayBeSparse(mlir::Value value) const {
    return analysis.isSparse(value) || madeFromSparse.contains(value);
  }

  const SparsityAnalysis &analysis;
  const analysis::PropertyAnalysis properties;
  const llvm::DenseSet<mlir::Value> operators;
  ValueNumbers numbers;
  mlir::ImplicitLocOpBuilder builder;
  mlir::Type element;
  llvm::DenseMap<mlir::Operation *, mlir::Value> written;
  llvm::DenseSet<mlir::Value> madeFromSparse;
  llvm::SmallVector<algebra::InverseOp> formedInverses;
};

} // namespace texc::sparse
