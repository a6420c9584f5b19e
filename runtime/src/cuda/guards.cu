// The tests with which a cheap plan finds out whether it suits its data.
#include "cuda/matrices.cuh"

namespace texc::cuda {
namespace {

namespace tests = texc::detail;

/// The Frobenius norm, on the device.
template <class T>
Views<T, 0> measure(Scratch &scratch, Inputs<T, 2> a) {
  const auto result = scratch.array<T>();
  norm(scratch.gpu, a, result);
  return result;
}

/// The rows' values of `measureRow`, added up and at their largest.
struct Excess {
  double total;
  double largest;

  constexpr Excess operator+(const Excess &other) const {
    return {total + other.total, std::max(largest, other.largest)};
  }
};

} // namespace

template <class T>
void probe(Queue &gpu, Views<T, 2> p) {
  forEachElement(gpu, p, Part::All, [=] __device__(Index i, Index j) {
    p(i, j) = static_cast<T>(tests::probeElement(i, j));
  });
}

template <class T>
void scramble(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b) {
  forEachElement(gpu, b, Part::All, [=] __device__(Index i, Index j) {
    b(i, j) = tests::isFlipped(i, j) ? -a(i, j) : a(i, j);
  });
}

template <class T>
void expectClose(Queue &gpu, Inputs<T, 2> actual, Inputs<T, 2> expected, Inputs<T, 2> sensitivity,
                 const char *subject) {
  const Alarm notClose = alarm(gpu, subject, tests::notClose);
  const Index rows = actual.extent(0);
  Scratch scratch(gpu);
  const auto size = measure<T>(scratch, expected);
  const auto doubt = measure<T>(scratch, sensitivity);
  sum<Excess>(
      gpu, {rows},
      [=] __device__(Index i) {
        const double excess = tests::measureRow(actual.own(), expected.own(), sensitivity.own(), i);
        return Excess{excess, excess};
      },
      [=] __device__(Excess excess) {
        if (!tests::isClose<T>(excess.total, excess.largest, rows, size(), doubt()))
          notClose.raise();
      });
}

template <class T>
void expectConditioned(Queue &gpu, TriangleInputs<T> l, const char *subject) {
  const Alarm unfit = alarm(gpu, subject, tests::illConditioned);
  const Index n = l.array().extent(0);
  Scratch scratch(gpu);
  const auto lengths = scratch.array<T>(n);
  const auto x = scratch.array<T>(n);
  sumRows(
      gpu, l.array(),
      [=] __device__(Index i, Index j) { return j <= i ? l.array()(i, j) * l.array()(i, j) : 0; },
      [=] __device__(Index i, double squares) {
        lengths(i) = static_cast<T>(sqrt(squares));
        x(i) = static_cast<T>(tests::probeElement(i, 0)) * lengths(i);
      });
  trsv(gpu, 1, l, x);
  const auto half = measure<T>(scratch, column(x));
  trsv(gpu, 1, transposed(l), x);
  forEach(gpu, {n}, [=] __device__(Index i) { x(i) *= lengths(i); });
  const auto whole = measure<T>(scratch, column(x));
  maximum(
      gpu, {n}, [=] __device__(Index i) { return -lengths(i); },
      [=] __device__(double largest) {
        if (!tests::keepsHalfTheDigits<T>(-largest, half(), whole()))
          unfit.raise();
      });
}

template <class T>
void expectFullRank(Queue &gpu, Scalar<T> limit, Inputs<T, 2> once, Inputs<T, 2> twice,
                    Inputs<T, 2> solvedOnce, Inputs<T, 2> solvedTwice, const char *subject) {
  if (once.size() == 0)
    return;
  const Alarm unfit = alarm(gpu, subject, tests::unfitForCheapWay);
  const Index order = once.extent(0);
  Scratch scratch(gpu);
  const std::array norms{measure<T>(scratch, once), measure<T>(scratch, twice),
                         measure<T>(scratch, solvedOnce), measure<T>(scratch, solvedTwice)};
  cuda::once(gpu, [=] __device__() {
    const double condition = double{norms[1]()} / norms[0]() * (double{norms[3]()} / norms[2]());
    if (!tests::suitsCheapWay<T>(condition, limit, order))
      unfit.raise();
  });
}

TEXC_INSTANTIATE(probe);
TEXC_INSTANTIATE(scramble);
TEXC_INSTANTIATE(expectClose);
TEXC_INSTANTIATE(expectConditioned);
TEXC_INSTANTIATE(expectFullRank);

} // namespace texc::cuda
