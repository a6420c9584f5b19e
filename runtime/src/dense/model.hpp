// The model of a fit, as products of arrays whose indices have numbers.
#pragma once

#include "texc/fit.hpp"

#include <span>

namespace texc::dense {

using Labels = std::vector<int>;

/// An array with a label for each dimension, no two alike.
template <class T>
struct Labelled {
  T *data;
  Labels labels;
  std::vector<Index> strides;
};

template <class T>
struct Model {
  struct Term {
    T coefficient;
    std::vector<Labelled<const T>> factors;
  };

  /// The modes of the tensor get the labels 0, 1 and so on. Throws if an index has two extents, or
  /// a term lacks a mode.
  Model(std::span<const Index> shape, const char *names, const std::vector<ModelTerm<T>> &model);

  /// Whether the multiplied-out `square` gives the fit about as accurately as the residual would.
  bool trusts(T norm, T square) const;

  /// By label.
  std::vector<Index> extents;
  std::vector<Term> terms;
};

Index countElements(const Labels &labels, std::span<const Index> extents);
/// Those of a contiguous array whose first label runs fastest.
std::vector<Index> packedStrides(const Labels &labels, std::span<const Index> extents);

/// Two factors of a product, and the labels that theirs must keep.
struct Pair {
  std::size_t first;
  std::size_t second;
  Labels labels;
};

/// The two of at least two factors whose product is smallest. `first` is less than `second`.
Pair choosePair(const std::vector<Labels> &factors, const Labels &result,
                std::span<const Index> extents);

/// result = alpha * the product of the factors + beta * result.
template <class T>
void contract(T alpha, std::vector<Labelled<const T>> factors, T beta, const Labelled<T> &result,
              std::span<const Index> extents);

template <class T>
T fitFrom(double distance, T norm) {
  return distance == 0 ? 1 : static_cast<T>(1 - (distance / norm));
}

} // namespace texc::dense
