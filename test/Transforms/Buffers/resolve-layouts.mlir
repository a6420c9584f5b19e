// RUN: texc-opt %s --texc-resolve-layouts | FileCheck %s

#rows = #algebra.storage<row_major = true>

// CHECK-LABEL: func @matrix(
// CHECK-SAME: %[[A:.*]]: tensor<?x3xf64> {algebra.extents = ["n", ""], algebra.reversed})
// CHECK-SAME: -> (tensor<?x3xf64> {algebra.reversed})
// CHECK: %[[LOGICAL:.*]] = algebra.transpose %[[A]] : tensor<?x3xf64> -> tensor<3x?xf64>
// CHECK: %[[SUM:.*]] = algebra.sum %[[LOGICAL]], %[[LOGICAL]]
// CHECK: %[[STORED:.*]] = algebra.transpose %[[SUM]]
// CHECK: return %[[STORED]]
func.func @matrix(%stored: tensor<3x?xf64, #rows> {algebra.extents = ["", "n"]})
    -> tensor<3x?xf64, #rows> {
  %A = tensor.cast %stored : tensor<3x?xf64, #rows> to tensor<3x?xf64>
  %0 = algebra.sum %A, %A : tensor<3x?xf64>
  %1 = tensor.cast %0 : tensor<3x?xf64> to tensor<3x?xf64, #rows>
  return %1 : tensor<3x?xf64, #rows>
}

// CHECK-LABEL: func @tensor(
// CHECK-SAME: %[[T:.*]]: tensor<4x3x2xf32> {algebra.reversed}) -> tensor<2x3x4xf32>
// CHECK: algebra.einsum %[[T]][i0, i1, i2] -> [i2, i1, i0]
func.func @tensor(%stored: tensor<2x3x4xf32, #rows>) -> tensor<2x3x4xf32> {
  %T = tensor.cast %stored : tensor<2x3x4xf32, #rows> to tensor<2x3x4xf32>
  return %T : tensor<2x3x4xf32>
}

// A vector is stored the same way in both layouts.
// CHECK-LABEL: func @vector(%{{.*}}: tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT: return
func.func @vector(%x: tensor<3xf64, #rows>) -> tensor<3xf64, #rows> {
  return %x : tensor<3xf64, #rows>
}

// CHECK-LABEL: func private @external
func.func private @external(tensor<2x3xf64, #rows>)
