// Finds products of a sparse matrix and a vector, and keeps their schedules in the IR.
#pragma once

#include "compiler/Planning/Kernels/Hls/Schedule.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace texc::analysis {

/// On a sparse matrix argument: an `array<i64>` of row lengths, each followed by how many rows have
/// it.
inline constexpr llvm::StringLiteral rowLengthsAttr = "kernel.row_lengths";
/// On a `kernel.sparse_loops` that the synthesizable kernel is to do: the schedules that were
/// compared, one of them chosen.
inline constexpr llvm::StringLiteral schedulesAttr = "kernel.schedules";

mlir::Attribute getRowLengthsAttr(mlir::MLIRContext *context, const hls::RowLengths &rows);
/// Nothing if `attribute` is malformed.
std::optional<hls::RowLengths> readRowLengths(mlir::Attribute attribute);

void setSchedules(mlir::Operation *op, llvm::ArrayRef<hls::Estimate> schedules);
/// Empty if `op` has none, or they are malformed.
std::vector<hls::Estimate> getSchedules(mlir::Operation *op);
std::optional<hls::Estimate> getChosenSchedule(mlir::Operation *op);

/// If `op` multiplies a sparse matrix and a dense vector into a dense vector, the mode of the
/// matrix that the result has: 0 for `A*x` and 1 for `A'*x`.
std::optional<int> getSpmvMode(mlir::Operation *op);

/// Whether `op` is such a product that C++ does by one call and not by loops: to the synthesizable
/// kernel if it has a schedule, and otherwise to `texc::spmv`.
bool isSpmvCall(mlir::Operation *op);

} // namespace texc::analysis
