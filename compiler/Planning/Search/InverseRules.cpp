// Turns inverses and determinants into factorizations.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Planning/Network/Substitution.h"
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {
namespace {

struct Factored {
  Expr inverse;
  const char *rule;
};

/// Always safe: a solve perturbs the matrix once, where an inverse does so for each of its columns.
/// Never: LDL' of an indefinite matrix. Its updates from both sides swamp the small rows of a
/// saddle point, which LU keeps, and its residual does not tell that from ordinary growth.
Factored factorInverse(Pool &pool, Expr matrix) {
  if (const Expr twin = pool.representative(matrix); twin != matrix) {
    const Factored factored = factorInverse(pool, twin);
    return {pool.transpose(factored.inverse), factored.rule};
  }
  if (matrix->facts.definite) {
    const auto method = matrix->isBanded() ? Decomposition::BandCholesky : Decomposition::Cholesky;
    const Expr half = pool.inverse(factorize(pool, method, matrix).front());
    return {pool.product({pool.transpose(half), half}), "Cholesky"};
  }
  if (matrix->isBanded())
    return {pool.inverse(factorize(pool, Decomposition::BandLu, matrix).front()), "banded LU"};
  const Exprs lu = factorize(pool, Decomposition::Lu, matrix);
  return {pool.product({pool.inverse(lu[1]), pool.inverse(lu[0]), lu[2]}), "LU"};
}

/// Always safe: it is the definition. A symmetric matrix takes the SVD too, since the eigenvalues
/// of a badly scaled one lose several digits more.
Factored factorPseudoinverse(Pool &pool, Expr matrix) {
  if (matrix->isSquareDiagonal())
    return {factorize(pool, Decomposition::Reciprocals, matrix).front(),
            "the pseudoinverse of a diagonal matrix"};
  const bool wide = matrix->rows() < matrix->columns();
  const Exprs svd = factorize(pool, Decomposition::Svd, wide ? pool.transpose(matrix) : matrix);
  const Expr result = pool.product({svd[2], svd[1], pool.transpose(svd[0])});
  return {wide ? pool.transpose(result) : result, "the singular value decomposition"};
}

} // namespace

Expr Rules::unresolvedInverse(Expr expr) const {
  Expr deepest = nullptr;
  if (options.rewrite)
    for (Expr factor : factorsOf(expr)) {
      factor = withoutTranspose(factor);
      const bool unresolved = factor->kind == Kind::Pseudoinverse ||
                              (factor->kind == Kind::Inverse && !isSolvable(factor));
      if (unresolved && !factor->isScalar() && (!deepest || factor->depth > deepest->depth))
        deepest = factor;
    }
  return deepest;
}

/// Guarded: the normal equations are the formula as written, but where they fail or lose half the
/// digits, QR does far better.
Alternative Rules::resolve(Expr chain, Expr inverse) {
  const Expr matrix = inverse->operand();
  const Expr byQr = solveByQr(pool, chain, inverse);
  if (byQr && options.stable)
    return {.method = Method::Rewrite, .operands = {byQr}, .rule = "QR"};
  const Expr known = inverse->kind == Kind::Inverse ? nullptr : findKnownPseudoinverse(matrix);
  const Factored factored = known ? Factored{known, "the factors that the program asks for"}
                            : inverse->kind == Kind::Inverse ? factorInverse(pool, matrix)
                                                             : factorPseudoinverse(pool, matrix);
  Alternative alternative{.method = Method::Rewrite,
                          .operands = {substitute(pool, chain, {{{inverse}, factored.inverse}})},
                          .rule = factored.rule};
  if (byQr && options.guarded && matrix->facts.definite)
    alternative.tests = {testConditioning(pool, matrix)};
  return alternative;
}

/// Guarded: `pinv` drops the singular values that are rounding errors, and does not square the
/// condition number. So the matrix must be far from singular, and a Gram matrix well conditioned.
void Rules::addFullRankInverse(Alternatives &alternatives, Expr chain, Expr pseudoinverse) {
  const Expr matrix = pseudoinverse->operand();
  const Facts &facts = matrix->facts;
  if (matrix->isSquareDiagonal() || !(facts.fullColumnRank || facts.fullRowRank))
    return;
  const auto offer = [&](Expr equal, Expr inverted, double limit) {
    addRewrite(alternatives, chain, substitute(pool, chain, {{{pseudoinverse}, equal}}),
               "the matrix has full rank", testFullRank(pool, inverted, limit));
  };
  if (matrix->isSquare())
    return offer(pool.inverse(matrix), matrix, 1e16);
  const Expr tall = facts.fullColumnRank ? matrix : pool.transpose(matrix);
  const Expr gram = pool.product({pool.transpose(tall), tall});
  const Expr equal = pool.product({pool.inverse(gram), pool.transpose(tall)});
  offer(tall == matrix ? equal : pool.transpose(equal), gram, 500);
}

/// Never: inv(A)*inv(B) as inv(B*A). The condition numbers multiply, where they had only added.
void Rules::addOtherResolutions(Alternatives &alternatives, Expr chain, Expr inverse) {
  if (inverse->kind != Kind::Inverse) {
    if (options.guarded)
      addFullRankInverse(alternatives, chain, inverse);
    return;
  }
  const Expr matrix = inverse->operand();
  if (const Expr conjugate = conjugateForm(pool, matrix))
    addRewrite(alternatives, chain, substitute(pool, chain, {{{inverse}, pool.inverse(conjugate)}}),
               "an orthogonal factor comes out of the sum");
  if (options.guarded) {
    addKnownInverse(alternatives, chain, inverse);
    addWoodburyForms(alternatives, chain, inverse);
  }
  if (options.guarded && isWritten(chain))
    addSharedEigenvectors(alternatives, chain, inverse);
  if (isWritten(chain) && matrix->kind == Kind::Product && matrix->operands.size() == 2)
    addRewrite(alternatives, chain, solveByQr(pool, chain, inverse), "QR");
}

/// Always safe: a determinant is defined by a factorization.
Alternative Rules::factorLogdet(Expr logdet) {
  const Expr matrix = logdet->operand();
  const bool banded = matrix->isBanded();
  if (matrix->facts.definite) {
    const Expr root = squareRoot(pool, matrix, /*isInverted=*/true);
    return {.method = Method::Rewrite,
            .operands = {pool.scale(2, pool.logdet(root))},
            .rule = "Cholesky"};
  }
  const Exprs lu = factorize(pool, banded ? Decomposition::BandLu : Decomposition::Lu, matrix);
  return {.method = Method::Rewrite, .operands = {pool.logdet(lu[1])}, .rule = "LU"};
}

/// Always safe, if the program inverts the matrix: it then fails on a singular one in any case, and
/// the factorization is there already.
void Rules::addFactoredDeterminant(Alternatives &alternatives, Expr det) {
  const Expr matrix = det->operand();
  const auto isFactored = [&](Expr whole) {
    return written.contains(whole) || isWritten(pool.intern({Kind::Logdet, {}, {matrix}})) ||
           isWritten(pool.intern({Kind::Inverse, matrix->shape, {matrix}}));
  };
  if (matrix->facts.isTriangular() || !matrix->facts.isNonSingular())
    return;
  const bool banded = matrix->isBanded();
  const Exprs parts = factorize(
      pool,
      matrix->facts.definite ? (banded ? Decomposition::BandCholesky : Decomposition::Cholesky)
                             : (banded ? Decomposition::BandLu : Decomposition::Lu),
      matrix);
  if (!isFactored(parts.front()->operand()))
    return;
  if (matrix->facts.definite)
    addRewrite(alternatives, det, pool.product({pool.det(parts[0]), pool.det(parts[0])}),
               "Cholesky");
  else
    addRewrite(alternatives, det,
               pool.product({pool.norm(pool.det(parts[1])), pool.detSign(matrix)}), "LU");
}

/// Reads the pivots and the row exchanges of the LU factorization that `logdet` takes.
Alternative Rules::factorDetSign(Expr sign) {
  const Expr matrix = sign->operand();
  const bool banded = matrix->isBanded();
  const Exprs lu = factorize(pool, banded ? Decomposition::BandLu : Decomposition::Lu, matrix);
  Alternative alternative{.operands = {lu[1]}, .flops = matrix->rows()};
  if (!banded)
    alternative.operands.push_back(lu[2]);
  return costed(alternative, 2 * matrix->rows());
}

} // namespace texc::la
