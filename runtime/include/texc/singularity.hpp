// The test by which every factorization tells that its matrix is singular to working precision.
//
// Rounding seldom leaves an exact zero on the diagonal of a singular matrix's factor. So each
// factorization finds the pivot that lost most to cancellation and, if it lost much, estimates in
// O(n^2) the rounding error that has reached it. A pivot no larger than that error is noise. Both
// measures are ratios that scaling rows and columns leaves alone, and an ill-conditioned matrix
// passes as long as its pivots have a correct digit.
#pragma once

#include "texc/view.hpp"

#include <limits>

namespace texc::detail {

/// The rounding error that each term of a pivot is taken to carry, relative to its size.
template <class T>
constexpr double noise = 8.0 * std::numeric_limits<T>::epsilon();

/// A pivot deserves a closer look if it is no larger than this share of its terms.
template <class T>
constexpr T weakRatio = std::is_same_v<T, float> ? 0x1p-4 : 0x1p-17;

/// Finds the pivot that is smallest beside the terms that it is the sum of.
template <class T>
class WeakestPivot {
public:
  /// Whether a pivot would be the weakest so far, and weak enough to deserve a closer look.
  bool isWeaker(double pivot, double terms) const { return pivot <= ratio_ * terms; }

  void consider(Index position, double pivot, double terms) {
    if (!isWeaker(pivot, terms))
      return;
    ratio_ = pivot > 0 ? pivot / terms : 0;
    position_ = position;
  }

  /// Whether there is a weak pivot, and `isNoise(k)` holds for it or for the last of `count`, which
  /// inherits the errors of all the others.
  template <class Test>
  bool isSingular(Index count, const Test &isNoise) const {
    return position_ >= 0 && (isNoise(position_) || (position_ < count - 1 && isNoise(count - 1)));
  }

private:
  double ratio_ = weakRatio<T>;
  Index position_ = -1;
};

} // namespace texc::detail
