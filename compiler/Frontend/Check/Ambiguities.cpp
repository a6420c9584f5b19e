#include "compiler/Frontend/Check/Ambiguities.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

#include <cmath>

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

Expression sumOver(const Names &names, Expression body) {
  Expression sum{.kind = Kind::Summation, .operands = {std::move(body)}};
  for (const std::string &name : names)
    sum.indices.push_back({name, {}});
  return sum;
}

/// Makes each term of `expression` add up the index.
void sumTerms(const std::string &name, Expression &expression) {
  if (isSum(expression))
    for (Expression &term : expression.operands)
      sumTerms(name, term);
  else if (namesIn(expression).contains(name))
    expression = sumOver({name}, std::move(expression));
}

/// Where `name` first stands in `expression`.
SMRange locate(const std::string &name, const Expression &expression) {
  for (const Expression &operand : expression.operands)
    if (namesIn(operand).contains(name))
      return locate(name, operand);
  return llvm::find_if(expression.indices, [&](auto &index) { return index.text == name; })->range;
}

/// Whether it is a call such as `log(x)`, or a power whose exponent is no whole number as written.
bool isTranscendental(const Expression &expression) {
  if (ast::isPower(expression))
    return expression.operands.size() > 1 || expression.number != std::floor(expression.number);
  return expression.kind == Kind::Call && findElementwise(expression.name) &&
         !llvm::is_contained({"sqrt", "abs", "max", "sign", "where"}, expression.name);
}

/// Whether the index stands in a square, a higher power or a transcendental function.
bool isRaised(const std::string &name, const Expression &expression) {
  bool found = false;
  expression.walk([&](const Expression &part) {
    found |= ((ast::isPower(part) && std::abs(part.number) >= 2) || isTranscendental(part)) &&
             namesIn(part).contains(name);
  });
  return found;
}

/// The innermost root or transcendental function in `expression` whose argument raises the index.
const Expression *findFunctionOfPower(const std::string &name, const Expression &expression) {
  const Expression *function = nullptr;
  const auto raises = [&](const Expression &argument) { return isRaised(name, argument); };
  expression.walk([&](const Expression &part) {
    if ((isTranscendental(part) || (part.kind == Kind::Call && part.name == "sqrt")) &&
        llvm::any_of(part.operands, raises))
      function = &part;
  });
  return function;
}

/// Whether a term of a sum within `expression` is a power that has the index.
bool isRaisedInSum(const std::string &name, const Expression &expression) {
  bool found = false;
  expression.walk([&](const Expression &part) { found |= isSum(part) && isRaised(name, part); });
  return found;
}

/// Makes the innermost parts of `expression` that repeat the index add it up.
Expression sumParts(const std::string &name, Expression expression) {
  const auto has = [&](const Expression &part) { return namesIn(part).contains(name); };
  if (expression.kind == Kind::Indexed || llvm::any_of(expression.operands, [&](auto &operand) {
        return has(operand) && !repeats(operand, name);
      }))
    return sumOver({name}, std::move(expression));
  for (Expression &operand : llvm::make_filter_range(expression.operands, has))
    operand = sumParts(name, std::move(operand));
  return expression;
}

/// Appends a factor or a divisor to a product, which cannot begin with the latter.
void multiply(Expression &product, Operator op, Expression factor) {
  if (product.operands.empty() && isDivision(op))
    multiply(product, Operator::Times, {.kind = Kind::Number, .number = 1});
  product.operands.push_back(std::move(factor));
  product.operators.push_back(op);
}

/// `term`, with the index added up within each function or `sum` that repeats it, and once over all
/// the other factors.
Expression sumEachPart(const std::string &name, const FlatTerm &term) {
  const auto isPart = [&](const Factor &factor) {
    return isClosedFactor(*factor.expression, name) ||
           (factor.expression->kind == Kind::Summation && repeats(*factor.expression, name));
  };
  Expression rest{.kind = Kind::Product};
  for (const Factor &factor : term.factors)
    if (!isPart(factor))
      multiply(rest, factor.op, *factor.expression);
  Expression whole{.kind = Kind::Product};
  if (!rest.operands.empty())
    multiply(whole, Operator::Times, namesIn(rest).contains(name) ? sumOver({name}, rest) : rest);
  for (const Factor &factor : llvm::make_filter_range(term.factors, isPart))
    multiply(whole, factor.op, sumParts(name, *factor.expression));
  if (term.isNegated)
    return {.kind = Kind::Sum, .operands = {whole}, .operators = {Operator::Minus}};
  return whole;
}

/// Of the indices that a function leaves to its term, those that several of its elements name.
Names findPairedSingles(const Expression &function) {
  const std::multiset<std::string> all = gatherIndices(function);
  Names singles = singleIndices(function);
  std::erase_if(singles, [&](const std::string &name) { return all.count(name) < 2; });
  return singles;
}

