// Products of matrices and vectors, by cuBLAS where it has them.
#include "cuda/matrices.cuh"

namespace texc::cuda {
namespace {

template <class T>
__global__ void placeKernel(Number<T> alpha, Number<T> beta, T *both) {
  both[0] = alpha.get();
  both[1] = beta.get();
}

template <class T>
Index incrementOf(const Views<T, 1> &x) {
  return std::max<Index>(x.stride(0), 1);
}

/// cuBLAS has no batches of triangles, so those are taken from whole products. S gets alpha A B',
/// with its transpose if it `isMirrored`.
template <class T>
void updateFromWhole(Queue &gpu, Number<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, bool isMirrored,
                     Number<T> beta, Views<T, 2> s, Part part = Part::Lower) {
  Scratch scratch(gpu);
  const auto whole = scratch.array<T>(s.extent(0), s.extent(1));
  gemm(gpu, 1, a, transposed(b), 0, whole);
  forEachElement(gpu, s, part, [=] __device__(Index i, Index j) {
    s(i, j) = (alpha.get() * (whole(i, j) + (isMirrored ? whole(j, i) : 0))) +
              scaled(beta.get(), s(i, j));
  });
}

template <class T>
Views<T, 2> mirror(Scratch &scratch, Views<const T, 2> s) {
  const OnlyOnce once(scratch.gpu, s.step() == 0);
  const auto whole = scratch.array<T>(s.extent(0), s.extent(1));
  forEachElement(scratch.gpu, whole, Part::All,
                 [=] __device__(Index i, Index j) { whole(i, j) = i >= j ? s(i, j) : s(j, i); });
  return whole;
}

/// Calls syrkx or syr2k, which take the same arguments.
template <class T, class Single, class Double>
void updateTriangle(Queue &gpu, const char *name, Single forFloat, Double forDouble,
                    Number<T> alpha, Views<const T, 2> a, Views<const T, 2> b, Number<T> beta,
                    Views<T, 2> s) {
  if (a.size() == 0)
    return scale(gpu, beta, s, Part::Lower);
  Scratch scratch(gpu);
  const Staged left(scratch, a);
  const Staged right(scratch, b, left.order());
  const Staged result(scratch, s, Order::Either, Part::Lower);
  const Coefficients<T> factors(scratch, alpha, beta);
  callFor<T>(name, forFloat, forDouble, factors.blas(), result.uplo(), left.trans(), a.extent(0),
             a.extent(1), factors.alpha(), left.data(), left.ld(), right.data(), right.ld(),
             factors.beta(), result.data(), result.ld());
  result.commit();
}

} // namespace

template <class T>
Coefficients<T>::Coefficients(Scratch &scratch, Number<T> alpha, Number<T> beta)
    : gpu_(scratch.gpu), alpha_(alpha), beta_(beta) {
  if (!alpha.onDevice == !beta.onDevice)
    return;
  const OnlyOnce once(gpu_);
  T *const both = scratch.array<T>(2).data();
  detail::launch(gpu_, placeKernel<T>, 1, 1, alpha, beta, both);
  alpha_ = both;
  beta_ = both + 1;
}

template <class T>
cublasHandle_t Coefficients<T>::blas() const {
  const cublasHandle_t handle = cuda::blas(gpu_);
  check(cublasSetPointerMode(handle,
                             areOnDevice() ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST),
        "starting cuBLAS");
  return handle;
}

template <class T>
void gemmBatch(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b,
               Coefficient<T> beta, Views<T, 2> c, Index count) {
  if (!isColumnMajor(c) && isColumnMajor(transposed(c)))
    return gemmBatch(gpu, alpha, transposed(b), transposed(a), beta, transposed(c), count);
  Scratch scratch(gpu);
  const Staged left(scratch, a);
  const Staged right(scratch, b);
  const Staged result(scratch, c, Order::ByColumns);
  const Coefficients<T> factors(scratch, alpha, beta);
  if (count == 1)
    callFor<T>("gemm", cublasSgemm_v2_64, cublasDgemm_v2_64, factors.blas(), left.trans(),
               right.trans(), c.extent(0), c.extent(1), a.extent(1), factors.alpha(), left.data(),
               left.ld(), right.data(), right.ld(), factors.beta(), result.data(), result.ld());
  else if (count != gpu.problems().count &&
           (left.data() != a.data() || right.data() != b.data() || result.data() != c.data()))
    throw Error("each matrix of a batch must have the stride 1 along one side");
  else
    callFor<T>("a batch of gemm", cublasSgemmStridedBatched_64, cublasDgemmStridedBatched_64,
               factors.blas(), left.trans(), right.trans(), c.extent(0), c.extent(1), a.extent(1),
               factors.alpha(), left.data(), left.ld(), left.step(), right.data(), right.ld(),
               right.step(), factors.beta(), result.data(), result.ld(), result.step(), count);
  result.commit();
}

template <class T>
void gemm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c) {
  if (c.size() == 0 || a.size() == 0)
    return scale(gpu, beta, c);
  if (alpha.step != 0 || beta.step != 0)
    return updateFromWhole(gpu, alpha, a, transposed(b), false, beta, c, Part::All);
  gemmBatch(gpu, alpha, a, b, beta, c, gpu.problems().count);
}

