#include "compiler/Planning/Kernels/Contraction/Reuse.h"

#include "compiler/Planning/Kernels/Contraction/Subproduct.h"

#include "llvm/ADT/MapVector.h"

#include <bit>
#include <map>

namespace texc::planning {
namespace {

/// Longer products are left alone, and larger groups are cut.
constexpr size_t mostFactors = 11;
constexpr size_t mostMembers = 16;
/// Up to this many terms are split in every way. More are split only between neighbours.
constexpr int mostFreelySplit = 6;
/// With more partial products to choose from, only the longest are tried.
constexpr size_t mostCandidates = 15;

/// Numbers the distinct partial products. That of the anchor alone is 0.
using Key = unsigned;
/// A set of the members of a group, or of the factors of a term.
using Mask = unsigned;

/// A term, with its anchor first.
struct Member {
  struct Part {
    Mask factors;
    IndexList open;
  };

  TensorId tensor;
  size_t term;
  std::vector<Factor> factors;
  std::map<Key, Part> parts = {};
  Key whole = 0;

  /// The factors of the partial product `to`, given that `holder` holds `from`.
  std::vector<Factor> extend(Key from, TensorId holder, Key to) const {
    std::vector<Factor> product{{holder, parts.at(from).open}};
    for (auto [position, factor] : llvm::enumerate(factors))
      if (((parts.at(to).factors & ~parts.at(from).factors) >> position & 1) != 0)
        product.push_back(factor);
    return product;
  }
};

/// The terms that have one anchor.
class Group {
public:
  Group(TensorProgram &program, ReuseModel &model, std::vector<Member> terms)
      : program(program), model(model), members(std::move(terms)), all((1U << members.size()) - 1) {
    for (Member &member : members)
      addParts(member);
    examples[0] = members.front().factors.front().tensor;
  }

  /// Plans with each unit of size costing `price`.
  ReuseModel::Estimate plan(double price) {
    this->price = price;
    choices.clear();
    return solve(all, 0).total;
  }

  /// Carries out the last plan.
  ///
  /// Always safe: it only orders and shares products.
  void apply(std::vector<TensorId> &shared) { apply(all, 0, examples[0], shared); }

private:
  /// A set of members goes on to the partial product `next`, and then splits into `left` and the
  /// rest.
  struct Choice {
    ReuseModel::Estimate total;
    Key next;
    Mask left = 0;
  };

  void addParts(Member &member) {
    const IndexList &result = program.tensors[member.tensor].definition->indices;
    member.parts[0] = {1, member.factors.front().indices};
    for (Mask mask = 3; mask < 1U << member.factors.size(); mask += 2) {
      std::vector<Factor> inside;
      IndexList kept = result;
      for (auto [position, factor] : llvm::enumerate(member.factors))
        if ((mask >> position & 1) != 0)
          inside.push_back(factor);
        else
          kept.append(factor.indices);
      Subproduct part = identify(inside, kept);
      member.whole = keys.try_emplace(std::move(part.key), keys.size() + 1).first->second;
      member.parts.try_emplace(member.whole, mask, std::move(part.open));
    }
  }

  const Member &first(Mask set) const { return members[std::countr_zero(set)]; }

  TensorId define(const Member &member, Key from, TensorId holder, Key to) {
    return program.define({member.parts.at(to).open, {{{}, member.extend(from, holder, to)}}});
  }

  ReuseModel::Estimate estimate(const Member &member, Key from, Key to) {
    if (from == to)
      return {};
    const auto [entry, isNew] = estimates.try_emplace({from, to});
    if (isNew) {
      const TensorId tensor = define(member, from, examples.at(from), to);
      examples.try_emplace(to, tensor);
      entry->second = model.estimate(program, tensor);
    }
    return entry->second;
  }

  /// `from`, and the partial products beyond it that every member of `set` has.
  std::vector<Key> findCandidates(Mask set, Key from) const {
    std::vector<Key> candidates;
    int longest = 0;
    const auto length = [&](Key key) { return std::popcount(first(set).parts.at(key).factors); };
    for (const Key key : llvm::make_first_range(first(set).parts)) {
      bool isCommon = key != from;
      for (Mask rest = set; isCommon && rest != 0; rest &= rest - 1) {
        const std::map<Key, Member::Part> &parts = first(rest).parts;
        isCommon = parts.contains(key) && (parts.at(from).factors & ~parts.at(key).factors) == 0;
      }
      if (isCommon) {
        candidates.push_back(key);
        longest = std::max(longest, length(key));
      }
    }
    if (candidates.size() > mostCandidates || members.size() > mostFreelySplit + 1)
      std::erase_if(candidates, [&](Key key) { return length(key) < longest; });
    candidates.insert(candidates.begin(), from);
    return candidates;
  }

