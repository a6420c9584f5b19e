// Recognises normal equations, and solves them by QR.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Network/Substitution.h"
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// QR is the safe plan, and so cannot rely on the root of a matrix that rounding may have left
/// indefinite.
Expr definiteRoot(Pool &pool, Expr square) {
  return square->facts.definite ? squareRoot(pool, square) : nullptr;
}

/// A term B' M B as (C B)' (C B).
struct Gram {
  /// The factors of B' M.
  Exprs leading;
  /// C, with the root of the coefficient.
  Expr weight;
  Expr root;
};

std::optional<Gram> gramOf(Pool &pool, Expr term) {
  const auto [coefficient, body] = pool.split(term);
  const Exprs factors = factorsOf(body);
  const std::size_t half = pool.mirroredFactors(factors);
  if (half == 0 || !coefficient->facts.definite)
    return std::nullopt;
  const Expr outer = pool.subchain(ArrayRef(factors).take_back(half));
  const ArrayRef<Expr> inner = ArrayRef(factors).drop_front(half).drop_back(half);
  const Expr weight = inner.empty() ? pool.identity({outer->shape.rows, outer->shape.rows})
                                    : definiteRoot(pool, pool.subchain(inner));
  if (!weight)
    return std::nullopt;
  const Expr scale = pool.elementwise(Function::Sqrt, coefficient);
  return Gram{Exprs(ArrayRef(factors).drop_back(half)), pool.scale(pool.inverse(scale), weight),
              pool.product({scale, weight, outer})};
}

} // namespace

/// Always safe: QR perturbs each column, and with row pivoting each row, by a rounding error of its
/// own size, where the normal equations perturb their products.
Expr solveByQr(Pool &pool, Expr chain, Expr inverse) {
  const Exprs terms = termsOf(withoutGroup(inverse->operand()));
  if (inverse->kind != Kind::Inverse || terms.size() > 2 || inverse->operand()->isBanded())
    return nullptr;
  for (auto [position, term] : llvm::enumerate(terms)) {
    const std::optional<Gram> gram = gramOf(pool, term);
    if (!gram)
      continue;
    const Exprs pattern = join(inverse, gram->leading);
    Exprs qr;
    if (terms.size() == 1) {
      qr = factorize(pool, Decomposition::Qr, gram->root);
    } else {
      const Expr other = terms[1 - position];
      const std::optional<Gram> penalty = gramOf(pool, other);
      const Expr root = penalty ? penalty->root : definiteRoot(pool, other);
      if (!root || !occurs(pool, chain, pattern))
        continue;
      qr = factorize(pool, Decomposition::StackedQr, {gram->root, root});
    }
    const Expr solve = pool.inverse(qr[1]);
    // The stacked form has its rows back in their places.
    const Expr rows = qr.size() > 2 ? qr[2] : pool.constant(1);
    return substitute(pool, chain,
                      {{pattern, pool.product({solve, pool.transpose(qr[0]), rows, gram->weight})},
                       {{inverse}, pool.product({solve, pool.transpose(solve)})}});
  }
  return nullptr;
}

} // namespace texc::la
