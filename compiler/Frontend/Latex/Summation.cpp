#include "compiler/Frontend/Latex/Summation.h"

#include "compiler/Frontend/Latex/IndexRanges.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <map>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

/// The indices that no `\sum` within `expression` binds, each once, in their order.
std::vector<ast::Name> findFree(const Expression &expression) {
  const bool binds = isMark(expression, marks::sum) || expression.kind == Kind::Summation;
  std::vector<ast::Name> free;
  const auto add = [&](const ast::Name &index) {
    if (!contains(free, index.text) && !(binds && contains(expression.indices, index.text)))
      free.push_back(index);
  };
  for (const Expression &operand : getBody(expression))
    llvm::for_each(findFree(operand), add);
  llvm::for_each(expression.indices, add);
  return free;
}

/// How often a free index stands in the term that has it most.
int countUses(const Expression &expression, const std::string &name) {
  if (isMark(expression, marks::sum) && contains(expression.indices, name))
    return 0;
  int uses =
      isMark(expression, marks::permutations)
          ? 0
          : llvm::count_if(expression.indices, [&](auto &index) { return index.text == name; });
  for (const Expression &operand : getBody(expression))
    uses = expression.kind == Kind::Sum ? std::max(uses, countUses(operand, name))
                                        : uses + countUses(operand, name);
  return uses;
}

/// The `\sum` with which `term` ends, if no bracket closes it.
const Expression *findOpenSum(const Expression &term) {
  if (term.operands.empty())
    return nullptr;
  const Expression &last = isMark(term, marks::sum) ? term.operands.front() : term.operands.back();
  if (last.range.End != term.range.End)
    return nullptr;
  if (isMark(term, marks::sum))
    return &term;
  return term.kind == Kind::Product || term.kind == Kind::Sum ? findOpenSum(last) : nullptr;
}

/// Whether it adds up all of its operands, as a repeated index would.
bool isWholeSum(const Expression &sum) {
  bool isWhole = !findExtra(sum, Kind::Call) && !findExtra(sum, Kind::Condition);
  sum.operands.front().walk([&](const Expression &part) {
    isWhole &= (part.kind != Kind::Range || part.operands.empty()) && part.kind != Kind::Condition;
  });
  return isWhole;
}

/// Whether repeating the index adds up all of `term`, and not the argument of a function in it.
bool isSummedWhole(const Expression &term, const std::string &index) {
  if (term.kind != Kind::Product && (term.kind != Kind::Sum || term.operands.size() > 1))
    return term.kind == Kind::Indexed || term.kind == Kind::Slice;
  const auto has = [&](const Expression &part) { return countUses(part, index) > 0; };
  const size_t first = llvm::find_if(term.operands, has) - term.operands.begin();
  return llvm::count_if(term.operands, has) > 1 ||
         (first < term.operands.size() && !isDivision(term.operators[first]) &&
          isSummedWhole(term.operands[first], index));
}

/// In `\sum_i a_i b_i + c_i d_i`, the last term may be meant to stand under the sum. That matters
/// if the sum has a sign, a factor or limits, or the term is no product of elements.
void checkReachOfSums(const Expression &sum, const Names &visible) {
  struct OpenSum {
    SMRange range;
    bool isPlain;
  };
  std::map<std::string, OpenSum> sums;
  for (const auto &[op, term] : llvm::zip_equal(sum.operators, sum.operands)) {
    for (const ast::Name &index : findFree(term))
      if (const auto open = sums.find(index.text);
          open != sums.end() && !visible.contains(index.text) &&
          !(open->second.isPlain && isSummedWhole(term, index.text)))
        throw Refusal{term.range,
                      fmt::format("this term has the index `{}`, so it may be meant to stand under "
                                  "the `\\sum` before it; put brackets around the terms of that, "
                                  "or give this one its own",
                                  index.text),
                      {{open->second.range, "a `\\sum` ends with its term"}}};
    if (const Expression *open = findOpenSum(term))
      for (const ast::Name &index : open->indices)
        if (!sums.contains(index.text) || sums[index.text].isPlain)
          sums[index.text] = {open->range,
                              open == &term && op == Operator::Plus && isWholeSum(*open)};
  }
}

