// Sums, norms and signs of arrays.
#include "cuda/matrices.cuh"

namespace texc::cuda {

detail::Division detail::divide(Index results, Index terms, Reading reading, Index problems) {
  // So many blocks keep any GPU busy. A thread is worth starting for this many terms.
  constexpr Index enoughBlocks = 1024;
  constexpr Index termsPerThread = 8;
  constexpr Index warp = 32;
  const auto powerOfTwo = [](Index count) {
    return static_cast<Index>(
        std::bit_ceil(static_cast<std::size_t>(std::clamp<Index>(count, 1, blockThreads))));
  };
  const Index toFill = powerOfTwo(enoughBlocks * blockThreads / results / problems);
  const Index lanes = reading == Reading::AlongRows
                          ? std::min(powerOfTwo(terms / 2), std::max(toFill, warp))
                          : std::min({powerOfTwo(terms / termsPerThread), toFill,
                                      blockThreads / std::min(powerOfTwo(results), warp)});
  const Index blocks = ceilDiv(results, blockThreads / lanes);
  if (blocks > std::numeric_limits<int>::max())
    throw Error("a sum has too many results for one launch");
  const Index parts = std::min(enoughBlocks / blocks / problems, terms / (lanes * termsPerThread));
  return {reading, static_cast<int>(lanes), static_cast<unsigned>(std::max<Index>(parts, 1)),
          static_cast<unsigned>(blocks),
          threadsFor(std::min<Index>(results, blockThreads) * lanes)};
}

namespace {

/// A sum of squares at three scales, of which one has neither overflowed nor underflowed.
struct Squares {
  static constexpr double factor = 0x1p600;

  static constexpr Squares of(double x) {
    return {x * x, (x * factor) * (x * factor), (x / factor) * (x / factor)};
  }

  constexpr Squares operator+(const Squares &other) const {
    return {plain + other.plain, raised + other.raised, lowered + other.lowered};
  }

  __device__ double root() const {
    if (plain > 0x1p-900 && isfinite(plain))
      return sqrt(plain);
    return plain < 1 ? sqrt(raised) / factor : sqrt(lowered) * factor;
  }

  double plain;
  double raised;
  double lowered;
};

/// The sign of a product: whether it has an odd number of negative factors, and the sum of 1 for
/// each zero and NaN for each NaN.
struct Sign {
  static constexpr Sign of(double x) { return {x < 0, x == 0 ? 1 : (x != x ? x : 0)}; }

  constexpr Sign operator+(const Sign &other) const {
    return {isOdd != other.isOdd, zeros + other.zeros};
  }
  constexpr double value() const { return zeros == 0 ? (isOdd ? -1 : 1) : 0 * zeros; }

  bool isOdd;
  double zeros;
};

} // namespace

template <class T>
void dot(Queue &gpu, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 0> result) {
  if (runsAlongRows(a))
    return dot(gpu, transposed(a), transposed(b), result);
  sum(
      gpu, {a.extent(0), a.extent(1)},
      [=] __device__(Index i, Index j) { return double{a(i, j)} * b(i, j); },
      [=] __device__(double products) { result() = static_cast<T>(products); });
}

template <class T>
void rowDots(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 1> y) {
  sumRows(
      gpu, a, [=] __device__(Index i, Index j) { return double{a(i, j)} * b(i, j); },
      [=] __device__(Index i, double products) { y(i) = static_cast<T>(alpha.get() * products); });
}

template <class T>
void total(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result) {
  sum(
      gpu, {x.size()}, [=] __device__(Index i) { return x(i); },
      [=] __device__(double elements) { result() = static_cast<T>(elements); });
}

template <class T>
void logProduct(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result) {
  sum(
      gpu, {x.size()}, [=] __device__(Index i) { return log(fabs(double{x(i)})); },
      [=] __device__(double logarithms) { result() = static_cast<T>(logarithms); });
}

template <class T>
void signProduct(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result) {
  sum<Sign>(
      gpu, {x.size()}, [=] __device__(Index i) { return Sign::of(x(i)); },
      [=] __device__(Sign sign) { result() = static_cast<T>(sign.value()); });
}

/// A permutation is odd if an odd number of its pairs are out of order.
template <class T>
void luSign(Queue &gpu, Inputs<T, 1> pivots, PermutationInputs p, Views<T, 0> result) {
  sum<Sign>(
      gpu, {p.size(), p.size()},
      [=] __device__(Index i, Index j) {
        return i == j ? Sign::of(pivots(i)) : Sign{i < j && p(i) > p(j), 0};
      },
      [=] __device__(Sign sign) { result() = static_cast<T>(sign.value()); });
}

template <class T>
void bandLuSign(Queue &gpu, Inputs<T, 1> pivots, PermutationInputs swaps, Views<T, 0> result) {
  sum<Sign>(
      gpu, {swaps.size()},
      [=] __device__(Index i) { return Sign::of(swaps(i) == i ? pivots(i) : -pivots(i)); },
      [=] __device__(Sign sign) { result() = static_cast<T>(sign.value()); });
}

template <class T>
void normsOfMiddle(Queue &gpu, Inputs<T, 3> y, Views<T, 1> norms) {
  const bool isAlong = y.extent(0) > 1 && y.stride(0) <= std::max<Index>(y.stride(1), 1);
  sum<Squares>(
      gpu, isAlong || y.extent(1) == 1 ? alongRows : acrossRows, {y.extent(1)},
      {y.extent(0), y.extent(2)},
      [=] __device__(Index j, Index i, Index k) { return Squares::of(y(i, j, k)); },
      [=] __device__(Index j, Squares squares) { norms(j) = static_cast<T>(squares.root()); });
}

template void dot(Queue &, Inputs<float, 2>, Inputs<float, 2>, Views<float, 0>);
template void dot(Queue &, Inputs<double, 2>, Inputs<double, 2>, Views<double, 0>);
TEXC_INSTANTIATE(rowDots);
TEXC_INSTANTIATE(total);
TEXC_INSTANTIATE(logProduct);
TEXC_INSTANTIATE(signProduct);
TEXC_INSTANTIATE(luSign);
TEXC_INSTANTIATE(bandLuSign);
TEXC_INSTANTIATE(normsOfMiddle);

} // namespace texc::cuda
