#include "sparse/wide_arrays.hpp"

#include "contraction/axes.hpp"
#include "scaling.hpp"
#include "sparse/for_each.hpp"

#include <deque>

namespace texc::detail {
namespace {

Index strideOf(int label, const Labels &own, std::span<const Index> strides) {
  const auto found = std::ranges::find(own, label);
  return found == own.end() ? 0 : strides[found - own.begin()];
}

WideArray multiply(const WideFactor &left, const WideFactor &right, const Labels &kept,
                   std::span<const Index> extents) {
  Labels summed;
  for (const Labels *labels : {&left.labels, &right.labels})
    for (const int label : *labels)
      if (std::ranges::count(kept, label) + std::ranges::count(summed, label) == 0)
        summed.push_back(label);
  const WideProduct product(left.labels, right.labels, kept, summed, extents);
  WideArray result{kept, std::vector<DoubleDouble>(product.size())};
  const int parts = partsFor(product.work());
  runParts(parts, [&](int part) {
    const auto [begin, end] = evenPart(product.size(), part, parts);
    product(left.values, right.values, result.values.data(), begin, end);
  });
  return result;
}

/// Calls `visit(index, element)` for each element, with its index for `label`.
template <class Visit>
void forEachAlong(WideArray &array, int label, std::span<const Index> extents, const Visit &visit) {
  const Index stride = strideOf(label, array.labels, dense::packedStrides(array.labels, extents));
  for (auto element = array.values.begin(); element != array.values.end();)
    for (Index index = 0; index < extents[label]; ++index)
      for (Index inner = 0; inner < stride; ++inner)
        visit(index, element++->high);
}

/// Gives the slices that have the same index for `label` about the same size in all `holders`.
void balance(const std::vector<WideArray *> &holders, int label, std::span<const Index> extents) {
  std::vector<std::vector<double>> largest(holders.size(), std::vector<double>(extents[label]));
  std::vector<int> totals(extents[label]);
  std::vector<bool> vanishes(extents[label]);
  for (std::size_t holder = 0; holder < holders.size(); ++holder) {
    std::vector<double> &own = largest[holder];
    forEachAlong(*holders[holder], label, extents,
                 [&](Index index, double x) { own[index] = std::max(own[index], std::abs(x)); });
    for (Index index = 0; index < extents[label]; ++index) {
      totals[index] += exponentOf(own[index]);
      vanishes[index] = vanishes[index] || own[index] == 0;
    }
  }
  for (std::size_t holder = 0; holder < holders.size(); ++holder) {
    std::vector<int> shifts(extents[label]);
    for (Index index = 0; index < extents[label]; ++index) {
      const int share = totals[index] / static_cast<int>(holders.size() - holder);
      totals[index] -= share;
      shifts[index] = share - exponentOf(largest[holder][index]);
    }
    forEachAlong(*holders[holder], label, extents, [&](Index index, double &x) {
      x = vanishes[index] ? 0 * x : std::ldexp(x, shifts[index]);
    });
  }
}

} // namespace

std::vector<Index> listOffsets(const Labels &labels, const Labels &own,
                               std::span<const Index> strides, std::span<const Index> extents) {
  std::vector<Index> offsets{0};
  for (const int label : labels)
    contraction::repeatOffsets(offsets, extents[label], strideOf(label, own, strides));
  return offsets;
}

WideProduct::WideProduct(const Labels &left, const Labels &right, const Labels &kept,
                         const Labels &summed, std::span<const Index> extents)
    : leftKept_(listOffsets(kept, left, dense::packedStrides(left, extents), extents)),
      rightKept_(listOffsets(kept, right, dense::packedStrides(right, extents), extents)),
      leftSummed_(listOffsets(summed, left, dense::packedStrides(left, extents), extents)),
      rightSummed_(listOffsets(summed, right, dense::packedStrides(right, extents), extents)) {}

void WideProduct::operator()(const DoubleDouble *left, const DoubleDouble *right,
                             DoubleDouble *result, Index begin, Index end) const {
  if (leftSummed_.size() == 1) {
    for (Index k = begin; k < end; ++k)
      result[k] = left[leftKept_[k]] * right[rightKept_[k]];
    return;
  }
  std::fill(result + begin, result + end, DoubleDouble());
  for (std::size_t s = 0; s < leftSummed_.size(); ++s)
    for (Index k = begin; k < end; ++k)
      result[k] += left[leftSummed_[s] + leftKept_[k]] * right[rightSummed_[s] + rightKept_[k]];
}

WideArray multiplyAll(std::vector<WideFactor> factors, const Labels &kept,
                      std::span<const Index> extents) {
  constexpr DoubleDouble one{1};
  while (factors.size() < 2)
    factors.push_back({{}, &one});
  std::deque<WideArray> products;
  while (factors.size() > 1) {
    std::vector<Labels> labels(factors.size());
    std::ranges::transform(factors, labels.begin(), &WideFactor::labels);
    const dense::Pair pair = dense::choosePair(labels, kept, extents);
    products.push_back(multiply(factors[pair.first], factors[pair.second], pair.labels, extents));
    factors[pair.first] = {pair.labels, products.back().values.data()};
    factors.erase(factors.begin() + static_cast<Index>(pair.second));
  }
  return std::move(products.back());
}

int normalize(std::vector<WideArray> &factors, std::size_t firstSummed,
              std::span<const Index> extents) {
  for (auto label = static_cast<int>(firstSummed); label < std::ssize(extents); ++label) {
    std::vector<WideArray *> holders;
    for (WideArray &factor : factors)
      if (std::ranges::count(factor.labels, label) > 0)
        holders.push_back(&factor);
    if (holders.size() > 1)
      balance(holders, label, extents);
  }
  int total = 0;
  for (WideArray &factor : factors) {
    double largest = 0;
    for (const DoubleDouble &element : factor.values)
      largest = std::max(largest, std::abs(element.high));
    const int exponent = exponentOf(largest);
    for (DoubleDouble &element : factor.values)
      element.high = std::ldexp(element.high, -exponent);
    total += exponent;
  }
  return total;
}

} // namespace texc::detail
