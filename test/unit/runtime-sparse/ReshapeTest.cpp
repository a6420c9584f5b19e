#include "Reference.h"

namespace texc::test {
namespace {

TEST(Reshape, KeepsTheOrderOfTheElements) {
  const RandomTensor<3> x({6, 5, 14}, 200);
  EntryMap expected;
  for (const auto &[at, value] : x.entries) {
    const Index position = at[0] + (6 * (at[1] + (5 * at[2])));
    expected[{position % 4, 0, position / 4 % 15, position / 60}] = value;
  }
  Sparse<double, 4> result;
  reshape(x.borrow(), {4, 1, 15, 7}, result);
  EXPECT_EQ(entriesOf(result), expected);
  EXPECT_THROW(reshape(x.borrow(), {4, 1, 15, 8}, result), Error);
}

TEST(Reshape, UnfoldsMoreElementsThanAnIndexCounts) {
  constexpr Index side = 2'000'000'000;
  const RandomTensor<3, float, std::int64_t> x({side, side, side}, 50);
  EntryMap expected;
  for (const auto &[at, value] : x.entries)
    expected[{at[0], at[1] + (side * at[2])}] = value;
  Sparse<float, 2, std::int64_t> result;
  reshape(x.borrow(), {side, side * side}, result);
  EXPECT_EQ(entriesOf(result), expected);
}

TEST(Kron, MultipliesEachEntryByEach) {
  const RandomTensor<2> a({7, 4}, 12, 1);
  const RandomTensor<2> b({3, 8}, 9, 2);
  const RandomTensor<2> c({5, 6}, 14, 3);
  EntryMap expected;
  for (const auto &[i, x] : a.entries)
    for (const auto &[j, y] : b.entries)
      for (const auto &[k, z] : c.entries)
        expected[{(((i[0] * 3) + j[0]) * 5) + k[0], (((i[1] * 8) + j[1]) * 6) + k[1]}] = x * y * z;
  Sparse<double, 2> result;
  kron({a.borrow(), b.borrow(), c.borrow()}, result);
  EXPECT_EQ(result.extents(), (std::array<Index, 2>{105, 192}));
  EXPECT_EQ(entriesOf(result), expected);
}

TEST(Kron, RefusesExtentsBeyondItsIndices) {
  const RandomTensor<2> a({3, 100'000}, 5);
  Sparse<double, 2> result;
  EXPECT_THROW(kron({a.borrow(), a.borrow()}, result), Error);
}

} // namespace
} // namespace texc::test
