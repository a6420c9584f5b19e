#include "compiler/Planning/Network/Order.h"
#include "compiler/Planning/Network/OrderTree.h"

#include <gtest/gtest.h>

#include <random>

using namespace texc::planning;

namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// A connected network with some open indices, and some that join three operands.
struct RandomNetwork {
  RandomNetwork(unsigned count, unsigned seed) {
    std::mt19937 random(seed);
    network.operands.resize(count);
    const auto addIndex = [&](std::initializer_list<size_t> holders, bool open) {
      for (const size_t holder : holders)
        network.operands[holder] = joined({network.operands[holder], Index(extents.size())});
      if (open)
        network.result.push_back(extents.size());
      extents.push_back({static_cast<int64_t>(2 + (random() % 8))});
    };
    for (size_t operand = 1; operand < count; ++operand)
      addIndex({operand, operand - 1 - (random() % std::min<size_t>(operand, 3))}, false);
    for (size_t extra = 0; extra < count / 3; ++extra) {
      const size_t first = random() % count;
      addIndex({first, (first + 1) % count, (first + 1 + (random() % 4)) % count}, false);
    }
    addIndex({random() % count}, true);
    addIndex({random() % count, random() % count}, true);
    network.extents = extents;
  }

  std::vector<Extent> extents;
  Hypergraph network;
};

/// Contracts two of `operands`, which become empty, into a new last one. Returns the flops.
double contract(std::vector<IndexList> &operands, size_t left, size_t right,
                const Hypergraph &network) {
  const IndexList all =
      joined({std::exchange(operands[left], {}), std::exchange(operands[right], {})});
  IndexList needed = network.result;
  for (const IndexList &other : operands)
    needed.append(other);
  operands.push_back(common(all, needed));
  return volume(all, network.extents) * (operands.back().size() < all.size() ? 2 : 1);
}

double bruteForce(const std::vector<IndexList> &operands, const Hypergraph &network) {
  double least = operands.size() == 1 ? 0 : unlimited;
  for (size_t right = 0; right < operands.size(); ++right)
    for (size_t left = 0; left < right; ++left) {
      std::vector<IndexList> rest = operands;
      const double flops = contract(rest, left, right, network);
      rest.erase(rest.begin() + right);
      rest.erase(rest.begin() + left);
      least = std::min(least, flops + bruteForce(rest, network));
    }
  return least;
}

/// Checks that `order` uses each operand once, and has the flops and the peak that it claims.
void replay(const Order &order, const Hypergraph &network) {
  ASSERT_EQ(order.steps.size() + 1, network.operands.size());
  std::vector<IndexList> operands = network.operands;
  std::vector<double> held(operands.size());
  std::vector<int> uses(2 * operands.size());
  double flops = 0;
  double live = 0;
  double peak = 0;
  for (const auto &step : order.steps) {
    ASSERT_EQ(uses[step.first]++ + uses[step.second]++, 0);
    flops += contract(operands, step.first, step.second, network);
    held.push_back(&step == &order.steps.back() ? 0 : volume(operands.back(), network.extents));
    live += held.back();
    peak = std::max(peak, live);
    live -= held[step.first] + held[step.second];
  }
  EXPECT_DOUBLE_EQ(order.flops, flops);
  EXPECT_DOUBLE_EQ(order.peak, peak);
}

TEST(Order, MatchesBruteForce) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomNetwork random(2 + (seed % 5), seed);
    const Order order = *findOrder(random.network);
    replay(order, random.network);
    EXPECT_EQ(order.flops, bruteForce(random.network.operands, random.network)) << seed;
  }
}

TEST(Order, FindsAnOuterProductThatPays) {
  const std::vector<Extent> extents{{2}, {3}, {1000}};
  const Order order = *findOrder({extents, {{0, 1, 2}, {0}, {1}}, {2}});
  EXPECT_EQ(order.steps.front(), std::pair(1U, 2U));
}

TEST(Order, TradesFlopsForMemory) {
  int traded = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomNetwork random(7, seed);
    const Order free = *findOrder(random.network);
    EXPECT_EQ(findOrder(random.network, free.peak)->flops, free.flops);
    EXPECT_FALSE(findOrder(random.network, 0));
    if (const std::optional<Order> tight = findOrder(random.network, free.peak - 1)) {
      replay(*tight, random.network);
      EXPECT_LT(tight->peak, free.peak);
      EXPECT_GE(tight->flops, free.flops);
      ++traded;
    }
  }
  EXPECT_GT(traded, 5);
}

TEST(Order, SearchesForLargeNetworksComeCloseToTheOptimum) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const RandomNetwork random(12, seed);
    const double optimum = findOrder(random.network)->flops;
    const IndexSets sets(random.network);
    double heuristic = unlimited;
    for (const OrderTree &tree : searchHeuristically(sets, unlimited))
      heuristic = std::min(heuristic, toOrder(tree, sets).flops);
    for (const double flops :
         {heuristic, toOrder(*searchConnected(sets, 2 * optimum), sets).flops}) {
      EXPECT_GE(flops, optimum) << seed;
      EXPECT_LE(flops, 1.1 * optimum) << seed;
    }
  }
}

TEST(Order, HandlesAHundredOperands) {
  const RandomNetwork random(100, 1);
  const Order order = *findOrder(random.network);
  replay(order, random.network);
  EXPECT_LT(order.flops, 1e9);
}

} // namespace
