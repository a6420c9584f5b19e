#include "dialects/Algebra/Scalars/SizeFormula.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace texc::algebra {

static constexpr std::int64_t largest = std::int64_t{1} << 53;

static std::int64_t multiply(std::int64_t left, std::int64_t right) {
  const double product = static_cast<double>(left) * static_cast<double>(right);
  return static_cast<std::int64_t>(std::clamp<double>(product, -largest, largest));
}

SizeFormula::SizeFormula(std::int64_t number) { add({}, number); }

void SizeFormula::add(const Monomial &monomial, std::int64_t coefficient) {
  std::int64_t &sum = terms[monomial];
  sum = std::clamp(sum + std::clamp(coefficient, -largest, largest), -largest, largest);
  if (sum == 0)
    terms.erase(monomial);
}

SizeFormula SizeFormula::parse(llvm::StringRef text) {
  SizeFormula formula;
  std::int64_t sign = text.consume_front("-") ? -1 : 1;
  for (const llvm::StringRef word : llvm::split(text, ' ')) {
    if (word == "+" || word == "-") {
      sign = word == "+" ? 1 : -1;
      continue;
    }
    Monomial monomial;
    std::int64_t coefficient = sign;
    for (const llvm::StringRef factor : llvm::split(word, '*'))
      if (std::int64_t number = 0; llvm::to_integer(factor, number, 10))
        coefficient = multiply(coefficient, number);
      else
        monomial.push_back(factor.str());
    std::ranges::sort(monomial);
    formula.add(monomial, coefficient);
  }
  return formula;
}

std::string SizeFormula::str() const {
  std::vector<std::pair<Monomial, std::int64_t>> ordered(terms.begin(), terms.end());
  std::ranges::stable_sort(ordered, {}, [](const auto &term) {
    return std::pair(term.second < 0, -std::ssize(term.first));
  });
  std::string text;
  for (auto &[factors, coefficient] : ordered) {
    if (factors.empty() || std::abs(coefficient) != 1)
      factors.insert(factors.begin(), std::to_string(std::abs(coefficient)));
    if (!text.empty())
      text += coefficient < 0 ? " - " : " + ";
    else if (coefficient < 0)
      text = "-";
    text += llvm::join(factors, "*");
  }
  return text.empty() ? "0" : text;
}

SizeFormula operator+(SizeFormula left, const SizeFormula &right) {
  for (const auto &[monomial, coefficient] : right.terms)
    left.add(monomial, coefficient);
  return left;
}

SizeFormula operator*(const SizeFormula &left, const SizeFormula &right) {
  SizeFormula product;
  for (const auto &[first, a] : left.terms)
    for (const auto &[second, b] : right.terms) {
      SizeFormula::Monomial both;
      std::ranges::merge(first, second, std::back_inserter(both));
      product.add(both, multiply(a, b));
    }
  return product;
}

std::set<std::string> SizeFormula::getNames() const {
  std::set<std::string> names;
  for (const Monomial &monomial : llvm::make_first_range(terms))
    names.insert(monomial.begin(), monomial.end());
  return names;
}

std::optional<std::int64_t> SizeFormula::getNumber() const {
  if (terms.empty())
    return 0;
  if (terms.size() == 1 && terms.begin()->first.empty())
    return terms.begin()->second;
  return std::nullopt;
}

bool SizeFormula::isName() const {
  return terms.size() == 1 && terms.begin()->first.size() == 1 && terms.begin()->second == 1;
}

SizeFormula
SizeFormula::substitute(llvm::function_ref<SizeFormula(const std::string &)> replace) const {
  SizeFormula sum;
  for (const auto &[monomial, coefficient] : terms) {
    SizeFormula term = coefficient;
    for (const std::string &name : monomial)
      term = term * replace(name);
    sum = std::move(sum) + term;
  }
  return sum;
}

} // namespace texc::algebra
