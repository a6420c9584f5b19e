// Compares the steps of a product with every other way to split it.
#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "compiler/Planning/Search/Limits.h"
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

/// The search's plan for a product, followed step by step.
class Planned {
public:
  explicit Planned(const Product &product) {
    la::Network network;
    for (const Extent &extent : product.extents)
      network.addIndex(extent);
    for (const Factor &factor : product.factors) {
      const la::IndexList indices(factor.indices.begin(), factor.indices.end());
      const la::Shape shape = pool.shapeOf(network.extentsOf(indices));
      network.factors.push_back({factor.sparsity
                                     ? pool.sparseOperand(factor.tensor, shape, *factor.sparsity)
                                     : pool.operand(factor.tensor, shape),
                                 indices});
    }
    network.result.assign(product.result.begin(), product.result.end());
    root = pool.contract(network);
    plan = la::planNests(pool, root, {}, std::numeric_limits<double>::infinity()).plan;
  }

  Tensor evaluate(llvm::ArrayRef<Tensor> operands) { return evaluate(root, operands); }

  /// With each sparse intermediate in the layout that its kernel really gives it.
  double seconds() {
    double total = 0;
    run(root, total);
    return total;
  }

private:
  /// The step that computes `expr`, whose result has the modes of that.
  la::Network findStep(la::Expr expr) {
    const la::Plan::Entry entry = (*plan)[expr];
    const la::Alternative &alternative = entry.alternative;
    la::Network step;
    if (alternative.method == la::Method::Rewrite) {
      for (const Extent &extent : pool.modesOf(entry.expr->shape))
        step.result.push_back(step.addIndex(extent));
      step.factors = {{alternative.operands.front(), step.result}};
    } else if (alternative.method == la::Method::Nest) {
      step = *alternative.nest;
    } else if (entry.expr->kind == la::Kind::Times) {
      for (const la::Expr scalar : entry.expr->operands)
        step.factors.push_back({scalar});
    } else {
      step = entry.expr->kind == la::Kind::Network ? pool.networkOf(entry.expr)
                                                   : flatten(pool, entry.expr);
    }
    if (entry.expr != expr)
      std::ranges::reverse(step.result);
    return step;
  }

  static Product toProduct(const la::Network &step) {
    Product product{
        {step.extents.begin(), step.extents.end()}, {}, {step.result.begin(), step.result.end()}};
    for (const la::Indexed &factor : step.factors)
      product.factors.push_back({{factor.indices.begin(), factor.indices.end()}});
    return product;
  }

  Tensor evaluate(la::Expr expr, llvm::ArrayRef<Tensor> operands) {
    if (expr->kind == la::Kind::Operand)
      return operands[expr->parameters[0]];
    const la::Network step = findStep(expr);
    std::vector<Tensor> inputs;
    for (const la::Indexed &factor : step.factors)
      inputs.push_back(evaluate(factor.expr, operands));
    return multiply(toProduct(step), inputs);
  }

  /// Adds the time that `expr` takes, and returns its sparsity.
  std::optional<Sparsity> run(la::Expr expr, double &total) {
    const la::Plan::Entry entry = (*plan)[expr];
    if (entry.expr->kind == la::Kind::Operand)
      return pool.sparsityOf(entry.expr) ? std::optional(*pool.sparsityOf(entry.expr))
                                         : std::nullopt;
    if (entry.alternative.method != la::Method::Nest) {
      total += entry.alternative.seconds;
      std::optional<Sparsity> sparsity;
      for (const la::Expr input : plan->inputsOf(entry.alternative))
        sparsity = run(input, total);
      return pool.sparsityOf(expr) ? sparsity : std::nullopt;
    }
    la::Network step = *entry.alternative.nest;
    for (const la::Indexed &factor : step.factors)
      if (factor.indices.empty())
        run(factor.expr, total);
    llvm::erase_if(step.factors, [](const la::Indexed &factor) { return factor.indices.empty(); });
    Product part = toProduct(step);
    for (auto [factor, operand] : llvm::zip_equal(part.factors, step.factors))
      factor.sparsity = run(operand.expr, total);
    Product rest;
    total += runKernel(part, rest);
    return rest.factors.front().sparsity;
  }

  la::Pool pool;
  la::Expr root;
  std::unique_ptr<la::Plan> plan;
};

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
    const Product product = randomProduct(
        random, {.mostFactors = trial < 280 ? 6 : 15, .mostSparseFactors = 3, .isTiny = true});
    const std::vector<Tensor> tensors = randomTensors(random, product);
    ASSERT_EQ(Planned(product).evaluate(tensors), multiply(product, tensors)) << describe(product);
  }
}

// The search shuns plans that would be ruinous if the counts of entries were wrong, so it is not
// exact.
TEST(Order, IsCloseToTheBestOfAllSplits) {
  constexpr int trials = 300;
  std::mt19937 random(2);
  double logarithms = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Product product = randomProduct(random, {.mostFactors = 4, .mostSparseFactors = 3});
    const double ratio = Planned(product).seconds() / leastSeconds(product);
    EXPECT_LT(ratio, 4) << describe(product);
    logarithms += std::log(ratio);
  }
  EXPECT_LT(std::exp(logarithms / trials), 1.1);
}

} // namespace
} // namespace texc::sparse::test