/// Empty unless they are all bare names.
std::vector<ast::Name> toIndices(ArrayRef<Expression> subscripts) {
  std::vector<ast::Name> indices;
  for (const Expression &subscript : subscripts) {
    if (subscript.kind != Kind::Name)
      return {};
    indices.push_back({subscript.name, subscript.range});
  }
  return indices;
}

/// Whether it has only elements, for which the plain syntax has a rule of summation.
bool hasOnlyElements(const Expression &expression) {
  bool hasOther = false;
  expression.walk([&](const Expression &part) {
    hasOther |= (part.kind == Kind::Slice && !part.indices.empty()) ||
                part.kind == Kind::Position || part.kind == Kind::Condition;
  });
  return !hasOther;
}

/// Gives slices, indices that stand as numbers and restricted sums the plain parser's form.
void removeMarks(Expression &expression) {
  rewrite(expression, [](Expression &part) {
    if (part.kind == Kind::Summation && part.operands.size() > 1)
      for (const ast::Name &index : findFree(part.operands.back()))
        if (!contains(part.indices, index.text))
          part.indices.push_back(index);
    if (part.kind == Kind::Position)
      part = makeOperand(part.indices.front().text, part.range);
    if (part.kind != Kind::Slice)
      return;
    part.indices = toIndices(ArrayRef(part.operands).drop_front());
    if (!part.indices.empty()) {
      part.kind = Kind::Indexed;
      part.operands.resize(1);
    }
  });
}

/// Where a part of an equation stands.
struct Place {
  /// The indices that have one value there.
  Names visible;
  /// Those, and any other that the enclosing products have.
  Names taken;
  /// Whether only sums and products of elements enclose it.
  bool isLinear = true;

  Place with(ArrayRef<ast::Name> bound) const {
    return {unite(visible, toNames(bound)), unite(taken, toNames(bound)), isLinear};
  }
};

class Lowering {
public:
  Lowering(ArrayRef<ast::Name> left, Scope &scope) : left(left), scope(scope) {}

  void lower(Expression &expression, const Place &place) {
    if (isMark(expression, marks::sum) &&
        (findExtra(expression, Kind::Call) || findExtra(expression, Kind::Condition)))
      return lowerReduction(expression, place);
    if (isMark(expression, marks::sum)) {
      const std::vector<ast::Name> bound = expression.indices;
      expression = Expression(std::move(expression.operands.front()));
      return lowerSum(expression, bound, place);
    }
    if (isMark(expression, marks::permutations))
      return lowerPermutations(expression, place);
    if (expression.kind == Kind::Slice)
      requireBound(expression, place);
    if (const std::vector<ast::Name> bound = findImplicit(expression, place); !bound.empty())
      return lowerSum(expression, bound, place);

    if (expression.kind == Kind::Sum)
      checkReachOfSums(expression, place.visible);
    const bool isProduct = expression.kind == Kind::Product;
    Names taken = place.taken, seen;
    for (const Expression &operand :
         isProduct ? ArrayRef(expression.operands) : ArrayRef<Expression>()) {
      const std::multiset<std::string> own = gatherIndices(operand);
      std::ranges::set_intersection(seen, own, std::inserter(taken, taken.end()));
      seen.insert(own.begin(), own.end());
    }
    for (const auto &[position, operand] : llvm::enumerate(expression.operands)) {
      Place inner{place.visible, taken, place.isLinear};
      inner.isLinear &= (isProduct || expression.kind == Kind::Sum) &&
                        !isDivision(expression.operators[position]);
      lower(operand, inner);
    }
  }

