// Other rounding errors that an evaluation might as well have made.
#pragma once

#include "compiler/Driver/Checking/Dense.h"

#include <cstdint>

namespace texc::driver::literal {

/// One evaluation shows one set of rounding errors, which may be zero by luck. This adds random
/// ones of the size that each operation is entitled to. Sample 0 adds none.
template <class T>
class Rounding {
public:
  explicit Rounding(unsigned sample) : sample(sample), state(sample * 0x9e3779b97f4a7c15) {}

  bool isPlain() const { return sample == 0; }
  /// For a choice that the formula leaves open.
  bool prefersOtherWay() const { return sample % 2 == 1; }

  /// Moves each element by about one rounding of itself.
  Dense<T> ofElements(Dense<T> array) {
    if (!isPlain())
      for (T &element : array.elements)
        element = std::isfinite(element) ? element + (element * draw()) : element;
    return array;
  }

  /// Moves each element by about one rounding of a typical one, as an orthogonal transformation
  /// does.
  Dense<T> ofWhole(Dense<T> array) {
    if (!isPlain()) {
      const T typical = norm(array) / std::sqrt(static_cast<T>(array.size()));
      for (T &element : array.elements)
        element += typical * draw();
    }
    return array;
  }

  /// `multiply(factors)`, where that sums products of one element of each factor. In any order of
  /// evaluation its error is about one rounding of each term. With random signs, nothing cancels
  /// and the same product has just that size.
  template <class Multiply>
  Dense<T> ofProduct(std::vector<const Dense<T> *> factors, const Multiply &multiply) {
    Dense<T> product = multiply(factors);
    if (isPlain())
      return product;
    std::vector<Dense<T>> scrambled(factors.size());
    for (size_t i = 0; i < factors.size(); ++i) {
      scrambled[i] = *factors[i];
      for (T &element : scrambled[i].elements)
        element *= static_cast<T>(((next() >> 23) * 2) - 1);
      factors[i] = &scrambled[i];
    }
    const Dense<T> terms = multiply(factors);
    for (Index i = 0; i < product.size(); ++i)
      product.elements[i] += std::isfinite(terms.elements[i]) ? terms.elements[i] * draw() : 0;
    return ofElements(std::move(product));
  }

private:
  /// 24 bits of Knuth's linear congruential generator, which costs less than the element it is for.
  int next() {
    state = (state * 6364136223846793005) + 1442695040888963407;
    return static_cast<int>(state >> 40);
  }

  /// Between minus and plus the machine epsilon.
  T draw() {
    return ((static_cast<T>(next()) * T(0x1p-23)) - 1) * std::numeric_limits<T>::epsilon();
  }

  unsigned sample;
  std::uint64_t state;
};

} // namespace texc::driver::literal
