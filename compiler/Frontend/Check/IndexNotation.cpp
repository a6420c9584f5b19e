#include "compiler/Frontend/Check/IndexNotation.h"

#include "compiler/Frontend/Check/Ambiguities.h"
#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexExtents.h"
#include "compiler/Frontend/Check/Reductions.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

/// A value with an index for each dimension.
struct Tensor {
  Value value{};
  Indices indices{};
};

algebra::IndexNames namesOf(const Indices &indices) {
  algebra::IndexNames names;
  for (const Index &index : indices)
    names.push_back(index.name);
  return names;
}

Shape shapeOf(const Indices &indices) {
  Shape shape;
  for (const Index &index : indices)
    shape.extents.push_back(index.extent);
  return shape;
}

bool hasAll(const Indices &indices, const Indices &wanted) {
  return llvm::all_of(wanted, [&](const Index &index) { return findIndex(indices, index.name); });
}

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

/// The factors of a term so far.
struct Factors {
  /// Those without indices are multiplied as matrices, so that `v'*v*x[i]` works.
  std::vector<Value> plain;
  std::vector<Tensor> tensors;

  /// Whether the plain ones are in the middle of such a product.
  bool awaitsColumn() const {
    const auto array = llvm::find_if(
        llvm::reverse(plain), [](Value value) { return value && !value.shape().actsAsScalar(); });
    return array != plain.rend() && !array->shape().columnCount().isOne();
  }
};

