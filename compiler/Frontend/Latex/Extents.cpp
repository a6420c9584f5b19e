#include "compiler/Frontend/Latex/Extents.h"

#include "compiler/Frontend/Latex/Views.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

class ExtentChecker {
public:
  explicit ExtentChecker(Scope &scope) : scope(scope) {}

  Settlement settle(ast::Assignment &assignment, ArrayRef<IndexRange> conditions) {
    Expression target = makeTarget(assignment);
    hasSlicedTarget = !assignment.subscripts.empty();
    const bool hasShape = scope.findShape(assignment.target.text).has_value();
    if (hasShape && target.kind == Kind::Indexed)
      checkSpaces(target.indices, scope.evaluate(target.operands[0]), target.range);
    if (hasShape)
      for (const ast::Name &index : target.indices)
        left.emplace(index.text, findUses(target, index.text, scope).front().extent);
    check(assignment.value);
    for (const IndexRange &condition : conditions)
      if (!condition.comparisons.empty() || !condition.conditions.empty())
        refuseCondition(condition.range);
    Names indices = toNames(target.indices);
    for (const IndexRange &condition : conditions)
      indices.merge(toNames(condition.indices));
    for (const std::string &index : indices)
      settleLeft(assignment, index, conditions);
    origins.addPositions(assignment);
    // Beside a sum from 0, as in a Fourier transform, the other indices may well start there too.
    if (unsettled && origins.hasZero())
      throw Refusal(*unsettled);
    if (compared && hasNumberFromZero)
      throw Refusal(*compared);
    return {views, std::move(origins)};
  }

private:
  static Expression makeTarget(const ast::Assignment &assignment) {
    const auto &[name, range] = assignment.target;
    Expression target = makeIndexed(makeOperand(name, range),
                                    assignment.indices.value_or(std::vector<ast::Name>()), range);
    if (assignment.indices && !assignment.subscripts.empty()) {
      target.kind = Kind::Slice;
      llvm::append_range(target.operands, assignment.subscripts);
    }
    return target;
  }

  [[noreturn]] static void refuseCondition(SMRange range) {
    throw Refusal{range, fmt::format("{} is not the whole range of its indices; for a part, put a "
                                     "loop such as `% texc: for i = 2:n {{` around the equation",
                                     quote(range))};
  }

  /// An index of the left side runs over all of that, but may be shifted on the right.
  void settleLeft(ast::Assignment &assignment, const std::string &index,
                  ArrayRef<IndexRange> conditions) {
    const std::vector<Use> uses = findUses(assignment.value, index, scope);
    const bool isShifted = llvm::any_of(uses, std::mem_fn(&Use::isShifted));
    std::optional<Extent> extent;
    if (const auto found = left.find(index); found != left.end())
      extent = found->second;
    else if (!uses.empty() && !isShifted)
      extent = uses.front().extent;
    Limits limits;
    for (const IndexRange &condition : conditions)
      if (const auto found = condition.limits.find(index); found != condition.limits.end()) {
        limits = found->second;
        if (extent ? !limits.cover(*extent, scope) : limits.first.constant > 1)
          refuseCondition(condition.range);
      }
    const int origin = left.contains(index) ? scope.sequences.getOrigin(assignment.target.text)
                       : limits.hasFirst    ? 1
                                            : findOrigin(uses, index);
    if (!limits.hasFirst)
      limits.first = {origin};
    else if (origin == 0 && limits.first != Position())
      refuseCondition(conditions.front().range);
    Expression target = makeTarget(assignment);
    std::vector<Use> all =
        left.contains(index) ? findUses(target, index, scope) : std::vector<Use>();
    llvm::append_range(all, uses);
    noteOrigins(all, limits, findValue(assignment.value, index));
    noteComparisons(assignment.value, index, all, limits);
    if (llvm::all_of(uses, [&](const Use &use) {
          return covers(limits, use) && (limits.hasFirst || use.origin == origin);
        })) {
      requireOneExtent(uses, extent, index);
      return shiftValues(assignment.value, index, limits.first);
    }
    if (limits.isOpen() && !extent)
      throw Refusal{uses.front().element->range,
                    fmt::format("nothing says what `{}` runs over; declare the left side", index)};
    if (limits.isOpen())
      limits.last = Position::of(*extent).plus(limits.first).plus(-1);
    views += uses.size();
    narrow(assignment.value, index, limits, scope);
  }

