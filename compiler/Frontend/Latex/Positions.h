// Places in an array, and the limits of sums: `k + 1`, `2n - 1`, `1:k`.
#pragma once

#include "compiler/Frontend/Latex/Scripts.h"

namespace texc::frontend::latex {

/// A whole number plus whole multiples of names.
struct Position {
  int64_t constant = 0;
  std::map<std::string, int64_t> terms{};

  static Position of(const std::string &name) { return {0, {{name, 1}}}; }
  static Position of(const Extent &extent);
  /// The reverse of `spell`.
  static Position of(const ast::Expression &expression);

  Position plus(const Position &other, int64_t factor = 1) const;
  Position plus(int64_t number) const { return {constant + number, terms}; }
  /// With `value` for `name`.
  Position at(const std::string &name, const Position &value) const;
  /// Its value, if it has only fixed sizes.
  std::optional<int64_t> findValue(const Scope &scope) const;
  bool equals(const Extent &extent, const Scope &scope) const;
  ast::Expression spell(SMRange range) const;

  bool operator==(const Position &) const = default;
};

/// Its names are sizes, variables of loops, `\mathrm{end}`, and indices that are `bound` or
/// declared.
std::optional<Position> readPosition(Row row, const Scope &scope, const Names &bound);

/// `i`, `k+1`, `1:k, :` or `1j`, as the subscripts of a slice.
std::optional<std::vector<ast::Expression>> readSubscripts(Row row, const Scope &scope,
                                                           const Names &bound);

/// A slice that lacks its first operand. Until its sums are made explicit, it has the `indices`
/// that its subscripts name.
ast::Expression makeSlice(std::vector<ast::Expression> subscripts, SMRange range,
                          const Scope &scope, const Names &bound);
ast::Expression makeRange(const Position &first, const Position &last, SMRange range);
inline ast::Expression makeColon(SMRange range) { return {ast::Expression::Kind::Range, range}; }

} // namespace texc::frontend::latex
