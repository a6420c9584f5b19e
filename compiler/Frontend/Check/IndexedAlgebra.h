// Sums, products and quotients of values whose dimensions have indices.
#pragma once

#include "compiler/Frontend/Check/Ambiguities.h"
#include "compiler/Frontend/Check/IndexExtents.h"

namespace texc::frontend {

/// A value with an index for each dimension.
struct Tensor {
  Value value{};
  Indices indices{};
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

Shape shapeOf(const Indices &indices);

/// A result keeps the indices that appear `outside` its expression and no others, in the order of
/// the `left` side and then in that of their appearance.
class IndexedAlgebra : protected Context {
protected:
  explicit IndexedAlgebra(const Context &context)
      : Context(context), builder(algebra.getBuilder()) {}

  Tensor add(const ast::Expression &sum, llvm::ArrayRef<Tensor> terms, const Names &outside);
  /// `tensor` where `mask` holds, and elsewhere `neutral`, whatever it has there.
  Tensor restrict(const Tensor &tensor, const Tensor &mask, double neutral);
  Tensor multiply(const Factors &product, const Names &outside, SMRange range);
  /// The product of those terms in which all `masks` hold. The `summed` indices run within them.
  Tensor multiplyWhere(Factors product, llvm::ArrayRef<Tensor> masks, const Names &summed,
                       const Names &outside, SMRange range);
  Value evaluateCoefficient(llvm::ArrayRef<Value> factors);
  void divide(Factors &product, const Tensor &divisor, llvm::ArrayRef<Factor> later,
              const Names &outside, SMRange range);
  Tensor quotient(const Tensor &dividend, const Tensor &divisor, const Names &kept, SMRange range);
  Tensor contract(llvm::ArrayRef<Tensor> factors, const Names &outside, SMRange range);
  /// Permutes and broadcasts.
  Value arrange(const Tensor &tensor, const Indices &indices);
  Value einsum(llvm::ArrayRef<Tensor> inputs, const Indices &result, SMRange range);
  bool mergeAll(Indices &indices, const Indices &more);
  Indices select(const Indices &indices, const Names &kept) const;

  IrBuilder &builder;
  llvm::ArrayRef<ast::Name> left;
};

} // namespace texc::frontend
