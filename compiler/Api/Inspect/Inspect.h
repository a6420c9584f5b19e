// Reads out of a `func.func` what a caller needs to know, and writes in what data shows.
#pragma once

#include "compiler/Api/Inspect/Plan.h"
#include "compiler/Api/Operands/Signature.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir {
class Location;
class Operation;
} // namespace mlir

namespace texc::api {

SourcePlace findPlace(mlir::Location location, llvm::SourceMgr &sources);

/// `function` is as the front end made it.
Signature readSignature(mlir::Operation *function, llvm::SourceMgr &sources);

/// For each input, a number for each extent of its array: the same where the ops force two to be
/// equal, whatever their names say, and 0 if it is fixed. `function` is as the front end made it.
std::map<std::string, std::vector<unsigned>> findEqualExtents(mlir::Operation *function);

/// Replaces the estimates of the run-time sizes that `sizes` has.
void writeSizes(mlir::Operation *function, const std::map<std::string, Index> &sizes);

/// Replaces the estimated numbers of nonzeros with those of `arguments`.
void writeNonzeros(mlir::Operation *function, const Arguments &arguments);

/// Records the row lengths of each sparse matrix among `arguments`, for the latency model.
void writeRowLengths(mlir::Operation *function, const Arguments &arguments);

/// Counts with dense operands, products taken from the left, and 2n^3 for an inverse. `function`
/// is as the front end made it.
double countNaiveFlops(mlir::Operation *function);

/// `function` has been through the whole pipeline. Leaves `naiveFlops` at 0.
Plan readPlan(mlir::Operation *function, llvm::SourceMgr &sources);
/// Adds what the same function shows once its loops are written out.
void readInlining(mlir::Operation *function, Plan &plan);

} // namespace texc::api
