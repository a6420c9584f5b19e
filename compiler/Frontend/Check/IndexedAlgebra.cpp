#include "compiler/Frontend/Check/IndexedAlgebra.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend {

using ast::Expression;
using ast::Operator;

static algebra::IndexNames namesOf(const Indices &indices) {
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

static bool hasAll(const Indices &indices, const Indices &wanted) {
  return llvm::all_of(wanted, [&](const Index &index) { return findIndex(indices, index.name); });
}

Tensor IndexedAlgebra::add(const Expression &sum, ArrayRef<Tensor> terms, const Names &outside) {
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

Tensor IndexedAlgebra::restrict(const Tensor &tensor, const Tensor &mask, double neutral) {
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

// Always safe: a coefficient is one more factor of the product.
Tensor IndexedAlgebra::multiply(const Factors &product, const Names &outside, SMRange range) {
  if (product.tensors.empty())
    return {evaluateCoefficient(product.plain)};
  Tensor result = contract(product.tensors, outside, range);
  if (!product.plain.empty())
    result.value = algebra.scale(evaluateCoefficient(product.plain), result.value);
  return result;
}

/// A mask applies to the factors that have its indices, or else is one more factor. A factor that
/// has only some of them meets its zeros, and so is taken without its infinities and NaNs wherever
/// no term that counts has one.
Tensor IndexedAlgebra::multiplyWhere(Factors product, ArrayRef<Tensor> masks, const Names &summed,
                                     const Names &outside, SMRange range) {
  std::set<size_t> exposed;
  std::vector<Tensor> unapplied;
  for (const Tensor &mask : masks) {
    bool isApplied = false;
    for (auto [position, factor] : llvm::enumerate(product.tensors))
      if (hasAll(factor.indices, mask.indices)) {
        factor = restrict(factor, mask, 0);
        isApplied = true;
      } else if (llvm::any_of(select(mask.indices, summed), [&](const Index &index) {
                   return findIndex(factor.indices, index.name);
                 })) {
        exposed.insert(position);
      }
    if (!isApplied)
      unapplied.push_back(mask);
  }
  llvm::append_range(product.tensors, unapplied);
  Tensor whole = multiply(product, outside, range);
  if (!whole.value || exposed.empty())
    return whole;

  const auto number = [&](double value) { return builder.number(value, range); };
  const auto where = [&](Value condition, Value yes, Value no) {
    return algebra.apply(algebra::Function::Where, {condition, yes, no}, range);
  };
  std::vector<Value> counts;
  for (const size_t position : exposed) {
    Tensor &factor = product.tensors[position];
    const Value isFinite = algebra.compare(
        "<", {algebra.apply(algebra::Function::Abs, factor.value, range), number(HUGE_VAL)}, range);
    std::vector<Tensor> counted = masks;
    counted.push_back({where(isFinite, number(0), number(1)), factor.indices});
    counts.push_back(arrange(contract(counted, outside, range), whole.indices));
    factor.value = where(isFinite, factor.value, number(0));
  }
  return {where(algebra.compare(">", {algebra.sum(counts, range), number(0)}, range), whole.value,
                multiply(product, outside, range).value),
          whole.indices};
}

Value IndexedAlgebra::evaluateCoefficient(ArrayRef<Value> factors) {
  const Value value = algebra.product(factors);
  if (!value || value.shape().actsAsScalar())
    return builder.recast(value, {});
  const Value *array =
      llvm::find_if(factors, [](Value factor) { return !factor.shape().actsAsScalar(); });
  diagnostics.error(array->range,
                    fmt::format("{}, so in a statement with indices it needs {}", array->describe(),
                                count(array->shape().rank(), "index", "indices")));
  return {};
}

/// Divides all of `product` if that has no more indices than the result or the divisor. Otherwise
/// it is no value that anyone would form, and the nearest factor with the divisor's indices is
/// divided, as in `A[i,j]*x[j]/d[j]`.
///
/// Never: dividing by the product of two divisors, or dividing a later factor. Both may overflow.
void IndexedAlgebra::divide(Factors &product, const Tensor &divisor, ArrayRef<Factor> later,
                            const Names &outside, SMRange range) {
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
Tensor IndexedAlgebra::quotient(const Tensor &dividend, const Tensor &divisor, const Names &kept,
                                SMRange range) {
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

Tensor IndexedAlgebra::contract(ArrayRef<Tensor> factors, const Names &outside, SMRange range) {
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

Value IndexedAlgebra::arrange(const Tensor &tensor, const Indices &indices) {
  if (!tensor.value || tensor.indices.empty())
    return algebra.fill(tensor.value, shapeOf(indices));
  return einsum(tensor, indices, tensor.value.range);
}

Value IndexedAlgebra::einsum(ArrayRef<Tensor> inputs, const Indices &result, SMRange range) {
  std::vector<Value> values;
  std::vector<algebra::IndexNames> names;
  for (const Tensor &input : inputs) {
    values.push_back(input.value);
    names.push_back(namesOf(input.indices));
  }
  return builder.einsum(values, names, namesOf(result), shapeOf(result), range);
}

bool IndexedAlgebra::mergeAll(Indices &indices, const Indices &more) {
  return llvm::all_of(more,
                      [&](const Index &index) { return mergeIndex(indices, index, diagnostics); });
}

Indices IndexedAlgebra::select(const Indices &indices, const Names &kept) const {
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

} // namespace texc::frontend
