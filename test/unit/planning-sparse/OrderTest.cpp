// Compares the steps of a product with every other way to split it.
#include "compiler/Planning/Kernels/Sparse/Order.h"
#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "test/unit/planning-sparse/Reference.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace texc::sparse::test {
namespace {

/// The time of one kernel for all of `part`. Adds its result to `rest`.
double runKernel(const Product &part, Product &rest) {
  const Setting setting;
  Factor &value = rest.factors.emplace_back(part.result, part.inferSparsity());
  if (part.getSparseIndices().none()) {
    IndexSet indices;
    double moved = part.storage(value);
    for (const Factor &factor : part.factors) {
      indices |= toSet(factor.indices);
      moved += part.storage(factor);
    }
    return setting.machine.seconds(2 * part.size(indices), moved);
  }
  const Candidate best = rankCandidates(part, {value.sparsity.has_value()}, setting).front();
  if (value.sparsity)
    value.sparsity->made = best.nest.resultLayout;
  return best.cost.seconds;
}

double plannedSeconds(Product product) {
  double seconds = 0;
  for (const Step &step : orderProduct(product, {})) {
    Product part{product.extents, {}, step.result};
    for (const int operand : step.operands)
      part.factors.push_back(product.factors[operand]);
    seconds += runKernel(part, product);
  }
  return seconds;
}

/// Tries every set of factors as the first kernel, and so every tree with every choice of fusions.
double leastSeconds(const Product &product) {
  const unsigned all = (1U << product.factors.size()) - 1;
  Product unused;
  double least = runKernel(product, unused);
  for (unsigned set = 1; set < all; ++set) {
    if (std::has_single_bit(set))
      continue;
    Product part{product.extents, {}, {}};
    Product rest{product.extents, {}, product.result};
    for (auto [position, factor] : llvm::enumerate(product.factors))
      ((set >> position & 1) ? part : rest).factors.push_back(factor);
    IndexSet needed = toSet(product.result);
    for (const Factor &factor : rest.factors)
      needed |= toSet(factor.indices);
    for (const Factor &factor : part.factors)
      for (const int index : factor.indices)
        if (needed[index] && !llvm::is_contained(part.result, index))
          part.result.push_back(index);
    const double first = runKernel(part, rest);
    if (first < least)
      least = std::min(least, first + leastSeconds(rest));
  }
  return least;
}

TEST(Order, StepsComputeTheProduct) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    // The last are too long for the exhaustive search.
    Product product = randomProduct(
        random, {.mostFactors = trial < 280 ? 6 : 15, .mostSparseFactors = 3, .isTiny = true});
    SCOPED_TRACE(describe(product));
    std::vector<Tensor> tensors = randomTensors(random, product);
    const Tensor expected = multiply(product, tensors);
    for (const Step &step : orderProduct(product, {})) {
      Product part{product.extents, {}, step.result};
      std::vector<Tensor> operands;
      for (const int operand : step.operands) {
        part.factors.push_back(product.factors.at(operand));
        operands.push_back(tensors.at(operand));
      }
      tensors.push_back(multiply(part, operands));
      product.factors.push_back({step.result});
    }
    ASSERT_EQ(tensors.back(), expected);
  }
}

// The search ranks pairs by a simpler model than that of whole nests, so it is not exact.
TEST(Order, IsCloseToTheBestOfAllSplits) {
  constexpr int trials = 300;
  std::mt19937 random(2);
  double logarithms = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Product product = randomProduct(random, {.mostFactors = 4, .mostSparseFactors = 3});
    const double ratio = plannedSeconds(product) / leastSeconds(product);
    EXPECT_LT(ratio, 4) << describe(product);
    logarithms += std::log(ratio);
  }
  EXPECT_LT(std::exp(logarithms / trials), 1.1);
}

} // namespace
} // namespace texc::sparse::test
