// Polynomials in named sizes. They know nothing of MLIR, so that callers of a function can use
// them.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace texc::algebra {

/// Equal polynomials have one text, such as `2*m*n + n - 1`, which is also valid C++. Numbers stop
/// at 2^53, which no size reaches.
class SizeFormula {
public:
  /// The sorted names of a term.
  using Monomial = std::vector<std::string>;

  SizeFormula(std::int64_t number = 0);
  /// Reads what `str` gives.
  static SizeFormula parse(llvm::StringRef text);
  std::string str() const;

  friend SizeFormula operator+(SizeFormula left, const SizeFormula &right);
  friend SizeFormula operator*(const SizeFormula &left, const SizeFormula &right);
  friend SizeFormula operator-(const SizeFormula &left, const SizeFormula &right) {
    return left + (right * -1);
  }
  bool operator==(const SizeFormula &) const = default;

  /// None has the coefficient 0.
  const std::map<Monomial, std::int64_t> &getTerms() const { return terms; }
  std::set<std::string> getNames() const;
  std::optional<std::int64_t> getNumber() const;
  /// Whether it is one size and no more.
  bool isName() const;
  SizeFormula substitute(llvm::function_ref<SizeFormula(const std::string &)> replace) const;

private:
  void add(const Monomial &monomial, std::int64_t coefficient);

  std::map<Monomial, std::int64_t> terms;
};

} // namespace texc::algebra
