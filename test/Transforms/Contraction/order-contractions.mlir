// RUN: texc-opt %s --texc-order-contractions | FileCheck %s

!M = tensor<40x40xf64>
!x = tensor<40xf64>
!T = tensor<40x40x7xf64>

// The nested product is never formed.
// CHECK-LABEL: @order
// CHECK-NEXT: %[[T:.*]] = algebra.einsum %arg1[j, k], %arg2[k] -> [j]
// CHECK-NEXT: %[[R:.*]] = algebra.einsum %arg0[i, j], %[[T]][j] -> [i]
// CHECK-NEXT: return %[[R]]
func.func @order(%A: !M, %B: !M, %x: !x) -> !x {
  %0 = algebra.einsum %A[i, j], %B[j, k] -> [i, k] : (!M, !M) -> !M
  %1 = algebra.einsum %0[i, k], %x[k] -> [i] : (!M, !x) -> !x
  return %1 : !x
}

// CHECK-LABEL: @shared_up_to_renaming
// CHECK-NEXT: %[[AB:.*]] = algebra.einsum %arg0[i, j], %arg1[j, k] -> [i, k]
// CHECK-NEXT: %[[R:.*]] = algebra.einsum %[[AB]][p, r], %arg2[r, s, t] -> [t, s, p]
// CHECK-NEXT: return %[[AB]], %[[R]]
func.func @shared_up_to_renaming(%A: !M, %B: !M, %T: !T) -> (!M, tensor<7x40x40xf64>) {
  %0 = algebra.einsum %A[i, j], %B[j, k] -> [i, k] : (!M, !M) -> !M
  %1 = algebra.einsum %B[q, r], %A[p, q], %T[r, s, t] -> [t, s, p]
      : (!M, !M, !T) -> tensor<7x40x40xf64>
  return %0, %1 : !M, tensor<7x40x40xf64>
}

// CHECK-LABEL: @common_factor
// CHECK-NEXT: %[[P:.*]] = algebra.transpose %arg1
// CHECK-NEXT: %[[S:.*]] = algebra.sum %[[P]], %arg2
// CHECK-NEXT: %[[R:.*]] = algebra.einsum %arg0[i, k, a], %[[S]][j, k] -> [i, j, a]
// CHECK-NEXT: return %[[R]]
func.func @common_factor(%T: !T, %A: !M, %B: !M) -> !T {
  %0 = algebra.einsum %T[i, k, a], %A[k, j] -> [i, j, a] : (!T, !M) -> !T
  %1 = algebra.einsum %B[j, l], %T[i, l, a] -> [i, j, a] : (!M, !T) -> !T
  %2 = algebra.sum %0, %1 : !T
  return %2 : !T
}

// CHECK-LABEL: @own_indices_first
// CHECK-NEXT: %[[D:.*]] = algebra.einsum %arg0[k, k, a] -> [k]
// CHECK-NEXT: algebra.einsum %[[D]][k], %arg1[k, j] -> [j]
func.func @own_indices_first(%T: !T, %A: !M) -> !x {
  %0 = algebra.einsum %T[k, k, a], %A[k, j] -> [j] : (!T, !M) -> !x
  return %0 : !x
}

// An intermediate would save nothing.
// CHECK-LABEL: @one_pass
// CHECK-NEXT: algebra.einsum %arg0[i], %arg1[i], %arg0[i] -> []
func.func @one_pass(%x: !x, %y: !x) -> f64 {
  %0 = algebra.einsum %x[i], %y[i], %x[i] -> [] : (!x, !x, !x) -> f64
  return %0 : f64
}

// CHECK-LABEL: @diagonal_and_identity
// CHECK-NEXT: algebra.einsum %arg1[i], %arg0[i, j, a] -> [i, j, a]
// CHECK-NEXT: return
func.func @diagonal_and_identity(%T: !T, %d: !x) -> !T {
  %D = algebra.diagonal_matrix %d : !x -> !M
  %I = algebra.identity : !M
  %0 = algebra.einsum %D[i, k], %T[k, l, a], %I[l, j] -> [i, j, a] : (!M, !T, !M) -> !T
  return %0 : !T
}

// The bracket would be a tensor of order 4.
// CHECK-LABEL: @term_by_term
// CHECK-DAG: %[[FIRST:.*]] = algebra.einsum %arg0[i, e, f], %arg1[a, b, e, f] -> [i, a, b]
// CHECK-DAG: %[[SMALL:.*]] = algebra.einsum %arg0[i, e, f], %arg2[m, e, f] -> [i, m]
// CHECK-DAG: %[[SECOND:.*]] = algebra.einsum %[[SMALL]][i, m], %arg0[m, a, b] -> [i, a, b]
// CHECK:     algebra.sum %[[SECOND]], %[[FIRST]]
!t = tensor<3x40x40xf64>
!V = tensor<40x40x40x40xf64>
func.func @term_by_term(%t: !t, %V: !V, %G: !t) -> !t {
  %0 = algebra.einsum %t[m, a, b], %G[m, e, f] -> [a, b, e, f] : (!t, !t) -> !V
  %1 = algebra.sum %V, %0 : !V
  %2 = algebra.einsum %t[i, e, f], %1[a, b, e, f] -> [i, a, b] : (!t, !V) -> !t
  return %2 : !t
}
