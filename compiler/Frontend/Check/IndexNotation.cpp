#include "compiler/Frontend/Check/IndexNotation.h"

#include "compiler/Frontend/Check/Ambiguities.h"
#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexedAlgebra.h"
#include "compiler/Frontend/Check/Reductions.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

/// The operands and functions that `expression` names, sorted.
std::multiset<std::string> operandsIn(const Expression &expression) {
  std::multiset<std::string> names;
  expression.walk([&](const Expression &part) {
    if (!part.name.empty())
      names.insert(part.name);
  });
  return names;
}

/// Always safe: dropping the brackets of a product, which only frees its order.
/// Never: dropping those of a quotient, since (x/s)*(x/s) is finite where x*x or s*s is not. Nor
/// those of a product that occurs twice, whose Gram matrix would square what cancels in it.
FlatTerm splitTerm(const Expression &term) {
  std::map<std::multiset<std::string>, int> occurrences;
  term.walk([&](const Expression &part) {
    if (part.kind == Kind::Product)
      ++occurrences[operandsIn(part)];
  });
  bool isOutermost = true;
  return flatten(term, [&](const Expression &product) {
    return std::exchange(isOutermost, false) ||
           (llvm::none_of(product.operators, ast::isDivision) &&
            occurrences[operandsIn(product)] < 2);
  });
}

/// Whether the terms of a `sum[...]` are added up one by one, as products of their own. That is
/// worth it where a term has more indices than any of its factors, and would have to be stored.
///
/// Always safe: if at most one term is not a product of elements. The others are rounded as
/// written, so what cancels between them is lost either way.
/// Never: for two terms that may be exact, as in `sum[k](x[k] - y[k])`.
bool addsTermByTerm(const Expression &summation) {
  const Expression &body = summation.operands.front();
  if (!isSum(body))
    return false;
  const Names named = toNames(summation.indices);
  int exactTerms = 0;
  bool hasLargeTerm = false;
  for (const Expression &term : body.operands) {
    const Names all = namesIn(term);
    if (!std::ranges::includes(all, named))
      return false;
    const std::vector<Factor> factors = flatten(term).factors;
    exactTerms +=
        llvm::count_if(factors, [](auto &factor) { return hasIndices(*factor.expression); }) < 2;
    hasLargeTerm |=
        llvm::none_of(factors, [&](auto &factor) { return namesIn(*factor.expression) == all; });
  }
  return hasLargeTerm && exactTerms < 2;
}

/// The indices of a `sum[...]`, and the extents that its factors have given them so far.
struct Named {
  Names names;
  Indices extents;
  /// The comparisons that restrict them.
  ArrayRef<Expression> restrictions;
};

/// Each `evaluate` function takes the indices that appear outside its expression.
class IndexEvaluator : IndexedAlgebra {
public:
  IndexEvaluator(const Context &context, const ast::Assignment &assignment,
                 const Shape *given = nullptr)
      : IndexedAlgebra(context), assignment(assignment), target(given) {
    const Symbol *symbol = operands.find(assignment.target.text);
    isTargetBroken = symbol && symbol->isBroken;
    if (symbol && assignment.indices && (symbol->operand.isDeclared || !assignment.isLet))
      target = &symbol->operand.shape;
    if (assignment.indices)
      left = *assignment.indices;
  }

  Value evaluateAssignment() {
    const Indices known = inferTensors(assignment, *this);
    Names outside;
    bool distinct = true;
    for (const ast::Name &index : left)
      if (!outside.insert(index.text).second && std::exchange(distinct, false))
        diagnostics.error(
            index.range,
            fmt::format("`{}` is repeated on the left side; `diag(x)` makes a diagonal matrix",
                        index.text));
    const bool isClear = hasOneReading(assignment.value, left, diagnostics);
    const Tensor right = evaluate(assignment.value, outside);
    const std::optional<Indices> result =
        distinct && isClear ? bindLeftSide(right, known) : std::nullopt;
    return result ? arrange(right, *result) : Value();
  }

