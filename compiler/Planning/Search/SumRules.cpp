// The ways to compute a sum other than term by term.
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <set>

using llvm::ArrayRef;

namespace texc::la {

static Exprs chainOf(Pool &pool, Expr term) { return factorsOf(pool.split(term).body); }

/// The terms, by their first factor.
static llvm::MapVector<Expr, Exprs> groupByFirstFactor(Pool &pool, ArrayRef<Expr> terms) {
  llvm::MapVector<Expr, Exprs> groups;
  for (const Expr term : terms)
    groups[chainOf(pool, term).front()].push_back(term);
  return groups;
}

static Exprs commonPrefix(Pool &pool, ArrayRef<Expr> terms) {
  Exprs prefix = chainOf(pool, terms.front());
  for (const Expr term : terms) {
    const Exprs factors = chainOf(pool, term);
    prefix.erase(std::ranges::mismatch(prefix, factors).in1, prefix.end());
  }
  return prefix;
}

/// Whether the terms may be added up without their first `length` factors.
/// Never: where a tail holds a sum, as in inv(A)*b + inv(A)*(b - A*x), whose second term corrects
/// the first; where a tail would take a division; or for X - e*e'*X, which is exact as it stands.
static bool mayAddTails(Pool &pool, ArrayRef<Expr> terms, std::size_t length) {
  return terms.size() == 1 || llvm::none_of(terms, [&](Expr term) {
           const Exprs factors = chainOf(pool, term);
           return divides(pool.split(term).coefficient) ||
                  (factors.size() == length && !pool.hasRoundedTerm(terms)) ||
                  llvm::any_of(llvm::drop_begin(factors, length),
                               [](Expr factor) { return factor->kind == Kind::Sum; });
         });
}

/// The sum of the terms, each without its first `length` factors.
static Expr sumOfTails(Pool &pool, ArrayRef<Expr> terms, std::size_t length) {
  Exprs tails;
  for (const Expr term : terms) {
    const Exprs factors = chainOf(pool, term);
    const Extent columns = term->shape.columns;
    tails.push_back(pool.scale(pool.split(term).coefficient,
                               factors.size() == length
                                   ? pool.identity({columns, columns})
                                   : pool.subchain(ArrayRef(factors).drop_front(length))));
  }
  return pool.sum(tails);
}

/// Sums equal to that of `terms` in which terms that begin alike have become one.
static Exprs factorFromLeft(Pool &pool, ArrayRef<Expr> terms) {
  Exprs results;
  for (const bool wholePrefix : {true, false}) {
    const auto factor = [&](ArrayRef<Expr> group) {
      const Exprs prefix = commonPrefix(pool, group);
      const std::size_t length = wholePrefix ? prefix.size() : 1;
      if (!mayAddTails(pool, group, length))
        return pool.sum(group);
      return pool.product(
          join(ArrayRef(prefix).take_front(length), sumOfTails(pool, group, length)));
    };
    const auto factorOnly = [&](ArrayRef<Expr> group) {
      results.push_back(pool.sum(join(without(terms, group), factor(group))));
    };
    Exprs together;
    for (const auto &[first, group] : groupByFirstFactor(pool, terms)) {
      together.push_back(group.size() == 1 ? group.front() : factor(group));
      if (group.size() == 1 || terms.size() > longestPermutedSum)
        continue;
      factorOnly(group);
      if (group.size() > 2 && wholePrefix)
        for (const Expr spared : group)
          factorOnly(without(group, spared));
    }
    if (together.size() < terms.size())
      results.push_back(pool.sum(together));
  }
  return results;
}

/// Always safe: A*(B + C) has the bound eps |A| |B + C|, which is no larger than that of A*B + A*C.
void Rules::addFactorings(Alternatives &alternatives, Expr sum) {
  llvm::SetVector<Expr> forms;
  forms.insert_range(factorFromLeft(pool, sum->operands));
  Exprs transposes;
  for (const Expr term : sum->operands)
    transposes.push_back(pool.transpose(term));
  for (const Expr form : factorFromLeft(pool, transposes))
    forms.insert(pool.transpose(form));
  for (const Expr form : forms)
    addRewrite(alternatives, sum, form, "a common factor comes out of the sum");
}

/// Terms that begin with P, together with their transposes, are P H + H' P'. A symmetric term is
/// its own transpose, and gives half of itself to H.
/// Always safe: it is a common factor, and one triangle of a symmetric result.
void Rules::addSymmetricFactorings(Alternatives &alternatives, Expr sum) {
  if (!sum->isSquare() || sum->isBanded() || sum->facts.isDiagonal())
    return;
  for (const auto &[first, group] : groupByFirstFactor(pool, sum->operands)) {
    Exprs halves;
    Exprs covered;
    for (const Expr term : group) {
      const Expr twin = pool.transpose(term);
      if (chainOf(pool, term).size() < 2 || !llvm::is_contained(sum->operands, twin) ||
          llvm::is_contained(covered, term))
        continue;
      halves.push_back(twin == term ? pool.scale(0.5, term) : term);
      covered.push_back(term);
      if (twin != term)
        covered.push_back(twin);
    }
    if (covered.size() < 2)
      continue;
    if (const Exprs rest = without(sum->operands, covered); !rest.empty()) {
      alternatives.push_back(addition(sum, {pool.sum(rest), pool.sum(covered)}));
      continue;
    }
    const Exprs prefix = commonPrefix(pool, halves);
    for (std::size_t length = 1; length <= prefix.size(); ++length)
      if (llvm::all_of(halves, [&](Expr half) { return chainOf(pool, half).size() > length; }) &&
          mayAddTails(pool, halves, length))
        alternatives.push_back(symmetricProduct(pool.subchain(ArrayRef(prefix).take_front(length)),
                                                pool.transpose(sumOfTails(pool, halves, length)),
                                                "the terms are a product plus its transpose"));
  }
}

/// The factor that turns the term `from` into `to`, or null.
static Expr ratio(Pool &pool, Expr to, Expr from) {
  const Term target = pool.split(to);
  const Term source = pool.split(from);
  if (to == from)
    return pool.constant(1);
  if (target.body != source.body || !source.coefficient->isConstant())
    return nullptr;
  return pool.scale(pool.inverse(source.coefficient), target.coefficient);
}

/// The written sums that may have two terms in common with `sum`, in the order of `written`.
Exprs Rules::findKindredSums(Expr sum) {
  // In a long program, every line may add the same few terms.
  constexpr std::size_t mostSumsOfTerm = 64;
  const auto keyOf = [&](Expr term) { return pool.representative(pool.split(term).body); };
  for (; indexed < written.size(); ++indexed)
    if (written[indexed]->kind == Kind::Sum)
      for (const Expr term : written[indexed]->operands)
        sumsByTerm[keyOf(term)].push_back(indexed);

  llvm::SmallVector<ArrayRef<std::size_t>> lists;
  for (const Expr term : sum->operands)
    if (const auto found = sumsByTerm.find(keyOf(term)); found != sumsByTerm.end())
      lists.push_back(found->second);
  // A sum that is in two lists is in one that is not the longest.
  if (!lists.empty())
    lists.erase(std::ranges::max_element(lists, {}, &ArrayRef<std::size_t>::size));
  std::set<std::size_t> positions;
  for (const ArrayRef<std::size_t> list : lists)
    positions.insert(list.begin(), list.take_front(mostSumsOfTerm).end());
  Exprs sums;
  for (const std::size_t position : positions)
    if (written[position] != sum)
      sums.push_back(written[position]);
  return sums;
}

/// Sets apart the terms that `sum` has in common with another sum, up to a factor. Both sums take
/// the coefficients of the older one, and so arrive at the same expression.
/// Always safe: the terms of a Sum may be added in any order.
void Rules::addCommonSums(Alternatives &alternatives, Expr sum) {
  for (const Expr known : findKindredSums(sum)) {
    for (const Expr other :
         known->facts.symmetric ? Exprs{known} : Exprs{known, pool.transpose(known)}) {
      const bool older = known->id < sum->id;
      llvm::MapVector<Expr, std::pair<Exprs, Exprs>> byRatio;
      for (const Expr own : sum->operands)
        for (const Expr foreign : other->operands)
          if (const Expr factor = older ? ratio(pool, own, foreign) : ratio(pool, foreign, own)) {
            byRatio[factor].first.push_back(own);
            byRatio[factor].second.push_back(foreign);
          }
      for (const auto &[factor, matched] : byRatio) {
        const auto &[own, foreign] = matched;
        const Expr common = older ? pool.scale(factor, pool.sum(foreign)) : pool.sum(own);
        if (own.size() < 2 || common == sum)
          continue;
        Exprs terms = without(sum->operands, own);
        terms.push_back(common);
        alternatives.push_back(addition(sum, terms));
      }
    }
  }
}

/// Always safe: it adds a rounding error of a*I, as large as the sum has on its diagonal.
Expr conjugateForm(Pool &pool, Expr sum) {
  if (sum->kind != Kind::Sum)
    return nullptr;
  Expr outer = nullptr;
  Exprs inner;
  for (const Expr term : sum->operands) {
    const Exprs factors = chainOf(pool, term);
    if (factors.front()->isIdentity()) {
      inner.push_back(term);
      continue;
    }
    outer = outer ? outer : factors.front();
    if (factors.size() < 3 || factors.front() != outer || !outer->facts.isOrthogonal() ||
        factors.back() != pool.transpose(outer))
      return nullptr;
    inner.push_back(pool.scale(pool.split(term).coefficient,
                               pool.subchain(ArrayRef(factors).drop_front().drop_back())));
  }
  return pool.product({outer, pool.sum(inner), pool.transpose(outer)});
}

} // namespace texc::la
