// RUN: texc-opt %s --texc-raise-linalg --texc-raise-sparse-signature | FileCheck %s
// RUN: texc-opt %s --texc-raise-linalg --texc-raise-sparse-signature --texc-pipeline --texc-print-cpp \
// RUN:   -o /dev/null | FileCheck %s --check-prefix=CPP

#CSC = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>

// CHECK: @spmv(%arg0: tensor<30x40xf64, #algebra.storage<sparse = "csc">>
// CHECK-NEXT: %[[A:.*]] = tensor.cast %arg0
// CHECK-NEXT: algebra.einsum %[[A]][i, j], %arg1[j] -> [i]
// CPP: void spmv(const texc::Sparse<double, 2> &arg0
// CPP: arg0.csc()
func.func @spmv(%A: tensor<30x40xf64, #CSC>, %x: tensor<40xf64>, %y: tensor<30xf64>) -> tensor<30xf64> {
  %0 = linalg.matvec ins(%A, %x : tensor<30x40xf64, #CSC>, tensor<40xf64>)
                     outs(%y : tensor<30xf64>) -> tensor<30xf64>
  return %0 : tensor<30xf64>
}
