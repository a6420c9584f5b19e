// The algebra dialect, its attributes and its conventions for shapes.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "dialects/Algebra/Dialect.h.inc"
#include "dialects/Algebra/Enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/Algebra/Attrs.h.inc"

namespace texc::algebra {

/// The attributes of a function's arguments and results. AlgebraBase.td gives their meanings.
inline constexpr llvm::StringLiteral nameAttr = "algebra.name";
inline constexpr llvm::StringLiteral descriptionAttr = "algebra.description";
inline constexpr llvm::StringLiteral extentsAttr = "algebra.extents";
inline constexpr llvm::StringLiteral estimateAttr = "algebra.estimate";
inline constexpr llvm::StringLiteral reversedAttr = "algebra.reversed";
inline constexpr llvm::StringLiteral nonzerosAttr = "algebra.nonzeros";
inline constexpr llvm::StringLiteral fibersAttr = "algebra.fibers";
inline constexpr llvm::StringLiteral definiteModesAttr = "algebra.definite_modes";
inline constexpr llvm::StringLiteral inferredAttr = "algebra.inferred";

/// The attributes of the function itself.
inline constexpr llvm::StringLiteral equationsAttr = "algebra.equations";
inline constexpr llvm::StringLiteral unusedAttr = "algebra.unused";

/// The properties that only a square matrix can have.
inline constexpr Property squareProperties = Property::Symmetric | Property::SPD | Property::SPSD |
                                             Property::Orthogonal | Property::Permutation |
                                             Property::NonSingular | Property::Square;

/// The shape of a scalar, vector or matrix as the matrix ops read it.
struct MatrixShape {
  int64_t rows;
  int64_t columns;

  MatrixShape transposed() const { return {columns, rows}; }
  bool operator==(const MatrixShape &) const = default;
};

MatrixShape getMatrixShape(mlir::Type type);

/// A rank-1 tensor type if `shape` has one column, and a rank-2 one otherwise.
mlir::RankedTensorType getMatrixType(MatrixShape shape, mlir::Type element);

} // namespace texc::algebra
