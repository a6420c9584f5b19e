// The ways that need no identity, and those for traces and diagonals of products.
#include "compiler/Planning/LinearAlgebra/Decompositions.h"
#include "compiler/Planning/LinearAlgebra/Guards.h"
#include "compiler/Planning/LinearAlgebra/Rules.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

Way Rules::addition(Expr result, ArrayRef<Expr> terms) {
  Way way{.method = Method::Add, .operands = {terms.begin(), terms.end()}};
  double largest = 0;
  double elements = result->storedElements();
  for (const Expr term : terms) {
    const auto [coefficient, body] = pool.split(term);
    const double size = std::min(body->storedElements(), result->storedElements());
    // A product's kernel scales for nothing.
    const bool scaled = !coefficient->facts.isOrthogonal() && body->kind != Kind::Product &&
                        withoutTranspose(body)->kind != Kind::Network;
    way.flops += scaled ? 2 * size : size;
    largest = std::max(largest, size);
    elements += size;
  }
  way.flops -= largest;
  return costed(way, elements);
}

Way Rules::symmetricProduct(Expr left, Expr right, const char *rule) {
  const double n = left->rows();
  const double k = left->columns();
  return costed({.method = Method::SymmetricProduct,
                 .operands = {left, right},
                 .flops = 2 * n * n * k,
                 .rule = rule},
                n * (2 * k + n / 2), 0.9);
}

Way Rules::directWay(Expr expr) {
  if (!expr->isScalar() && (expr->kind == Kind::Sum || expr->kind == Kind::Scale))
    return addition(expr, termsOf(expr));
  Way way{.operands = {expr->operands.begin(), expr->operands.end()}};
  if (expr->operands.empty())
    return way;

  const double n = expr->operand()->rows();
  const double elements = n * expr->operand()->columns();
  switch (expr->kind) {
  case Kind::Group:
    way.method = Method::Rewrite;
    return way;
  case Kind::Factorization:
    way.flops = factorizationFlops(expr);
    return costed(way, 2 * expr->operand()->storedElements(),
                  describe(decompositionOf(expr)).efficiency);
  case Kind::Inverse:
    way.flops = expr->facts.isDiagonal() ? n : n * n * n * (isSolvable(expr) ? 1.0 / 3 : 2);
    return costed(way, 2 * expr->storedElements(), 0.5);
  case Kind::Test:
    way.operands.pop_back();
    way.flops = testFlops(expr);
    return costed(way, way.flops / 2);
  case Kind::Redone:
    way.flops = 2 * n * expr->operands[3]->columns();
    return costed(way, way.flops);
  case Kind::Reshape:
  case Kind::Scrambled:
    return costed(way, 2 * elements);
  case Kind::Trace:
  case Kind::Logdet:
  case Kind::DetSign:
    way.flops = n;
    return costed(way, n);
  case Kind::Norm:
  case Kind::Dot:
    way.flops = 2 * elements;
    return costed(way, elements * expr->operands.size());
  default:
    if (!expr->isElementwise())
      return way;
    way.flops = expr->storedElements();
    return costed(way, way.flops * (expr->operands.size() + 1));
  }
}

/// Neither a trace nor a diagonal needs the last product of its chain to be formed.
/// Always safe: these are orders of one product.
void Rules::addReductions(Ways &ways, Expr expr) {
  const Expr chain = expr->operand();
  const auto reduce = [&](Expr matrix) {
    return expr->kind == Kind::Trace ? pool.trace(matrix) : pool.diagonal(matrix);
  };
  if (const Expr inverse = unresolvedInverse(chain)) {
    Ways resolutions{resolve(chain, inverse)};
    addOtherResolutions(resolutions, chain, inverse);
    for (const Way &way : resolutions)
      addRewrite(ways, expr, reduce(way.operands.front()), way.rule, way.tests);
    return;
  }
  if (chain->kind != Kind::Product)
    return;

  const ArrayRef<Expr> factors = chain->operands;
  constexpr std::size_t longestRotatedChain = 12;
  const bool rotates = expr->kind == Kind::Trace && factors.size() <= longestRotatedChain;
  for (std::size_t end = 1; end < factors.size(); ++end) {
    for (std::size_t begin = 0; begin < (rotates ? end : 1); ++begin) {
      const Expr left = pool.subchain(factors.slice(begin, end - begin));
      const Expr right = pool.product(join(factors.drop_front(end), factors.take_front(begin)));
      if (expr->kind == Kind::Diagonal && (left->isSquareDiagonal() || right->isSquareDiagonal())) {
        addRewrite(ways, expr,
                   left->isSquareDiagonal() ? pool.product({left, pool.diagonal(right)})
                                            : pool.product({right, pool.diagonal(left)}),
                   "a diagonal matrix scales the diagonal of the rest");
      } else if (expr->kind == Kind::Diagonal) {
        const double size = left->rows() * left->columns();
        ways.push_back(
            costed({Method::RowDots, {left, pool.transpose(right)}, 2 * size}, 2 * size));
      } else if (left->isSquareDiagonal() || right->isSquareDiagonal()) {
        addRewrite(ways, expr, pool.dot(pool.diagonal(left), pool.diagonal(right)),
                   "only diagonals count in the trace of a product with a diagonal matrix");
      } else {
        addRewrite(ways, expr, pool.dot(left, pool.transpose(right)),
                   "the trace of a product is a sum over its two halves");
      }
    }
  }
}

} // namespace texc::la
