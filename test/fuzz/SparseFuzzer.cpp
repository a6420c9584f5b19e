// Matrix Market or .tns files, as TEXC_EXTENSION says: read, written and read again.
#include "Fuzz.h"
#include "texc/sparse/files.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace texc::fuzz {
namespace {

constexpr bool isMatrixMarket = std::string_view(TEXC_EXTENSION) == "mtx";

class ScratchFile {
public:
  explicit ScratchFile(std::string_view contents) {
    std::ofstream(path, std::ios::binary) << contents;
  }
  ~ScratchFile() { unlink(path.c_str()); }

  const std::string path = std::filesystem::temp_directory_path() /
                           ("texc-fuzz-" + std::to_string(getpid()) + "." TEXC_EXTENSION);
};

template <class T, class I>
void checkEntries(const SparseTensor<T, I> &tensor) {
  const auto [levels, values] = tensor.arrays(Format::coo(Modes::ascending(tensor.order())));
  std::vector<Index> previous;
  for (Index p = 0; p < levels.entries; ++p) {
    std::vector<Index> entry;
    for (std::size_t mode = 0; mode < tensor.order(); ++mode) {
      entry.push_back(levels.indices[mode][p]);
      require(entry.back() >= 0 && entry.back() < tensor.extent(mode), "indices are in range");
    }
    require(previous < entry, "entries are sorted and distinct");
    previous = entry;
  }
}

template <class T, class I>
bool areEqual(const SparseTensor<T, I> &left, const SparseTensor<T, I> &right) {
  if (!std::ranges::equal(left.shape(), right.shape()) || left.nonzeros() != right.nonzeros())
    return false;
  const Format format = Format::coo(Modes::ascending(left.order()));
  const auto a = left.arrays(format), b = right.arrays(format);
  const Index count = left.nonzeros();
  for (std::size_t mode = 0; mode < left.order(); ++mode)
    if (!std::equal(a.levels.indices[mode], a.levels.indices[mode] + count, b.levels.indices[mode]))
      return false;
  return std::equal(a.values, a.values + count, b.values,
                    [](T x, T y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

template <class T, class I>
void checkRoundTrip(const SparseTensor<T, I> &tensor, const TnsOptions &options) {
  std::ostringstream stream;
  if (isMatrixMarket)
    writeMatrixMarket(stream, tensor);
  else
    writeTns(stream, tensor, options);
  // Only COMET's header may pass for an entry.
  const TnsOptions hint{options.dialect == TnsDialect::Comet ? options.dialect : std::nullopt, {}};
  require(areEqual(readSparse<T, I>(ScratchFile(stream.str()).path, hint).tensor, tensor),
          "what is written reads back the same", stream.str());
}

template <class T, class I>
void check(std::string_view text) {
  // The length chooses the options, so that an input is just a file.
  const TnsOptions chosen{static_cast<TnsDialect>(text.size() / 16 % 5),
                          static_cast<int>(text.size() / 8 % 2)};
  const bool givesOptions = text.size() % 5 == 0;
  std::optional<SparseFile<T, I>> file;
  try {
    file = readSparse<T, I>(ScratchFile(text).path, givesOptions ? chosen : TnsOptions{});
  } catch (const FileError &error) {
    require(error.line() >= 1, "an error has a line", error.what());
    requirePrintable(error.cause());
    return;
  }
  require(file->duplicates >= 0, "no entries are made up");
  checkEntries(file->tensor);
  checkRoundTrip(file->tensor, chosen);
}

} // namespace
} // namespace texc::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  const std::string_view text = texc::fuzz::asText(data, size);
  if (size % 2 == 0)
    texc::fuzz::check<double, std::int64_t>(text);
  else
    texc::fuzz::check<float, std::int32_t>(text);
  return 0;
}
