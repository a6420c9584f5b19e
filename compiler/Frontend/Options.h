// What a caller may change about a program.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace texc::frontend {

enum class ElementType { F64, F32 };
enum class Layout { ColumnMajor, RowMajor };

/// The name of the file that holds the declarations which arguments imply. It is not on the disk.
inline constexpr const char *impliedFile = "<arguments>";

/// What one value of a call shows of its operand.
struct Argument {
  std::vector<int64_t> extents = {};
  /// For each extent, a number that it shares with those that are one run-time size with it. Those
  /// without a number, or with 0, are fixed.
  std::vector<unsigned> groups = {};
  /// A property such as `CSR` or `Sparse`; empty if it is dense.
  std::string format = {};
  /// The value of a whole number, which may be that of a size.
  std::optional<int64_t> number = {};
  /// The sizes of its indices give it a shape, so it needs no declaration.
  bool isInferred = false;
};

struct Options {
  ElementType elementType = ElementType::F64;
  /// The layout of operands that declare none.
  Layout layout = Layout::ColumnMajor;
  /// New values for the program's sizes. A run-time size stays one and gets a new estimate.
  /// Naming a size that the program lacks is an error.
  std::map<std::string, int64_t> sizes;
  /// Makes operands sparse. A format is spelt as its property is, in any case.
  std::map<std::string, std::string> formats;
  /// If empty, the file's stem, with `_` for each character that an identifier cannot have.
  std::string functionName;
  /// Those of single operands that declare none.
  std::map<std::string, Layout> layouts = {};
  /// More properties for operands, as they would stand between `<` and `>`.
  std::map<std::string, std::string> properties = {};
  /// The values of a call, which supply the declarations that the program lacks. With them, the
  /// outputs are in the order of their first assignments.
  std::optional<std::map<std::string, Argument>> arguments = {};
};

} // namespace texc::frontend