  std::vector<ast::Assignment> statements;

private:
  /// Repeating an index adds up elements, but `x_i x_i^\top` may be meant for one `i`.
  static void requireBound(const Expression &slice, const Place &place) {
    for (const ast::Name &index : slice.indices)
      if (!place.visible.contains(index.text))
        throw Refusal{
            index.range,
            fmt::format("`{0}` is not on the left side and under no `\\sum`; to give it "
                        "one value at a time, add a loop such as `% texc: for {0} = 1:n {{`",
                        index.text)};
  }

  /// Whether `sum[i<j]` can say it.
  static bool isPlainRestriction(const Expression &condition, ArrayRef<ast::Name> bound,
                                 const Place &place) {
    if (condition.name == "and")
      return llvm::all_of(condition.operands,
                          [&](auto &part) { return isPlainRestriction(part, bound, place); });
    return llvm::all_of(condition.operands,
                        [](auto &side) { return side.kind == Kind::Position; }) &&
           llvm::none_of(bound, [&](auto &index) { return place.taken.contains(index.text); });
  }

  /// A reduction other than the sum, or one that is restricted.
  void lowerReduction(Expression &mark, const Place &place) {
    const Expression *function = findExtra(mark, Kind::Call);
    const Expression *condition = findExtra(mark, Kind::Condition);
    Expression body = mark.operands.front();
    Place inner = place.with(mark.indices);
    inner.isLinear = false;
    lower(body, inner);
    Expression result{.kind = Kind::Summation,
                      .range = mark.range,
                      .name = function ? function->name : "",
                      .indices = mark.indices,
                      .operands = {body}};
    if (condition && isPlainRestriction(*condition, mark.indices, place))
      result.operands.push_back(*condition);
    else if (condition)
      result.operands = {makeCall(
          "where", body.range,
          {*condition, body, getNeutral(function ? function->name : "sum", condition->range)})};
    mark = std::move(result);
  }

  /// The repeated indices that are summed at this very node.
  static std::vector<ast::Name> findImplicit(const Expression &expression, const Place &place) {
    if (expression.kind != Kind::Product && expression.kind != Kind::Indexed)
      return {};
    std::vector<ast::Name> bound;
    for (const ast::Name &index : findFree(expression)) {
      if (place.visible.contains(index.text))
        continue;
      const auto has = [&](const Expression &part) { return countUses(part, index.text) > 0; };
      if (expression.kind == Kind::Product && llvm::count_if(expression.operands, has) < 2)
        continue;
      if (countUses(expression, index.text) < 2)
        throw Refusal{index.range, fmt::format("`{0}` is not on the left side, not repeated and "
                                               "under no `\\sum`; to add it up, write `\\sum_{0}`",
                                               index.text)};
      expression.walk([&](const Expression &part) {
        if (part.kind == Kind::Slice && contains(part.indices, index.text) &&
            llvm::any_of(part.operands, [](auto &own) { return own.kind == Kind::Range; }))
          requireBound(part, place);
      });
      for (const Expression &factor : expression.operands)
        if (factor.kind != Kind::Indexed && countUses(factor, index.text) > 1)
          throw Refusal{factor.range,
                        fmt::format("`{}` is repeated in {} and stands outside it too; show with "
                                    "`\\sum` where it is added up",
                                    index.text, quote(factor.range))};
      bound.push_back(index);
    }
    return bound;
  }

  /// Puts `expression` into a `let` that keeps the indices of `kept`, and reads that instead.
  void hoist(Expression &expression, const Names &kept) {
    std::vector<ast::Name> indices;
    const std::vector<ast::Name> own = findFree(expression);
    for (const ast::Name &index : llvm::concat<const ast::Name>(left, own))
      if (kept.contains(index.text) && contains(own, index.text) && !contains(indices, index.text))
        indices.push_back(index);
    const SMRange range = expression.range;
    const std::string name = scope.makeName("term", /*isNumbered=*/true);
    statements.push_back({.target = {name, range},
                          .indices = indices.empty() ? std::nullopt : std::optional(indices),
                          .value = std::move(expression),
                          .isLet = true});
    removeMarks(statements.back().value);
    scope.assign(statements.back());
    expression = makeIndexed(makeOperand(name, range), indices, range);
  }