  Value evaluateWholeSum() {
    inferTensors({.target = {}, .value = assignment.value.operands.front()}, *this);
    const bool isClear = hasOneReading(assignment.value, {}, diagnostics);
    const Value sum = evaluateSummation(assignment.value, {}).value;
    return (isClear ? sum : Value()).at(assignment.value.range);
  }

private:
  std::optional<Indices> bindLeftSide(const Tensor &right, const Indices &known) {
    Indices indices = right.indices;
    if (isTargetBroken)
      return {};
    if (target) {
      const auto bound = bindIndices(left, *target, assignment.target.range, diagnostics);
      if (!bound || !mergeAll(indices, *bound))
        return {};
    }
    if (!right.value)
      return {};
    Indices result;
    for (const ast::Name &name : left) {
      const Index *index = findIndex(indices, name.text);
      if (!index)
        index = findIndex(known, name.text);
      if (!index) {
        if (!sizes.findIndex(name.text) && !sizes.findSize(name.text))
          diagnostics.error(name.range, fmt::format("`{0}` has no extent: it is not on the right "
                                                    "side, and has no size such as `{0} = 24`",
                                                    name.text));
        return {};
      }
      result.push_back(*index);
    }
    return result;
  }

  Tensor evaluate(const Expression &expression, const Names &outside) {
    return isSum(expression) && hasIndices(expression) ? evaluateSum(expression, outside)
                                                       : evaluateTerm(expression, outside);
  }

  Tensor evaluateSum(const Expression &sum, const Names &outside) {
    std::vector<Tensor> terms;
    terms.reserve(sum.operands.size());
    for (const Expression &operand : sum.operands)
      terms.push_back(evaluate(operand, outside));
    return add(sum, terms, outside);
  }

  Tensor evaluateSummation(const Expression &summation, Names outside) {
    const Expression &body = summation.operands.front();
    const Names present = namesIn(body);
    Named named;
    for (const auto &[name, range] : summation.indices) {
      const bool isNew = named.names.insert(name).second;
      if (!isNew || !present.contains(name)) {
        diagnostics.error(range, isNew ? fmt::format("nothing in this sum has the index `{}`", name)
                                       : fmt::format("this sum names `{}` twice", name));
        return {};
      }
      outside.erase(name);
    }
    for (const Expression &condition : llvm::drop_begin(summation.operands))
      named.restrictions = condition.name == "and" ? ArrayRef(condition.operands) : condition;
    if (summation.name.empty())
      return addUp(summation, outside, named);
    if (summation.name == "mean")
      return divideByCount(addUp(summation, outside, named), outside, named, summation.range);
    return reduceOver(summation, outside, named);
  }

  /// For each restriction, where it holds.
  std::vector<Tensor> evaluateMasks(const Named &named, const Names &outside) {
    const llvm::SaveAndRestore outer(nearby, named.extents);
    std::vector<Tensor> masks;
    for (const Expression &comparison : named.restrictions) {
      // An index that only the comparison has runs as far as its partner.
      for (const std::string &name : namesIn(comparison))
        if (const Index *partner = findIndex(nearby, name))
          for (const std::string &other : namesIn(comparison))
            if (!findExtent(other))
              nearby.push_back({other, Extent(partner->extent), comparison.range, "in its sum"});
      masks.push_back(evaluateFactor(comparison, unite(outside, named.names)));
    }
    return masks;
  }

  Tensor divideByCount(const Tensor &sum, const Names &outside, const Named &named, SMRange range) {
    if (!sum.value)
      return {};
    const std::vector<Tensor> masks = evaluateMasks(named, outside);
    Extent count;
    for (const Index &index : named.extents)
      if (llvm::none_of(masks, [&](auto &mask) { return findIndex(mask.indices, index.name); }))
        count = count * index.extent;
    Tensor divisor =
        masks.empty() ? Tensor{builder.number(1, range)} : contract(masks, outside, range);
    divisor.value = masks.empty() ? builder.number(count, range)
                                  : algebra.scale(builder.number(count, range), divisor.value);
    return quotient(sum, divisor, outside, range);
  }

