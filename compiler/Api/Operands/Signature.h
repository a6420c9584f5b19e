// A program's inputs and outputs, with what the user declared of them.
#pragma once

#include "compiler/Api/Operands/SparseValue.h"
#include "compiler/Api/Support/SourceError.h"
#include "texc/array.hpp"

#include <limits>
#include <map>
#include <optional>

namespace texc::api {

/// The numbers of diagonals below and above the main one that may be nonzero.
struct Band {
  static constexpr Index unlimited = std::numeric_limits<Index>::max() / 2;

  Index lower = unlimited;
  Index upper = unlimited;

  bool contains(Index row, Index column) const {
    return row - column <= lower && column - row <= upper;
  }
  bool operator==(const Band &) const = default;
};

/// Declared properties, each with those that it implies: an SPD matrix is also symmetric.
struct Properties {
  Band band = {};
  bool unitDiagonal = false;
  bool symmetric = false;
  bool definite = false;
  bool semidefinite = false;
  bool orthonormalColumns = false;
  bool orthonormalRows = false;
  bool permutation = false;
  bool positive = false;
  bool fullRank = false;

  bool operator==(const Properties &) const = default;
};

struct Dimension {
  /// For a run-time size, the estimate.
  Index extent = 0;
  /// The name of the size, if it has one, or a formula in run-time sizes such as `n - 1`.
  std::string size;
  bool isRunTime = false;
  /// For a formula, the estimate of each size in it.
  std::map<std::string, Index> terms = {};

  bool isFormula() const { return !terms.empty(); }
  /// Sizes that are missing have their estimates.
  Index evaluate(const std::map<std::string, Index> &runTimeSizes) const;
};

struct Operand {
  std::string name;
  std::string description;
  SourcePlace place;
  /// As the generated function takes it.
  std::vector<Dimension> shape;
  ElementType type = ElementType::F64;
  Layout layout = Layout::ColumnMajor;
  /// Set for a square matrix that is stored as its diagonal (rank 1) or as its bands (rank 2).
  std::optional<Band> compact;
  /// As declared. Planning may make an undeclared output sparse too.
  bool isSparse = false;
  /// A scalar that serves as a position or a count, and so must be a whole number.
  bool isCount = false;
  /// The declared hint, if there is one.
  std::optional<Index> nonzeros;
  Properties properties;
  /// For a tensor of positive definite matrices: the modes of their rows and of their columns.
  std::optional<std::array<std::size_t, 2>> definiteModes;
};

/// An operand that is updated in place is in both lists.
struct Signature {
  std::vector<Operand> inputs;
  std::vector<Operand> outputs;
  /// Operands that are declared but never read. A value for one is accepted and ignored.
  std::vector<std::string> unused;
};

/// Null if none has this name.
const Operand *findOperand(const std::vector<Operand> &operands, const std::string &name);

/// The operands of one call, by name.
struct Arguments {
  std::map<std::string, Array> values;
  std::map<std::string, SparseValue> sparse;
  /// Those that are missing have their estimates.
  std::map<std::string, Index> runTimeSizes;

  bool contains(const std::string &name) const {
    return values.contains(name) || sparse.contains(name);
  }
  /// Any operand, in f64 and column-major.
  Array copyDense(const std::string &name) const;
};

/// The extents with which `operand` is stored in a call with these arguments.
std::vector<Index> getExtents(const Operand &operand, const Arguments &arguments);
/// Zeros, stored as `operand` is if it is dense.
Array allocate(const Operand &operand, const Arguments &arguments);

/// The distance from 1 to the next number.
double getEpsilon(ElementType type);

/// "[2, 0, 1]" for the element at a position in memory; nothing for a scalar.
std::string formatSubscripts(const Array &array, Index offset);

} // namespace texc::api
