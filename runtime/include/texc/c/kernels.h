/* The runtime's kernels as C functions, which is how `texc-lower-to-runtime` calls them.

   kernels.def lists them. Each exists for float and double, under the name that MLIR gives to a C
   interface: `gemm` is _mlir_ciface_texc_gemm_f32 and _mlir_ciface_texc_gemm_f64. A kernel returns
   a texc_status, and a reduction its value, or NaN if it runs out of memory. Their meanings are
   those of texc/runtime.hpp, and their operands are not checked. */
#pragma once

#include "texc/c/status.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* MLIR's memref descriptors. The first element is `offset` elements after `data`, strides count
   elements and may be anything, and `allocated` is not read. */
struct texc_vector {
  void *allocated;
  void *data;
  int64_t offset;
  int64_t extents[1];
  int64_t strides[1];
};

struct texc_matrix {
  void *allocated;
  void *data;
  int64_t offset;
  int64_t extents[2];
  int64_t strides[2];
};

/* `descriptor` points to a struct like those above, with `rank` extents and strides. */
struct texc_tensor {
  int64_t rank;
  void *descriptor;
};

#define TEXC_VECTOR(name) const struct texc_vector *name
#define TEXC_MATRIX(name) const struct texc_matrix *name
#define TEXC_TENSOR(name) const struct texc_tensor *name
/* Two flags follow: whether it is the lower triangle, and whether its diagonal is all ones. */
#define TEXC_TRIANGLE(name) TEXC_MATRIX(name), int64_t name##_lower, int64_t name##_unit
/* LAPACK's band storage, its two bandwidths, and whether the matrix is its transpose. */
#define TEXC_BAND(name)                                                                            \
  TEXC_MATRIX(name), int64_t name##_lower, int64_t name##_upper, int64_t name##_transposed

#define TEXC_KERNELS "texc/c/kernels.def"
#define TEXC_KERNEL(name, parameters, call) int TEXC_SYMBOL(name) parameters;
#define TEXC_REDUCTION(name, parameters, call) TEXC_REAL TEXC_SYMBOL(name) parameters;
#include "texc/c/each_type.def"

#ifdef __cplusplus
}
#endif