  Tensor reduceOver(const Expression &summation, const Names &outside, Named &named) {
    Tensor all = evaluate(summation.operands.front(), unite(outside, named.names));
    named.extents = select(all.indices, named.names);
    for (const Tensor &mask : all.value ? evaluateMasks(named, outside) : std::vector<Tensor>())
      all = restrict(all, mask, getNeutralElement(summation.name));
    Tensor result;
    llvm::SmallVector<int64_t> kept;
    for (const auto &[dimension, index] : llvm::enumerate(all.indices))
      if (!named.names.contains(index.name)) {
        kept.push_back(static_cast<int64_t>(dimension));
        result.indices.push_back(index);
      }
    result.value = reduce(algebra, summation.name, all.value, kept, summation.range);
    return result;
  }

  /// From an element that has the index, or the target, or the index's declaration.
  std::optional<Extent> findExtent(const std::string &name) {
    if (const Index *index = findIndex(nearby, name))
      return index->extent;
    const auto findIn = [&](ArrayRef<ast::Name> indices, const Shape &shape) {
      const auto *found = std::ranges::find(indices, name, &ast::Name::text);
      return found != indices.end() && indices.size() == shape.rank()
                 ? std::optional(shape.extents[found - indices.begin()])
                 : std::nullopt;
    };
    std::optional<Extent> extent = target ? findIn(left, *target) : std::nullopt;
    assignment.value.walk([&](const Expression &part) {
      if (extent || part.kind != Kind::Indexed || !toNames(part.indices).contains(name))
        return;
      if (const Value base = evaluator.evaluate(part.operands.front()))
        extent = findIn(part.indices, base.shape());
    });
    const Sizes::Entry *declared = sizes.findIndex(name);
    declared = declared ? declared : sizes.findSize(name);
    return extent || !declared ? extent : declared->extent;
  }

  Tensor evaluatePositions(const ast::Name &index) {
    const std::optional<Extent> extent = findExtent(index.text);
    if (extent)
      return {builder.positions(*extent, index.range),
              {{index.text, *extent, index.range, "elsewhere in the statement"}}};
    diagnostics.error(index.range,
                      fmt::format("`{0}` has no extent; add `Index {0} in n`", index.text));
    return {};
  }

  Tensor addUp(const Expression &summation, const Names &outside, Named &named) {
    const Expression &body = summation.operands.front();
    if (!named.restrictions.empty() || !addsTermByTerm(summation))
      return evaluateTerm(body, outside, named);
    std::vector<Tensor> terms;
    terms.reserve(body.operands.size());
    for (const Expression &term : body.operands)
      terms.push_back(evaluateTerm(term, outside, named));
    return add(body, terms, outside);
  }

  Tensor evaluateTerm(const Expression &term, const Names &outside) {
    Named none;
    return evaluateTerm(term, outside, none);
  }

  /// No factor adds up the `named` indices, so the product does.
  Tensor evaluateTerm(const Expression &term, const Names &outside, Named &named) {
    const FlatTerm split = splitTerm(term);
    const Names shared = split.findShared(unite(outside, named.names));
    // No quotient adds up an index before it has been restricted.
    const Names later = named.restrictions.empty() ? outside : unite(outside, named.names);
    const auto matched = [&](const Tensor &factor) {
      return mergeAll(named.extents, select(factor.indices, named.names)) ? factor : Tensor();
    };
    Factors product;
    for (const auto &[position, factor] : llvm::enumerate(split.factors)) {
      const auto &[expression, op] = factor;
      const bool isPlain = !hasIndices(*expression);
      if (isPlain && (!isDivision(op) || product.tensors.empty()))
        evaluator.extendProduct(product.plain, op, *expression);
      else if (!isDivision(op))
        product.tensors.push_back(matched(evaluateFactor(*expression, shared)));
      else
        divide(product,
               isPlain ? Tensor{evaluator.evaluate(*expression)}
                       : matched(evaluateArgument(*expression, shared)),
               ArrayRef(split.factors).drop_front(position + 1), later, term.range);
    }
    const bool isValid =
        llvm::all_of(product.tensors, [](auto &factor) { return bool(factor.value); });
    Tensor result =
        multiplyWhere(product, isValid ? evaluateMasks(named, outside) : std::vector<Tensor>(),
                      named.names, outside, term.range);
    if (split.isNegated)
      result.value = algebra.negate(result.value);
    return result;
  }

