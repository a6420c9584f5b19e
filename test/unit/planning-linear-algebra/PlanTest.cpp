#include "compiler/Planning/Search/Plan.h"

#include <gtest/gtest.h>

#include <random>

namespace texc::la {
namespace {

class PlanTest : public testing::Test {
protected:
  Expr matrix(std::int64_t rows, std::int64_t columns, const Facts &facts = {}) {
    const Expr expr = pool.operand(operands++, {{rows}, {columns}});
    pool.assume(expr, facts);
    return expr;
  }

  Exprs chain(llvm::ArrayRef<double> extents) {
    Exprs factors;
    for (std::size_t next = 1; next < extents.size(); ++next)
      factors.push_back(matrix(extents[next - 1], extents[next]));
    return factors;
  }

  double flops(llvm::ArrayRef<Expr> roots, const Options &options = {}) {
    return Plan(pool, roots, options).flops();
  }

  Pool pool;
  int operands = 0;
};

/// Tries every parenthesization.
double cheapestChain(llvm::ArrayRef<double> extents) {
  double best = extents.size() > 2 ? std::numeric_limits<double>::infinity() : 0;
  for (std::size_t split = 1; split + 1 < extents.size(); ++split)
    best = std::min(best, cheapestChain(extents.take_front(split + 1)) +
                              cheapestChain(extents.drop_front(split)) +
                              (2 * extents.front() * extents[split] * extents.back()));
  return best;
}

TEST_F(PlanTest, OrdersChainsAsWellAsBruteForce) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<double> extents(3 + (round % 8));
    for (double &extent : extents)
      extent = 50 + (random() % 2000);
    const double best = cheapestChain(extents);
    EXPECT_NEAR(flops(pool.product(chain(extents))), best, 1e-3 * best);
  }
}

TEST_F(PlanTest, AVeryLongChainStartsFromItsVector) {
  std::vector<double> extents(201, 300);
  extents.push_back(1);
  EXPECT_EQ(flops(pool.product(chain(extents))), 200 * 2 * 300 * 300);
}

TEST_F(PlanTest, SharesAProductUpToTransposition) {
  const Exprs abcd = chain({500, 500, 500, 500, 500});
  const Expr first = pool.product({abcd[0], abcd[1], abcd[2]});
  const Expr second = pool.product({pool.transpose(abcd[2]), pool.transpose(abcd[1]), abcd[3]});
  EXPECT_EQ(flops({first, second}), 3 * 2 * 500.0 * 500 * 500);
  EXPECT_EQ(flops({first, second}, {.share = false}), 4 * 2 * 500.0 * 500 * 500);
}

TEST_F(PlanTest, SharesNothingThatCostsMoreThanItSaves) {
  const Expr both = pool.product(chain({400, 500, 600}));
  EXPECT_EQ(flops({pool.product({both, matrix(600, 1)}), pool.product({both, matrix(600, 1)})}),
            2 * 2 * ((400 * 500) + (500 * 600)));
}

TEST_F(PlanTest, SquaresRepeatedly) {
  const Exprs power(8, matrix(300, 300));
  EXPECT_EQ(flops(pool.product(power)), 3 * 2 * 300.0 * 300 * 300);
}

TEST_F(PlanTest, FactorizesOnceForAnInverseAndItsTranspose) {
  const Expr inverse = pool.inverse(matrix(900, 900));
  EXPECT_EQ(flops({pool.product({inverse, matrix(900, 1)}),
                   pool.product({pool.transpose(inverse), matrix(900, 1)})}),
            (2.0 * 900 * 900 * 900 / 3) + (4 * 900 * 900));
}

TEST_F(PlanTest, TakesAPartOfASumOutOfAProduct) {
  const Expr lowRank = pool.product(chain({1000, 10, 900}));
  const Expr sum = pool.sum({matrix(1000, 900), matrix(1000, 900), lowRank});
  const double dense = 2.0 * 1000 * 900 * 4;
  EXPECT_LT(flops(pool.product({sum, matrix(900, 4)})), 1.2 * dense);
}

TEST_F(PlanTest, TakesTheWoodburyIdentityOnlyWithAGuard) {
  const Expr u = matrix(2000, 10);
  const Expr diagonal = matrix(2000, 2000, {.lower = 0, .upper = 0, .definite = true});
  const Expr solution = pool.product(
      {pool.inverse(pool.sum({diagonal, pool.product({u, pool.transpose(u)})})), matrix(2000, 1)});
  EXPECT_LT(flops(solution, {.guarded = true}), 3e6);
  EXPECT_GT(flops(solution), 2000.0 * 2000 * 2000 / 3);
  EXPECT_GT(flops(solution, {.stable = true}), 2000.0 * 2000 * 2000 / 3);
}

TEST_F(PlanTest, DiagonalizesOnceForManyShifts) {
  const Expr symmetric = matrix(600, 600, {.symmetric = true});
  const Expr b = matrix(600, 1);
  Exprs solutions;
  for (int shift = 1; shift <= 80; ++shift)
    solutions.push_back(pool.product(
        {pool.inverse(pool.sum({symmetric, pool.scale(shift, pool.identity(symmetric->shape))})),
         b}));
  EXPECT_LT(flops(solutions, {.guarded = true}), 0.6 * flops(solutions));
}

} // namespace
} // namespace texc::la
