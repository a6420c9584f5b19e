// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-raise-linalg)' | texc-opt | FileCheck %s
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-raise-linalg)' --remarks-filter=texc 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=REMARK

!A = tensor<3x4xf64>
!B = tensor<4x5xf64>
!C = tensor<3x5xf64>

// CHECK-LABEL: @zero_outs
// CHECK-NEXT: %[[C:.*]] = algebra.einsum %arg0[i, k], %arg1[k, j] -> [i, j]
// CHECK-NEXT: return %[[C]]
// REMARK: raise-linalg.mlir:[[#@LINE+5]]:8: remark: {{.*}}Passed{{.*}}Raise{{.*}}zero_outs{{.*}}linalg.matmul
func.func @zero_outs(%A: !A, %B: !B) -> !C {
  %zero = arith.constant 0.0 : f64
  %0 = tensor.empty() : !C
  %1 = linalg.fill ins(%zero : f64) outs(%0 : !C) -> !C
  %2 = linalg.matmul ins(%A, %B : !A, !B) outs(%1 : !C) -> !C
  return %2 : !C
}

// CHECK-LABEL: @nonzero_outs
// CHECK-NEXT: %[[AB:.*]] = algebra.einsum %arg0[i, k], %arg1[j, k] -> [i, j]
// CHECK-NEXT: algebra.sum %arg2, %[[AB]]
func.func @nonzero_outs(%A: !A, %B: tensor<5x4xf64>, %C: !C) -> !C {
  %0 = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
                                      affine_map<(i, j, k) -> (j, k)>,
                                      affine_map<(i, j, k) -> (i, j)>]
      ins(%A, %B : !A, tensor<5x4xf64>) outs(%C : !C) -> !C
  return %0 : !C
}

// CHECK-LABEL: @batched
// CHECK: algebra.einsum %arg0[i, j, l], %arg1[i, l, k] -> [i, j, k]
// CHECK: algebra.einsum %arg0[i, j, l], %arg1[i, l, k] -> [j, k]
func.func @batched(%A: tensor<2x3x4xf32>, %B: tensor<2x4x5xf32>, %C: tensor<2x3x5xf32>,
                   %D: tensor<3x5xf32>) -> (tensor<2x3x5xf32>, tensor<3x5xf32>) {
  %0 = linalg.batch_matmul ins(%A, %B : tensor<2x3x4xf32>, tensor<2x4x5xf32>)
                           outs(%C : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %1 = linalg.batch_reduce_matmul ins(%A, %B : tensor<2x3x4xf32>, tensor<2x4x5xf32>)
                                  outs(%D : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %0, %1 : tensor<2x3x5xf32>, tensor<3x5xf32>
}

// CHECK-LABEL: @dot
// CHECK: algebra.einsum %arg0[i], %arg0[i] -> []
// CHECK: tensor.from_elements
func.func @dot(%x: tensor<?xf64>, %s: tensor<f64>) -> tensor<f64> {
  %0 = linalg.dot ins(%x, %x : tensor<?xf64>, tensor<?xf64>) outs(%s : tensor<f64>) -> tensor<f64>
  return %0 : tensor<f64>
}

// The destinations are overwritten, so they are no terms.
// CHECK-LABEL: @transpose_and_add
// CHECK-NEXT: %[[T:.*]] = algebra.transpose %arg0
// CHECK-NEXT: %[[S:.*]] = algebra.sum %[[T]], %arg1
// CHECK-NEXT: return %[[S]]
func.func @transpose_and_add(%X: tensor<4x3xf64>, %A: !A, %old: !A) -> !A {
  %0 = linalg.transpose ins(%X : tensor<4x3xf64>) outs(%old : !A) permutation = [1, 0]
  %1 = linalg.add ins(%0, %A : !A, !A) outs(%old : !A) -> !A
  return %1 : !A
}

// CHECK-LABEL: @untouched
// CHECK-NEXT: linalg.dot
// CHECK-NEXT: linalg.floor
// CHECK-NEXT: linalg.conv_1d
// CHECK-NEXT: linalg.dot
// CHECK-NEXT: linalg.matmul
// CHECK-NEXT: return
// REMARK: Missed{{.*}}untouched{{.*}}not all f32 or all f64
// REMARK: Missed{{.*}}linalg.floor{{.*}}not a sum of products
// REMARK: Missed{{.*}}a subscript is not a loop index
// REMARK: Missed{{.*}}not all f32 or all f64
// REMARK: Missed{{.*}}does not yield one tensor
func.func @untouched(%i: tensor<4xi32>, %n: tensor<i32>, %x: tensor<4xf32>, %w: tensor<1xf32>,
                     %wide: tensor<f64>, %M: memref<2x2xf64>, %N: memref<2x2xf64>)
    -> (tensor<i32>, tensor<4xf32>, tensor<f64>) {
  %0 = linalg.dot ins(%i, %i : tensor<4xi32>, tensor<4xi32>) outs(%n : tensor<i32>) -> tensor<i32>
  %1 = linalg.floor ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.conv_1d ins(%1, %w : tensor<4xf32>, tensor<1xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %3 = linalg.dot ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%wide : tensor<f64>) -> tensor<f64>
  linalg.matmul ins(%M, %M : memref<2x2xf64>, memref<2x2xf64>) outs(%N : memref<2x2xf64>)
  return %0, %2, %3 : tensor<i32>, tensor<4xf32>, tensor<f64>
}
