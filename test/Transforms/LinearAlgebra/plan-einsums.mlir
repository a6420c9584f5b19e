// RUN: texc-opt %s --texc-plan | FileCheck %s
// RUN: texc-opt %s --texc-plan=keep-einsums | FileCheck %s --check-prefix=KEPT

!L = tensor<40x40xf64>
!B = tensor<30x40xf64>
!C = tensor<40x30xf64>
!X = tensor<40x3x4xf64>
!x = tensor<40xf64>

// CHECK-LABEL: @properties
// CHECK:       kernel.trmm
// KEPT-LABEL:  @properties
// KEPT-NEXT:   algebra.einsum %arg1[j, k], %arg0[i, k] -> [i, j]
func.func @properties(%A: !L, %B: !B) -> !C {
  %L = algebra.assume %A <lower_triangular> : !L
  %0 = algebra.einsum %B[j, k], %L[i, k] -> [i, j] : (!B, !L) -> !C
  return %0 : !C
}

// CHECK-LABEL: @gram
// CHECK:       kernel.syrk
func.func @gram(%B: !B) -> !L {
  %0 = algebra.einsum %B[k, i], %B[k, j] -> [i, j] : (!B, !B) -> !L
  return %0 : !L
}

// A plain product is left to strategy selection, as it was written.
// CHECK-LABEL: @plain
// CHECK-NEXT:  algebra.einsum %arg1[q, k], %arg0[p, k] -> [p, q]
// CHECK-NEXT:  return
func.func @plain(%A: !L, %B: !B) -> !C {
  %0 = algebra.einsum %B[q, k], %A[p, k] -> [p, q] : (!B, !L) -> !C
  return %0 : !C
}

// CHECK-LABEL: @tensor_is_solved_for
// CHECK-NOT:   kernel.trtri
// CHECK-DAG:   kernel.cholesky
// CHECK-DAG:   kernel.reshape {{.*}}tensor<40x12xf64>
// CHECK-COUNT-2: kernel.trsm
// CHECK:       kernel.reshape {{.*}}tensor<40x3x4xf64>
// KEPT-LABEL:  @tensor_is_solved_for
// KEPT:        kernel.trtri
// KEPT:        algebra.einsum
func.func @tensor_is_solved_for(%A: !L, %X: !X) -> !X {
  %S = algebra.assume %A <spd> : !L
  %I = algebra.inverse %S : !L
  %0 = algebra.einsum %I[i, k], %X[k, a, b] -> [i, a, b] : (!L, !X) -> !X
  return %0 : !X
}

// The product in matrix notation is never formed.
// CHECK-LABEL: @across_notations
// CHECK-NEXT:  %[[T:.*]] = algebra.einsum %arg1[{{., k}}], %arg2[k, a, b] {{.*}} -> tensor<30x3x4xf64>
// CHECK-NEXT:  algebra.einsum %arg0[{{i, .}}], %[[T]]
// CHECK-NEXT:  return
func.func @across_notations(%C: !C, %B: !B, %X: !X) -> !X {
  %0 = algebra.product %C, %B : (!C, !B) -> !L
  %1 = algebra.einsum %0[i, k], %X[k, a, b] -> [i, a, b] : (!L, !X) -> !X
  return %1 : !X
}

// CHECK-LABEL: @masked_by_a_diagonal
// CHECK-NOT:   kernel.gemm
// CHECK:       kernel.row_dots
// CHECK-NOT:   kernel.gemm
// CHECK:       return
func.func @masked_by_a_diagonal(%C: !C, %B: !B, %d: !x, %x: !x) -> !x {
  %0 = algebra.product %C, %B : (!C, !B) -> !L
  %D = algebra.diagonal_matrix %d : !x -> !L
  %1 = algebra.elementwise mul %0, %D : !L
  %2 = algebra.product %1, %x : (!L, !x) -> !x
  return %2 : !x
}
