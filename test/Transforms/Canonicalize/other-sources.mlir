// RUN: texc-opt %s --texc-canonicalize | FileCheck %s
// RUN: texc-opt %s --texc-linalg-to-kernels | FileCheck %s --check-prefix=KERNELS

// KERNELS-LABEL: @unfolding
// KERNELS-NOT: kernel.reshape {{.*}}%arg0
// KERNELS: kernel.reshape {{.*}}%arg1
// CHECK-LABEL: @unfolding
// CHECK: %[[X:.*]] = algebra.reshape %arg1 : tensor<20xf64> -> tensor<4x5xf64>
// CHECK-NEXT: %[[Y:.*]] = algebra.einsum %arg0[i, j, k], %[[X]][j, k] -> [i]
// CHECK-NEXT: return %[[Y]]
func.func @unfolding(%T: tensor<3x4x5xf64>, %x: tensor<20xf64>) -> tensor<3xf64> {
  %M = algebra.reshape %T : tensor<3x4x5xf64> -> tensor<3x20xf64>
  %y = algebra.product %M, %x : (tensor<3x20xf64>, tensor<20xf64>) -> tensor<3xf64>
  return %y : tensor<3xf64>
}

// The rows end in the middle of a mode.
// CHECK-LABEL: @no_unfolding
// CHECK: %[[M:.*]] = algebra.reshape %arg0
// CHECK-NEXT: algebra.product %[[M]], %arg1
func.func @no_unfolding(%T: tensor<3x4x5xf64>, %x: tensor<10xf64>) -> tensor<6xf64> {
  %M = algebra.reshape %T : tensor<3x4x5xf64> -> tensor<6x10xf64>
  %y = algebra.product %M, %x : (tensor<6x10xf64>, tensor<10xf64>) -> tensor<6xf64>
  return %y : tensor<6xf64>
}

// Nothing says how the sizes are related to the tensor's.
// CHECK-LABEL: @unknown_sizes
// CHECK: %[[M:.*]] = algebra.reshape %arg0
// CHECK-NEXT: algebra.transpose %[[M]]
func.func @unknown_sizes(%T: tensor<?x?x?xf64>, %m: index, %n: index) -> tensor<?x?xf64> {
  %M = algebra.reshape %T sizes(%m, %n) : tensor<?x?x?xf64> -> tensor<?x?xf64>
  %N = algebra.transpose %M : tensor<?x?xf64> -> tensor<?x?xf64>
  return %N : tensor<?x?xf64>
}

// The factors are not square, though their product is.
// CHECK-LABEL: @oblong_factors
// CHECK: %[[K:.*]] = algebra.reshape
// CHECK-NEXT: algebra.inverse %[[K]]
func.func @oblong_factors(%A: tensor<2x3xf64>, %B: tensor<3x2xf64>) -> tensor<6x6xf64> {
  %T = algebra.einsum %A[i, j], %B[k, l] -> [i, k, j, l]
      : (tensor<2x3xf64>, tensor<3x2xf64>) -> tensor<2x3x3x2xf64>
  %K = algebra.reshape %T : tensor<2x3x3x2xf64> -> tensor<6x6xf64>
  %I = algebra.inverse %K : tensor<6x6xf64>
  return %I : tensor<6x6xf64>
}