  /// The one kind of result that may repeat an index or keep one that does not appear outside.
  Tensor evaluateFactor(const Expression &factor, const Names &outside) {
    if (isSum(factor))
      return evaluateSum(factor, outside);
    if (factor.kind == Kind::Product)
      return evaluateTerm(factor, outside);
    if (factor.kind == Kind::Summation)
      return evaluateSummation(factor, outside);
    if (factor.kind == Kind::Indexed)
      return evaluateIndexed(factor);
    if (factor.kind == Kind::Position)
      return evaluatePositions(factor.indices.front());
    if (factor.kind == Kind::Condition)
      return applyToElements(factor, outside, [&](ArrayRef<Value> sides) {
        return algebra.compare(factor.name, sides, factor.range);
      });
    if (ast::isPower(factor))
      return applyToElements(factor, outside, [&](ArrayRef<Value> values) {
        const Value exponent = values.size() > 1 ? values[1] : evaluator.evaluateExponent(factor);
        return algebra.elementPower(values[0], exponent, factor.range);
      });
    const algebra::Function *function = findElementwise(factor.name);
    if (function ? factor.operands.size() == function->arity
                 : factor.name == "min" && factor.operands.size() == 2)
      return applyToElements(factor, outside, [&](ArrayRef<Value> values) {
        return function ? algebra.apply(*function, values, factor.range)
                        : algebra.minimum(values[0], values[1], factor.range);
      });
    // No other function takes elements, as the evaluator will report.
    return {evaluator.evaluate(factor)};
  }

  /// Gives `apply` the operands of `call` as scalars, or with all their indices in one order.
  Tensor applyToElements(const Expression &call, const Names &outside,
                         llvm::function_ref<Value(ArrayRef<Value>)> apply) {
    const auto arguments = llvm::map_to_vector<2>(call.operands, [&](const Expression &operand) {
      return evaluateArgument(operand, outside);
    });
    Indices indices;
    for (const Tensor &argument : arguments)
      if (!argument.value || !mergeAll(indices, argument.indices))
        return {{}, arguments.size() == 1 ? argument.indices : Indices()};
    const auto values = llvm::map_to_vector(arguments, [&](const Tensor &argument) {
      return argument.indices.empty() ? argument.value : arrange(argument, indices);
    });
    return {apply(values), indices};
  }

  Tensor evaluateIndexed(const Expression &indexed) {
    const Value base = evaluator.evaluate(indexed.operands.front());
    if (!base)
      return {};
    const auto indices = bindIndices(indexed.indices, base.shape(), base.range, diagnostics);
    if (!indices)
      return {};
    return {builder.recast(base, shapeOf(*indices)).at(indexed.range), *indices};
  }

  /// The operand of something that is not linear. `sqrt(x[i]*x[i])` sums before it takes the root,
  /// and `abs(x[i] - y[i])` leaves the sum to its term.
  Tensor evaluateArgument(const Expression &argument, const Names &outside) {
    return evaluate(argument, unite(outside, singleIndices(argument)));
  }

  const ast::Assignment &assignment;
  /// Null unless the left side has a shape already.
  const Shape *target;
  bool isTargetBroken;
  /// The extents in the sum whose restrictions are being evaluated.
  Indices nearby;
};

} // namespace

Value evaluateWithIndices(const ast::Assignment &assignment, const Context &context,
                          const Shape *target) {
  return IndexEvaluator(context, assignment, target).evaluateAssignment();
}

Value evaluateWholeSum(const Expression &summation, const Context &context) {
  const ast::Assignment assignment{.target = {}, .value = summation};
  return IndexEvaluator(context, assignment).evaluateWholeSum();
}

} // namespace texc::frontend