/// An index that no product repeats and that only one factor has.
struct LoneIndex {
  std::string name;
  const Expression *factor;

  SMRange getRange() const { return locate(name, *factor); }
};

/// Each function takes the indices that appear outside its expression, and returns false after
/// reporting an error.
class AmbiguityFinder {
public:
  explicit AmbiguityFinder(Diagnostics &diagnostics) : diagnostics(diagnostics) {}

  /// `named` are those of `outside` that a `sum[...]` of this very expression names.
  bool check(const Expression &expression, const Names &outside, const Names &named = {}) {
    if (!hasIndices(expression))
      return true;
    if (isSum(expression))
      return llvm::all_of(expression.operands,
                          [&](const Expression &term) { return check(term, outside, named); });
    const FlatTerm term = flatten(expression);
    const Names shared = term.findShared(outside);
    bool dividesElements = false;
    for (const auto &[factor, op] : term.factors) {
      if (!(isDivision(op) ? checkDivisor(*factor, shared, dividesElements)
                           : checkFactor(*factor, shared)))
        return false;
      dividesElements |= hasIndices(*factor);
    }
    return checkLoneIndices(term, outside, named) && checkClosedParts(expression, term, outside);
  }

  /// In `C[i,j] = A[i,k]*B[k,l]`, it is the left side that has the second lone index.
  bool checkLeftSide(const Expression &right, ArrayRef<ast::Name> left) {
    const Names present = namesIn(right);
    const ast::Name *missing =
        llvm::find_if(left, [&](const ast::Name &index) { return !present.contains(index.text); });
    if (missing == left.end())
      return true;
    for (const Expression &summand : isSum(right) ? ArrayRef(right.operands) : ArrayRef(right)) {
      const FlatTerm term = flatten(summand);
      const std::vector<LoneIndex> lone = findLone(term, toNames(left));
      const auto isElement = [](const Factor &factor) { return hasIndices(*factor.expression); };
      if (!lone.empty() && llvm::count_if(term.factors, isElement) > 1)
        return reportMistyped(lone.front(), *missing);
    }
    return true;
  }

  /// `max[k](A[k,j])` is a maximum of sums over `j`, or a sum of maxima.
  bool checkSummation(const Expression &summation, const Names &outside) {
    const Names named = toNames(summation.indices);
    if (!summation.name.empty() && summation.name != "mean")
      for (const auto &[name, use] : findIndexUses(summation))
        if (!outside.contains(name) && use != IndexUse::Repeated)
          return reportTwoReadings(name, summation, summation.range);
    return check(summation.operands.front(), unite(outside, named), named);
  }

private:
  bool checkFactor(const Expression &factor, const Names &outside) {
    if (factor.kind == Kind::Indexed || !hasIndices(factor))
      return true;
    if (isSum(factor))
      return check(factor, outside);
    if (factor.kind == Kind::Summation)
      return checkSummation(factor, outside);
    if (!checkRoots(factor, outside))
      return false;
    for (const auto &[name, use] : findIndexUses(factor))
      if (!outside.contains(name) && isDoubtful(use))
        return reportTwoReadings(name, factor, factor.range);
    if (!checkLoneTerms(factor, outside))
      return false;
    const Names kept = unite(outside, findPairedSingles(factor));
    return llvm::all_of(factor.operands,
                        [&](const Expression &argument) { return check(argument, kept); });
  }

  /// The root of a square is a norm if it is added up first, and an absolute value if not. So it is
  /// with `exp(-x[i]^2)`, a Gaussian or a sum of them, and with `log(exp(x[i]))`.
  bool checkRoots(const Expression &function, const Names &outside) {
    for (const std::string &name : singleIndices(function))
      if (const Expression *root = findFunctionOfPower(name, function);
          root && !outside.contains(name))
        return reportTwoReadings(name, *root, root->range);
    return true;
  }

  /// `(x[i] - y[j])^2` is as mistyped as `x[i]*y[j]`, or subtracts a sum.
  bool checkLoneTerms(const Expression &function, const Names &outside) {
    const std::multiset<std::string> all = gatherIndices(function);
    bool isClear = true;
    function.walk([&](const Expression &part) {
      if (!isClear || !(isSum(part) || part.kind == Kind::Call))
        return;
      std::vector<LoneIndex> lone;
      for (const Expression &term : part.operands)
        for (const std::string &name : namesIn(term))
          if (all.count(name) == 1 && !outside.contains(name))
            lone.push_back({name, &term});
      if (lone.empty() || lone.front().factor == lone.back().factor)
        return;
      isClear = reportMistyped(lone.back(), {lone.front().name, lone.front().getRange()});
      Names names;
      for (const LoneIndex &index : lone)
        names.insert(index.name);
      diagnostics.note(function.range, fmt::format("if each is added up outside, write `{}`",
                                                   printPlain(sumOver(names, function))));
    });
    return isClear;
  }

