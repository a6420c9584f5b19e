// The rewrites of `texc-canonicalize`.
#pragma once

#include "compiler/Transforms/Canonicalize/Shapes.h"

#include "mlir/IR/PatternMatch.h"

namespace texc::canonicalize {

/// A rewrite that reads the shapes of values, and adds those of the values that it makes.
template <typename Op>
struct ShapedPattern : mlir::OpRewritePattern<Op> {
  ShapedPattern(mlir::MLIRContext *context, Shapes &shapes)
      : mlir::OpRewritePattern<Op>(context), shapes(shapes) {}

  Shapes &shapes;
};

void populateProductPatterns(mlir::RewritePatternSet &patterns, Shapes &shapes);
void populateMergedIndexPatterns(mlir::RewritePatternSet &patterns, Shapes &shapes);
void populateReshapePatterns(mlir::RewritePatternSet &patterns, Shapes &shapes);
void populateFitPatterns(mlir::RewritePatternSet &patterns, Shapes &shapes);
void populateQuotientPatterns(mlir::RewritePatternSet &patterns, Shapes &shapes);

} // namespace texc::canonicalize
