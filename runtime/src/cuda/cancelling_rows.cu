// The rows of a product that need a difference to be formed first, as in dense/cancelling_rows.cpp.
#include "cuda/matrices.cuh"
#include "cuda/team.cuh"

namespace texc::cuda {
namespace {

/// Sets each element of `sums` to the sum of `weights(j) a(i, j)^2`.
template <class T>
void addSquares(Queue &gpu, Inputs<T, 2> a, Views<double, 1> weights, Views<double, 1> sums) {
  sumRows(
      gpu, a, [=] __device__(Index i, Index j) { return weights(j) * a(i, j) * a(i, j); },
      [=] __device__(Index i, double squares) { sums(i) = squares; });
}

/// The errors of each row of C, over those that it would have if it were formed.
template <class T>
void compareErrors(Queue &gpu, Number<T> delta, Number<T> alpha, Inputs<T, 2> u, Inputs<T, 2> v,
                   Inputs<T, 2> b, Views<double, 1> ratios) {
  constexpr Index width = dense::redoProbes;
  const Index n = u.extent(0);
  Scratch scratch(gpu);
  const auto whole = scratch.array<T>();
  const auto lengths = scratch.array<T>(n);
  const auto squares = scratch.array<double>(n);
  const auto images = scratch.array<T>(n, width);
  const auto inner = scratch.array<T>(u.extent(1), width);
  const auto innerSquares = scratch.array<double>(u.extent(1));
  measureColumns(gpu, transposed(b), lengths);
  norm(gpu, lengths, whole);
  forEach(gpu, {n}, [=] __device__(Index i) {
    const T share = lengths(i) / fmax(whole(), std::numeric_limits<T>::min());
    squares(i) = double{share} * share;
    for (Index j = 0; j < width; ++j)
      images(i, j) = texc::detail::probeElement(i, j) < 0 ? -share : share;
  });
  gemm(gpu, 1, v, images, 0, inner);
  gemm(gpu, alpha, u, inner, delta, images);
  addSquares<T>(gpu, v, squares, innerSquares);
  addSquares<T>(gpu, u, innerSquares, ratios);
  measureColumns(gpu, transposed(images), lengths);
  forEach(gpu, {n}, [=] __device__(Index i) {
    ratios(i) = fabs(alpha.get()) * sqrt(width * ratios(i)) / lengths(i);
  });
}

} // namespace

/// The host cannot know how many rows there are, so teams look for them and redo one at a time.
template <class T>
void redoRows(Queue &gpu, Coefficient<T> delta, Coefficient<T> alpha, Inputs<T, 2> u,
              Inputs<T, 2> v, Inputs<T, 2> b, Views<T, 2> c) {
  const Index m = u.extent(0);
  const Index teams = std::min<Index>(m, ceilDiv(256, gpu.problems().count));
  Scratch scratch(gpu);
  const auto terms = scratch.array<T>(m);
  const auto ratios = scratch.array<double>(m);
  const auto rows = scratch.array<T>(m, teams);
  rowDots(gpu, alpha, u, transposed(v), terms);
  compareErrors(gpu, delta, alpha, u, v, b, ratios);
  forEachTeam(gpu, teams, std::max(m, c.extent(1)), [=] __device__(Team team, Index number) {
    for (Index i = number; i < m; i += teams) {
      if (!dense::needsRedoing(delta.get(), terms(i), ratios(i)))
        continue;
      team.forEach(0, m, [&](Index j) {
        double products = 0;
        for (Index k = 0; k < u.extent(1); ++k)
          products += double{u(i, k)} * v(k, j);
        rows(j, number) = static_cast<T>((alpha.get() * products) + (i == j ? delta.get() : 0));
      });
      team.forEach(0, c.extent(1), [&](Index j) {
        double products = 0;
        for (Index k = 0; k < m; ++k)
          products += double{rows(k, number)} * b(k, j);
        c(i, j) = static_cast<T>(products);
      });
    }
  });
}

TEXC_INSTANTIATE(redoRows);

} // namespace texc::cuda
