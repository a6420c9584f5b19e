#include "compiler/Planning/Kernels/Contraction/Candidates.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

using namespace texc::planning;

namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr std::array<Extent, 7> extents{{{23}, {29}, {31}, {37}, {41}, {43}, {47}}};

IndexList indices(std::string_view letters) {
  IndexList list;
  for (const char letter : letters)
    list.push_back(letter - 'a');
  return list;
}

Contraction product(std::string_view c, std::string_view a, std::string_view b) {
  return {extents, {indices(a), indices(b)}, indices(c)};
}

Contraction randomProduct(std::mt19937 &random) {
  std::array<IndexList, 3> tensors;
  // The first three indices are an m, an n and a k; 3 makes a batch index.
  for (Index index = 0; index < 6; ++index) {
    const unsigned lacking = index < 3 ? index : random() % 4;
    for (auto [position, tensor] : llvm::enumerate(tensors))
      if (position != lacking)
        tensor.insert(tensor.begin() + (random() % (tensor.size() + 1)), index);
  }
  return {extents, {tensors[0], tensors[1]}, tensors[2]};
}

/// Whether the BLAS can take these two groups of `tensor` as a matrix or a vector.
bool isBlasOperand(const Contraction &contraction, const IndexList &tensor, const IndexList &rows,
                   const IndexList &columns) {
  for (const IndexList &group : {rows, columns})
    for (auto [before, after] : llvm::zip(group, llvm::ArrayRef(group).drop_front(!group.empty())))
      if (contraction.stride(tensor, after) !=
          contraction.stride(tensor, before) * contraction.volume(before))
        return false;
  return rows.empty() || columns.empty() || contraction.stride(tensor, rows.front()) == 1 ||
         contraction.stride(tensor, columns.front()) == 1;
}

bool isLegal(const Contraction &contraction, const LoopsOverGemm &gemm) {
  return isBlasOperand(contraction, contraction.inputs[0], gemm.m, gemm.k) &&
         isBlasOperand(contraction, contraction.inputs[1], gemm.k, gemm.n) &&
         isBlasOperand(contraction, contraction.output, gemm.m, gemm.n);
}

/// Every ordered choice among `role`.
std::set<IndexList> arrangements(IndexList role) {
  std::set<IndexList> result;
  std::ranges::sort(role);
  do
    for (size_t length = 0; length <= role.size(); ++length)
      result.emplace(role.begin(), role.begin() + length);
  while (std::ranges::next_permutation(role).found);
  return result;
}

TEST(LoopsOverGemm, FindsTheLargestCallThatBruteForceDoes) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Contraction contraction = randomProduct(random);
    const IndexRoles roles(contraction);
    const auto size = [&](const LoopsOverGemm &gemm) {
      return contraction.volume(joined({gemm.m, gemm.n, gemm.k}));
    };
    double expected = 0;
    for (const IndexList &m : arrangements(roles.m))
      for (const IndexList &n : arrangements(roles.n))
        for (const IndexList &k : arrangements(roles.k))
          if (const LoopsOverGemm gemm{m, n, k, {}};
              !k.empty() && m.size() + n.size() > 0 && isLegal(contraction, gemm))
            expected = std::max(expected, size(gemm));

    double largest = 0;
    for (const Candidate &candidate : enumerateLoopsOverGemm(contraction, {})) {
      const auto &gemm = std::get<LoopsOverGemm>(candidate.method);
      EXPECT_TRUE(isLegal(contraction, gemm)) << contraction.key();
      EXPECT_EQ(size(gemm) * contraction.volume(gemm.loops),
                contraction.volume(contraction.indices()));
      largest = std::max(largest, size(gemm));
    }
    EXPECT_EQ(largest, expected) << contraction.key();
  }
}

TEST(Ttgt, CopiesAsLittleAsBruteForceDoes) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Contraction contraction = randomProduct(random);
    const IndexRoles roles(contraction);
    const auto copied = [&](const IndexList &tensor, const IndexList &x, const IndexList &y) {
      return isBlasOperand(contraction, tensor, x, y) ? 0 : contraction.volume(tensor);
    };
    double expected = unlimited;
    for (const IndexList &m : arrangements(roles.m))
      for (const IndexList &n : arrangements(roles.n))
        for (const IndexList &k : arrangements(roles.k))
          if (m.size() + n.size() + k.size() + roles.batch.size() == contraction.indices().size())
            expected = std::min(expected, copied(contraction.inputs[0], m, k) +
                                              copied(contraction.inputs[1], k, n) +
                                              copied(contraction.output, m, n));

    double least = unlimited;
    for (const Candidate &candidate : enumerateTtgt(contraction, {})) {
      const auto &ttgt = std::get<Ttgt>(candidate.method);
      EXPECT_TRUE(isLegal({extents, {ttgt.a, ttgt.b}, ttgt.c}, ttgt.gemm)) << contraction.key();
      least = std::min(least, candidate.workspace);
    }
    EXPECT_EQ(least, expected) << contraction.key();
  }
}

TEST(Candidates, KeepToTheWorkspace) {
  const Strategies onlyTtgt{.log = false, .gett = false, .loops = false};
  EXPECT_TRUE(rankCandidates(product("abc", "adc", "db"), {}, onlyTtgt, 1000).empty());
  EXPECT_FALSE(rankCandidates(product("abc", "abd", "dc"), {}, onlyTtgt, 0).empty());
}

TEST(Candidates, OfSmallFixedSizesAreSerialLoops) {
  constexpr std::array<Extent, 3> small{{{4}, {5}, {6}}};
  Contraction contraction = product("ab", "ac", "cb");
  contraction.extents = small;
  for (const Candidate &candidate : rankCandidates(contraction, {}, {}, unlimited))
    EXPECT_FALSE(std::get<LoopNest>(candidate.method).parallel);
}

TEST(Candidates, HaveDistinctDescriptions) {
  const Contraction contraction = product("abcd", "aebf", "dfce");
  std::set<std::string> seen;
  for (const Candidate &candidate : rankCandidates(contraction, {}, {}, unlimited))
    EXPECT_TRUE(seen.insert(describeCanonically(candidate.method, contraction)).second);
}

TEST(Contraction, KeyIgnoresTheNamesOfIndices) {
  EXPECT_EQ(product("ga", "gc", "ac").key(), "ab=ac,bc a=47 b=23 c=31");
}

} // namespace
