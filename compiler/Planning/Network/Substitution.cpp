#include "compiler/Planning/Network/Substitution.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

static Exprs transposeChain(Pool &pool, ArrayRef<Expr> factors) {
  Exprs result;
  for (const Expr factor : llvm::reverse(factors))
    result.push_back(pool.transpose(factor));
  return result;
}

bool occurs(Pool &pool, Expr chain, ArrayRef<Expr> pattern) {
  const Exprs factors = factorsOf(chain);
  return !std::ranges::search(factors, pattern).empty() ||
         !std::ranges::search(factors, transposeChain(pool, pattern)).empty();
}

Expr substitute(Pool &pool, Expr chain, ArrayRef<Substitution> given) {
  llvm::SmallVector<Substitution> substitutions;
  for (const Substitution &substitution : given)
    substitutions.append(
        {substitution,
         {transposeChain(pool, substitution.pattern), pool.transpose(substitution.replacement)}});
  const Exprs factors = factorsOf(chain);
  Exprs result;
  for (ArrayRef<Expr> rest = factors; !rest.empty();) {
    const auto *match = llvm::find_if(substitutions, [&](const Substitution &substitution) {
      return rest.take_front(substitution.pattern.size()) == ArrayRef(substitution.pattern);
    });
    const bool found = match != substitutions.end();
    result.push_back(found ? match->replacement : rest.front());
    rest = rest.drop_front(found ? match->pattern.size() : 1);
  }
  return pool.product(result);
}

} // namespace texc::la
