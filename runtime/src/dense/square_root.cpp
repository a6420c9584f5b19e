// The principal square root of a matrix.
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"
#include "texc/matrix_functions.hpp"

#include <complex>

namespace texc {
using namespace dense;
namespace {

using Matrix = View<double, 2>;
using Complex = std::complex<double>;
constexpr const char *notReal = "has a negative eigenvalue, and so no real square root";

using SchurSignature = void(fortran::Flag job, fortran::Flag sort, const void *select,
                            fortran::Int n, Complex *a, fortran::Int lda, std::int32_t &selected,
                            Complex *w, Complex *vectors, fortran::Int ldv, Complex *work,
                            fortran::Int lwork, double *rwork, std::int32_t *bwork, fortran::Info &,
                            fortran::Length, fortran::Length);
extern "C" SchurSignature zgees_; // NOLINT(readability-identifier-naming)

template <class... Rest>
double schurCost(fortran::Flag, fortran::Flag, const void *, fortran::Int n, Rest...) {
  return 16 * n * n;
}

bool isSymmetric(Matrix a) {
  for (Index j = 0; j < a.extent(1); ++j)
    for (Index i = 0; i < j; ++i)
      if (a(i, j) != a(j, i))
        return false;
  return true;
}

/// Z sqrt(W) Z', over A. `epsilon` is that of the data.
void takeSymmetricRoot(Matrix a, double epsilon, const char *subject) {
  const Index n = a.extent(0);
  Scratch scratch;
  const auto vectors = scratch.array<double>(n, n);
  const auto values = scratch.array<double>(n);
  copy(a, vectors);
  eig(vectors, values, subject);
  if (values(0) < -static_cast<double>(std::max<Index>(n, 8)) * epsilon * values(n - 1))
    fail(subject, notReal);
  for (Index j = 0; j < n; ++j)
    scale(std::sqrt(std::sqrt(std::max(values(j), 0.0))), columnRange(vectors, j, 1));
  syrk(1, vectors, 0, a);
  symmetrize(a);
}

/// The recurrence of Bjorck and Hammarling, over the upper triangular T.
void takeTriangularRoot(View<Complex, 2> t, const char *subject) {
  for (Index j = 0; j < t.extent(1); ++j) {
    t(j, j) = std::sqrt(t(j, j));
    for (Index i = j - 1; i >= 0; --i) {
      if (t(i, j) == 0.0)
        continue;
      if (t(i, i) + t(j, j) == 0.0)
        fail(subject, "has no principal square root");
      t(i, j) /= t(i, i) + t(j, j);
      for (Index k = 0; k < i; ++k)
        t(k, j) -= t(k, i) * t(i, j);
    }
  }
}

/// The real part and the imaginary one.
std::array<Matrix, 2> split(View<Complex, 2> z) {
  auto *first = reinterpret_cast<double *>(z.data());
  const Matrix::Shape strides{2, 2 * z.stride(1)};
  return {Matrix(first, z.extents(), strides), Matrix(first + 1, z.extents(), strides)};
}

/// Q sqrt(T) Q^H, over A, from its complex Schur form.
void takeGeneralRoot(Matrix a, double epsilon, const char *subject) {
  const Index n = a.extent(0);
  Scratch scratch;
  const auto t = scratch.array<Complex>(n, n);
  const auto q = scratch.array<Complex>(n, n);
  forEachElement(a, Part::All, [=](Index i, Index j) { t(i, j) = a(i, j); });
  const Index room = 64 * (n + 1);
  std::int32_t selected = 0;
  fortran::Info info;
  fortran::Routine<SchurSignature>{zgees_, "zgees", schurCost}(
      'V', 'N', nullptr, n, t.data(), n, selected, scratch.array<Complex>(n).data(), q.data(), n,
      scratch.array<Complex>(room).data(), room, scratch.array<double>(n).data(), nullptr, info, 1,
      1);
  if (info.value != 0)
    fail(subject, "has eigenvalues that did not converge");
  takeTriangularRoot(t, subject);

  const auto [qReal, qImaginary] = split(q);
  const auto [tReal, tImaginary] = split(t);
  const auto real = scratch.array<double>(n, n);
  const auto imaginary = scratch.array<double>(n, n);
  gemm(1, qReal, tReal, 0, real);
  gemm(-1, qImaginary, tImaginary, 1, real);
  gemm(1, qReal, tImaginary, 0, imaginary);
  gemm(1, qImaginary, tReal, 1, imaginary);
  gemm(1, imaginary, transposed(qReal), 0, a);
  gemm(-1, real, transposed(qImaginary), 1, a);
  const double unreal = norm(a);
  gemm(1, real, transposed(qReal), 0, a);
  gemm(1, imaginary, transposed(qImaginary), 1, a);
  // A zero eigenvalue that is off by one rounding has a root of this size.
  if (unreal > std::sqrt(static_cast<double>(std::max<Index>(n, 8)) * epsilon) * norm(a))
    fail(subject, notReal);
}

} // namespace

template <class T>
void sqrtm(Input<T, 2> a, View<T, 2> b, const char *subject) {
  const Index n = a.extent(0);
  if (n == 0)
    return;
  checkFinite<T>(a, Part::All, subject);
  Scratch scratch;
  const auto wide = scratch.array<double>(n, n);
  forEachElement(wide, Part::All, [=](Index i, Index j) { wide(i, j) = a(i, j); });
  (isSymmetric(wide) ? takeSymmetricRoot : takeGeneralRoot)(wide, std::numeric_limits<T>::epsilon(),
                                                            subject);
  forEachElement(b, Part::All, [=](Index i, Index j) { b(i, j) = static_cast<T>(wide(i, j)); });
}

TEXC_INSTANTIATE(sqrtm);

} // namespace texc
