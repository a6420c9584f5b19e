// Builds random expressions beside their literal values, and checks every inferred fact and every
// simplification against the numbers.
#include "Dense.h"

#include "compiler/Planning/Search/Printer.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

namespace texc::test {
namespace {

using la::Expr;
using la::Facts;
using la::Kind;

struct Sample {
  Expr expr;
  Dense value;
};

class Generator {
public:
  explicit Generator(unsigned seed) : random(seed) {}

  Sample generate(int rows, int columns, int depth) {
    // Meeting an earlier expression again is what makes things cancel and become symmetric.
    if (below(3) == 0)
      for (int tries = 0; tries < 4 && !samples.empty(); ++tries) {
        const Sample &earlier = samples[below(samples.size())];
        if (earlier.value.rows() == columns && earlier.value.columns() == rows && below(2) == 0)
          return transposed(earlier);
        if (earlier.value.rows() == rows && earlier.value.columns() == columns)
          return earlier;
      }
    return samples.emplace_back(depth == 0 ? operand(rows, columns)
                                           : combine(rows, columns, depth - 1));
  }

  /// The value of the simplified form.
  Dense evaluate(Expr expr) const {
    const auto fold = [&](Dense result, auto combine) {
      for (const Expr operand : expr->operands)
        result = combine(result, evaluate(operand));
      return result;
    };
    Dense one = Dense::identity(expr->rows(), expr->columns());
    switch (expr->kind) {
    case Kind::Operand:
      return operands[expr->parameters[0]];
    case Kind::Identity:
      return one;
    case Kind::Zero:
    case Kind::Sum:
      return fold(0 * one, std::plus());
    case Kind::Transpose:
      return evaluate(expr->operand()).transposed();
    case Kind::Inverse:
      return evaluate(expr->operand()).inverse();
    default:
      return fold(expr->number * Dense::identity(1, 1), std::multiplies());
    }
  }

  int extent() { return std::array{1, 4, 4, 4, 6, 6}[below(6)]; }

  la::Pool pool;
  std::vector<Sample> samples;

private:
  int below(int bound) { return static_cast<int>(random() % bound); }
  Sample transposed(const Sample &a) { return {pool.transpose(a.expr), a.value.transposed()}; }
  Sample times(const Sample &a, const Sample &b) {
    return {pool.product({a.expr, b.expr}), a.value * b.value};
  }

  Sample combine(int rows, int columns, int depth) {
    const int inner = extent();
    const int choice = below(rows == columns ? 8 : 5);
    const Sample a = choice == 0 || choice == 1 || choice >= 6 ? generate(rows, inner, depth)
                     : choice == 2                             ? generate(columns, rows, depth)
                                                               : generate(rows, columns, depth);
    if (choice <= 1)
      return times(a, generate(inner, columns, depth));
    if (choice == 2)
      return transposed(a);
    if (choice == 3) {
      const Sample b = generate(rows, columns, depth);
      return {pool.sum({a.expr, b.expr}), a.value + b.value};
    }
    if (choice == 4)
      return times(generate(1, 1, 0), a);
    if (choice == 5)
      return a.value.smallestPivot() < 0.05 || a.value.largest() < 0.05
                 ? a
                 : Sample{pool.inverse(a.expr), a.value.inverse()};
    return times(choice == 6 ? a : times(a, generate(inner, inner, depth)), transposed(a));
  }

  Sample operand(int rows, int columns) {
    const la::Shape shape{{rows}, {columns}};
    if (rows * columns == 1 && below(2) == 0) {
      const double number = std::array{-1.0, 2.0, -0.5}[below(3)];
      return {pool.constant(number), number * Dense::identity(1, 1)};
    }
    if (below(12) == 0)
      return {pool.identity(shape), Dense::identity(rows, columns)};

    Facts facts;
    operands.push_back(structured(rows, columns, facts));
    if (operands.back().smallestPivot() > 1e-3) {
      facts.fullColumnRank = rows >= columns;
      facts.fullRowRank = rows <= columns;
    }
    const Expr expr = pool.operand(operands.size() - 1, shape);
    pool.assume(expr, facts);
    return {expr, operands.back()};
  }

