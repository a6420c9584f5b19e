#include "compiler/Driver/Checking/Judge.h"

#include <gtest/gtest.h>

namespace texc::driver {
namespace {

literal::Dense<double> column(const std::vector<double> &elements) {
  literal::Dense<double> result({std::ssize(elements)});
  result.elements = elements;
  return result;
}

Judge makeJudge(const std::vector<double> &exact, const std::vector<double> &written,
                ElementType type = ElementType::F64) {
  return {literal::Dense<literal::Wide>(column(exact)), column(written), type};
}

TEST(Judge, AllowsAHundredTimesTheErrorAsWritten) {
  const Judge judge = makeJudge({3, 4}, {3, 4 + 1e-9});
  EXPECT_EQ(judge.compare(column({3, 4 + 9e-8})).wrong, std::nullopt);
  const Comparison comparison = judge.compare(column({3, 4 + 11e-8}));
  EXPECT_EQ(comparison.wrong, 1);
  EXPECT_NEAR(comparison.norm.plan, 2.2e-8, 1e-14);
  EXPECT_NEAR(comparison.norm.written, 2e-10, 1e-14);
}

TEST(Judge, AllowsTheRoundingOfItsType) {
  EXPECT_EQ(makeJudge({1}, {1}, ElementType::F32).compare(column({1 + 1e-6})).wrong, std::nullopt);
  EXPECT_EQ(makeJudge({1}, {1}).compare(column({1 + 1e-6})).wrong, 0);
}

TEST(Judge, TakesTheLargestErrorAsWritten) {
  Judge judge = makeJudge({1}, {1});
  EXPECT_EQ(judge.compare(column({1 + 1e-9})).wrong, 0);
  judge.observe(column({1 - 1e-10}));
  judge.observe(column({1}));
  EXPECT_EQ(judge.compare(column({1 + 1e-9})).wrong, std::nullopt);
}

TEST(Judge, SeesASmallElementBesideALargeOne) {
  const Comparison comparison = makeJudge({1e6, 1e-18}, {1e6, 1e-18}).compare(column({1e6, 0}));
  EXPECT_LT(comparison.norm.plan, 1e-20);
  ASSERT_EQ(comparison.wrong, 1);
  EXPECT_EQ(comparison.element->plan, 1);
}

TEST(Judge, JudgesWhatHasCancelledOnlyInTheNorm) {
  const Judge judge = makeJudge({1, 1e-20, 0}, {1, 3e-20, 0});
  EXPECT_EQ(judge.compare(column({1, 1e-16, 1e-16})).wrong, std::nullopt);
  EXPECT_EQ(judge.compare(column({1, 0, 1e-10})).wrong, 2);
}

TEST(Judge, WantsFiniteValuesWhereTheFormulaHasThem) {
  const double nan = std::nan("");
  const Judge judge = makeJudge({1, 2, nan}, {1, nan, nan});
  EXPECT_FALSE(judge.isFinite());
  EXPECT_EQ(judge.compare(column({1, nan, 5})).wrong, std::nullopt);
  EXPECT_EQ(judge.compare(column({nan, 2, nan})).wrong, 0);
}

} // namespace
} // namespace texc::driver
