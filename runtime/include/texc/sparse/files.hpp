// Matrix Market and .tns files.
#pragma once

#include "texc/array.hpp"
#include "texc/sparse/tensor.hpp"

#include <iosfwd>
#include <optional>

namespace texc {

/// What precedes the entries of a .tns file.
enum class TnsDialect : std::uint8_t {
  Frostt,        ///< nothing; an extent is the largest index
  Parti,         ///< the order, then the extents
  Mlir,          ///< the order and the number of entries, then the extents
  TensorToolbox, ///< "sptensor", the order, the extents, the number of entries
  Comet          ///< one line of the extents and the number of entries; indices count from 0
};

/// What the first index is called in a dialect, unless a file shows otherwise.
constexpr int customaryBase(TnsDialect dialect) { return dialect == TnsDialect::Comet ? 0 : 1; }

/// What a .tns file leaves open. What is not given here is inferred from the file.
struct TnsOptions {
  std::optional<TnsDialect> dialect;
  std::optional<int> base;
};

/// Parses the value of `--tns`: a dialect (frostt, parti, mlir, sptensor, comet), a base
/// (0-based, 1-based), or one of each with a comma between them. Throws `Error` for anything else.
TnsOptions parseTnsOptions(std::string_view text);

/// Thrown for a malformed file. `what()` reads "path:line: cause".
class FileError : public Error {
public:
  FileError(const std::string &path, Index line, const std::string &cause);

  Index line() const { return line_; }
  const char *cause() const { return what() + causeOffset_; }

private:
  Index line_;
  std::size_t causeOffset_;
};

/// The contents of a file: sorted coordinates that count from 0, with duplicates summed.
template <class T, class I = std::int32_t>
struct SparseFile {
  SparseTensor<T, I> tensor;
  /// Such as "Matrix Market coordinate real symmetric" or "FROSTT, 1-based".
  std::string description;
  /// False if the extents are just the largest indices, so that a declared size may exceed them.
  bool statesExtents = true;
  /// How many entries were added to an earlier one.
  Index duplicates = 0;
  /// What the file calls its first index.
  int base = 1;
  /// Whether nothing but custom says so: the file would also read as 0-based. If it belongs with
  /// one whose `base` is 0, give the base in `TnsOptions`.
  bool assumesBase = false;
};

/// Thrown by a reader with 32-bit indices for a file that needs 64.
class IndexOverflow : public FileError {
public:
  using FileError::FileError;
};

/// Whether a name ends in .mtx or .tns, or in one of them and .gz.
bool isSparseFileName(std::string_view path);
bool isMatrixMarketName(std::string_view path);

/// Reads a Matrix Market or .tns file, plain or gzipped; the contents tell which. The zeros of a
/// Matrix Market array are not stored.
template <class T, class I = std::int32_t>
SparseFile<T, I> readSparse(const std::string &path, const TnsOptions &options = {});

enum class Compression : std::uint8_t { None, Gzip };

/// The writers print the shortest digits that read back exactly, and leave a failure in the
/// stream's state. A .tns file is by default FROSTT's and 1-based; a comment keeps its extents if
/// the entries do not show them.
template <class T, class I>
void writeMatrixMarket(std::ostream &stream, const SparseTensor<T, I> &matrix,
                       Compression compression = Compression::None);
template <class T, class I>
void writeTns(std::ostream &stream, const SparseTensor<T, I> &tensor,
              const TnsOptions &options = {}, Compression compression = Compression::None);

/// The same entries with other extents. Throws if an entry lies outside them.
template <class T, class I>
SparseTensor<T, I> withExtents(const SparseTensor<T, I> &tensor, std::span<const Index> extents);

/// A column-major array. Throws if it cannot fit in this machine's memory.
template <class T, class I>
Array toDense(const SparseTensor<T, I> &tensor);

/// The elements of `array` that are not zero.
template <class T, class I = std::int32_t>
SparseTensor<T, I> toSparse(const Array &array);

} // namespace texc