  /// `value` is where the index of `uses` stands as a number, or null.
  void noteOrigins(ArrayRef<Use> uses, const Limits &limits, const Expression *value) {
    const auto wasZero = [&](const Use &use) {
      return scope.sequences.implied.isZero(use.array, use.mode);
    };
    const bool startsAtZero =
        limits.hasFirst ? limits.first == Position() : llvm::any_of(uses, wasZero);
    for (const Use &use : uses) {
      if (startsAtZero && !use.isShifted())
        origins.add(0, use.array, use.mode, use.element->range);
      if (!limits.hasFirst && value)
        origins.add(1, use.array, use.mode, value->range);
      else if (limits.hasFirst && limits.first == Position{1} && limits.isOpen())
        origins.add(1, use.array, use.mode, use.element->range);
    }
    if (value && isOriginOpen(uses, limits))
      unsettled = doubtOrigin(value->range, "as another index here does", uses);
  }

  /// An index that is compared with 0, or with an index from 0, may well start there.
  void noteComparisons(const Expression &body, const std::string &index, ArrayRef<Use> uses,
                       const Limits &limits) {
    const auto isIndex = [&](const Expression &side) {
      return side.kind == Kind::Position && contains(side.indices, index);
    };
    const auto isZero = [](const Expression &side) {
      return side.kind == Kind::Number && side.number == 0;
    };
    body.walk([&](const Expression &part) {
      hasNumberFromZero |= isIndex(part) && limits.hasFirst && limits.first == Position();
      const auto side = llvm::find_if(part.operands, isIndex);
      if (part.kind != Kind::Condition || side == part.operands.end() ||
          !isOriginOpen(uses, limits))
        return;
      if (llvm::any_of(part.operands, isZero))
        throw doubtOrigin(side->range, "since it is compared with that", uses);
      compared = doubtOrigin(side->range, "as another index here does", uses);
    });
  }

  bool isOriginOpen(ArrayRef<Use> uses, const Limits &limits) const {
    return !limits.hasFirst && !uses.empty() && llvm::none_of(uses, [&](const Use &use) {
      return scope.sequences.origins.contains(use.array);
    });
  }

  Refusal doubtOrigin(SMRange index, llvm::StringRef reason, ArrayRef<Use> uses) const {
    return {index, fmt::format("{} may count from 0, {}; give it limits, or {}", quote(index),
                               reason.str(), scope.sequences.askForOrigin(uses.front().array))};
  }

  /// Limits from 0 cover an operand that counts from 1, but not the other way round.
  bool covers(const Limits &limits, const Use &use) const {
    return !use.isShifted() && limits.cover(use.extent, scope) &&
           (use.origin == 1 || limits.first == Position());
  }

  static int findOrigin(ArrayRef<Use> uses, const std::string &index) {
    for (const Use &use : uses)
      if (use.origin != uses.front().origin)
        throw Refusal{use.element->range,
                      fmt::format("{} counts from {}, unlike {}; give `{}` its limits",
                                  quote(use.element->range), use.origin,
                                  quote(uses.front().element->range), index)};
    return uses.empty() ? 1 : uses.front().origin;
  }

  void check(Expression &expression) {
    if (isMark(expression, marks::delta))
      return replaceDelta(expression);
    enclosing.push_back(&expression);
    for (Expression &operand : getBody(expression))
      check(operand);
    enclosing.pop_back();
    if (expression.kind == Kind::Indexed)
      checkSpaces(expression.indices, scope.evaluate(expression.operands[0]), expression.range);
    if (isMark(expression, marks::sum))
      for (const ast::Name &index : expression.indices)
        settleSum(expression, index);
  }

  void settleSum(Expression &sum, const ast::Name &index) {
    const std::vector<Use> uses = findUses(sum.operands.front(), index.text, scope);
    if (uses.empty())
      throw Refusal{index.range,
                    fmt::format("no operand in this sum has the index `{}`", index.text)};
    Limits limits = getLimits(sum, index.text);
    if (!limits.hasFirst)
      limits.first = {findOrigin(uses, index.text)};
    noteOrigins(uses, limits, findValue(sum.operands.front(), index.text));
    noteComparisons(sum, index.text, uses, limits);
    const bool isDeclared = scope.isIndex(index.text);
    const auto isWhole = [&](const Use &use) {
      // `a = o + 1` to `n` only repeats what `Index` has said.
      return covers(limits, use) ||
             (isDeclared && !use.isShifted() && !limits.first.terms.empty() &&
              limits.last.plus(limits.first, -1).plus(1).equals(use.extent, scope));
    };
    if (llvm::all_of(uses, isWhole)) {
      requireOneExtent(uses, {}, index.text);
      return shiftValues(sum, index.text, limits.first);
    }
    // Such limits may count through all spaces, or from the start of this one.
    if (isDeclared && scope.hasSeveralSpaces() && !limits.first.terms.empty())
      throw Refusal{sum.range, fmt::format("these limits are not the whole space of `{}`; give "
                                           "their range an `Index` declaration of its own",
                                           index.text)};
    views += llvm::count_if(uses, std::not_fn(isWhole));
    narrow(sum, index.text, limits, scope);
  }

