#include "compiler/Driver/Inputs/RandomOperand.h"
#include "compiler/Api/Operands/Violations.h"
#include "compiler/Driver/Checking/Assertions.h"
#include "compiler/Driver/Checking/Factorizations.h"
#include "compiler/Driver/Checking/Literal.h"
#include "compiler/Driver/Inputs/HardOperand.h"

#include <gtest/gtest.h>

namespace texc::driver {
namespace {

using Matrix = literal::Dense<double>;

Array draw(const Properties &properties, Index rows, Index columns) {
  Operand operand;
  operand.properties = properties;
  Array array({rows, columns});
  std::mt19937_64 random(rows);
  fillRandomly(operand, array, random);
  return array;
}

std::optional<std::string> findViolation(const Properties &properties, const Array &array) {
  Operand operand;
  operand.name = "A";
  operand.properties = properties;
  return findVisibleViolation(operand, array, std::nullopt);
}

void expectWellConditioned(const Properties &properties, Index rows, Index columns) {
  const Matrix matrix(draw(properties, rows, columns));
  EXPECT_EQ(findViolation(properties, matrix.toArray()), std::nullopt);
  const Matrix transposed = literal::transpose(matrix);
  const Matrix gram = rows < columns ? literal::multiply(matrix, transposed)
                                     : literal::multiply(transposed, matrix);
  EXPECT_TRUE(literal::isPositiveDefinite(gram, -0.1)) << rows << " x " << columns;
  if (properties.semidefinite)
    EXPECT_TRUE(literal::isPositiveDefinite(matrix, -0.3));
}

TEST(RandomOperand, HasItsPropertiesAndIsWellConditioned) {
  const std::vector<Properties> anyShape{{},
                                         {.band = {.lower = 0}},
                                         {.band = {.upper = 0}, .unitDiagonal = true},
                                         {.band = {0, 0}},
                                         {.band = {2, 1}},
                                         {.positive = true}};
  const std::vector<Properties> square{
      {.symmetric = true},
      {.band = {1, 1}, .symmetric = true, .definite = true, .semidefinite = true},
      {.symmetric = true, .semidefinite = true},
      {.symmetric = true, .orthonormalColumns = true, .orthonormalRows = true},
      {.permutation = true},
      {.symmetric = true, .permutation = true}};
  for (const Index n : {1, 2, 7, 101}) {
    for (const Properties &properties : anyShape) {
      expectWellConditioned(properties, n, n + 5);
      expectWellConditioned(properties, n + 5, n);
      expectWellConditioned(properties, n, n);
    }
    for (const Properties &properties : square)
      expectWellConditioned(properties, n, n);
    expectWellConditioned({.orthonormalColumns = true}, n + 5, n);
    expectWellConditioned({.orthonormalRows = true}, n, n + 5);
  }
}

TEST(RandomOperand, HasNoPropertyThatWouldHideAWrongPlan) {
  const Properties symmetric{.symmetric = true};
  EXPECT_FALSE(literal::isPositiveDefinite(Matrix(draw(symmetric, 30, 30)), 0));
  for (const Properties &properties :
       {Properties{}, Properties{.permutation = true}, Properties{.orthonormalColumns = true}})
    EXPECT_NE(findViolation(symmetric, draw(properties, 30, 30)), std::nullopt);
}

Matrix drawHard(const Properties &properties, bool isSparse, DataKind kind, int seed) {
  Operand operand;
  operand.properties = properties;
  Hardener hardener(kind, seed);
  if (isSparse) {
    std::mt19937_64 random(seed);
    SparseValue value = drawSparse(operand, {24, 24}, random);
    hardener.harden(operand, value);
    return Matrix(value.toDense().converted(ElementType::F64, Layout::ColumnMajor));
  }
  Array array = draw(properties, 24, 24);
  hardener.harden(operand, array);
  return Matrix(array);
}

constexpr Properties spd{.symmetric = true, .definite = true, .semidefinite = true};
constexpr Properties tridiagonalSpd{
    .band = {1, 1}, .symmetric = true, .definite = true, .semidefinite = true};

TEST(HardOperand, KeepsItsProperties) {
  const std::vector<Properties> all{spd,
                                    tridiagonalSpd,
                                    {.symmetric = true},
                                    {.band = {0, 0}, .positive = true},
                                    {.band = {.lower = 0}},
                                    {.band = {.upper = 0}, .unitDiagonal = true},
                                    {.band = {2, 1}},
                                    {.orthonormalColumns = true},
                                    {.permutation = true}};
  for (const DataKind kind : {DataKind::Offset, DataKind::BadlyScaled, DataKind::IllConditioned})
    for (int seed = 0; seed < 8; ++seed)
      for (const Properties &properties : all)
        for (const bool isSparse : {false, true}) {
          Operand operand;
          operand.properties = properties;
          EXPECT_EQ(findFalseAssertion(operand, drawHard(properties, isSparse, kind, seed), 0),
                    std::nullopt);
        }
}

TEST(HardOperand, IsHard) {
  for (const Properties &properties :
       {Properties{}, spd, tridiagonalSpd, Properties{.band = {.lower = 0}},
        Properties{.band = {0, 0}}, Properties{.positive = true}})
    for (const DataKind kind : {DataKind::BadlyScaled, DataKind::IllConditioned}) {
      const literal::Svd svd(drawHard(properties, /*isSparse=*/false, kind, 0));
      EXPECT_GT(svd.values.front(), 1e7 * svd.values.back());
    }
  const literal::Svd sparse(drawHard(spd, /*isSparse=*/true, DataKind::IllConditioned, 0));
  EXPECT_GT(sparse.values.front(), 1e7 * sparse.values.back());
  for (const double element : drawHard({}, /*isSparse=*/false, DataKind::Offset, 0).elements)
    EXPECT_NEAR(element, 1e8, 4);
}

} // namespace
} // namespace texc::driver
