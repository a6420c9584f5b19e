// The syntax and checking of named indices, for every op that has them.
#pragma once

#include "mlir/IR/OpImplementation.h"

#include <string>

namespace texc::algebra {

using IndexNames = llvm::SmallVector<std::string>;

IndexNames getIndexNames(mlir::Attribute names);
mlir::ArrayAttr getIndexNamesAttr(mlir::MLIRContext *context, llvm::ArrayRef<std::string> names);

/// `[i, j]`
mlir::ParseResult parseIndexNames(mlir::OpAsmParser &parser, mlir::ArrayAttr &names);
void printIndexNames(mlir::OpAsmPrinter &printer, mlir::Operation *, mlir::ArrayAttr names);

/// `%A[i, k], %B[k, j]`
mlir::ParseResult
parseIndexedOperands(mlir::OpAsmParser &parser,
                     llvm::SmallVectorImpl<mlir::OpAsmParser::UnresolvedOperand> &operands,
                     mlir::ArrayAttr &indices);
void printIndexedOperands(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                          mlir::ValueRange operands, mlir::ArrayAttr indices);

/// Checks that each type has one index for each dimension, that an index has one extent
/// throughout, and that the element types agree.
mlir::LogicalResult verifyIndices(mlir::Operation *op, mlir::TypeRange types,
                                  llvm::ArrayRef<mlir::Attribute> indices);

/// Checks the inputs of a `fit`: a tensor, and then terms that each have all of its indices.
llvm::LogicalResult verifyModel(mlir::Operation *op, mlir::TypeRange types,
                                mlir::ArrayAttr indices);

/// The positions of the scalars among the inputs of a `fit`, and then the number of inputs. Each
/// term of the model lies between two neighbours.
llvm::SmallVector<unsigned> getTermBounds(mlir::TypeRange types);

} // namespace texc::algebra
