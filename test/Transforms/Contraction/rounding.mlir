// RUN: texc-opt %s --texc-order-contractions | FileCheck %s

!M = tensor<40x40xf64>
!x = tensor<40xf64>

// CHECK-LABEL: @brackets_stay
// CHECK-NEXT: %[[P:.*]] = algebra.einsum %arg1
// CHECK-NEXT: %[[INNER:.*]] = algebra.sum %[[P]], %arg0
// CHECK:      %[[TWICE:.*]] = algebra.scale %{{.*}}, %arg2
// CHECK-NEXT: algebra.sum %[[INNER]], %[[TWICE]]
func.func @brackets_stay(%X: !M, %y: !x, %Z: !M) -> !M {
  %0 = algebra.einsum %y[j] -> [i, j] : (!x) -> !M
  %1 = algebra.sum %X, %0 : !M
  %2 = algebra.sum %Z, %Z, %1 : !M
  return %2 : !M
}

// CHECK-LABEL: @brackets_go_first
// CHECK-NEXT: %[[P:.*]] = algebra.einsum %arg1
// CHECK-NEXT: %[[INNER:.*]] = algebra.sum %[[P]], %arg0
// CHECK-NEXT: algebra.sum %[[INNER]], %arg2
func.func @brackets_go_first(%X: !M, %y: !x, %Z: !M) -> !M {
  %0 = algebra.einsum %y[j] -> [i, j] : (!x) -> !M
  %1 = algebra.sum %X, %0 : !M
  %2 = algebra.sum %Z, %1 : !M
  return %2 : !M
}

// CHECK-LABEL: @products_accumulate
// CHECK-NEXT: %[[STORED:.*]] = algebra.sum %arg1, %arg2
// CHECK-NEXT: %[[P:.*]] = algebra.einsum
// CHECK-NEXT: algebra.sum %[[STORED]], %[[P]]
func.func @products_accumulate(%A: !M, %X: !M, %Z: !M) -> !M {
  %0 = algebra.einsum %A[i, k], %X[k, j] -> [i, j] : (!M, !M) -> !M
  %1 = algebra.sum %X, %0 : !M
  %2 = algebra.sum %Z, %1 : !M
  return %2 : !M
}

// CHECK-LABEL: @quotient_is_formed
// CHECK: %[[Q:.*]] = algebra.scale %{{.*}}, %arg0
// CHECK-NEXT: algebra.einsum %[[Q]][i], %[[Q]][i]
func.func @quotient_is_formed(%x: !x, %s: f64) -> f64 {
  %0 = algebra.inverse %s : f64
  %1 = algebra.scale %0, %x : !x
  %2 = algebra.einsum %1[i], %1[i] -> [] : (!x, !x) -> f64
  return %2 : f64
}

// CHECK-LABEL: @small_divisor_is_a_coefficient
// CHECK: algebra.einsum %arg0[i, j], %arg1[j]
func.func @small_divisor_is_a_coefficient(%A: !M, %x: !x) -> !x {
  %six = arith.constant 6.0 : f64
  %0 = algebra.inverse %six : f64
  %1 = algebra.scale %0, %A : !M
  %2 = algebra.einsum %1[i, j], %x[j] -> [i] : (!M, !x) -> !x
  return %2 : !x
}