  /// The checker would find the same, but only once rows and columns have been chosen.
  void requireOneExtent(ArrayRef<Use> uses, std::optional<Extent> extent,
                        const std::string &index) const {
    if (llvm::none_of(uses, [](auto &use) { return use.element->kind == Kind::Slice; }) &&
        !hasSlicedTarget)
      return;
    if (!extent && scope.isIndex(index))
      extent = scope.findExtent(index);
    for (const Use &use : uses) {
      if (extent && use.extent != *extent)
        throw Refusal{use.element->range,
                      fmt::format("`{}` is {} in {}, but {} elsewhere", index, use.extent.str(),
                                  quote(use.element->range), extent->str())};
      extent = use.extent;
    }
  }

  /// On the page, `f_{ii}` with an occupied `i` is a block of `f`, and not all of it.
  void checkSpaces(ArrayRef<ast::Name> indices, const Shape &shape, SMRange element) const {
    for (const auto &[index, extent] : llvm::zip(indices, shape.extents))
      if (const std::optional<Extent> declared = scope.findExtent(index.text);
          scope.isIndex(index.text) && declared && *declared != extent)
        throw Refusal{index.range,
                      fmt::format("`{}` is declared to be {}, but is {} in {}; use another letter, "
                                  "or make the block an operand of its own",
                                  index.text, declared->str(), extent.str(), quote(element))};
  }

  static Limits getLimits(const Expression &sum, const std::string &index) {
    for (const Expression &extra : llvm::drop_begin(sum.operands))
      if (extra.kind == Kind::Range && extra.name == index)
        return {Position::of(extra.operands.front()), Position::of(extra.operands.back()),
                extra.number != 0};
    return {};
  }

  /// The number of values that the limits of `sum` give the index, if they count from 0 or 1.
  std::optional<Extent> countValues(const Expression &sum, const std::string &index) const {
    const auto [first, last, hasFirst] = getLimits(sum, index);
    if (first != Position{0} && first != Position{1})
      return {};
    return scope.evaluateSize(last.plus(1 - first.constant).spell(sum.range));
  }

  std::optional<Extent> findExtent(const std::string &name) const {
    if (scope.isIndex(name))
      return scope.findExtent(name);
    for (Expression *outer : llvm::reverse(enclosing)) {
      const bool binds = isMark(*outer, marks::sum) && contains(outer->indices, name);
      for (const Use &use : findUses(binds ? outer->operands.front() : *outer, name, scope))
        if (!use.isShifted())
          return use.extent;
      if (binds)
        return countValues(*outer, name) ? countValues(*outer, name) : scope.findExtent(name);
    }
    const auto found = left.find(name);
    return found != left.end() ? found->second : scope.findExtent(name);
  }

  /// Two spaces may be disjoint, or one may lie anywhere in the other, even if their sizes agree.
  void replaceDelta(Expression &delta) {
    const std::string &first = delta.indices[0].text, &second = delta.indices[1].text;
    const std::optional<Extent> rows = findExtent(first), columns = findExtent(second);
    const std::optional<Extent> extent = rows ? rows : columns;
    if (!extent || extent->getFactors().size() > 1)
      throw Refusal{delta.range, fmt::format("nothing gives {} a size; add `Index {}, {} in n`",
                                             quote(delta.range), first, second)};
    const std::string one = scope.findSpace(first), other = scope.findSpace(second);
    const bool hasSpaces = !one.empty() && !other.empty();
    if ((hasSpaces && one != other) || (rows && columns && *rows != *columns))
      throw Refusal{delta.range,
                    fmt::format("in {}, `{}` runs over {} and `{}` over {}, and nothing says which "
                                "of their values are the same; declare a matrix that does",
                                quote(delta.range), first, hasSpaces ? one : rows->str(), second,
                                hasSpaces ? other : columns->str())};
    delta = makeIndexed(makeOperand(scope.nameIdentity(*extent), delta.range), delta.indices,
                        delta.range);
  }

  Scope &scope;
  std::map<std::string, Extent> left;
  bool hasSlicedTarget = false;
  std::vector<Expression *> enclosing;
  size_t views = 0;
  Origins origins;
  /// Of an index whose value counts, and whose start nothing gives.
  std::optional<Refusal> unsettled;
  /// The same, of one that is only compared with others.
  std::optional<Refusal> compared;
  bool hasNumberFromZero = false;
};

} // namespace

Settlement settleExtents(ast::Assignment &assignment, ArrayRef<IndexRange> conditions,
                         Scope &scope) {
  return ExtentChecker(scope).settle(assignment, conditions);
}

} // namespace texc::frontend::latex
