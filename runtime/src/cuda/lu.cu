// LU factorization with partial pivoting, and determinants.
#include "cuda/pivots.cuh"

namespace texc::cuda {
namespace {

/// Each thread follows one row back through the swaps, which an overflow may have spoilt.
template <class Integer>
void followSwaps(Queue &gpu, Views<Integer, 1> swaps, Permutations p) {
  forEach(gpu, {p.size()}, [=] __device__(Index i) {
    Index row = i;
    for (Index k = i < swaps.size() ? i : swaps.size() - 1; k >= 0; --k)
      if (const Index other = swaps[k] - 1; other >= k && other < p.size())
        row = row == k ? other : (row == other ? k : row);
    p(i) = static_cast<std::int32_t>(row);
  });
}

/// cuBLAS takes only square matrices, so columns of zeros follow those of A.
template <class T>
void factorBatch(Queue &gpu, Views<T, 2> a, Permutations p) {
  const Index m = a.extent(0);
  Scratch scratch(gpu);
  const auto square = scratch.array<T>(m, m);
  const auto swaps = scratch.array<int>(m);
  forEachElement(gpu, square, Part::All, [=] __device__(Index i, Index j) {
    square(i, j) = j < a.extent(1) ? a(i, j) : 0;
  });
  callFor<T>("a batch of getrf", cublasSgetrfBatched, cublasDgetrfBatched, blas(gpu), m,
             listAddresses(scratch, square), m, swaps.data(), scratch.array<int>().data(),
             gpu.problems().count);
  copy(gpu, columnRange(square, 0, a.extent(1)), a);
  followSwaps(gpu, segment(swaps, 0, a.extent(1)), p);
}

/// A product, which overflows or underflows only if its value does.
struct Scaled {
  Scaled() = default;
  __device__ Scaled(double number, Index power = 0) {
    int own = 0;
    fraction = frexp(number, &own);
    exponent = power + (isfinite(number) ? own : 0);
  }

  __device__ Scaled operator+(const Scaled &other) const {
    return {fraction * other.fraction, exponent + other.exponent};
  }
  __device__ double value() const {
    constexpr Index beyondRange = 4096;
    return ldexp(fraction, static_cast<int>(std::clamp(exponent, -beyondRange, +beyondRange)));
  }

  double fraction = 1;
  Index exponent = 0;
};

} // namespace

/// `info` can only report a zero pivot, which the caller finds.
template <class T>
void factorLu(Queue &gpu, Views<T, 2> a, Permutations p) {
  constexpr Index mostPadding = 256;
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  if (takesBatchedRoutine(gpu, m) && m - n <= mostPadding)
    return factorBatch(gpu, a, p);
  Scratch scratch(gpu);
  const auto swaps = scratch.array<std::int64_t>(n);
  const Staged matrix(scratch, a, Order::ByColumns);
  // The query takes no pivots.
  const auto query = [](auto handle, auto parameters, auto rows, auto columns, auto type, auto data,
                        auto ld, auto /*swaps*/, auto... rest) {
    return cusolverDnXgetrf_bufferSize(handle, parameters, rows, columns, type, data, ld, rest...);
  };
  callSolver(gpu, "getrf", query, cusolverDnXgetrf, scratch.array<int>(), m, n, dataType<T>,
             matrix.view(), matrix.ld(), swaps, dataType<T>);
  matrix.commit();
  followSwaps(gpu, swaps, p);
}

template <class T>
void lu(Queue &gpu, Views<T, 2> a, Permutations p, const char *subject) {
  const Index n = p.size();
  if (n == 0)
    return;
  checkFinite(gpu, a, Part::All, subject);
  factorLu(gpu, a, p);
  Scratch scratch(gpu);
  const auto terms = scratch.array<double>(n);
  sumRows(
      gpu, a,
      [=] __device__(Index k, Index j) { return j < k ? fabs(double{a(k, j)} * a(j, k)) : 0; },
      [=] __device__(Index k, double sizes) { terms(k) = sizes; });
  checkWeakestPivot<T>(
      gpu, n, alarm(gpu, subject, dense::singular),
      [=] __device__(Index k) { return fabs(a(k, k)) / terms(k); },
      [=] __device__(Team team, Index count, View<double, 2> work) {
        errorGrowth(team, unitLower(a.own()), count, n, &work(0, 0), &work(0, 1));
        errorGrowth(team, transposed(upper(a.own())), count, n, &work(0, 0), &work(0, 2));
        return sqrt(team.sum(0, count, [&](Index k) { return work(k, 1) * work(k, 2); }));
      });
}

template <class T>
void product(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result) {
  sum<Scaled>(
      gpu, {x.size()}, [=] __device__(Index i) { return x(i); },
      [=] __device__(Scaled all) { result() = static_cast<T>(all.value()); });
}

template <class T>
void det(Queue &gpu, Inputs<T, 2> a, Views<T, 0> result) {
  const Index n = a.extent(0);
  Scratch scratch(gpu);
  const auto factors = scratch.array<T>(n, n);
  const auto p = scratch.array<std::int32_t>(n);
  const auto sign = scratch.array<T>();
  copy(gpu, a, factors);
  if (n > 0)
    factorLu(gpu, factors, p);
  luSign(gpu, diagonal(factors), p, sign);
  product(gpu, diagonal(factors), result);
  once(gpu, [=] __device__() { result() = sign() * fabs(result()); });
}

TEXC_INSTANTIATE(product);
TEXC_INSTANTIATE(det);
TEXC_INSTANTIATE(factorLu);
TEXC_INSTANTIATE(lu);

} // namespace texc::cuda
