// A checked program: its operands, and a graph of values with known shapes.
#pragma once

#include "compiler/Frontend/Options.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/SMLoc.h"

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace texc::frontend {

/// The length of one dimension.
struct Extent {
  /// For a run-time size, the estimate.
  int64_t value = 1;
  /// Empty for a literal. A product with run-time sizes is named by its factors: `3*m*n`.
  std::string name{};
  bool isRuntime = false;

  bool isOne() const { return !isRuntime && value == 1; }
  /// Whether the two are equal in every call.
  bool operator==(const Extent &other) const;
  Extent operator*(const Extent &other) const;
  /// The numbers and run-time sizes whose product it is.
  std::vector<std::string> getFactors() const;
  /// The number, or the name of a run-time size.
  std::string str() const;
};

struct Shape {
  std::vector<Extent> extents{};
  /// Tells a row vector from a column vector.
  bool isRow = false;

  /// A vector lacks one of the two, and a scalar both.
  static Shape matrix(std::optional<Extent> rows, std::optional<Extent> columns);
  std::optional<Extent> rows() const;
  std::optional<Extent> columns() const;
  Extent rowCount() const { return rows().value_or(Extent()); }
  Extent columnCount() const { return columns().value_or(Extent()); }
  Shape transposed() const { return matrix(columns(), rows()); }

  size_t rank() const { return extents.size(); }
  bool isSquare() const { return rank() <= 2 && rowCount() == columnCount(); }
  /// A scalar, or a vector or matrix of one element.
  bool actsAsScalar() const { return isSquare() && rowCount().isOne(); }
  /// Equal, except that an n x 1 matrix is as good as a column vector, and so on.
  bool conformsTo(const Shape &other) const;
  bool operator==(const Shape &) const = default;

  /// "a scalar", "a column vector of 3", "a matrix of 3 x n"
  std::string str() const;
};

/// What a declaration promises.
struct Facts {
  /// As the algebra dialect spells them.
  std::set<std::string> flags{};
  /// Bounds on the nonzero diagonals below and above the main one.
  std::optional<int64_t> lower{};
  std::optional<int64_t> upper{};

  bool empty() const { return flags.empty() && !lower && !upper; }
};

using IndexList = std::vector<std::string>;

struct Loop;

/// One step of the computation. Most kinds are the algebra dialect's ops of the same names.
struct Node {
  enum class Kind {
    Input,
    Number,
    Size, ///< a run-time size as a scalar
    Identity,
    Zero,
    Ones,
    Recast, ///< the same elements in a conforming shape, or a row vector as a column
    Assume,
    Dense,
    Sum,
    Scale,
    Product,
    Transpose,
    Inverse,
    Pseudoinverse,
    Diagonal,
    DiagonalMatrix,
    Trace,
    Logdet,
    DetSign,
    Norm,
    Multiply,
    Divide,
    Sqrt,
    Abs,
    Maximum,
    Einsum,
    Unfold, ///< a tensor as a matrix: the first `mode` indices number the rows
    Fold,   ///< the elements of its input, in order, as a tensor
    LeadingVectors,
    ColumnNorms,
    Fit,     ///< its inputs are those that `indices` has lists for, the norm and the square
    Until,   ///< its inputs are the smaller and the larger side of each comparison
    Repeat,  ///< runs `loop`; its input, if any, is the condition that ends it
    Current, ///< a variable of a loop at the start of a pass
    Final,   ///< a variable of a loop afterwards
    Show,
  };

  Kind kind;
  Shape shape;
  llvm::SMRange range;
  std::vector<const Node *> inputs{};
  double number = 0;
  /// Of an input, a size, a condition or what is shown.
  std::string name{};
  Facts facts{};
  /// Of an einsum or a fit: a list for each input, and then one for an einsum's result.
  std::vector<IndexList> indices{};
  size_t mode = 0;
  /// Of a condition: for each clause, whether each of its comparisons is strict.
  std::vector<llvm::SmallVector<bool>> strict{};
  const Loop *loop = nullptr;
  /// Whether it is a sparse input, or a matrix computed from one without `dense`.
  bool mayBeSparse = false;
  /// The length of the longest chain of nodes that ends here, since the last cut.
  unsigned depth = 0;
  /// The position in `Program::nodes`.
  size_t id = 0;
  /// The innermost loop that it is computed in.
  const Loop *scope = nullptr;

  /// Nothing looks into such a node, so no recursion is as deep as the program is long.
  bool isCut() const { return depth > 500; }
};

struct Loop {
  /// A name that the body assigns. `initial` is null if it has no value before the loop.
  struct Variable {
    std::string name;
    const Node *initial;
    const Node *current;
    const Node *next = nullptr;
    const Node *final = nullptr;
  };

  Extent count;
  const Loop *outer;
  std::vector<Variable> variables{};
  const Node *repeat = nullptr;

  bool mayBeSkipped() const { return count.isRuntime || count.value == 0; }
};

/// An input, an output, or both.
struct Operand {
  std::string name;
  llvm::SMRange range;
  Shape shape{};
  Facts facts{};
  /// The declared properties in words.
  std::vector<std::string> adjectives{};
  Layout layout = Layout::ColumnMajor;
  /// As `algebra.sparse` spells it; empty for a dense operand.
  std::string sparseFormat{};
  std::optional<int64_t> nonzeros{};
  bool isDeclared = false;
  /// Its value on entry, if that is read.
  const Node *input = nullptr;
  /// Its value on return, if it is written.
  const Node *output = nullptr;
};

struct Program {
  /// Those that some input or output has as an extent.
  std::vector<Extent> runtimeSizes;
  std::vector<Operand> operands;
  /// Declared, but neither read nor written.
  std::vector<std::string> unusedOperands;
  /// The assignments in plain syntax.
  std::vector<std::string> equations;
  /// The positions of the file's assignments that define sizes.
  std::set<size_t> sizeDefinitions;
  /// Each but a `Current` after its inputs. Deques, because these point to each other.
  std::deque<Node> nodes;
  std::deque<Loop> loops;
  /// The scope of the nodes that are added now. Inputs and constants have none.
  const Loop *scope = nullptr;

  const Node *add(Node node);
  /// The nodes that some output or `show` depends on, in order.
  std::vector<const Node *> getLiveNodes() const;
};

} // namespace texc::frontend
