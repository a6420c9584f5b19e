// The steps on Eigen's fixed-size types, as its manual advises: no aliasing, each product that
// recurs named once, the closed-form inverse up to 4 x 4, and Cholesky beyond. The operands come in
// the order of texc's parameters.
#pragma once

#include <Eigen/Dense>

namespace with_eigen {

template <int Rows, int Columns = 1>
using Matrix = Eigen::Matrix<double, Rows, Columns>;

/// Each array of the benchmark is aligned as Eigen would align it.
template <int Rows, int Columns = 1>
auto at(double *data) {
  return Eigen::Map<Matrix<Rows, Columns>, Eigen::AlignedMax>(data);
}

template <int N, int M>
[[gnu::always_inline]] inline void kalman(double *const *operands) {
  const auto f = at<N, N>(operands[0]);
  const auto h = at<M, N>(operands[2]);
  Matrix<N> xp;
  Matrix<N, N> fp;
  Matrix<N, N> pp = at<N, N>(operands[1]);
  Matrix<N, M> ph;
  Matrix<M, M> s = at<M, M>(operands[3]);
  Matrix<N, M> gain;
  Matrix<M> innovation = at<M>(operands[4]);
  xp.noalias() = f * at<N>(operands[5]);
  fp.noalias() = f * at<N, N>(operands[6]);
  pp.noalias() += fp * f.transpose();
  ph.noalias() = pp * h.transpose();
  s.noalias() += h * ph;
  if constexpr (M <= 4)
    gain.noalias() = ph * s.inverse();
  else
    gain.transpose() = s.llt().solve(ph.transpose());
  innovation.noalias() -= h * xp;
  xp.noalias() += gain * innovation;
  at<N>(operands[7]) = xp;
  pp.noalias() -= gain * ph.transpose();
  at<N, N>(operands[8]) = pp;
}

template <int N, int M>
[[gnu::always_inline]] inline void riccati(double *const *operands) {
  const auto a = at<N, N>(operands[0]);
  const auto b = at<N, M>(operands[1]);
  const auto p = at<N, N>(operands[4]);
  auto gain = at<M, N>(operands[5]);
  Matrix<N, N> pa;
  Matrix<N, M> pb;
  Matrix<M, N> bpa;
  Matrix<M, M> s = at<M, M>(operands[3]);
  Matrix<N, N> next = at<N, N>(operands[2]);
  pa.noalias() = p * a;
  pb.noalias() = p * b;
  bpa.noalias() = b.transpose() * pa;
  s.noalias() += b.transpose() * pb;
  if constexpr (M <= 4)
    gain.noalias() = s.inverse() * bpa;
  else
    gain = s.llt().solve(bpa);
  next.noalias() += a.transpose() * pa;
  next.noalias() -= bpa.transpose() * gain;
  at<N, N>(operands[6]) = next;
}

template <int N, int>
[[gnu::always_inline]] inline void process(double *const *operands) {
  Matrix<N, N> c = at<N, N>(operands[0]);
  c.diagonal().array() += *operands[1];
  const auto y = at<N>(operands[2]);
  const auto k = at<N>(operands[3]);
  if constexpr (N <= 4) {
    const Matrix<N, N> inverse = c.inverse();
    const Matrix<N> weights = inverse * y;
    *operands[5] = k.dot(weights);
    *operands[6] = *operands[4] - k.dot(inverse * k);
    *operands[7] = y.dot(weights) + std::log(c.determinant());
  } else {
    const Eigen::LLT<Eigen::Ref<Matrix<N, N>>> factor(c);
    const Matrix<N> u = factor.matrixL().solve(y);
    const Matrix<N> w = factor.matrixL().solve(k);
    *operands[5] = w.dot(u);
    *operands[6] = *operands[4] - w.squaredNorm();
    *operands[7] = u.squaredNorm() + (2 * c.diagonal().array().log().sum());
  }
}

} // namespace with_eigen