/// Each `evaluate` function takes the indices that appear outside its expression. The result keeps
/// those and no others, in the order of the left side and then in that of their appearance.
class IndexEvaluator : Context {
public:
  IndexEvaluator(const Context &context, const ast::Assignment &assignment,
                 const Shape *given = nullptr)
      : Context(context), builder(algebra.getBuilder()), assignment(assignment), target(given) {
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

  Tensor add(const Expression &sum, ArrayRef<Tensor> terms, const Names &outside) {
    Indices indices;
    bool valid = true;
    for (const Tensor &term : terms)
      valid &= term.value && mergeAll(indices, term.indices);
    if (!valid)
      return {};
    indices = select(indices, outside);
    // Never: merging or reordering terms, or dropping their brackets. They may cancel.
    std::vector<Value> values;
    for (const auto &[op, term] : llvm::zip_equal(sum.operators, terms)) {
      const Value value = arrange(term, indices);
      values.push_back(op == Operator::Minus ? algebra.negate(value) : value);
    }
    return {algebra.sum(values, sum.range), indices};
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

  /// `tensor` where `mask` holds, and elsewhere `neutral`, whatever it has there.
  Tensor restrict(const Tensor &tensor, const Tensor &mask, double neutral) {
    Indices indices;
    if (!tensor.value || !mask.value || !mergeAll(indices, tensor.indices) ||
        !mergeAll(indices, mask.indices))
      return {};
    const SMRange range = tensor.value.range;
    return {algebra.apply(
                algebra::Function::Where,
                {arrange(mask, indices), arrange(tensor, indices), builder.number(neutral, range)},
                range),
            indices};
  }

  /// A mask applies to the factors that have its indices, or else is one more factor.
  void restrictFactors(std::vector<Tensor> &factors, const Named &named, const Names &outside) {
    for (const Tensor &mask : evaluateMasks(named, outside)) {
      bool isApplied = false;
      for (Tensor &factor : factors)
        if (hasAll(factor.indices, mask.indices)) {
          factor = restrict(factor, mask, 0);
          isApplied = true;
        }
      if (!isApplied)
        factors.push_back(mask);
    }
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
    if (llvm::all_of(product.tensors, [](const Tensor &factor) { return bool(factor.value); }))
      restrictFactors(product.tensors, named, outside);
    Tensor result = multiply(product, outside, term.range);
    if (split.isNegated)
      result.value = algebra.negate(result.value);
    return result;
  }

  // Always safe: a coefficient is one more factor of the product.
  Tensor multiply(const Factors &product, const Names &outside, SMRange range) {
    if (product.tensors.empty())
      return {evaluateCoefficient(product.plain)};
    Tensor result = contract(product.tensors, outside, range);
    if (!product.plain.empty())
      result.value = algebra.scale(evaluateCoefficient(product.plain), result.value);
    return result;
  }

  Value evaluateCoefficient(ArrayRef<Value> factors) {
    const Value value = algebra.product(factors);
    if (!value || value.shape().actsAsScalar())
      return builder.recast(value, {});
    const Value *array =
        llvm::find_if(factors, [](Value factor) { return !factor.shape().actsAsScalar(); });
    diagnostics.error(array->range, fmt::format("{}, so in a statement with indices it needs {}",
                                                array->describe(),
                                                count(array->shape().rank(), "index", "indices")));
    return {};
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

  /// Divides all of `product` if that has no more indices than the result or the divisor. Otherwise
  /// it is no value that anyone would form, and the nearest factor with the divisor's indices is
  /// divided, as in `A[i,j]*x[j]/d[j]`.
  ///
  /// Never: dividing by the product of two divisors, or dividing a later factor. Both may overflow.
  void divide(Factors &product, const Tensor &divisor, ArrayRef<Factor> later, const Names &outside,
              SMRange range) {
    Names needed = outside;
    for (const Factor &factor : later)
      needed.merge(namesIn(*factor.expression));
    const bool isLast =
        llvm::none_of(later, [](const Factor &factor) { return hasIndices(*factor.expression); });
    Names kept = needed;
    for (const Index &index : divisor.indices)
      kept.insert(index.name);
    Indices indices;
    for (const Tensor &factor : product.tensors)
      llvm::append_range(indices, select(factor.indices, kept));

    const auto isOutside = [&](const Index &index) { return outside.contains(index.name); };
    if (!product.awaitsColumn() && !(product.tensors.empty() && product.plain.empty()) &&
        (hasAll(divisor.indices, indices) || (isLast && llvm::all_of(indices, isOutside)))) {
      product = {{}, {quotient(multiply(product, kept, range), divisor, needed, range)}};
      return;
    }
    const auto nearest = llvm::find_if(llvm::reverse(product.tensors), [&](const Tensor &factor) {
      return hasAll(factor.indices, divisor.indices);
    });
    if (nearest == product.tensors.rend()) {
      product.tensors.push_back(quotient({builder.number(1, range)}, divisor, kept, range));
      return;
    }
    for (const Index &index : nearest->indices)
      kept.insert(index.name);
    *nearest = quotient(contract(*nearest, kept, range), divisor, kept, range);
  }

  /// Neither may repeat an index. The IR spells a division by a smaller tensor as a product with
  /// its reciprocals, which the planners turn back into one.
  Tensor quotient(const Tensor &dividend, const Tensor &divisor, const Names &kept, SMRange range) {
    if (divisor.indices.empty())
      return {algebra.scale(algebra.reciprocal(divisor.value), dividend.value), dividend.indices};
    const auto divideElements = [&](Value numerator) {
      return Tensor{algebra.divideElements(numerator, divisor.value), divisor.indices};
    };
    if (dividend.indices.empty())
      return divideElements(dividend.value);
    if (!std::ranges::is_permutation(namesOf(dividend.indices), namesOf(divisor.indices)))
      return contract({dividend, divideElements(builder.number(1, range))}, kept, range);
    Indices both = dividend.indices;
    return divideElements(mergeAll(both, divisor.indices) ? arrange(dividend, divisor.indices)
                                                          : Value());
  }

  Tensor contract(ArrayRef<Tensor> factors, const Names &outside, SMRange range) {
    Indices indices;
    std::vector<Tensor> arrays;
    std::vector<Value> scalars;
    bool valid = true;
    for (const Tensor &factor : factors) {
      valid &= factor.value && mergeAll(indices, factor.indices);
      if (factor.indices.empty())
        scalars.push_back(factor.value);
      else
        arrays.push_back(factor);
    }
    if (!valid)
      return {};
    indices = select(indices, outside);
    if (arrays.empty())
      return {algebra.product(scalars)};
    Value value = einsum(arrays, indices, range);
    for (const Value scalar : scalars)
      value = algebra.scale(scalar, value);
    return {value, indices};
  }

  /// Permutes and broadcasts.
  Value arrange(const Tensor &tensor, const Indices &indices) {
    if (!tensor.value || tensor.indices.empty())
      return algebra.fill(tensor.value, shapeOf(indices));
    return einsum(tensor, indices, tensor.value.range);
  }

  Value einsum(ArrayRef<Tensor> inputs, const Indices &result, SMRange range) {
    std::vector<Value> values;
    std::vector<algebra::IndexNames> names;
    for (const Tensor &input : inputs) {
      values.push_back(input.value);
      names.push_back(namesOf(input.indices));
    }
    return builder.einsum(values, names, namesOf(result), shapeOf(result), range);
  }

  bool mergeAll(Indices &indices, const Indices &more) {
    return llvm::all_of(
        more, [&](const Index &index) { return mergeIndex(indices, index, diagnostics); });
  }

  Indices select(const Indices &indices, const Names &kept) const {
    Indices selected;
    const auto add = [&](const Index *index) {
      if (index && kept.contains(index->name) && !findIndex(selected, index->name))
        selected.push_back(*index);
    };
    for (const ast::Name &name : left)
      add(findIndex(indices, name.text));
    for (const Index &index : indices)
      add(&index);
    return selected;
  }

  IrBuilder &builder;
  const ast::Assignment &assignment;
  ArrayRef<ast::Name> left;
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
