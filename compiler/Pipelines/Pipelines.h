// The way from the front end's IR to what the emitter prints.
#pragma once

#include "compiler/Pipelines/Options.h"

namespace mlir {
class DialectRegistry;
class OpPassManager;
} // namespace mlir

namespace texc::pipelines {

/// Adds every dialect that the pipeline reads or writes, with the interfaces that it needs.
void registerDialects(mlir::DialectRegistry &registry);

/// Registers each pass, and `texc-pipeline`, for use by name. `buildPipeline` does not need it.
void registerPasses();

/// Takes functions in the algebra dialect to kernels on buffers. `passes` runs on a module.
void buildPipeline(mlir::OpPassManager &passes, const Options &options);

/// Writes out the loops of what `buildPipeline` gives, for a printer. `passes` runs on a module.
void buildLoopPipeline(mlir::OpPassManager &passes);

// The stages of `buildPipeline`, for other pipelines. Their `passes` runs on a `func.func`.

/// Writes what `options` say of the target into the function, where all later passes read it.
void addTargetDescription(mlir::OpPassManager &passes, const Options &options);

/// Finds the sparse values, settles layouts and the boundaries of loops, and turns every sum of
/// products with a sparse factor into kernels. It leaves the dense parts.
void addSparsePasses(mlir::OpPassManager &passes, const Options &options, bool mergeDivisions);

/// Gives the sparse matrix-vector products among those kernels to the synthesizable one.
void addSpmvSchedule(mlir::OpPassManager &passes, const HlsOptions &options, bool synthesize);

/// Turns all dense algebra ops into kernels. It takes no rewrite that needs a guard.
void addDensePasses(mlir::OpPassManager &passes, const Options &options);

} // namespace texc::pipelines
