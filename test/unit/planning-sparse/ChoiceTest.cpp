// Compares the chosen formats and order of loops with the cheapest of all.
#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "test/unit/planning-sparse/Reference.h"

#include <gtest/gtest.h>

namespace texc::sparse::test {
namespace {

/// What a nest needs beyond the spare memory, and its time.
std::pair<double, double> rank(const Cost &cost, const Setting &setting) {
  return {std::max(cost.convertedBytes + cost.privateBytes - setting.spareBytes, 0.0),
          cost.seconds};
}

/// Whether each operand's levels start with the indices that the earlier operands have.
bool isConcordant(const Product &product, const Walk &walk) {
  IndexSet known;
  for (const auto &[number, layout] : walk.operands) {
    const Factor &factor = product.factors[number];
    const auto isKnown = [&](int mode) { return known.test(factor.indices[mode]); };
    if (!std::ranges::is_partitioned(layout.sparse, isKnown))
      return false;
    known |= factor.getSparseIndices();
  }
  return true;
}

void expectTheBestOfAllWalks(const Product &product, const Setting &setting) {
  SCOPED_TRACE(describe(product));
  const bool isSparse = product.inferSparsity().has_value();
  std::vector<std::pair<double, double>> ranks;
  for (const Walk &walk : allWalks(product, isSparse))
    if (isConcordant(product, walk))
      ranks.push_back(
          rank(estimate(product, walk, buildNest(product, walk, isSparse), setting), setting));
  const auto [excess, seconds] = std::ranges::min(ranks);

  const std::vector<Candidate> candidates =
      rankCandidates(product, {.isSparse = isSparse, .ordering = Ordering::None}, setting);
  const auto rankOf = [&](const Candidate &candidate) { return rank(candidate.cost, setting); };
  EXPECT_TRUE(std::ranges::is_sorted(candidates, {}, rankOf));
  EXPECT_EQ(rankOf(candidates.front()).first, excess);
  EXPECT_NEAR(rankOf(candidates.front()).second / seconds, 1, 1e-9);
}

TEST(Choice, FindsTheBestWalkOfOneSparseFactor) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial)
    expectTheBestOfAllWalks(randomProduct(random, {.mostFactors = 4, .mostSparseFactors = 1}), {});
}

TEST(Choice, FindsTheBestConcordantWalkOfSeveralSparseFactors) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial)
    expectTheBestOfAllWalks(randomProduct(random, {.mostFactors = 4, .mostSparseFactors = 3}), {});
}

TEST(Choice, FindsTheBestWalkThatFitsInMemory) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    Product product = randomProduct(random, {.mostFactors = 4, .mostSparseFactors = 1});
    Factor &factor = product.factors.front();
    if (factor.sparsity->modes.size() == factor.indices.size())
      factor.sparsity->cached = {getNaturalLayout({}, factor.indices.size())};
    expectTheBestOfAllWalks(product, {.spareBytes = 1e5});
  }
}

} // namespace
} // namespace texc::sparse::test
