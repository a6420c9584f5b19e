// Matrices as grids of blocks, and their algebra.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "dialects/Algebra/AlgebraOps.h"

namespace texc::parts {

using analysis::Extent;
using Partition = llvm::SmallVector<Extent>;

/// A matrix with its extents, which the analysis does not know for a new value. It is a vector if
/// it has one column, and zero if it has no value.
struct Matrix {
  mlir::Value value;
  Extent rows;
  Extent columns;

  explicit operator bool() const { return value != nullptr; }
};

struct Grid {
  Extent rows;
  Extent columns;
  /// By rows.
  std::vector<llvm::SmallVector<Matrix>> blocks = {};

  size_t height() const { return blocks.size(); }
  size_t width() const { return blocks.front().size(); }
  Partition getRowPartition() const;
  Partition getColumnPartition() const;
  double countElements() const {
    return static_cast<double>(rows.estimate) * static_cast<double>(columns.estimate);
  }
};

/// Builds algebra ops, and leaves out whatever a zero block makes needless.
class GridBuilder : public mlir::ImplicitLocOpBuilder {
public:
  /// The new ops go before `op`.
  GridBuilder(mlir::Operation *op, const analysis::ExtentAnalysis &extents);

  /// These two take a value that the analysis knows.
  Matrix read(mlir::Value value);
  Partition getExtents(mlir::Value value) const { return extents.getExtents(value); }

  mlir::RankedTensorType getTensorType(llvm::ArrayRef<Extent> shape) const;
  /// The values of the extents that are dynamic, and of any one.
  llvm::SmallVector<mlir::Value> getSizes(llvm::ArrayRef<Extent> shape);
  mlir::Value getSize(Extent extent);
  mlir::Value number(double value);
  mlir::Value positions(Extent count);

  /// As a value of a conforming type, even if it is zero.
  mlir::Value convert(const Matrix &matrix, mlir::Type type);
  mlir::Value materialize(const Matrix &matrix) { return convert(matrix, getType(matrix)); }

  Matrix transpose(const Matrix &matrix);
  Matrix scale(mlir::Value factor, const Matrix &matrix);
  Matrix add(const Matrix &left, const Matrix &right);
  Matrix subtract(const Matrix &left, const Matrix &right);
  Matrix multiply(llvm::ArrayRef<Matrix> factors);
  Matrix invert(const Matrix &square);
  Matrix abs(const Matrix &matrix);
  /// All its elements in one vector.
  mlir::Value flatten(const Matrix &matrix);
  /// The same values, which no planner traces back to their formula.
  Matrix settle(const Matrix &matrix, llvm::StringRef label);

  Grid transpose(const Grid &grid);
  Grid map(Grid grid, llvm::function_ref<Matrix(const Matrix &)> function);
  Grid add(Grid left, const Grid &right);
  Grid multiply(const Grid &left, const Grid &right);
  /// Slices `matrix` into blocks of these extents.
  Grid split(const Matrix &matrix, const Partition &rows, const Partition &columns,
             llvm::StringRef name);
  Matrix form(const Grid &grid, llvm::StringRef name);

private:
  /// Where one block lies in its matrix.
  struct Place {
    llvm::SmallVector<mlir::Value> offsets, sizes;
    llvm::SmallVector<int64_t> steps;
  };

  mlir::RankedTensorType getType(const Matrix &matrix) const;
  llvm::SmallVector<mlir::Value> getSizes(const Matrix &matrix);
  llvm::SmallVector<mlir::Value> getOffsets(const Partition &partition);
  Place locate(const Matrix &whole, const Matrix &block, mlir::Value top, mlir::Value left);
  template <class Op, class... Arguments>
  Matrix make(Matrix result, Arguments &&...arguments) {
    result.value = Op::create(*this, getType(result), std::forward<Arguments>(arguments)...);
    return result;
  }

  const analysis::ExtentAnalysis &extents;
  mlir::Type element;
};

/// The user's name for a value, from which those of its parts are made.
std::string getName(mlir::Value value, llvm::StringRef fallback);

mlir::Value withoutAssumptions(mlir::Value value);

/// Has the readers of `old` read `replacement`, which takes the user's name if it is new.
void replaceKeepingName(mlir::Value old, mlir::Value replacement);

void eraseDeadOps(mlir::Operation *function);

} // namespace texc::parts
