// Recognises products that are equal up to the names of their indices.
#include "compiler/Planning/Network/Network.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// A longer product is spelled as it stands, since the search takes cubic time.
constexpr std::size_t mostSearchedFactors = 12;

/// A spelling lists the factors, with their indices numbered as they appear. The signature is the
/// least of all spellings. That is a canonical labelling of a graph, and so takes a search, but
/// only where one tensor is a factor several times or is symmetric.
class LeastSpelling {
public:
  explicit LeastSpelling(const Network &network) : network(network) {}

  Signature find() {
    llvm::SmallVector<Indexed, 8> factors(network.factors.begin(), network.factors.end());
    llvm::stable_sort(factors,
                      [](const Indexed &a, const Indexed &b) { return a.expr->id < b.expr->id; });
    if (factors.size() <= mostSearchedFactors) {
      extend({}, {}, factors);
    } else {
      std::vector<unsigned> key;
      IndexList seen;
      for (const Indexed &factor : factors)
        llvm::append_range(key, spell(factor, seen));
      finish(key, planning::common(seen, network.result));
    }
    return std::move(least);
  }

private:
  using Word = llvm::SmallVector<unsigned, 8>;

  Word spell(const Indexed &factor, IndexList &seen) const {
    Word word{factor.expr->id};
    for (const Index index : factor.indices) {
      const unsigned number = llvm::find(seen, index) - seen.begin();
      if (number == seen.size())
        seen.push_back(index);
      word.push_back((2 * number) + (llvm::is_contained(network.result, index) ? 1 : 0));
    }
    return word;
  }

  /// Goes on with each of the factors that give the least next word. `rest` is sorted by tensor.
  void extend(const std::vector<unsigned> &key, const IndexList &seen, ArrayRef<Indexed> rest) {
    if (rest.empty())
      return finish(key, planning::common(seen, network.result));
    struct Next {
      std::size_t position;
      IndexList seen;
      Word word;
    };
    llvm::SmallVector<Next, 2> candidates;
    for (std::size_t position = 0; position < rest.size() && rest[position].expr == rest[0].expr;
         ++position) {
      Indexed factor = rest[position];
      const bool isSymmetric = factor.indices.size() == 2 && factor.expr->facts.symmetric;
      for (int turn = 0; turn < (isSymmetric ? 2 : 1); ++turn) {
        Next &next = candidates.emplace_back(position, seen);
        next.word = spell(factor, next.seen);
        std::ranges::reverse(factor.indices);
      }
    }
    const Word word = std::ranges::min_element(candidates, std::less(), &Next::word)->word;
    std::vector<unsigned> longer = key;
    llvm::append_range(longer, word);
    for (const Next &next : candidates) {
      if (next.word != word || spellingsLeft == 0)
        continue;
      llvm::SmallVector<Indexed, 8> others(rest);
      others.erase(others.begin() + next.position);
      extend(longer, next.seen, others);
    }
  }

  void finish(const std::vector<unsigned> &key, const IndexList &open) {
    --spellingsLeft;
    if (key == least.key)
      least.isSymmetric |= open.size() == 2 && open != least.open;
    else if (least.key.empty() || key < least.key)
      least = {key, open};
  }

  const Network &network;
  Signature least;
  int spellingsLeft = 120;
};

} // namespace

Signature findSignature(const Network &network) { return LeastSpelling(network).find(); }

} // namespace texc::la
