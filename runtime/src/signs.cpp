#include "texc/signs.hpp"

#include <cmath>
#include <vector>

namespace texc {
namespace {

template <class T>
T multiplySigns(View<const T, 1> x, bool isOdd) {
  T sign = isOdd ? -1 : 1;
  for (Index i = 0; i < x.size(); ++i)
    sign *= x(i) == 0 || std::isnan(x(i)) ? x(i) : std::copysign(T{1}, x(i));
  return sign;
}

/// A cycle of k rows is k - 1 swaps.
bool isOddPermutation(RowNumbersInput p) {
  std::vector<bool> isSeen(p.size());
  bool isOdd = false;
  for (Index first = 0; first < p.size(); ++first)
    for (Index row = first; !isSeen[row]; row = p(row)) {
      isSeen[row] = true;
      isOdd ^= row != first;
    }
  return isOdd;
}

bool hasOddSwaps(RowNumbersInput swaps) {
  bool isOdd = false;
  for (Index row = 0; row < swaps.size(); ++row)
    isOdd ^= swaps(row) != row;
  return isOdd;
}

} // namespace

float signProduct(View<const float, 1> x) { return multiplySigns(x, false); }
double signProduct(View<const double, 1> x) { return multiplySigns(x, false); }

float luSign(View<const float, 1> pivots, RowNumbersInput p) {
  return multiplySigns(pivots, isOddPermutation(p));
}

double luSign(View<const double, 1> pivots, RowNumbersInput p) {
  return multiplySigns(pivots, isOddPermutation(p));
}

float bandLuSign(View<const float, 1> pivots, RowNumbersInput swaps) {
  return multiplySigns(pivots, hasOddSwaps(swaps));
}

double bandLuSign(View<const double, 1> pivots, RowNumbersInput swaps) {
  return multiplySigns(pivots, hasOddSwaps(swaps));
}

} // namespace texc
