#include "sparse/buffer.hpp"
#include "sparse/instantiate.hpp"
#include "texc/sparse/files.hpp"

#include <fmt/ranges.h>
#define ZLIB_CONST
#include <zlib.h>

#include <charconv>
#include <ostream>

namespace texc {

using namespace detail;

namespace {

/// Part of a file, ready to be written.
struct Piece {
  std::string bytes;
  std::size_t textSize = 0;
  uLong checksum = 0;
};

/// Plain text, or one gzip stream whose pieces threads can compress side by side. A series of gzip
/// members would allow that too, but could be cut between two without a reader noticing.
class Output {
public:
  Output(std::ostream &stream, Compression compression)
      : stream_(stream), gzip_(compression == Compression::Gzip) {
    if (gzip_)
      stream_.write("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);
  }

  Piece pack(std::string text, int flush = Z_SYNC_FLUSH) const {
    if (!gzip_)
      return {std::move(text)};
    constexpr int windowWithoutHeader = -15;
    constexpr int flushBytes = 16;
    z_stream deflater{};
    if (deflateInit2(&deflater, 3, Z_DEFLATED, windowWithoutHeader, 8, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream *)> cleanup(&deflater, deflateEnd);
    deflater.next_in = reinterpret_cast<const Bytef *>(text.data());
    deflater.avail_in = text.size();
    Piece piece{std::string(deflateBound(&deflater, text.size()) + flushBytes, '\0'), text.size(),
                crc32(0, deflater.next_in, deflater.avail_in)};
    deflater.next_out = reinterpret_cast<Bytef *>(piece.bytes.data());
    deflater.avail_out = piece.bytes.size();
    deflate(&deflater, flush);
    piece.bytes.resize(deflater.total_out);
    return piece;
  }

  void append(const Piece &piece) {
    stream_ << piece.bytes;
    checksum_ = crc32_combine(checksum_, piece.checksum, static_cast<z_off_t>(piece.textSize));
    size_ += piece.textSize;
  }

  void finish() {
    if (!gzip_)
      return;
    append(pack("", Z_FINISH));
    for (const uLong word : {checksum_, size_})
      for (int shift = 0; shift < 32; shift += 8)
        stream_.put(static_cast<char>(word >> shift));
  }

private:
  std::ostream &stream_;
  bool gzip_;
  uLong checksum_ = 0;
  uLong size_ = 0;
};

/// The entries of a tensor in the order in which they are written.
template <class T, class I>
struct Listing {
  explicit Listing(const SparseTensor<T, I> &tensor)
      : order(tensor.order()), arrays(tensor.arrays(Format::coo(Modes::ascending(order)))),
        count(arrays.levels.entries) {}

  /// Indices past the order are 0, which makes a vector a column.
  std::string lines(Range range, std::size_t fields, int base) const {
    constexpr Index longestField = 32;
    std::string text;
    std::array<char, (maxOrder + 1) * longestField> line;
    for (Index p = range.begin; p < range.end; ++p) {
      char *end = line.data();
      for (std::size_t mode = 0; mode < fields; ++mode) {
        const Index index = mode < order ? arrays.levels.indices[mode][p] : 0;
        end = std::to_chars(end, end + longestField, index + base).ptr;
        *end++ = ' ';
      }
      end = std::to_chars(end, end + longestField, arrays.values[p]).ptr;
      *end++ = '\n';
      text.append(line.data(), end);
    }
    return text;
  }

  void write(std::ostream &stream, const std::string &header, std::size_t fields, int base,
             Compression compression) const {
    constexpr Index linesPerPart = 1 << 16;
    Output output(stream, compression);
    output.append(output.pack(header));
    std::vector<Piece> pieces(partsFor(count));
    const int parts = static_cast<int>(pieces.size());
    for (Index first = 0; first < count && stream; first += parts * linesPerPart) {
      runParts(parts, [&](int part) {
        const Index begin = first + (part * linesPerPart);
        pieces[part] =
            output.pack(lines({begin, std::min(begin + linesPerPart, count)}, fields, base));
      });
      for (const Piece &piece : pieces)
        output.append(piece);
    }
    output.finish();
  }

  bool hasIndex(std::size_t mode, Index index) const {
    const I *const indices = arrays.levels.indices[mode];
    return std::find(indices, indices + count, index) != indices + count;
  }

  std::size_t order;
  SparseTensor<T, I>::Arrays arrays;
  Index count;
};

/// Comments for what a reader could not infer. Most files need none.
template <class T, class I>
std::string clarifications(const Listing<T, I> &listing, std::span<const Index> extents,
                           TnsDialect dialect, int base) {
  bool showsBase = base == customaryBase(dialect);
  // A vector of two entries could pass for a header.
  bool showsExtents = extents.size() > 1 || listing.count != 2;
  for (std::size_t mode = 0; mode < extents.size(); ++mode) {
    showsBase = showsBase || listing.hasIndex(mode, base == 0 ? 0 : extents[mode] - 1);
    showsExtents = showsExtents && listing.hasIndex(mode, extents[mode] - 1);
  }
  std::string comments = showsBase ? "" : fmt::format("# texc-base: {}\n", base);
  if (dialect == TnsDialect::Frostt && !showsExtents)
    comments += fmt::format("# texc-extents: {}\n", fmt::join(extents, " "));
  return comments;
}

std::string tnsHeader(TnsDialect dialect, std::span<const Index> extents, Index count) {
  const std::string sizes = fmt::format("{}", fmt::join(extents, " "));
  switch (dialect) {
  case TnsDialect::Parti:
    return fmt::format("{}\n{}\n", extents.size(), sizes);
  case TnsDialect::Mlir:
    return fmt::format("# extended FROSTT format\n{} {}\n{}\n", extents.size(), count, sizes);
  case TnsDialect::TensorToolbox:
    return fmt::format("sptensor\n{}\n{}\n{}\n", extents.size(), sizes, count);
  case TnsDialect::Comet:
    return fmt::format("{} {}\n", sizes, count);
  case TnsDialect::Frostt:
    break;
  }
  return "";
}

} // namespace

template <class T, class I>
void writeMatrixMarket(std::ostream &stream, const SparseTensor<T, I> &matrix,
                       Compression compression) {
  if (matrix.order() > 2)
    throw Error(fmt::format("a Matrix Market file cannot hold a tensor of order {}; use .tns",
                            matrix.order()));
  const Listing listing(matrix);
  listing.write(stream,
                fmt::format("%%MatrixMarket matrix coordinate real general\n{} {} {}\n",
                            matrix.extent(0), matrix.order() == 2 ? matrix.extent(1) : 1,
                            listing.count),
                2, 1, compression);
}

template <class T, class I>
void writeTns(std::ostream &stream, const SparseTensor<T, I> &tensor, const TnsOptions &options,
              Compression compression) {
  const TnsDialect dialect = options.dialect.value_or(TnsDialect::Frostt);
  const int base = options.base.value_or(customaryBase(dialect));
  const Listing listing(tensor);
  listing.write(stream,
                clarifications(listing, tensor.shape(), dialect, base) +
                    tnsHeader(dialect, tensor.shape(), listing.count),
                tensor.order(), base, compression);
}

#define INSTANTIATE(T, I)                                                                          \
  template void writeMatrixMarket(std::ostream &, const SparseTensor<T, I> &, Compression);        \
  template void writeTns(std::ostream &, const SparseTensor<T, I> &, const TnsOptions &,           \
                         Compression);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
