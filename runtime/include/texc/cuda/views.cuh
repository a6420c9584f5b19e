// The operands of a GPU's kernels: an array for each problem of a batch.
//
// Every launch has the problems along the z of its grid, and a subscript on the device reaches the
// array of the block's own problem. So one kernel serves a lone problem and a batch. A plain view
// converts to one that all problems share.
#pragma once

#include "texc/loops.hpp"
#include "texc/structure.hpp"

#include <cuda_runtime.h>

namespace texc::cuda {

template <class T, std::size_t Rank>
class Views {
public:
  using Shape = std::array<Index, Rank>;

  /// The array of each problem begins `step` elements after that of the one before.
  template <class U>
    requires std::convertible_to<U *, T *>
  constexpr Views(const View<U, Rank> &first, Index step = 0) : first_(first), step_(step) {}
  template <class U>
    requires std::same_as<const U, T>
  constexpr Views(const Views<U, Rank> &other) : Views(other.first(), other.step()) {}
  template <class U>
    requires(Rank == 0 && std::convertible_to<U *, T *>)
  constexpr Views(U *number) : Views(columnMajor(number)) {}

  constexpr View<T, Rank> first() const { return first_; }
  constexpr Index step() const { return step_; }
  constexpr View<T, Rank> of(Index problem) const {
    return {first_.data() + (problem * step_), extents(), strides()};
  }
  /// Of the first problem, and so not for the device.
  T *data() const { return first_.data(); }

  constexpr const Shape &extents() const { return first_.extents(); }
  constexpr const Shape &strides() const { return first_.strides(); }
  constexpr Index extent(std::size_t dimension) const { return first_.extent(dimension); }
  constexpr Index stride(std::size_t dimension) const { return first_.stride(dimension); }
  constexpr Index size() const { return first_.size(); }

  __device__ View<T, Rank> own() const { return of(blockIdx.z); }
  __device__ T &operator[](Index offset) const { return first_[offset + (blockIdx.z * step_)]; }
  template <std::integral... Subscripts>
  __device__ T &operator()(Subscripts... subscripts) const {
    return own()(subscripts...);
  }

private:
  View<T, Rank> first_;
  Index step_;
};

template <class T, std::size_t Rank>
Views(View<T, Rank>, Index = 0) -> Views<T, Rank>;

/// The same for a `Triangle` or a `Band`.
template <template <class> class Structure, class T>
class Structured {
public:
  template <class U>
    requires std::convertible_to<U *, T *>
  constexpr Structured(const Structure<U> &first, Index step = 0) : first_(first), step_(step) {}
  template <class U>
    requires std::same_as<const U, T>
  constexpr Structured(const Structured<Structure, U> &other)
      : Structured(other.first(), other.step()) {}

  constexpr Structure<T> first() const { return first_; }
  constexpr Index step() const { return step_; }
  /// For the members that all problems share.
  constexpr const Structure<T> *operator->() const { return &first_; }
  constexpr Views<T, 2> array() const { return {arrayOf(first_), step_}; }

  __device__ Structure<T> own() const {
    Structure<T> structure = first_;
    arrayOf(structure) = array().own();
    return structure;
  }

private:
  static constexpr auto &arrayOf(auto &structure) {
    if constexpr (std::same_as<Structure<T>, Band<T>>)
      return structure.matrix;
    else
      return structure.array;
  }

  Structure<T> first_;
  Index step_;
};

template <class T>
using Triangles = Structured<Triangle, T>;
template <class T>
using Bands = Structured<Band, T>;
using Permutations = Views<std::int32_t, 1>;

/// The counterparts of `texc::Input`.
template <class T, std::size_t Rank>
using Inputs = Views<const std::type_identity_t<T>, Rank>;
template <class T>
using TriangleInputs = Triangles<const std::type_identity_t<T>>;
template <class T>
using BandInputs = Bands<const std::type_identity_t<T>>;
using PermutationInputs = Views<const std::int32_t, 1>;

namespace detail {

template <class T, std::size_t Rank>
constexpr Views<T, Rank> repeated(const View<T, Rank> &first, Index step) {
  return {first, step};
}

template <template <class> class Structure, class T>
constexpr Structured<Structure, T> repeated(const Structure<T> &first, Index step) {
  return {first, step};
}

template <class Operand>
concept Repeated = requires(const Operand &operand) { repeated(operand.first(), operand.step()); };

} // namespace detail
} // namespace texc::cuda

/// Defines a way to read the arrays of a batch, from the `function` that reads one.
#define TEXC_FOR_EACH_PROBLEM(name, function)                                                      \
  template <texc::cuda::detail::Repeated Operand, class... Arguments>                              \
  constexpr auto name(const Operand &operand, Arguments... arguments) {                            \
    return texc::cuda::detail::repeated(function(operand.first(), arguments...), operand.step());  \
  }

namespace texc {

TEXC_FOR_EACH_PROBLEM(transposed, texc::transposed)
TEXC_FOR_EACH_PROBLEM(column, texc::column)
TEXC_FOR_EACH_PROBLEM(row, texc::row)
TEXC_FOR_EACH_PROBLEM(asVector, texc::asVector)
TEXC_FOR_EACH_PROBLEM(diagonal, texc::diagonal)
TEXC_FOR_EACH_PROBLEM(lower, texc::lower)
TEXC_FOR_EACH_PROBLEM(upper, texc::upper)
TEXC_FOR_EACH_PROBLEM(unitLower, texc::unitLower)
TEXC_FOR_EACH_PROBLEM(unitUpper, texc::unitUpper)
TEXC_FOR_EACH_PROBLEM(banded, texc::banded)
TEXC_FOR_EACH_PROBLEM(vectorAt, texc::vectorAt)

template <class T, std::size_t Rank>
constexpr cuda::Views<T, 2> matrixAt(const cuda::Views<T, Rank> &tensor, Index offset,
                                     const std::array<Index, 2> &extents,
                                     const std::array<Index, 2> &strides) {
  return {matrixAt(tensor.first(), offset, extents, strides), tensor.step()};
}

} // namespace texc
