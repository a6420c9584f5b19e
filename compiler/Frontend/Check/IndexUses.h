// How an expression uses its indices, which settles where each is added up.
#pragma once

#include "compiler/Frontend/Ast.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <set>

namespace texc::frontend {

using Names = std::set<std::string>;

Names toNames(llvm::ArrayRef<ast::Name> indices);
Names unite(Names names, const Names &more);

/// The indices in `expression` that no `sum[...]` within it names.
Names namesIn(const ast::Expression &expression);
/// Whether it has any of those. If not, it is a value of matrix notation.
bool hasIndices(const ast::Expression &expression);
bool usesIndices(const ast::Assignment &assignment);
/// Every mention of an index, whether `expression` adds it up or not.
std::multiset<std::string> gatherIndices(const ast::Expression &expression);
/// Whether it has several terms.
bool isSum(const ast::Expression &expression);

enum class IndexUse {
  Single,   ///< no product repeats it: `x[i] - y[i]`
  Repeated, ///< in every term that has it: `x[i]*y[i] - A[i,i]`
  Divided,  ///< repeated only by a division: `x[i]/y[i]`
  Mixed,    ///< repeated in one term and not in another: `x[i]*y[i] - z[i]`
};

/// The arguments of a function count as the terms of a sum.
std::map<std::string, IndexUse> findIndexUses(const ast::Expression &expression);
bool repeats(const ast::Expression &expression, const std::string &index);
/// Whether a factor is a function or a divisor that would add up the index if it stood alone.
bool isClosedFactor(const ast::Expression &factor, const std::string &index);
/// The indices that a function of `expression` leaves for the enclosing term to add up.
Names singleIndices(const ast::Expression &expression);

/// An operand of a product, once the parentheses and signs within that are taken away.
struct Factor {
  const ast::Expression *expression;
  /// What stands before it.
  ast::Operator op;
};

/// A term as a sign and factors.
struct FlatTerm {
  std::vector<Factor> factors{};
  bool isNegated = false;

  /// `outside`, and the indices that several factors have.
  Names findShared(Names outside) const;
};

/// A product with indices stays one factor unless it `opens`.
FlatTerm flatten(const ast::Expression &term,
                 llvm::function_ref<bool(const ast::Expression &)> opens);
FlatTerm flatten(const ast::Expression &term);

} // namespace texc::frontend