  /// In `x[i]*y[i]/(x[i]*x[i])`, the divisor is a whole sum, and so is the rest.
  bool checkClosedParts(const Expression &expression, const FlatTerm &term, const Names &outside) {
    for (const std::string &name : term.findShared({})) {
      if (outside.contains(name))
        continue;
      Expression open{.kind = Kind::Product};
      for (const auto &[factor, op] : term.factors)
        if (!isClosedFactor(*factor, name))
          multiply(open, op, *factor);
      const auto isClosed = [&](const Factor &each) {
        return isClosedFactor(*each.expression, name);
      };
      if (llvm::none_of(term.factors, isClosed) ||
          (namesIn(open).contains(name) && !repeats(open, name)))
        continue;
      diagnostics
          .error(expression.range,
                 fmt::format("`{0}` may be added up once, or in each part that repeats it; say "
                             "where with `sum[{0}](...)`",
                             name))
          .note(expression.range,
                fmt::format("once, it is `{}`", printPlain(sumOver({name}, expression))))
          .note(expression.range,
                fmt::format("in each part, it is `{}`", printPlain(sumEachPart(name, term))));
      return false;
    }
    return true;
  }

  /// `A[i,j]/A[i,k]` may be meant to divide by a row's sum, but `1/x[i]` is a sum of reciprocals.
  /// `1/(1 + (x[i] - y[i])^2)` may hold a squared distance.
  bool checkDivisor(const Expression &divisor, const Names &outside, bool dividesElements) {
    if (!checkRoots(divisor, outside))
      return false;
    for (const auto &[name, use] : findIndexUses(divisor))
      if (!outside.contains(name) &&
          (isDoubtful(use) ||
           (use == IndexUse::Single && (dividesElements || isRaisedInSum(name, divisor)))))
        return reportTwoReadings(name,
                                 {.kind = Kind::Product,
                                  .operands = {{.kind = Kind::Number, .number = 1}, divisor},
                                  .operators = {Operator::Times, Operator::Divide}},
                                 divisor.range);
    return check(divisor, unite(outside, findPairedSingles(divisor)));
  }

  static bool isDoubtful(IndexUse use) {
    return use == IndexUse::Divided || use == IndexUse::Mixed;
  }

  static std::vector<LoneIndex> findLone(const FlatTerm &term, const Names &outside) {
    const Names shared = term.findShared(outside);
    std::vector<LoneIndex> lone;
    for (const Factor &factor : term.factors)
      for (const std::string &name : singleIndices(*factor.expression))
        if (!shared.contains(name))
          lone.push_back({name, factor.expression});
    return lone;
  }

  /// `sum[k](A[i,k]*B[l,j])` is as mistyped as the product alone.
  bool checkLoneIndices(const FlatTerm &term, Names outside, const Names &named) {
    std::erase_if(outside, [&](const std::string &name) { return named.contains(name); });
    const std::vector<LoneIndex> lone = findLone(term, outside);
    const auto unnamed = llvm::find_if(
        llvm::reverse(lone), [&](const LoneIndex &index) { return !named.contains(index.name); });
    if (unnamed == lone.rend())
      return true;
    const auto other = llvm::find_if(
        lone, [&](const LoneIndex &index) { return index.factor != unnamed->factor; });
    return other == lone.end() || reportMistyped(*unnamed, {other->name, other->getRange()});
  }

  bool reportMistyped(const LoneIndex &index, const ast::Name &other) {
    Expression summed = *index.factor;
    sumTerms(index.name, summed);
    diagnostics
        .error(index.getRange(),
               fmt::format("nothing pairs with `{}` or with `{}`; if they are one index, give them "
                           "one name",
                           index.name, other.text))
        .note(other.range, fmt::format("`{}` is here", other.text))
        .note(index.factor->range, fmt::format("if `{}` is added up by itself, write `{}`",
                                               index.name, printPlain(summed)));
    return false;
  }

  bool reportTwoReadings(const std::string &name, const Expression &function, SMRange range) {
    Expression early = function;
    for (Expression &argument : early.operands)
      if (argument.kind != Kind::Condition)
        sumTerms(name, argument);
    diagnostics
        .error(range, fmt::format("`{}` may be added up inside or outside {}; say where with "
                                  "`sum[{}](...)`",
                                  name, quote(range), name))
        .note(range, fmt::format("inside, it is `{}`", printPlain(early)))
        .note(range, fmt::format("outside, it is `{}`", printPlain(sumOver({name}, function))));
    return false;
  }

  Diagnostics &diagnostics;
};

} // namespace

bool hasOneReading(const Expression &right, ArrayRef<ast::Name> left, Diagnostics &diagnostics) {
  AmbiguityFinder finder(diagnostics);
  if (right.kind == Kind::Summation && !hasIndices(right))
    return finder.checkSummation(right, {});
  return finder.check(right, toNames(left)) && finder.checkLeftSide(right, left);
}

} // namespace texc::frontend
