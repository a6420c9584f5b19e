// The steps on BLASFEO's own interface. Its users keep their matrices in its panel-major format, so
// the time leaves out the conversions, which a constructor and `finish` make.
#pragma once

#include <blasfeo.h>

#include <cmath>

namespace with_blasfeo {

struct Matrix {
  Matrix(int rows, int columns) { blasfeo_allocate_dmat(rows, columns, &data); }
  Matrix(int rows, int columns, double *from) : Matrix(rows, columns) {
    blasfeo_pack_dmat(rows, columns, from, rows, &data, 0, 0);
  }
  Matrix(const Matrix &) = delete;
  ~Matrix() { blasfeo_free_dmat(&data); }

  void write(double *to) { blasfeo_unpack_dmat(data.m, data.n, &data, 0, 0, to, data.m); }
  operator blasfeo_dmat *() { return &data; }

  blasfeo_dmat data;
};

struct Vector {
  explicit Vector(int size) { blasfeo_allocate_dvec(size, &data); }
  Vector(int size, double *from) : Vector(size) { blasfeo_pack_dvec(size, from, 1, &data, 0); }
  Vector(const Vector &) = delete;
  ~Vector() { blasfeo_free_dvec(&data); }

  operator blasfeo_dvec *() { return &data; }

  blasfeo_dvec data;
};

/// With W = Pp H' inv(L'), the new covariance is Pp - W W'.
template <int N, int M>
struct kalman {
  void step() {
    blasfeo_dgemv_n(N, N, 1, f, 0, 0, x, 0, 0, xp, 0, xp, 0);
    blasfeo_dgemm_nt(N, N, N, 1, f, 0, 0, p, 0, 0, 0, fp, 0, 0, fp, 0, 0);
    blasfeo_dgemm_nt(N, N, N, 1, fp, 0, 0, f, 0, 0, 1, q, 0, 0, pp, 0, 0);
    blasfeo_dgemm_nt(N, M, N, 1, pp, 0, 0, h, 0, 0, 0, w, 0, 0, w, 0, 0);
    blasfeo_dgemm_nn(M, M, N, 1, h, 0, 0, w, 0, 0, 1, r, 0, 0, l, 0, 0);
    blasfeo_dpotrf_l(M, l, 0, 0, l, 0, 0);
    blasfeo_dtrsm_rltn(N, M, 1, l, 0, 0, w, 0, 0, w, 0, 0);
    blasfeo_dgemv_n(M, N, -1, h, 0, 0, xp, 0, 1, z, 0, innovation, 0);
    blasfeo_dtrsv_lnn(M, l, 0, 0, innovation, 0, innovation, 0);
    blasfeo_dgemv_n(N, M, 1, w, 0, 0, innovation, 0, 1, xp, 0, xp, 0);
    blasfeo_dgemm_nt(N, N, M, -1, w, 0, 0, w, 0, 0, 1, pp, 0, 0, pp, 0, 0);
  }

  void finish() {
    blasfeo_unpack_dvec(N, xp, 0, operands[7], 1);
    pp.write(operands[8]);
  }

  double *const *operands;
  Matrix f{N, N, operands[0]}, q{N, N, operands[1]}, h{M, N, operands[2]}, r{M, M, operands[3]};
  Vector z{M, operands[4]}, x{N, operands[5]}, xp{N}, innovation{M};
  Matrix p{N, N, operands[6]}, fp{N, N}, pp{N, N}, w{N, M}, l{M, M};
};

/// On the transposes of A, B and K, which suit its fastest kernels.
template <int N, int M>
struct riccati {
  explicit riccati(double *const *given) : operands(given) {
    blasfeo_pack_tran_dmat(N, N, operands[0], N, a, 0, 0);
    blasfeo_pack_tran_dmat(N, M, operands[1], N, b, 0, 0);
  }

  void step() {
    blasfeo_dgemm_nt(N, N, N, 1, a, 0, 0, p, 0, 0, 0, ap, 0, 0, ap, 0, 0);
    blasfeo_dgemm_nt(M, N, N, 1, b, 0, 0, p, 0, 0, 0, bp, 0, 0, bp, 0, 0);
    blasfeo_dsyrk_dpotrf_ln(M, N, bp, 0, 0, b, 0, 0, r, 0, 0, l, 0, 0);
    blasfeo_dgemm_nt(N, M, N, 1, ap, 0, 0, b, 0, 0, 0, w, 0, 0, w, 0, 0);
    blasfeo_dtrsm_rltn(N, M, 1, l, 0, 0, w, 0, 0, w, 0, 0);
    blasfeo_dgemm_nt(N, N, N, 1, ap, 0, 0, a, 0, 0, 1, q, 0, 0, next, 0, 0);
    blasfeo_dgemm_nt(N, N, M, -1, w, 0, 0, w, 0, 0, 1, next, 0, 0, next, 0, 0);
    blasfeo_dtrsm_rlnn(N, M, 1, l, 0, 0, w, 0, 0, w, 0, 0);
  }

  void finish() {
    blasfeo_unpack_tran_dmat(N, M, w, 0, 0, operands[5], M);
    next.write(operands[6]);
  }

  double *const *operands;
  Matrix a{N, N}, b{M, N}, q{N, N, operands[2]}, r{M, M, operands[3]}, p{N, N, operands[4]};
  Matrix ap{N, N}, bp{M, N}, l{M, M}, w{N, M}, next{N, N};
};

template <int N, int>
struct process {
  void step() {
    blasfeo_dtrcp_l(N, covariance, 0, 0, l, 0, 0);
    blasfeo_ddiare(N, *operands[1], l, 0, 0);
    blasfeo_dpotrf_l(N, l, 0, 0, l, 0, 0);
    blasfeo_dtrsv_lnn(N, l, 0, 0, y, 0, u, 0);
    blasfeo_dtrsv_lnn(N, l, 0, 0, k, 0, w, 0);
    double logarithms = 0;
    for (int i = 0; i < N; ++i)
      logarithms += std::log(BLASFEO_DMATEL(&l.data, i, i));
    *operands[5] = blasfeo_ddot(N, w, 0, u, 0);
    *operands[6] = *operands[4] - blasfeo_ddot(N, w, 0, w, 0);
    *operands[7] = blasfeo_ddot(N, u, 0, u, 0) + (2 * logarithms);
  }

  void finish() {}

  double *const *operands;
  Matrix covariance{N, N, operands[0]}, l{N, N};
  Vector y{N, operands[2]}, k{N, operands[3]}, u{N}, w{N};
};

} // namespace with_blasfeo