  /// Whether the plain rule adds up all of `body` over the index, if nothing else has that.
  static bool isRepeated(const ast::Name &index, const Expression &body) {
    if (body.kind == Kind::Indexed)
      return countUses(body, index.text) > 1;
    const FlatTerm term = flatten(body);
    return term.findShared({}).contains(index.text) &&
           llvm::none_of(term.factors, [&](const Factor &factor) {
             return isClosedFactor(*factor.expression, index.text);
           });
  }

  void lowerSum(Expression &body, ArrayRef<ast::Name> bound, const Place &place) {
    if (isMark(body, marks::permutations) &&
        llvm::none_of(bound, [&](auto &index) { return contains(body.indices, index.text); })) {
      Expression &inner = body.operands.front();
      inner = makeCall(marks::sum.str(), inner.range, {inner});
      inner.indices = bound;
      return lower(body, place);
    }
    lower(body, place.with(bound));
    if (place.isLinear && llvm::all_of(bound, [&](const ast::Name &index) {
          return !place.taken.contains(index.text) && isRepeated(index, body);
        }))
      return;
    body = {.kind = Kind::Summation, .range = body.range, .indices = bound, .operands = {body}};
  }

  /// The terms are the same but for the order of their indices, so one is computed if that takes
  /// no more room than the result.
  void lowerPermutations(Expression &call, const Place &place) {
    for (const ast::Name &index : call.indices)
      if (!place.visible.contains(index.text))
        throw Refusal{index.range,
                      fmt::format("`{}` is permuted, but is not on the left side", index.text)};
    Expression body = std::move(call.operands[0]);
    Expression sum = std::move(call.operands[1]);
    lower(body, place);
    const Names own = namesIn(body);
    if (body.kind != Kind::Indexed && llvm::all_of(own, [&](const std::string &name) {
          return !place.visible.contains(name) || contains(left, name);
        }))
      hoist(body, place.visible);
    for (Expression &term : sum.operands) {
      Expression copy = body;
      rewrite(copy, [&](Expression &part) {
        if (++copiedNodes > 10 * limits::operands)
          throw Refusal{call.range, "these permutations have too many terms"};
        if (part.kind == Kind::Slice && !part.indices.empty())
          throw Refusal{part.range, "only elements can be permuted, and no parts of arrays"};
        for (ast::Name &index : part.indices)
          if (const auto found = llvm::find_if(
                  call.indices, [&](auto &permuted) { return permuted.text == index.text; });
              found != call.indices.end())
            index.text = term.indices[found - call.indices.begin()].text;
      });
      if (term.number != 1)
        copy = {.kind = Kind::Product,
                .range = call.range,
                .operands = {{Kind::Number, call.range, term.number}, copy},
                .operators = {Operator::Times, Operator::Times}};
      term = std::move(copy);
    }
    sum.range = call.range;
    call = std::move(sum);
  }

  ArrayRef<ast::Name> left;
  Scope &scope;
  size_t copiedNodes = 0;
};

} // namespace

std::vector<ast::Assignment> lowerSums(ast::Assignment assignment, Scope &scope) {
  const std::vector<ast::Name> left = assignment.indices.value_or(std::vector<ast::Name>());
  Place place = Place().with(left);
  place.isLinear = assignment.moreTargets.empty() &&
                   (!left.empty() || scope.evaluate(assignment.value).actsAsScalar()) &&
                   assignment.subscripts.empty() && hasOnlyElements(assignment.value);
  Lowering lowering(left, scope);
  lowering.lower(assignment.value, place);
  removeMarks(assignment.value);
  if (!assignment.subscripts.empty()) {
    assignment.indices.reset();
    if (std::vector<ast::Name> indices = toIndices(assignment.subscripts); !indices.empty()) {
      assignment.indices = std::move(indices);
      assignment.subscripts.clear();
    }
  }
  scope.assign(assignment);
  lowering.statements.push_back(std::move(assignment));
  return std::move(lowering.statements);
}

} // namespace texc::frontend::latex
