#include "Reference.h"

#include "simd/targets.hpp"
#include "texc/parallel.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <limits>

namespace texc::test {
namespace {

/// c = 2 * a * b + beta * c, or a permutation if `b` is "-".
struct Case {
  std::string c;
  std::string a;
  std::string b;
  Extents extents;
  double beta = 0;
  Storage storage = Storage::Tight;
  Blocking blocking = {};
  int threads = 2;
};

std::string describe(const Case &test) {
  std::string text = test.c + " = " + test.a + " * " + test.b;
  for (const auto &[name, extent] : test.extents)
    text += std::string(" ") + name + "=" + std::to_string(extent);
  return text + ", threads=" + std::to_string(test.threads);
}

/// Runs a case on every SIMD target that this processor has. All of the output's memory is
/// compared, so a store into a gap fails too.
template <class T>
void checkAs(const Case &test) {
  std::mt19937 random(1);
  const bool permutation = test.b == "-";
  Tensor<T> a(test.a, test.extents, test.storage, random);
  Tensor<T> b(permutation ? "" : test.b, test.extents, test.storage, random);
  Tensor<T> c(test.c, test.extents, test.storage, random);
  if (permutation)
    std::ranges::fill(b.memory, 1);
  if (test.beta == 0)
    std::ranges::fill(c.memory, std::numeric_limits<T>::quiet_NaN());
  const std::vector<T> before = c.memory;
  const std::vector<T> expected = contractByLoops<T>(2, a, b, test.beta, c, test.extents);

  setThreads(test.threads);
  hwy::SetSupportedTargetsForTest(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::ranges::copy(before, c.memory.begin());
    if (permutation)
      permute(2, a.indexed(), test.beta, c.indexed());
    else
      gett(2, a.indexed(), b.indexed(), test.beta, c.indexed(), test.blocking);
    const auto same = [](T x, T y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    ASSERT_TRUE(std::ranges::equal(c.memory, expected, same))
        << describe(test) << ", " << sizeof(T) << "-byte scalars, " << hwy::TargetName(target);
  }
}

void check(const Case &test) {
  checkAs<double>(test);
  checkAs<float>(test);
}

/// Checks a case as it is, and accumulating into strided memory.
void checkVariants(Case test) {
  check(test);
  test.beta = -3;
  check(test);
  test.storage = Storage::Strided;
  check(test);
}

/// Shuffles each tensor's indices and picks the remaining options at random.
Case randomize(Case test, std::mt19937 &random) {
  for (std::string *names : {&test.a, &test.b, &test.c})
    std::shuffle(names->begin(), names->end(), random);
  test.beta = static_cast<int>(random() % 3) - 1;
  test.storage = static_cast<Storage>(random() % 3);
  test.threads = 1 + (random() % 4);
  if (random() % 2 == 0)
    test.blocking = {Index(random() % 100), Index(random() % 40), Index(random() % 60)};
  return test;
}

/// Extents, mostly prime, whose product is at most `limit`.
Extents randomExtents(std::string_view names, Index limit, std::mt19937 &random) {
  constexpr std::array<Index, 14> choices{1, 2, 3, 5, 7, 8, 11, 13, 16, 17, 23, 24, 37, 53};
  for (;;) {
    Extents extents;
    Index product = 1;
    for (const char name : names)
      product *= extents[name] = choices[random() % choices.size()];
    if (product <= limit)
      return extents;
  }
}

TEST(Gett, MultipliesMatricesInEveryLayout) {
  for (const char *c : {"ij", "ji"})
    for (const char *a : {"ik", "ki"})
      for (const char *b : {"kj", "jk"})
        checkVariants({c, a, b, {{'i', 67}, {'j', 43}, {'k', 29}}});
}

TEST(Gett, SpansSeveralDefaultBlocks) {
  check({"ij", "ik", "kj", {{'i', 409}, {'j', 19}, {'k', 1201}}, 1});
  check({"ij", "ki", "kj", {{'i', 29}, {'j', 9001}, {'k', 23}}});
}

TEST(Gett, SharesOutAThinLastBoxOfTheSum) {
  checkVariants({.c = "ab",
                 .a = "eaf",
                 .b = "fbe",
                 .extents = {{'a', 70}, {'b', 66}, {'e', 18}, {'f', 17}},
                 .blocking = {.kc = 64}});
}

TEST(Gett, CapsBlocksThatWouldNotFitItsBuffers) {
  constexpr Index huge = Index{1} << 40;
  const Extents extents{{'i', 431}, {'j', 17}, {'k', 4099}};
  checkAs<double>({"ij", "ik", "kj", extents, 0, Storage::Tight, {huge, huge, huge}, 1});
}

TEST(Gett, AgreesWithLoopsOnRandomContractions) {
  std::mt19937 random(2);
  const std::array<Case, 5> patterns{{{"abc", "abk", "kc", {}},
                                      {"abcd", "abck", "kd", {}},
                                      {"abcd", "abkl", "klcd", {}},
                                      {"ac", "akl", "klc", {}},
                                      {"abcz", "abkz", "kcz", {}}}};
  for (int round = 0; round < 250; ++round) {
    Case test = patterns[round % patterns.size()];
    std::string names = test.c;
    std::ranges::copy_if(test.a, std::back_inserter(names),
                         [&](char name) { return test.c.find(name) == std::string::npos; });
    test.extents = randomExtents(names, 1'000'000, random);
    check(randomize(test, random));
  }
}

TEST(Gett, AgreesWithLoopsOnAnyEinsum) {
  std::mt19937 random(3);
  const auto pick = [&] {
    std::string names(random() % 4, ' ');
    for (char &name : names)
      name = "abcd"[random() % 4];
    return names;
  };
  for (int round = 0; round < 400; ++round) {
    Case test{pick(), pick(), pick(), {}};
    test.extents = randomExtents("abcd", 100'000, random);
    check(randomize(test, random));
  }
}

TEST(Gett, HandlesShapesThatAreBoundByMemory) {
  const Extents extents{{'i', 2311}, {'j', 3}, {'k', 211}};
  checkVariants({"i", "ik", "k", extents});
  checkVariants({"i", "ki", "k", extents});
  checkVariants({"ji", "ik", "kj", extents});
  checkVariants({"ik", "ik", "ik", extents});
  checkVariants({"ik", "i", "k", extents});
  checkVariants({"", "ik", "ki", extents});
}

TEST(Gett, SharesALongSumAmongThreads) {
  for (const int threads : {2, 3, 5}) {
    check({"", "k", "k", {{'k', 300'007}}, 1, Storage::Tight, {}, threads});
    const Extents extents{{'i', 19}, {'j', 13}, {'k', 53}, {'l', 59}};
    check({"ij", "kil", "lkj", extents, 0, Storage::Tight, {}, threads});
  }
}

TEST(Gett, MultipliesBatchesOfSmallMatrices) {
  const Extents extents{{'i', 5}, {'j', 3}, {'k', 7}, {'z', 2003}};
  checkVariants({"ijz", "ikz", "kjz", extents});
  checkVariants({"ijz", "kiz", "kjz", extents});
  checkVariants({"zij", "zik", "zkj", extents});
}

TEST(Gett, StreamsALargeOutput) {
  for (const Index rows : {48, 44}) {
    const Extents extents{{'a', rows}, {'b', 331}, {'c', 293}, {'k', 5}};
    check({"abc", "cka", "kb", extents, 0, Storage::Aligned});
    check({"abc", "cka", "kb", extents, 0, Storage::Shifted});
  }
}

TEST(Gett, ScalesTheOutputIfTheSumIsEmpty) {
  checkVariants({"ij", "ik", "kj", {{'i', 19}, {'j', 5}, {'k', 0}}});
  checkVariants({"", "k", "k", {{'k', 0}}});
}

TEST(Gett, LeavesAnEmptyOutputAlone) {
  checkVariants({"ij", "ik", "kj", {{'i', 0}, {'j', 5}, {'k', 3}}});
  checkVariants({"ij", "ik", "kj", {{'i', 4}, {'j', 0}, {'k', 0}}});
}

TEST(Gett, TakesNamesOfSeveralLetters) {
  const std::array<double, 6> matrix{1, 2, 3, 4, 5, 6};
  const std::array<double, 3> vector{1, 10, 100};
  std::array<double, 2> result{};
  gett(1, indexed(rowMajor(matrix.data(), 2, 3), "occ,virt"),
       indexed(columnMajor(vector.data(), 3), "virt"), 0,
       indexed(columnMajor(result.data(), 2), "occ"));
  EXPECT_EQ(result, (std::array<double, 2>{321, 654}));
}

TEST(Permute, AgreesWithLoopsOnRandomPermutations) {
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    const std::string names = std::string("abcde").substr(0, round % 6);
    check(randomize({names, names, "-", randomExtents(names, 200'000, random)}, random));
  }
}

TEST(Permute, TakesDiagonalsTracesAndBroadcasts) {
  const Extents extents{{'i', 37}, {'j', 11}, {'e', 0}};
  checkVariants({"ji", "iji", "-", extents});
  checkVariants({"j", "iji", "-", extents});
  checkVariants({"ij", "j", "-", extents});
  checkVariants({"ii", "i", "-", extents});
  checkVariants({"i", "ie", "-", extents});
}

TEST(Permute, StreamsALargeOutput) {
  const Extents extents{{'a', 48}, {'b', 331}, {'c', 293}};
  for (const Storage storage : {Storage::Aligned, Storage::Shifted}) {
    check({"abc", "cba", "-", extents, 0, storage});
    check({"abc", "acb", "-", extents, 0, storage});
  }
}

std::string permuteError(const char *from, const char *to) {
  std::array<double, 6> source{};
  std::array<double, 6> target{};
  try {
    permute(1, indexed(columnMajor(source.data(), 2, 3), from), 0,
            indexed(columnMajor(target.data(), 3, 2), to));
  } catch (const Error &error) {
    return error.what();
  }
  return "";
}

TEST(Permute, RejectsNamesThatDoNotFit) {
  EXPECT_EQ(permuteError("ijk", "ji"), "\"ijk\" names 3 indices, but its tensor has 2");
  EXPECT_EQ(permuteError("ij", "ij"), "the index i has extent 3 in \"ij\", but 2 before");
}

} // namespace
} // namespace texc::test
