// Settles what the names in a statement stand for, before anything is evaluated.
#pragma once

#include "compiler/Frontend/Check/Evaluator.h"
#include "compiler/Frontend/Check/IndexUses.h"

namespace texc::frontend {

/// Afterwards:
///
/// - calls of the user's functions are expanded;
/// - an index that is used as a number is a `Position`;
/// - a bare name among subscripts is an index, and a `Slice` has one only beside a range, where it
///   makes a batch;
/// - a target with any position or range has `subscripts`, and else `indices`.
class Resolver : Context {
public:
  Resolver(const Context &context, const ast::File &file);

  void define(const ast::Function &function);
  /// Its value is invalid after an error.
  ast::Assignment resolve(ast::Assignment assignment);

private:
  /// `outside` has the indices of the left side and of the enclosing sums.
  void resolve(ast::Expression &expression, const Names &outside, bool isInCondition = false);
  void resolveSummation(ast::Expression &summation, const Names &outside);
  void resolveSubscripts(ast::Expression &expression, const Names &outside);
  void markPositions(llvm::MutableArrayRef<ast::Expression> subscripts, const Names &outside);
  void checkIndexName(const ast::Name &index);
  void checkCondition(const ast::Expression &condition);
  void expand(ast::Expression &call, const ast::Function &function, const Names &outside);
  void fail(SMRange range, const std::string &message);

  std::map<std::string, ast::Function> functions;
  /// Whether the file has slices or a `for`.
  bool usesPositions;
  /// The sizes that declarations use.
  Names declaredExtents;
  Names loopVariables;

  // Of the statement at hand.
  std::multiset<std::string> mentions;
  std::vector<std::string> calls;
  size_t parts = 0;
  unsigned depth = 0;
  bool hasFailed = false;
};

/// Whether a subscript is an index, once it has been resolved.
inline bool isIndex(const ast::Expression &subscript) {
  return subscript.kind == ast::Expression::Kind::Name;
}

inline bool isRange(const ast::Expression &subscript) {
  return subscript.kind == ast::Expression::Kind::Range;
}

/// An `Indexed` as a `Slice` whose subscripts are those names.
ast::Expression toSlice(ast::Expression indexed);

/// A `Slice` with indices and no ranges as an `Indexed` of what its positions leave.
void separateIndices(ast::Expression &slice);

} // namespace texc::frontend
