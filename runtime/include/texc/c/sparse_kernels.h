/* What `texc-lower-to-runtime` calls for sparse tensors, with the conventions of texc/c/kernels.h.
   sparse_kernels.def lists the functions.

   A sparse tensor is a handle of texc/c/sparse.h, and `wide` says whether its indices are int64_t
   or int32_t. Extents, indices and formats are vectors of int64_t. A format is a
   texc_sparse_format, a texc::Ordering, the number of sparse modes, and then the sparse modes and
   the dense ones. */
#pragma once

#include "texc/c/kernels.h"
#include "texc/c/sparse.h"

#ifdef __cplusplus
extern "C" {
#endif

enum texc_sparse_format {
  TEXC_CSR = 0,
  TEXC_CSC = 1,
  TEXC_COO = 2,
  TEXC_CSF = 3,
  TEXC_MODE_GENERIC = 4,
  TEXC_MODE_SPECIFIC = 5,
  TEXC_FCOO = 6,
  TEXC_HICOO = 7
};

#define TEXC_SPARSE(name) const struct texc_sparse *name
#define TEXC_SPARSE_RESULT(name) struct texc_sparse *name
/* Receives an array that belongs to the tensor, and lasts until that is next written. */
#define TEXC_BORROWED(name) struct texc_vector *name

#define TEXC_KERNELS "texc/c/sparse_kernels.def"
#define TEXC_KERNEL(name, parameters, call) int TEXC_SYMBOL(name) parameters;
#define TEXC_REDUCTION(name, parameters, call) TEXC_REAL TEXC_SYMBOL(name) parameters;
#include "texc/c/each_type.def"

#ifdef __cplusplus
}
#endif
