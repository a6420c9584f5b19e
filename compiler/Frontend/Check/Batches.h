// Matrix notation under free indices, as in `x[:,b] = inv(A[:,:,b])*y[:,b]`.
#pragma once

#include "compiler/Frontend/Check/Evaluator.h"
#include "compiler/Frontend/Check/IndexUses.h"

namespace texc::frontend {

/// Whether a slice in it has an index beside a range.
bool hasBatch(const ast::Expression &expression);

/// Restates matrix notation in index notation, so that one product serves the whole batch. What has
/// no such form, as an inverse has not, is computed in a loop over the batch.
class Batch : Context {
public:
  /// `left` has the indices of the target, with their extents where those are known.
  Batch(const Context &context, const ast::Expression &value, Names leftNames, Indices left);

  /// The shape of the value for one choice of the indices; none after an error.
  std::optional<Shape> findShape();
  /// The extent of an index, once the shape is known.
  const Index *findExtent(const std::string &name) const;
  /// An index that the statement does not use.
  ast::Name makeIndex(SMRange range);
  /// One element of the value. `modes` has an index for each extent of its shape other than 1.
  ast::Expression getElement(const std::vector<ast::Name> &modes) { return element(value, modes); }

private:
  using Modes = std::vector<ast::Name>;

  std::optional<Shape> probe(const ast::Expression &expression);
  /// `modes`, or none if `operand` is a scalar.
  ast::Expression elementOrScalar(const ast::Expression &operand, const Modes &modes);
  ast::Expression element(const ast::Expression &expression, const Modes &modes);
  ast::Expression elementOfWhole(ast::Expression whole, const Shape &shape, const Modes &modes,
                                 const Modes &more = {});
  ast::Expression elementOfSlice(ast::Expression slice, const Modes &modes);
  ast::Expression elementOfProduct(const ast::Expression &product, const Modes &modes);
  ast::Expression reduceElements(const ast::Expression &array, llvm::StringRef function,
                                 llvm::function_ref<ast::Expression(ast::Expression)> term);
  bool hasElementForm(const ast::Expression &expression);
  bool needsLoop(const ast::Expression &expression, const Names &free);
  ast::Expression computeInLoops(const ast::Expression &expression, const Modes &modes);
  /// Evaluates the sums over batches in an expression that has no free index.
  ast::Expression nameSums(ast::Expression closed);

  const ast::Expression &value;
  const Names leftNames;
  const Indices left;
  /// What the latest probe to meet each index has found.
  Indices extents;
  Names taken;
};

/// The value of an expression whose batches, if it has any, are all added up.
Value evaluateWhole(const ast::Expression &expression, const Context &context,
                    const Wanted &wanted = {});

} // namespace texc::frontend
