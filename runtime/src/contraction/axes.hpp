// A contraction without names: each index is an extent and a stride in each of three tensors.
// Diagonals, traces and broadcasts need no code of their own, being sums of strides or zeros.
#pragma once

#include "gemm/layout.hpp"
#include "texc/contraction.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace texc::contraction {

using gebp::Geometry;
using simd::lineBytes;
using simd::lineLength;
using simd::Lookahead;
using simd::Update;

/// The tensors of C = A * B. A permutation has no B.
enum Tensor : std::uint8_t { A, B, C };
inline constexpr std::array<Tensor, 3> tensors{A, B, C};

/// What an index would be in a batch of matrix products.
enum Role : std::uint8_t { Row, Column, Sum, Batch };

/// A number of elements for each tensor.
using Offsets = std::array<Index, 3>;

struct Axis {
  Index extent = 1;
  /// Zero in a tensor that lacks the index.
  Offsets stride{};
  /// The extent of a cache block.
  Index tile = 1;

  Role role() const {
    if (stride[C] == 0)
      return Sum;
    if (stride[B] == 0)
      return Row;
    return stride[A] == 0 ? Column : Batch;
  }
};
using Axes = std::vector<Axis>;

/// The shape and the names of an operand.
struct Signature {
  template <class T>
  Signature(const Indexed<T> &operand)
      : extents(operand.extents, operand.rank), strides(operand.strides), names(operand.names) {}

  std::span<const Index> extents;
  const Index *strides;
  const char *names;
};

/// Reads names as `texc::indexed` describes them. Throws unless there are `rank`.
std::vector<std::string_view> splitNames(std::string_view text, std::size_t rank);

/// The axes of c = a * b, less those of extent 1, and with neighbours in memory fused. If the sum
/// is empty, an axis of extent 0 has the role Sum; if the output is, one has another role.
Axes matchIndices(const Signature &a, const Signature &b, const Signature &c);

/// Joins each pair of axes that one axis can stand for in all three tensors.
void fuse(Axes &axes);

/// Orders axes by their distance in `tensor`. Those that it lacks come last.
void sortByStride(Axes &axes, Tensor tensor);

Axes withRole(const Axes &axes, Role role);
Axes withoutRole(const Axes &axes, Role role);

/// The product of all extents, of those with a role, and of those in a tensor.
Index volume(std::span<const Axis> axes);
Index volume(const Axes &axes, Role role);
Index volume(const Axes &axes, Tensor tensor);

/// The first axis along which `tensor` is contiguous, or null.
const Axis *unitAxis(const Axes &axes, Tensor tensor);

/// Extends a table of offsets by a slower axis.
void repeatOffsets(std::vector<Index> &offsets, Index extent, Index stride);

/// Sets `offsets` to the place in `tensor` of every point of `axes`, the first running fastest.
void listOffsets(const Axes &axes, Tensor tensor, std::vector<Index> &offsets);

/// c = alpha * a * b + beta * c.
template <class T>
struct Problem {
  T alpha;
  const T *a;
  const T *b;
  T beta;
  T *c;
  Axes axes;
  /// Whether c is overwritten and too large for the caches, so that stores should bypass them.
  bool streaming = false;

  void swapInputs() {
    std::swap(a, b);
    for (Axis &axis : axes)
      std::swap(axis.stride[A], axis.stride[B]);
  }
};

} // namespace texc::contraction
