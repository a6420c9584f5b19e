// Products of a sparse matrix with dense vectors and matrices, by cuSPARSE.
#include "cuda/matrices.cuh"
#include "texc/cuda/sparse.cuh"

namespace texc::cuda {
namespace {

struct Destroy {
  void operator()(cusparseConstSpMatDescr_t matrix) const { cusparseDestroySpMat(matrix); }
  void operator()(cusparseConstDnVecDescr_t vector) const { cusparseDestroyDnVec(vector); }
  void operator()(cusparseConstDnMatDescr_t matrix) const { cusparseDestroyDnMat(matrix); }
};

template <class Descriptor>
using Owned = std::unique_ptr<std::remove_pointer_t<Descriptor>, Destroy>;

constexpr const char *describing = "describing an operand to cuSPARSE";

template <class T, class I>
Owned<cusparseConstSpMatDescr_t> describe(const Csr<T, I> &a) {
  constexpr cusparseIndexType_t index = sizeof(I) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
  cusparseConstSpMatDescr_t matrix = nullptr;
  check(cusparseCreateConstCsr(&matrix, a.rows, a.columns, a.entries, a.offsets, a.indices,
                               a.values, index, index, CUSPARSE_INDEX_BASE_ZERO, dataType<T>),
        describing);
  return Owned<cusparseConstSpMatDescr_t>(matrix);
}

/// The library writes only to the last operand of a product.
template <class T>
Owned<cusparseDnVecDescr_t> describe(Views<const T, 1> x) {
  cusparseDnVecDescr_t vector = nullptr;
  check(cusparseCreateDnVec(&vector, x.size(), const_cast<T *>(x.data()), dataType<T>), describing);
  return Owned<cusparseDnVecDescr_t>(vector);
}

template <class T>
Owned<cusparseDnMatDescr_t> describe(const Staged<T> &a) {
  using Element = std::remove_const_t<T>;
  cusparseDnMatDescr_t matrix = nullptr;
  check(cusparseCreateDnMat(&matrix, a.view().extent(0), a.view().extent(1), a.ld(),
                            const_cast<Element *>(a.data()), dataType<Element>,
                            a.byRows() ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL),
        describing);
  return Owned<cusparseDnMatDescr_t>(matrix);
}

/// Calls SpMV or SpMM, whose `arguments` follow the handle, with the buffer that `query` asks for.
template <class Query, class Routine, class... Arguments>
void callSparse(Scratch &scratch, const char *name, bool isOnDevice, Query query, Routine routine,
                Arguments... arguments) {
  const cusparseHandle_t handle = sparse(scratch.gpu);
  check(cusparseSetPointerMode(handle, isOnDevice ? CUSPARSE_POINTER_MODE_DEVICE
                                                  : CUSPARSE_POINTER_MODE_HOST),
        name);
  std::size_t bytes = 0;
  check(query(handle, arguments..., &bytes), name);
  check(routine(handle, arguments..., scratch.array<std::byte>(bytes).data()), name);
}

constexpr cusparseOperation_t asIs = CUSPARSE_OPERATION_NON_TRANSPOSE;

} // namespace

// cuSPARSE does not promise to leave the output unread for a beta of 0, so beta is applied first.

template <class T, class I>
void spmv(Queue &gpu, Coefficient<T> alpha, Csr<T, I> a, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y) {
  scale(gpu, beta, column(y));
  if (a.entries == 0)
    return;
  Scratch scratch(gpu);
  const Coefficients<T> factors(scratch, alpha, 1);
  callSparse(scratch, "SpMV", factors.areOnDevice(), cusparseSpMV_bufferSize, cusparseSpMV, asIs,
             factors.alpha(), describe(a).get(), describe<T>(x).get(), factors.beta(),
             describe<T>(y).get(), dataType<T>, CUSPARSE_SPMV_CSR_ALG2);
}

template <class T, class I>
void spmm(Queue &gpu, Coefficient<T> alpha, Csr<T, I> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c) {
  scale(gpu, beta, c);
  if (a.entries == 0 || c.size() == 0)
    return;
  Scratch scratch(gpu);
  const Staged result(scratch, c);
  // Both dense matrices are given in one layout, so a B in the other goes as its transpose.
  const bool isTransposed = !isColumnMajor(result.byRows() ? transposed(b) : b);
  const Staged right(scratch, isTransposed ? transposed(b) : b, result.order());
  const Coefficients<T> factors(scratch, alpha, 1);
  callSparse(scratch, "SpMM", factors.areOnDevice(), cusparseSpMM_bufferSize, cusparseSpMM, asIs,
             isTransposed ? CUSPARSE_OPERATION_TRANSPOSE : asIs, factors.alpha(), describe(a).get(),
             describe(right).get(), factors.beta(), describe(result).get(), dataType<T>,
             right.byRows() ? CUSPARSE_SPMM_CSR_ALG2 : CUSPARSE_SPMM_CSR_ALG1);
  result.commit();
}

#define TEXC_INSTANTIATE_PRODUCTS(T, I)                                                            \
  template decltype(spmv<T, I>) spmv<T, I>;                                                        \
  template decltype(spmm<T, I>) spmm<T, I>

TEXC_INSTANTIATE_PRODUCTS(float, std::int32_t);
TEXC_INSTANTIATE_PRODUCTS(double, std::int32_t);
TEXC_INSTANTIATE_PRODUCTS(float, std::int64_t);
TEXC_INSTANTIATE_PRODUCTS(double, std::int64_t);

} // namespace texc::cuda
