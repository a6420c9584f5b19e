// The matrix exponential, on the stack.
#pragma once

#include "texc/exponential.hpp"
#include "texc/fixed/products.hpp"
#include "texc/fixed/reductions.hpp"
#include "texc/fixed/triangular.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// What `exponentiate` needs, on the stack.
template <Index N>
class ExponentialSpace {
public:
  View<double, 2> makeMatrix() { return columnMajor(take(N * N), N, N); }
  View<double, 1> makeVector() { return columnMajor(take(N), N); }

  [[gnu::noinline]] static void multiply(View<double, 2> a, View<double, 2> b, double beta,
                                         View<double, 2> c) {
    gemm(1, matrixAt<N, N>(a), matrixAt<N, N>(b), beta, matrixAt<N, N>(c));
  }

  static void solve(View<double, 2> a, View<double, 2> b) {
    const auto factors = matrixAt<N, N>(a);
    std::int32_t rows[N];
    store(factorRows(factors, rows), transposed(factors));
    Array<double, N, N> x;
    gatherRows(1, Vector<std::int32_t, N>{rows}, matrixAt<N, N>(b), x);
    trsm(1, unitLower(factors), x);
    trsm(1, upper(factors), x);
    copy(x, matrixAt<N, N>(b));
  }

private:
  double *take(Index count) { return elements + std::exchange(used, used + count); }

  double elements[(texc::detail::exponentialMatrices * N * N) +
                  (texc::detail::exponentialVectors * N)];
  Index used = 0;
};

} // namespace detail

/// B = exp(A), computed in double. It is NaN if an element of A is not finite.
template <class U, Form A, class T, Form B>
void expm(Ref<U, A> a, Ref<T, B> b) {
  detail::ExponentialSpace<A.rows> space;
  texc::detail::exponentiate<T>(space, a.matrix(), b.matrix());
}

} // namespace texc::TEXC_FIXED
