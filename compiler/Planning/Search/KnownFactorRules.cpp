// Inverses and determinants from the `qr`, `eigh` or `svd` that the program asks for.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Planning/Network/Substitution.h"
#include "compiler/Planning/Search/Rules.h"

#include <optional>

namespace texc::la {
namespace {

using Known = KnownFactors::Kind;

/// A matrix as left*core*right', where the outer two are orthogonal and the core is a product of
/// diagonal or triangular matrices.
struct Factored {
  Expr left;
  Exprs core;
  Expr right;

  Factored transposed(Pool &pool) const {
    return {right, factorsOf(pool.transpose(pool.product(core))), left};
  }

  Expr invert(Pool &pool) const {
    Exprs chain{right};
    for (const Expr factor : llvm::reverse(core))
      chain.push_back(pool.inverse(factor));
    return pool.product(join(chain, pool.transpose(left)));
  }
};

/// `matrix` itself, or its Gram matrix.
std::optional<Factored> match(Pool &pool, Expr wanted, const KnownFactors &known) {
  const auto &[kind, matrix, left, middle, right] = known;
  const Expr transposed = pool.transpose(matrix);
  const Factored whole{left, {middle}, right};
  if (matrix->isSquare() && (wanted == matrix || wanted == transposed))
    return wanted == matrix ? whole : whole.transposed(pool);
  if (wanted->kind != Kind::Product)
    return std::nullopt;
  if (wanted == pool.product({transposed, matrix}))
    return Factored{right, {pool.transpose(middle), middle}, right};
  if (matrix->isSquare() && wanted == pool.product({matrix, transposed}))
    return Factored{left, {middle, pool.transpose(middle)}, left};
  return std::nullopt;
}

/// Eigenvectors serve a*S + b*I too.
std::optional<Factored> matchShifted(Pool &pool, Expr wanted, const KnownFactors &known) {
  const Exprs terms = termsOf(wanted);
  if (terms.size() == 1)
    return match(pool, wanted, known);
  if (terms.size() > 2 || known.kind == Known::Qr)
    return std::nullopt;
  for (const unsigned position : {0, 1}) {
    const auto [coefficient, body] = pool.split(terms[position]);
    const Expr shift = terms[1 - position];
    std::optional<Factored> found = match(pool, pool.ungroup(body), known);
    if (!found || found->left != found->right || !pool.split(shift).body->isIdentity())
      continue;
    found->core = {pool.sum({pool.scale(coefficient, pool.product(found->core)), shift})};
    return found;
  }
  return std::nullopt;
}

std::optional<Factored> find(Pool &pool, Expr matrix, llvm::ArrayRef<KnownFactors> all) {
  for (const KnownFactors &known : all)
    for (const Expr form : {matrix, pool.ungroup(matrix)})
      if (std::optional<Factored> found = matchShifted(pool, form, known))
        return found;
  return std::nullopt;
}

constexpr const char *rule = "the factors that the program asks for";

} // namespace

/// Always safe: it is the definition, by the kernel that a `pinv` alone would call.
Expr Rules::findKnownPseudoinverse(Expr wanted) {
  for (const auto &[kind, matrix, left, middle, right] : options.knownFactors) {
    const Expr whole = pool.ungroup(wanted);
    if (kind != Known::Svd || (whole != matrix && whole != pool.transpose(matrix)))
      continue;
    const Exprs operands{middle, left};
    const Expr result =
        pool.product({right, factorize(pool, Decomposition::Reciprocals, operands).front(),
                      pool.transpose(left)});
    return whole == matrix ? result : pool.transpose(result);
  }
  return nullptr;
}

/// Guarded: orthogonal factors are accurate beside the norm of the matrix, where Cholesky and LU
/// keep its small rows.
void Rules::addKnownInverse(Alternatives &alternatives, Expr chain, Expr inverse) {
  const std::optional<Factored> factored = find(pool, inverse->operand(), options.knownFactors);
  if (!factored)
    return;
  const Expr matrix = withoutGroup(inverse->operand());
  const Expr cheap = factored->invert(pool);
  addRewrite(alternatives, chain, substitute(pool, chain, {{{inverse}, cheap}}), rule,
             testInverseClosely(pool, matrix, cheap));
}

/// Guarded, for the same reason. The factors tell the sign only if the outer two are the same.
void Rules::addKnownDeterminant(Alternatives &alternatives, Expr function) {
  const std::optional<Factored> factored = find(pool, function->operand(), options.knownFactors);
  if (!factored || (function->kind != Kind::Logdet && factored->left != factored->right))
    return;
  Exprs parts;
  for (const Expr factor : factored->core)
    parts.push_back(function->kind == Kind::Logdet ? pool.logdet(factor)
                    : function->kind == Kind::Det  ? pool.det(factor)
                                                   : pool.detSign(factor));
  const Expr matrix = withoutGroup(function->operand());
  addRewrite(alternatives, function,
             function->kind == Kind::Logdet ? pool.sum(parts) : pool.product(parts), rule,
             testInverseClosely(pool, matrix, factored->invert(pool)));
}

} // namespace texc::la
