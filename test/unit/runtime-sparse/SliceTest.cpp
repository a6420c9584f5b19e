#include "texc/sparse.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace {

struct Slices : testing::Test {
  std::vector<std::int32_t> offsets{0, 1, 3, 3, 6};
  std::vector<std::int32_t> indices{2, 0, 4, 1, 2, 3};
  std::vector<double> values{1, 2, 3, 4, 5, 6};
  texc::Sparse<double, 2> matrix = texc::csr(4, 5, offsets.data(), indices.data(), values.data());
};

TEST_F(Slices, RowsAreAViewUntilTheyOwnTheirArrays) {
  texc::Sparse<double, 2> rows;
  texc::extract("A[2:4,:]", matrix, {{1, 3, 1}, {0, 5, 1}}, rows);
  EXPECT_EQ(rows.csr().values, &values[1]);
  EXPECT_EQ(rows.csr().indices, &indices[1]);
  rows.ownArrays();
  values.assign(6, -1);
  indices.assign(6, 0);
  const auto owned = rows.csr();
  EXPECT_EQ(std::vector(owned.offsets, owned.offsets + 4), (std::vector{0, 2, 2, 5}));
  EXPECT_EQ(std::vector(owned.indices, owned.indices + 5), (std::vector{0, 4, 1, 2, 3}));
  EXPECT_EQ(std::vector(owned.values, owned.values + 5), (std::vector<double>{2, 3, 4, 5, 6}));
}

TEST_F(Slices, OneRowIsAView) {
  texc::Sparse<double, 1> row;
  texc::extract("A[4,:]", matrix, {{3, 1, 0}, {0, 5, 1}}, row);
  EXPECT_EQ(row.nonzeros(), 3);
  EXPECT_EQ(row.coo().values, &values[3]);
  texc::extract("A[3,:]", matrix, {{2, 1, 0}, {0, 5, 1}}, row);
  EXPECT_EQ(row.nonzeros(), 0);
}

} // namespace
