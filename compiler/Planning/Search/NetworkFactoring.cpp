// Pulls common factors out of sums in index notation: T A + T B becomes T (A + B).
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <queue>

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// A term, seen as one of its factors times the rest.
struct Split {
  std::size_t term;
  Indexed factor;
  /// Its result has the indices that the factor or the term's own result has.
  Network rest;
  /// The indices of the term's own result.
  IndexList result;
  /// The flops that computing only `rest` would save.
  double saving;
};

/// The splits of different terms whose rests can be added up.
using Family = std::vector<Split>;

double countFlops(const Network &network) {
  // Adding one tensor to another is bound by memory, and so costs more than its one flop.
  constexpr double flopsPerAddition = 4;
  if (network.factors.size() == 1)
    return flopsPerAddition * planning::volume(indicesOf(network.factors), network.extents);
  return findOrder(network.hypergraph())->flops;
}

/// Equal within a family.
std::vector<unsigned> keyOf(const Split &split) {
  const IndexList all = planning::joined({split.result, split.factor.indices});
  std::vector<unsigned> key{split.factor.expr->id};
  for (const Index index : split.factor.indices)
    key.push_back(llvm::find(all, index) - all.begin());
  for (const Index index : all)
    key.push_back(llvm::is_contained(split.rest.result, index) ? 1 : 0);
  return key;
}

/// Never: merging stored terms, which may cancel against those between them; moving a division; or
/// pulling out an inverse, as in inv(A)*b + inv(A)*(b - A*x), whose second term corrects the first.
std::vector<Family> findFamilies(Pool &pool, ArrayRef<Expr> terms) {
  constexpr std::size_t mostFactors = 8;
  std::map<std::vector<unsigned>, Family> families;
  for (auto [position, term] : llvm::enumerate(terms)) {
    const auto [coefficient, body] = pool.split(term);
    const Network whole = flatten(pool, body);
    if (whole.factors.size() < 2 || whole.factors.size() > mostFactors || !whole.sums() ||
        divides(coefficient))
      continue;
    const double flops = countFlops(whole);
    for (auto [place, factor] : llvm::enumerate(whole.factors)) {
      Split split{position, factor, whole, whole.result, 0};
      split.rest.factors.erase(split.rest.factors.begin() + place);
      split.rest.result = whole.significant(planning::common(
          planning::joined({whole.result, factor.indices}), indicesOf(split.rest.factors)));
      split.saving = flops - countFlops(split.rest);
      split.rest.factors.push_back({coefficient});
      Family &family = families[keyOf(split)];
      if (split.saving > 0 && withoutTranspose(factor.expr)->kind != Kind::Inverse &&
          (family.empty() || family.back().term != position))
        family.push_back(std::move(split));
    }
  }
  std::vector<Family> found;
  for (Family &family : llvm::make_second_range(families))
    if (family.size() > 1)
      found.push_back(std::move(family));
  return found;
}

double countSaving(const Family &family) {
  if (family.size() < 2)
    return 0;
  const Split &first = family.front();
  double saving =
      -countFlops(first.rest.with({first.factor, {nullptr, first.rest.result}}, first.result));
  for (const Split &split : family)
    saving += split.saving;
  return saving;
}

/// Families with no term in common, taken greedily by what they save.
std::vector<Family> chooseFamilies(std::vector<Family> families, std::size_t termCount) {
  std::priority_queue<std::pair<double, std::ptrdiff_t>> queue;
  for (auto [position, family] : llvm::enumerate(families))
    queue.emplace(countSaving(family), -static_cast<std::ptrdiff_t>(position));
  std::vector<Family> chosen;
  llvm::BitVector isTaken(termCount);
  while (!queue.empty() && queue.top().first > 0) {
    const std::ptrdiff_t rank = queue.top().second;
    queue.pop();
    Family &family = families[-rank];
    if (std::erase_if(family, [&](const Split &split) { return isTaken[split.term]; }) > 0) {
      queue.emplace(countSaving(family), rank);
      continue;
    }
    for (const Split &split : family)
      isTaken.set(split.term);
    chosen.push_back(std::move(family));
  }
  return chosen;
}

/// Always safe: the error of A (X + Y) is of the order of |A| (|X| + |Y|), as for A X + A Y.
Expr pullOut(Pool &pool, const Family &family) {
  Exprs rests;
  for (const Split &split : family)
    rests.push_back(pool.contract(split.rest));
  const Split &first = family.front();
  return pool.contract(
      first.rest.with({first.factor, {pool.sum(rests), first.rest.result}}, first.result));
}

} // namespace

/// Each family becomes a sum of its own, so that the search decides about each apart: factoring one
/// may cost the sharing of its terms.
void Rules::addNetworkFactorings(Alternatives &alternatives, Expr sum) {
  const ArrayRef<Expr> terms = sum->operands;
  if (llvm::none_of(terms, [&](Expr term) {
        return withoutTranspose(pool.split(term).body)->kind == Kind::Network;
      }))
    return;
  const std::vector<Family> families = chooseFamilies(findFamilies(pool, terms), terms.size());
  if (families.empty())
    return;
  if (families.front().size() == terms.size()) {
    return addRewrite(alternatives, sum, pullOut(pool, families.front()),
                      "a common factor comes out of the sum");
  }
  Exprs parts(terms);
  for (const Family &family : families) {
    Exprs members;
    for (const Split &split : family)
      members.push_back(std::exchange(parts[split.term], nullptr));
    parts[family.front().term] = pool.sum(members);
  }
  llvm::erase(parts, nullptr);
  alternatives.push_back(addition(sum, parts));
}

} // namespace texc::la
