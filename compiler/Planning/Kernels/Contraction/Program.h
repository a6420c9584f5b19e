// Tensors defined as sums of products: what the contraction planners read and write.
#pragma once

#include "compiler/Planning/Network/IndexNamer.h"

#include <optional>

namespace texc::planning {

/// A position in `TensorProgram::tensors`.
using TensorId = unsigned;

struct Factor {
  TensorId tensor = 0;
  IndexList indices;
};

/// A constant times some of the caller's run-time scalars.
struct Coefficient {
  double constant = 1;
  llvm::SmallVector<unsigned, 1> scalars = {};

  bool is(double value) const { return scalars.empty() && constant == value; }
  /// Whether multiplying by it rounds nothing: it is a power of two, or the negative of one.
  bool isExact() const;
  Coefficient operator*(const Coefficient &other) const;
};

/// A product, summed over the indices that its definition lacks.
struct Term {
  Coefficient coefficient;
  std::vector<Factor> factors;
};

/// The terms are added from the first to the last.
struct Definition {
  IndexList indices;
  std::vector<Term> terms;
};

struct Tensor {
  /// None for a tensor that is given.
  std::optional<Definition> definition = {};
  /// A tensor whose memory may take a result: an operand that is being updated, or a
  /// temporary that nothing else reads.
  bool isUpdated = false;
  bool isTemporary = false;
  /// A defined tensor all of whose terms are rounded.
  bool rounded = false;
};

struct TensorProgram {
  /// The extent and the user's name of each index. Names may repeat or be empty.
  std::vector<Extent> extents;
  std::vector<std::string> indexNames;
  std::vector<Tensor> tensors;
  /// The tensors that are wanted, in order. The other defined tensors are intermediates: they may
  /// be rearranged or done without.
  std::vector<TensorId> results;

  Index addIndex(Extent extent, std::string name);
  TensorId define(Definition definition);

  bool isIntermediate(TensorId tensor) const;
  /// `indices` without those of the fixed extent 1, which no plan needs to know of.
  IndexList significant(llvm::ArrayRef<Index> indices) const;
  /// Whether a term has a rounding error of the order of its own size: it sums over an index, or a
  /// factor is rounded. Any other may be exact, and is said to be stored.
  bool isRounded(const Term &term, llvm::ArrayRef<Index> output) const;
  /// Whether `scale` times the sum `inner` may be replaced by its terms, in a sum where it stands
  /// first or not.
  bool mayDropBrackets(const Definition &inner, const Coefficient &scale, bool isFirst) const;
  IndexNamer nameIndices(llvm::ArrayRef<Index> output, llvm::ArrayRef<Factor> inputs) const;
  /// One term of a definition, in its significant indices. It refers to `extents`.
  Contraction contraction(const Term &term, llvm::ArrayRef<Index> output, bool accumulates) const;
};

/// The indices of all `factors`, once each.
IndexList indicesOf(llvm::ArrayRef<Factor> factors);

/// Renames each index in `from` to the one at the same position in `to`.
void rename(IndexList &indices, llvm::ArrayRef<Index> from, llvm::ArrayRef<Index> to);

/// A term, at its place in the evaluation of a program.
struct ScheduledTerm {
  TensorId tensor;
  /// A definition without terms, which is zero, is scheduled once too.
  unsigned term;
  /// The position in `results` of the tensor that needed it first.
  unsigned result;
  /// The elements of the intermediates that are live during it.
  double live = 0;
};

/// The terms that the results need, with each intermediate put off until its first use.
std::vector<ScheduledTerm> sequence(const TensorProgram &program);

/// The defined tensors that the results need, each after those that it reads.
std::vector<TensorId> neededTensors(const TensorProgram &program);

/// Removes the copies of intermediates: a term that only permutes an intermediate takes its
/// definition if nothing else reads it and its brackets may be dropped, and a result that is such a
/// term takes its place.
void removeCopies(TensorProgram &program);

} // namespace texc::planning
