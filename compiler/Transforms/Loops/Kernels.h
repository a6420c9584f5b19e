// The loops of each kernel. These fill the builder's step, and yield the kernel's result.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Transforms/Loops/NestBuilder.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::loops {

void buildLoops(NestBuilder &b, kernel::MapOp op, const analysis::ExtentAnalysis &analysis);
void buildLoops(NestBuilder &b, kernel::ReduceOp op, const analysis::ExtentAnalysis &analysis);
void buildLoops(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis);
void buildLoops(NestBuilder &b, kernel::LoopsOp op);
void buildLoops(NestBuilder &b, kernel::LoopGemmOp op);
void buildLoops(NestBuilder &b, kernel::SparseLoopsOp op, const analysis::ExtentAnalysis &analysis);

/// What `buildLoops` does for a GPU.
void buildGrid(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis);

/// One of the inputs that `op` walks, in its layout. Only the first has an ordering.
mlir::Value createLevels(mlir::OpBuilder &builder, kernel::SparseLoopsOp op, unsigned input);

} // namespace texc::loops
