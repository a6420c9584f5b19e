// Products, solves and inverses with triangular matrices.
#include "cuda/matrices.cuh"

namespace texc::cuda {
namespace {

template <class T>
cublasDiagType_t diagonalOf(const Triangles<T> &t) {
  return t->isUnit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
}

template <class T>
Views<T, 2> fillOut(Scratch &scratch, Triangles<const T> t) {
  const OnlyOnce once(scratch.gpu, t.step() == 0);
  const auto whole = scratch.array<T>(t.array().extent(0), t.array().extent(1));
  copyTriangle(scratch.gpu, t, whole);
  return whole;
}

/// Calls trmv or trsv, which take the same arguments.
template <class T, class Single, class Double>
void applyToVector(Queue &gpu, const char *name, Single forFloat, Double forDouble, Number<T> alpha,
                   Triangles<const T> t, Views<T, 1> x) {
  if (x.size() == 0)
    return;
  Scratch scratch(gpu);
  const Staged triangle(scratch, t.array(), Order::Either, storedPart(t));
  scale(gpu, alpha, column(x));
  callFor<T>(name, forFloat, forDouble, blas(gpu), triangle.uplo(t->isLower), triangle.trans(),
             diagonalOf(t), x.size(), triangle.data(), triangle.ld(), x.data(),
             std::max<Index>(x.stride(0), 1));
}

} // namespace

/// cuBLAS's own has no batches, and is slower than a few general products that skip most zeros.
template <class T>
void trmm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 2> b) {
  constexpr Index blockRows = 1024;
  const Index n = b.extent(0);
  if (b.extent(1) == 1 && !isBatch(gpu))
    return trmv(gpu, alpha, t, asVector(b));
  Scratch scratch(gpu);
  const Views<T, 2> whole = fillOut(scratch, t);
  const Staged old(scratch, b, Order::Copied);
  for (Index top = 0; top < n; top += blockRows) {
    const Index rows = std::min(blockRows, n - top);
    const Index left = t->isLower ? 0 : top;
    const Index terms = t->isLower ? top + rows : n - top;
    gemm(gpu, alpha, block(whole, top, left, rows, terms), rowRange(old.view(), left, terms), 0,
         rowRange(b, top, rows));
  }
}

template <class T>
void trsm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 2> b) {
  if (b.size() == 0)
    return;
  if (b.extent(1) == 1 && !isBatch(gpu))
    return trsv(gpu, alpha, t, asVector(b));
  if (alpha.step != 0)
    scale(gpu, std::exchange(alpha, 1), b);
  Scratch scratch(gpu);
  const Staged triangle(scratch, t.array(), Order::Either, storedPart(t));
  const Staged result(scratch, b);
  const Coefficients<T> factors(scratch, alpha);
  const bool flip = result.byRows();
  const auto call = [&](auto forFloat, auto forDouble, auto a, auto x, auto... count) {
    callFor<T>("trsm", forFloat, forDouble, factors.blas(),
               flip ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT, triangle.uplo(t->isLower),
               triangle.trans(flip), diagonalOf(t), b.extent(flip), b.extent(!flip),
               factors.alpha(), a, triangle.ld(), x, result.ld(), count...);
  };
  if (takesBatchedRoutine(gpu, b.extent(0)))
    call(cublasStrsmBatched_64, cublasDtrsmBatched_64, listAddresses(scratch, triangle.view()),
         listAddresses(scratch, result.view()), gpu.problems().count);
  else
    for (Index problem = 0; problem < gpu.problems().count; ++problem)
      call(cublasStrsm_v2_64, cublasDtrsm_v2_64, triangle.view().of(problem).data(),
           result.view().of(problem).data());
  result.commit();
}

template <class T>
void trmv(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 1> x) {
  if (isBatch(gpu))
    return trmm(gpu, alpha, t, column(x));
  applyToVector(gpu, "trmv", cublasStrmv_v2_64, cublasDtrmv_v2_64, alpha, t, x);
}

template <class T>
void trsv(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Views<T, 1> x) {
  if (isBatch(gpu))
    return trsm(gpu, alpha, t, column(x));
  applyToVector(gpu, "trsv", cublasStrsv_v2_64, cublasDtrsv_v2_64, alpha, t, x);
}

template <class T>
void tzmm(Queue &gpu, Coefficient<T> alpha, TriangleInputs<T> t, Inputs<T, 2> b, Views<T, 2> c) {
  const auto [m, k] = t.array().extents();
  const Index order = std::min(m, k);
  const auto top = rowRange(c, 0, order);
  const auto bottom = rowRange(c, order, m - order);
  copy(gpu, rowRange(b, 0, order), top);
  trmm(gpu, alpha, diagonalBlock(t, 0, order), top);
  if (t->isLower) {
    gemm(gpu, alpha, block(t.array(), order, 0, m - order, order), rowRange(b, 0, order), 0,
         bottom);
  } else {
    gemm(gpu, alpha, block(t.array(), 0, order, order, k - order), rowRange(b, order, k - order), 1,
         top);
    scale(gpu, 0, bottom);
  }
}

/// One solve with the identity has three times the operations of a recursion, and far fewer
/// launches.
template <class T>
void trtri(Queue &gpu, Triangles<T> t, const char *subject) {
  if (!t->isUnit)
    checkPivots<T>(gpu, diagonal(t), subject);
  Scratch scratch(gpu);
  const auto inverse = scratch.array<T>(t.array().extent(0), t.array().extent(1));
  setIdentity(gpu, inverse);
  trsm(gpu, 1, t, inverse);
  copyPart(gpu, inverse, t.array(), storedPart(t));
}

template <class T>
void lauum(Queue &gpu, Views<T, 2> l) {
  Scratch scratch(gpu);
  syrk(gpu, 1, transposed(fillOut<T>(scratch, lower(l))), 0, l);
}

TEXC_INSTANTIATE(trmm);
TEXC_INSTANTIATE(trsm);
TEXC_INSTANTIATE(trmv);
TEXC_INSTANTIATE(trsv);
TEXC_INSTANTIATE(tzmm);
TEXC_INSTANTIATE(trtri);
TEXC_INSTANTIATE(lauum);

} // namespace texc::cuda
