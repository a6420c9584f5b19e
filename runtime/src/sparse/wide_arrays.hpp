// Products of small dense arrays in twice the precision of double.
#pragma once

#include "dense/model.hpp"
#include "double_double.hpp"

namespace texc::detail {

using dense::Labels;

/// A contiguous array whose first label runs fastest.
struct WideArray {
  Labels labels;
  std::vector<DoubleDouble> values;
};

/// The offsets of the elements of an array, with the first of `labels` running fastest. A label
/// that the array lacks does not move.
std::vector<Index> listOffsets(const Labels &labels, const Labels &own,
                               std::span<const Index> strides, std::span<const Index> extents);

/// The product of two contiguous arrays, summed over the labels `summed`, for the labels `kept`.
/// Any other label stays at 0, so the caller can select with it by moving a pointer.
class WideProduct {
public:
  WideProduct(const Labels &left, const Labels &right, const Labels &kept, const Labels &summed,
              std::span<const Index> extents);

  Index size() const { return std::ssize(leftKept_); }
  Index work() const { return size() * std::ssize(leftSummed_); }

  /// Sets the elements [begin, end) of the result.
  void operator()(const DoubleDouble *left, const DoubleDouble *right, DoubleDouble *result,
                  Index begin, Index end) const;

private:
  std::vector<Index> leftKept_;
  std::vector<Index> rightKept_;
  std::vector<Index> leftSummed_;
  std::vector<Index> rightSummed_;
};

/// A factor of a product: the values of an array, under any labels.
struct WideFactor {
  Labels labels;
  const DoubleDouble *values;
};

/// The product of the factors, summed over the labels that are not `kept`.
WideArray multiplyAll(std::vector<WideFactor> factors, const Labels &kept,
                      std::span<const Index> extents);

/// Moves powers of two between the factors of a product, and out of it, until the elements are at
/// most 2, and the slices that are multiplied together are alike in size. Returns the exponent that
/// was taken out.
int normalize(std::vector<WideArray> &factors, std::size_t firstSummed,
              std::span<const Index> extents);

} // namespace texc::detail
