#include "solvers/scaled_matrix.hpp"

#include "dense/pivots.hpp"
#include "sparse/for_each.hpp"
#include "sparse/instantiate.hpp"

#include <fmt/core.h>

#include <bit>
#include <numbers>
#include <numeric>

namespace texc::detail {
namespace {

/// Walks the slices in order, so that the mirror images of their entries come in order too.
template <class T, class I>
bool equalsTranspose(const Compressed<T, I> &a) {
  std::vector<I> next(a.offsets, a.offsets + a.size);
  for (Index i = 0; i < a.size; ++i)
    for (Index p = a.offsets[i]; p < a.offsets[i + 1]; ++p) {
      if (a.values[p] == 0)
        continue;
      const I j = a.indices[p];
      I &mirror = next[j];
      while (mirror < a.offsets[j + 1] && a.values[mirror] == 0)
        ++mirror;
      if (mirror == a.offsets[j + 1] || a.indices[mirror] != i || a.values[mirror] != a.values[p])
        return false;
      ++mirror;
    }
  return true;
}

/// `std::ldexp`, without its call where the power of two is a normal number.
double shift(double value, int power) {
  constexpr int bias = 1023;
  if (std::abs(power) >= bias)
    return std::ldexp(value, power);
  return value * std::bit_cast<double>(static_cast<std::uint64_t>(power + bias) << 52U);
}

/// Replaces each of `largest` by a power of two near its inverse root, which it adds to `powers`.
/// Returns whether any is not 1.
bool takeRoots(std::vector<double> &largest, std::vector<int> &powers, const char *subject) {
  bool changes = false;
  for (std::size_t i = 0; i < largest.size(); ++i) {
    if (largest[i] == 0)
      dense::fail(subject, dense::singular);
    const int power = -std::ilogb(largest[i]) / 2;
    largest[i] = shift(1, power);
    powers[i] += power;
    changes |= power != 0;
  }
  return changes;
}

} // namespace

template <class T, class I>
ScaledMatrix::ScaledMatrix(const Sparse<T, 2, I> &a, bool isDeclaredSymmetric, const char *subject)
    : epsilon_(std::numeric_limits<T>::epsilon()) {
  if (a.extent(0) > std::numeric_limits<std::int32_t>::max())
    throw Error(fmt::format("{} has {} rows, which is too many for MUMPS's 32-bit integers",
                            subject, a.extent(0)));
  const Slices slices(a);
  const Index stored = slices.offsets[slices.size];
  if (!std::all_of(slices.values, slices.values + stored, [](T x) { return std::isfinite(x); }))
    dense::fail(subject, dense::notFinite);
  isSymmetric_ = isDeclaredSymmetric || equalsTranspose(slices);
  const Index expected = isSymmetric_ ? (stored + slices.size) / 2 : stored;
  rows_.reserve(expected);
  columns_.reserve(expected);
  values_.reserve(expected);
  for (Index i = 0; i < slices.size; ++i)
    for (Index p = slices.offsets[i]; p < slices.offsets[i + 1]; ++p) {
      const Index row = slices.areColumns ? slices.indices[p] : i;
      const Index column = slices.areColumns ? i : slices.indices[p];
      if (slices.values[p] == 0 || (isSymmetric_ && row < column))
        continue;
      rows_.push_back(static_cast<std::int32_t>(row + 1));
      columns_.push_back(static_cast<std::int32_t>(column + 1));
      values_.push_back(slices.values[p]);
    }
  rowPowers_.resize(slices.size);
  equilibrate(subject);
}

/// Ruiz's iteration: each pass about halves the exponents of the largest elements.
void ScaledMatrix::equilibrate(const char *subject) {
  constexpr int mostPasses = 24;
  columnPowers_ = rowPowers_;
  std::vector<double> ofRow;
  std::vector<double> own;
  std::vector<double> &ofColumn = isSymmetric_ ? ofRow : own;
  for (int pass = 0; pass < mostPasses; ++pass) {
    ofRow.assign(order(), 0);
    ofColumn.assign(order(), 0);
    for (std::size_t p = 0; p < values_.size(); ++p)
      for (double *largest : {&ofRow[rows_[p] - 1], &ofColumn[columns_[p] - 1]})
        *largest = std::max(*largest, std::abs(values_[p]));
    const bool changesRows = takeRoots(ofRow, rowPowers_, subject);
    const bool changesColumns = !isSymmetric_ && takeRoots(ofColumn, columnPowers_, subject);
    if (!changesRows && !changesColumns)
      break;
    forEach(std::ssize(values_), [&](Index p) {
      values_[p] = values_[p] * ofRow[rows_[p] - 1] * ofColumn[columns_[p] - 1];
    });
  }
  if (isSymmetric_)
    columnPowers_ = rowPowers_;
}

bool ScaledMatrix::hasPositiveDiagonal() const {
  Index positive = 0;
  for (std::size_t p = 0; p < values_.size(); ++p)
    positive += rows_[p] == columns_[p] && values_[p] > 0;
  return positive == order();
}

bool ScaledMatrix::hasWideScales() const {
  constexpr int mostBits = 30;
  const auto spread = [](const std::vector<int> &powers) {
    const auto [least, most] = std::ranges::minmax(powers);
    return most - least;
  };
  return spread(rowPowers_) + spread(columnPowers_) > mostBits;
}

void ScaledMatrix::scale(const std::vector<int> &powers, View<double, 2> x) {
  for (Index column = 0; column < x.extent(1); ++column)
    forEach(x.extent(0), [&](Index i) { x(i, column) = shift(x(i, column), powers[i]); });
}

double ScaledMatrix::logdetOfScales() const {
  const Index power = std::accumulate(rowPowers_.begin(), rowPowers_.end(), Index{0}) +
                      std::accumulate(columnPowers_.begin(), columnPowers_.end(), Index{0});
  return static_cast<double>(power) * std::numbers::ln2;
}

#define INSTANTIATE(T, I)                                                                          \
  template ScaledMatrix::ScaledMatrix(const Sparse<T, 2, I> &, bool, const char *);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
