// The alternatives that need no identity, and those for traces and diagonals of products.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

Alternative Rules::addition(Expr result, ArrayRef<Expr> terms) {
  Alternative alternative{.method = Method::Add, .operands = {terms.begin(), terms.end()}};
  double largest = 0;
  // An entry of a sparse tensor has indices to compare and to copy, besides its value.
  constexpr double costOfEntry = 4;
  const auto sizeOf = [&](Expr expr) {
    return pool.sparsityOf(expr) ? costOfEntry * pool.storageOf(expr) : expr->storedElements();
  };
  double elements = sizeOf(result);
  for (const Expr term : terms) {
    const auto [coefficient, body] = pool.split(term);
    const double size = std::min(sizeOf(body), sizeOf(result));
    // A product's kernel scales for nothing.
    const bool scaled = !coefficient->facts.isOrthogonal() && body->kind != Kind::Product &&
                        withoutTranspose(body)->kind != Kind::Network;
    alternative.flops += scaled ? 2 * size : size;
    largest = std::max(largest, size);
    elements += size;
  }
  alternative.flops -= largest;
  return costed(alternative, elements);
}

Alternative Rules::symmetricProduct(Expr left, Expr right, const char *rule) {
  const double n = left->rows();
  const double k = left->columns();
  return costed({.method = Method::SymmetricProduct,
                 .operands = {left, right},
                 .flops = 2 * n * n * k,
                 .rule = rule},
                n * (2 * k + n / 2), 0.9);
}

Alternative Rules::direct(Expr expr) {
  if (!expr->isScalar() && (expr->kind == Kind::Sum || expr->kind == Kind::Scale))
    return addition(expr, termsOf(expr));
  Alternative alternative{.operands = {expr->operands.begin(), expr->operands.end()}};
  if (expr->operands.empty())
    return alternative;

  const double n = expr->operand()->rows();
  const double elements = n * expr->operand()->columns();
  switch (expr->kind) {
  case Kind::Group:
    alternative.method = Method::Rewrite;
    return alternative;
  case Kind::Factorization:
    alternative.flops = factorizationFlops(expr);
    alternative = costed(alternative, 2 * expr->operand()->storedElements(),
                         describe(decompositionOf(expr)).efficiency);
    alternative.seconds +=
        describe(decompositionOf(expr)).latency(options.machine, expr->columns());
    return alternative;
  case Kind::Inverse:
    alternative.flops = expr->facts.isDiagonal() ? n : n * n * n * (isSolvable(expr) ? 1.0 / 3 : 2);
    return costed(alternative, 2 * expr->storedElements(), 0.5);
  case Kind::Test:
    alternative.operands.pop_back();
    alternative.flops = testFlops(expr);
    return costed(alternative, alternative.flops / 2);
  case Kind::Redone:
    alternative.flops = 2 * n * expr->operands[3]->columns();
    return costed(alternative, alternative.flops);
  case Kind::Reshape:
  case Kind::Scrambled:
    return costed(alternative, 2 * elements);
  case Kind::Trace:
  case Kind::Logdet:
  case Kind::DetSign:
    alternative.flops = n;
    return costed(alternative, n);
  case Kind::Det:
    alternative.flops = expr->operand()->facts.isTriangular() ? n : 2 * n * n * n / 3;
    return costed(alternative, expr->operand()->facts.isTriangular() ? n : 2 * elements, 0.6);
  case Kind::Expm:
    // Six products and a solve, and a few squarings.
    alternative.flops = 20 * n * n * n;
    return costed(alternative, 10 * elements, 0.8);
  case Kind::Sqrtm:
    alternative.flops = (expr->facts.symmetric ? 10 : 120) * n * n * n;
    return costed(alternative, 4 * elements, 0.4);
  case Kind::Norm:
  case Kind::Dot:
    alternative.flops = 2 * elements;
    return costed(alternative, elements * expr->operands.size());
  default:
    if (!expr->isElementwise())
      return alternative;
    alternative.flops = expr->storedElements();
    return costed(alternative, alternative.flops * (expr->operands.size() + 1));
  }
}

/// Neither a trace nor a diagonal needs the last product of its chain to be formed.
/// Always safe: these are orders of one product.
void Rules::addReductions(Alternatives &alternatives, Expr expr) {
  const Expr chain = expr->operand();
  const auto reduce = [&](Expr matrix) {
    return expr->kind == Kind::Trace ? pool.trace(matrix) : pool.diagonal(matrix);
  };
  if (const Expr inverse = unresolvedInverse(chain)) {
    Alternatives resolutions{resolve(chain, inverse)};
    addOtherResolutions(resolutions, chain, inverse);
    for (const Alternative &alternative : resolutions)
      addRewrite(alternatives, expr, reduce(alternative.operands.front()), alternative.rule,
                 alternative.tests);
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
        addRewrite(alternatives, expr,
                   left->isSquareDiagonal() ? pool.product({left, pool.diagonal(right)})
                                            : pool.product({right, pool.diagonal(left)}),
                   "a diagonal matrix scales the diagonal of the rest");
      } else if (expr->kind == Kind::Diagonal) {
        const double size = left->rows() * left->columns();
        alternatives.push_back(
            costed({Method::RowDots, {left, pool.transpose(right)}, 2 * size}, 2 * size));
      } else if (left->isSquareDiagonal() || right->isSquareDiagonal()) {
        addRewrite(alternatives, expr, pool.dot(pool.diagonal(left), pool.diagonal(right)),
                   "only diagonals count in the trace of a product with a diagonal matrix");
      } else {
        addRewrite(alternatives, expr, pool.dot(left, pool.transpose(right)),
                   "the trace of a product is a sum over its two halves");
      }
    }
  }
}

} // namespace texc::la