  /// Each has the first member of `set`, and lacks another.
  std::vector<Mask> findSplits(Mask set) const {
    std::vector<Mask> splits;
    const Mask rest = set & (set - 1);
    const bool isFree = std::popcount(all) <= mostFreelySplit;
    for (Mask right = rest; right != 0; right = (right - 1) & (isFree ? rest : right))
      splits.push_back(set & ~right);
    return splits;
  }

  const Choice &solve(Mask set, Key from) {
    if (const auto known = choices.find({set, from}); known != choices.end())
      return known->second;
    if (std::has_single_bit(set))
      return choices[{set, from}] = {{estimate(first(set), from, first(set).whole).cost}, from};

    const auto weigh = [&](const Choice &choice) {
      return choice.total.cost + (price * choice.total.size);
    };
    std::optional<Choice> best;
    for (const Key next : findCandidates(set, from)) {
      const ReuseModel::Estimate step = estimate(first(set), from, next);
      for (const Mask left : findSplits(set)) {
        Choice choice{step, next, left};
        for (const Mask side : {left, set & ~left}) {
          const ReuseModel::Estimate below = solve(side, next).total;
          choice.total = {choice.total.cost + below.cost, choice.total.size + below.size};
        }
        // Rounding must not make a plan with more intermediates look better.
        if (!best || weigh(choice) < weigh(*best) * (1 - 1e-9))
          best = choice;
      }
    }
    return choices[{set, from}] = *best;
  }

  void apply(Mask set, Key from, TensorId holder, std::vector<TensorId> &shared) {
    const Member &member = first(set);
    if (std::has_single_bit(set)) {
      if (from != 0)
        program.tensors[member.tensor].definition->terms[member.term].factors =
            member.extend(from, holder, member.whole);
      return;
    }
    const auto [total, next, left] = choices.at({set, from});
    if (next != from)
      holder = shared.emplace_back(define(member, from, holder, next));
    apply(left, next, holder, shared);
    apply(set & ~left, next, holder, shared);
  }

  TensorProgram &program;
  ReuseModel &model;
  std::vector<Member> members;
  const Mask all;
  double price = 0;
  std::map<std::vector<unsigned>, Key> keys;
  /// For each partial product, a tensor that stands for it in estimates. No result needs those.
  std::map<Key, TensorId> examples;
  std::map<std::pair<Key, Key>, ReuseModel::Estimate> estimates;
  std::map<std::pair<Mask, Key>, Choice> choices;
};

std::vector<Group> findGroups(TensorProgram &program, ReuseModel &model) {
  llvm::MapVector<TensorId, std::vector<Member>> byAnchor;
  for (const TensorId tensor : neededTensors(program)) {
    const Definition &definition = *program.tensors[tensor].definition;
    for (auto [position, term] : llvm::enumerate(definition.terms)) {
      if (term.factors.size() < 2 || term.factors.size() > mostFactors)
        continue;
      if (const std::optional<size_t> anchor =
              model.findAnchor(program, term, definition.indices)) {
        std::vector<Factor> factors = term.factors;
        std::swap(factors.front(), factors[*anchor]);
        byAnchor[factors.front().tensor].push_back({tensor, position, factors});
      }
    }
  }
  std::vector<Group> groups;
  for (llvm::ArrayRef<Member> members : llvm::make_second_range(byAnchor))
    for (; members.size() > 1; members = members.drop_front(std::min(members.size(), mostMembers)))
      groups.emplace_back(program, model, members.take_front(mostMembers).vec());
  return groups;
}

} // namespace

std::vector<TensorId> shareProducts(TensorProgram &program, ReuseModel &model, double memory) {
  std::vector<Group> groups = findGroups(program, model);
  // Memory is given a price, which rises until the plan fits. The intermediates that save the least
  // for their size go first, and their work is fused into the terms that read them.
  for (double price = 0;;) {
    ReuseModel::Estimate total;
    for (Group &group : groups) {
      const ReuseModel::Estimate own = group.plan(price);
      total = {total.cost + own.cost, total.size + own.size};
    }
    if (total.size <= std::max(memory, 0.0))
      break;
    price = price == 0 ? (total.cost + 1e-9) / total.size / 256 : 1.5 * price;
  }
  std::vector<TensorId> shared;
  for (Group &group : groups)
    group.apply(shared);
  return shared;
}

} // namespace texc::planning