template <class T>
void gemmt(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
           Views<T, 2> s) {
  if (isBatch(gpu))
    return updateFromWhole(gpu, alpha, a, transposed(b), false, beta, s);
  updateTriangle(gpu, "syrkx", cublasSsyrkx_64, cublasDsyrkx_64, alpha, a, transposed(b), beta, s);
}

template <class T>
void syr2k(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 2> b, Coefficient<T> beta,
           Views<T, 2> s) {
  if (isBatch(gpu))
    return updateFromWhole(gpu, alpha, a, b, true, beta, s);
  updateTriangle(gpu, "syr2k", cublasSsyr2k_v2_64, cublasDsyr2k_v2_64, alpha, a, b, beta, s);
}

template <class T>
void syrk(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Coefficient<T> beta, Views<T, 2> s) {
  if (a.size() == 0)
    return scale(gpu, beta, s, Part::Lower);
  if (isBatch(gpu))
    return updateFromWhole(gpu, alpha, a, a, false, beta, s);
  Scratch scratch(gpu);
  const Staged factor(scratch, a);
  const Staged result(scratch, s, Order::Either, Part::Lower);
  const Coefficients<T> factors(scratch, alpha, beta);
  callFor<T>("syrk", cublasSsyrk_v2_64, cublasDsyrk_v2_64, factors.blas(), result.uplo(),
             factor.trans(), a.extent(0), a.extent(1), factors.alpha(), factor.data(), factor.ld(),
             factors.beta(), result.data(), result.ld());
  result.commit();
}

template <class T>
void symm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> s, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c) {
  Scratch scratch(gpu);
  gemm(gpu, alpha, mirror(scratch, s), b, beta, c);
}

template <class T>
void dgmm(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> d, Inputs<T, 2> b, Views<T, 2> c) {
  forEachElement(gpu, c, Part::All, [=] __device__(Index i, Index j) {
    c(i, j) = i < d.extent(1) ? alpha.get() * d(i, i) * b(i, j) : 0;
  });
}

template <class T>
void gemv(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> a, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y) {
  if (a.size() == 0)
    return scale(gpu, beta, column(y));
  if (isBatch(gpu))
    return gemm(gpu, alpha, a, column(x), beta, column(y));
  Scratch scratch(gpu);
  const Staged matrix(scratch, a);
  const Coefficients<T> factors(scratch, alpha, beta);
  callFor<T>("gemv", cublasSgemv_v2_64, cublasDgemv_v2_64, factors.blas(), matrix.trans(),
             a.extent(matrix.byRows()), a.extent(!matrix.byRows()), factors.alpha(), matrix.data(),
             matrix.ld(), x.data(), incrementOf(x), factors.beta(), y.data(), incrementOf(y));
}

template <class T>
void symv(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> s, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y) {
  if (s.size() == 0 || isBatch(gpu))
    return symm(gpu, alpha, s, column(x), beta, column(y));
  Scratch scratch(gpu);
  const Staged matrix(scratch, s, Order::Either, Part::Lower);
  const Coefficients<T> factors(scratch, alpha, beta);
  callFor<T>("symv", cublasSsymv_v2_64, cublasDsymv_v2_64, factors.blas(), matrix.uplo(), y.size(),
             factors.alpha(), matrix.data(), matrix.ld(), x.data(), incrementOf(x), factors.beta(),
             y.data(), incrementOf(y));
}

// cuBLAS has no beta for these three, and would take a second pass for it.

template <class T>
void ger(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Inputs<T, 1> y, Coefficient<T> beta,
         Views<T, 2> a) {
  forEachElement(gpu, a, Part::All, [=] __device__(Index i, Index j) {
    a(i, j) = (alpha.get() * x(i) * y(j)) + scaled(beta.get(), a(i, j));
  });
}

template <class T>
void syr(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Coefficient<T> beta, Views<T, 2> s) {
  forEachElement(gpu, s, Part::Lower, [=] __device__(Index i, Index j) {
    s(i, j) = (alpha.get() * x(i) * x(j)) + scaled(beta.get(), s(i, j));
  });
}

template <class T>
void syr2(Queue &gpu, Coefficient<T> alpha, Inputs<T, 1> x, Inputs<T, 1> y, Coefficient<T> beta,
          Views<T, 2> s) {
  forEachElement(gpu, s, Part::Lower, [=] __device__(Index i, Index j) {
    s(i, j) =
        (alpha.get() * x(i) * y(j)) + (alpha.get() * y(i) * x(j)) + scaled(beta.get(), s(i, j));
  });
}

template class Coefficients<float>;
template class Coefficients<double>;
TEXC_INSTANTIATE(gemmBatch);
TEXC_INSTANTIATE(gemm);
TEXC_INSTANTIATE(gemmt);
TEXC_INSTANTIATE(syr2k);
TEXC_INSTANTIATE(syrk);
TEXC_INSTANTIATE(symm);
TEXC_INSTANTIATE(dgmm);
TEXC_INSTANTIATE(gemv);
TEXC_INSTANTIATE(symv);
TEXC_INSTANTIATE(ger);
TEXC_INSTANTIATE(syr);
TEXC_INSTANTIATE(syr2);

} // namespace texc::cuda
