// Round trips, and files large enough for several blocks and threads. test/Driver/Tensor has the
// spellings and the diagnostics.
#include "Reference.h"
#include "texc/sparse/files.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace texc::test {
namespace {

class Files : public testing::Test {
protected:
  ~Files() override { std::filesystem::remove(path); }

  template <class T = double, class I = std::int32_t>
  SparseFile<T, I> read(const std::string &contents) const {
    std::ofstream(path, std::ios::binary) << contents;
    return readSparse<T, I>(path);
  }

  /// Without the name of the file.
  std::string errorFor(const std::string &contents) const {
    return errorOf([&] { read(contents); }).substr(path.size());
  }

  template <std::size_t Rank>
  void checkRoundTrips(const RandomTensor<Rank> &random) const {
    for (const TnsDialect dialect :
         {TnsDialect::Frostt, TnsDialect::Parti, TnsDialect::Mlir, TnsDialect::TensorToolbox})
      for (const int base : {0, 1}) {
        std::ostringstream stream;
        writeTns(stream, random.borrow(), {dialect, base},
                 base == 0 ? Compression::Gzip : Compression::None);
        const SparseFile<double> file = read(stream.str());
        EXPECT_EQ(entriesOf(file.tensor), random.entries) << file.description;
        EXPECT_TRUE(std::ranges::equal(file.tensor.shape(), random.extents)) << file.description;
      }
  }

  std::string path = testing::TempDir() + "texc-sparse-" + std::to_string(getpid());
};

TEST_F(Files, EveryDialectReadsBackUnaided) {
  for (const Index count : {0, 1, 2, 3, 40}) {
    checkRoundTrips(RandomTensor<1>({2}, count, count));
    checkRoundTrips(RandomTensor<1>({90}, count, count));
    checkRoundTrips(RandomTensor<2>({9, 70}, count, count));
    checkRoundTrips(RandomTensor<4>({9, 1, 70, 3}, count, count));
  }
}

TEST_F(Files, TheBaseIsShownOrAssumed) {
  const auto baseOf = [&](const std::string &contents) {
    const SparseFile<double> file = read(contents);
    return std::pair(file.base, file.assumesBase);
  };
  EXPECT_EQ(baseOf("1 2 5\n"), std::pair(1, true));
  EXPECT_EQ(baseOf("2\n3 3\n1 2 5\n"), std::pair(1, true));
  EXPECT_EQ(baseOf("2\n3 2\n1 2 5\n"), std::pair(1, false));
  EXPECT_EQ(baseOf("# texc-base: 1\n1 2 5\n"), std::pair(1, false));
  EXPECT_EQ(baseOf("0 2 5\n"), std::pair(0, false));
}

TEST_F(Files, ValuesReadBackExactly) {
  RandomTensor<2> random({50, 70}, 300);
  std::mt19937_64 bits;
  for (double &value : random.values)
    value = std::ldexp(static_cast<double>(bits() >> 11), static_cast<int>(bits() % 2000) - 1100);
  std::ostringstream stream;
  writeMatrixMarket(stream, random.borrow());
  EXPECT_EQ(entriesOf(read(stream.str()).tensor), entriesOf(random.borrow()));
}

TEST_F(Files, LongFilesKeepTheirLineNumbers) {
  const RandomTensor<3> random({5000, 40, 900}, 100'000);
  std::string text;
  Index lines = 0;
  for (std::size_t p = 0; p < random.values.size(); ++p, ++lines) {
    if (p % 997 == 0) {
      text += "# a comment\r\n\n";
      lines += 2;
    }
    for (const std::vector<int> &mode : random.indices)
      text += std::to_string(mode[p] + 1) + '\t';
    text += std::to_string(random.values[p]) + "\r\n";
  }
  const SparseFile<double> file = read(text);
  EXPECT_EQ(entriesOf(file.tensor), random.entries);
  EXPECT_EQ(file.duplicates, std::ssize(random.values) - std::ssize(random.entries));
  EXPECT_TRUE(errorFor(text + "1 2\n" + text + "x\n")
                  .starts_with(":" + std::to_string(lines + 1) + ": expected 3 indices"));
}

TEST_F(Files, EveryTruncationOfAGzipFileIsAnError) {
  std::ostringstream stream;
  writeTns(stream, RandomTensor<2>({3, 4}, 90).borrow(), {}, Compression::Gzip);
  const std::string whole = stream.str();
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_THROW(read(whole.substr(0, size)), FileError) << size << " bytes";
}

TEST_F(Files, DamageNeverCrashes) {
  std::mt19937 random;
  const std::string alphabet = "0123456789 \n-.e#%";
  for (const std::string sample :
       {"%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.5\n3 3 -2\n",
        "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2\n3\n",
        "sptensor\n2\n4 5\n2\n1 2 3\n4 5 6\n", "3 2\n4 5 6\n1 2 3 4\n4 5 6 7\n"})
    for (int trial = 0; trial < 200; ++trial) {
      std::string text = sample;
      text.replace(random() % text.size(), random() % 3, random() % 12,
                   alphabet[random() % alphabet.size()]);
      try {
        const SparseTensor<double> tensor = read(text).tensor;
        for (const auto &entry : entriesOf(tensor))
          for (std::size_t mode = 0; mode < tensor.order(); ++mode)
            EXPECT_TRUE(entry.first[mode] >= 0 && entry.first[mode] < tensor.extent(mode)) << text;
      } catch (const FileError &error) {
        EXPECT_LE(error.line(), std::ranges::count(text, '\n') + 1) << text;
      }
    }
}

TEST_F(Files, TypesThatAreTooNarrowAreErrors) {
  EXPECT_THROW(read("1 5000000000 2\n"), IndexOverflow);
  EXPECT_EQ((read<double, std::int64_t>("1 5000000000 2\n").tensor.extent(1)), 5'000'000'000);
  EXPECT_TRUE(errorOf([&] {
                read<float>("1 1 1e60\n");
              }).ends_with(":1: 1e+60 is too large for single precision"));
}

TEST_F(Files, ExtentsGrowButCutNothingOff) {
  const SparseTensor<double> tensor = read("2 3 4\n").tensor;
  const SparseTensor<double> larger = withExtents(tensor, std::vector<Index>{5, 3});
  EXPECT_EQ(toDense(larger)(1, 2), 4);
  EXPECT_EQ(entriesOf(toSparse<float>(toDense(larger))), entriesOf(tensor));
  EXPECT_EQ(errorOf([&] { withExtents(tensor, std::vector<Index>{5, 2}); }),
            "a tensor of 2 x 3 has entries outside 5 x 2");
}

} // namespace
} // namespace texc::test
