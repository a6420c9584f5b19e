#include "texc/exponential.hpp"

#include "dense/staging.hpp"
#include "dense/swaps.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/matrix_functions.hpp"

namespace texc {
using namespace dense;
namespace {

struct ExponentialSpace {
  using Matrix = View<double, 2>;

  Matrix makeMatrix() { return scratch.array<double>(n, n); }
  View<double, 1> makeVector() { return scratch.array<double>(n); }

  static void multiply(Matrix a, Matrix b, double beta, Matrix c) { gemm(1, a, b, beta, c); }

  void solve(Matrix a, Matrix b) {
    const auto swaps = scratch.array<std::int32_t>(n);
    fortran::Info info; // It could only report a zero pivot.
    fortran::getrf<double>(n, n, a.data(), n, swaps.data(), info);
    swapRows(b, swaps, {0, n});
    trsm(1, unitLower(a), b);
    trsm(1, upper(a), b);
  }

  Index n;
  Scratch &scratch;
};

} // namespace

template <class T>
void expm(Input<T, 2> a, View<T, 2> b) {
  Scratch scratch;
  if (ExponentialSpace space{a.extent(0), scratch}; space.n > 0)
    detail::exponentiate(space, a, b);
}

TEXC_INSTANTIATE(expm);

} // namespace texc
