// The notations whose meaning a document declares: permutation operators, integrals and products.
#pragma once

#include "compiler/Frontend/Latex/Scripts.h"

namespace texc::frontend::latex {

/// `P(ij)`, `P_{ij}^{ab}` or `\langle ij \| ab \rangle` as it stands in a row.
struct NotationUse {
  /// The number of its atoms.
  size_t length;
  /// The same for all uses of one notation.
  std::string form;
  std::vector<ast::Name> indices;
};

class Notations {
public:
  /// Takes `P(ij) = 1 - (ij)`.
  void declareOperator(Row row, SMRange range, const Scope &scope);
  /// Takes `g = <pq|rs>`.
  void declareIntegral(Row row, SMRange range, const Scope &scope);
  /// Takes `\odot = hadamard` or `\exp = expm`.
  void declareProduct(llvm::StringRef text, SMRange range);

  /// If `row` starts with a declared operator, returns its length and a `marks::permutations` that
  /// lacks its first operand.
  std::optional<std::pair<size_t, ast::Expression>> findOperator(Row row, const Scope &scope) const;

  /// The same for brackets such as `(1 - P_{ij})`.
  std::optional<std::pair<size_t, ast::Expression>> findSumOfOperators(Row row,
                                                                       const Scope &scope) const;

  /// Looks for antisymmetrised integrals, beside which the plain ones need another symbol.
  void survey(Row row, const Scope &scope);
  std::string getSymbol(const NotationUse &integral) const;

  /// The functions that `symbol` may stand for, with `hadamard` for `.*`. Empty if it is no
  /// product.
  std::vector<std::string> getMeanings(const std::string &symbol) const;
  /// What a comment has said of `\exp`, `\frac`, `|` or `\|`: one word, or none.
  std::vector<std::string> getChoice(const std::string &symbol) const;

private:
  struct Operator {
    std::vector<ast::Name> indices;
    ast::Expression terms;
  };

  std::map<std::string, Operator> operators;
  std::map<std::string, std::string> symbols;
  std::map<std::string, std::string> products;
  std::map<std::string, std::vector<std::string>> chosen;
  Names integralsInUse;
  /// The `v` of each `\langle pq | v | rs \rangle`.
  Names operatorSymbols;
};

/// The `\langle ij \| ab \rangle`, `\langle ij | ab \rangle` or `(ia|jb)` that `row` starts with.
std::optional<NotationUse> findIntegral(Row row, const Scope &scope);

/// Whether `row` starts with what looks like a permutation operator.
std::optional<NotationUse> findLikelyOperator(Row row, const Scope &scope);

} // namespace texc::frontend::latex