  Dense structured(int rows, int columns, Facts &facts) {
    const auto noise = [&](int m, int n) {
      return Dense(m, n, [&](int, int) { return (below(2001) - 1000.5) / 1000; });
    };
    const int choice = below(rows == columns ? 10 : 6);
    if (choice <= 2) {
      const std::array<std::int64_t, 4> widths{0, 0, 1, Facts::unbounded};
      facts = {.lower = widths[below(4)], .upper = widths[below(4)], .unitDiagonal = choice == 0};
      const Dense full = noise(rows, columns);
      return {rows, columns, [&](int i, int j) {
                const bool inside = i - j <= facts.lower && j - i <= facts.upper;
                return i == j && facts.unitDiagonal ? 1 : (inside ? full(i, j) : 0);
              }};
    }
    if (choice == 3) {
      facts = {.orthonormalColumns = rows >= columns, .orthonormalRows = rows <= columns};
      const Dense q = noise(std::max(rows, columns), std::min(rows, columns)).orthonormalized();
      return rows >= columns ? q : q.transposed();
    }
    if (choice == 4 && rows * columns > 1)
      return noise(rows, 2) * noise(2, columns);
    if (choice <= 5)
      return noise(rows, columns);
    if (choice == 6) {
      facts.permutation = true;
      std::vector<int> order(rows);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::shuffle(order, random);
      return {rows, rows, [&](int i, int j) { return order[i] == j ? 1 : 0; }};
    }
    const Dense half = noise(rows, choice == 8 ? 2 : rows);
    facts = {.symmetric = true, .semidefinite = choice > 7, .definite = choice == 9};
    return choice == 7 ? half + half.transposed()
                       : half * half.transposed() + (choice - 8) * Dense::identity(rows, rows);
  }

  std::mt19937 random;
  std::vector<Dense> operands;
};

/// For each fact that is claimed, whether the numbers bear it out.
std::map<std::string, bool> check(const Facts &facts, const Dense &a) {
  const int m = a.rows();
  const int n = a.columns();
  const auto keep = [&](auto element) { return isClose(a, Dense(m, n, element)); };
  std::map<std::string, bool> verdicts;
  if (facts.lower < m - 1)
    verdicts["lower"] = keep([&](int i, int j) { return i - j > facts.lower ? 0 : a(i, j); });
  if (facts.upper < n - 1)
    verdicts["upper"] = keep([&](int i, int j) { return j - i > facts.upper ? 0 : a(i, j); });
  if (facts.unitDiagonal)
    verdicts["unit diagonal"] = keep([&](int i, int j) { return i == j ? 1 : a(i, j); });
  if (facts.symmetric)
    verdicts["symmetric"] = isClose(a, a.transposed());
  if (facts.semidefinite)
    verdicts["semidefinite"] = a.isDefinite(1e-9 * (1 + a.largest()));
  if (facts.definite)
    verdicts["definite"] = a.isDefinite(0);
  if (facts.fullColumnRank)
    verdicts["column rank"] = m >= n && a.smallestPivot() > 1e-15;
  if (facts.fullRowRank)
    verdicts["row rank"] = m <= n && a.smallestPivot() > 1e-15;
  if (facts.orthonormalColumns)
    verdicts["orthonormal columns"] = isClose(a.transposed() * a, Dense::identity(n, n));
  if (facts.orthonormalRows)
    verdicts["orthonormal rows"] = isClose(a * a.transposed(), Dense::identity(m, m));
  if (facts.permutation)
    verdicts["permutation"] = keep([&](int i, int j) { return a(i, j) > 0.5 ? 1 : 0; });
  return verdicts;
}

TEST(Inference, FactsAndSimplificationsHoldNumerically) {
  std::map<std::string, int> inferred;
  for (unsigned seed = 0; seed < 6000; ++seed) {
    Generator generator(seed);
    const int rows = generator.extent();
    generator.generate(rows, seed % 2 == 0 ? rows : generator.extent(), 2 + (seed % 5 == 0));
    for (const auto &[expr, value] : generator.samples) {
      const auto where = [&] {
        return "seed " + std::to_string(seed) + ": " + la::Printer(generator.pool).print(expr);
      };
      ASSERT_TRUE(isClose(generator.evaluate(expr), value)) << where();
      for (const auto &[fact, holds] : check(expr->facts, value)) {
        ASSERT_TRUE(holds) << fact << ", " << where();
        inferred[fact] += expr->operands.size() > 1 && !expr->isScalar() ? 1 : 0;
      }
    }
  }
  ASSERT_EQ(inferred.size(), 11U);
  for (const auto &[fact, count] : inferred)
    EXPECT_GT(count, 2) << fact << " was hardly ever inferred";
}

} // namespace
} // namespace texc::test
