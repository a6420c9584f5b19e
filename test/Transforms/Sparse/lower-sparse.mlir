// RUN: texc-opt %s --texc-lower-sparse | texc-opt | FileCheck %s
// RUN: texc-opt %s --texc-lower-sparse=reorder=bfs_mcs | FileCheck %s --check-prefix=ORDERED

!A = tensor<3000x2000xf64>
!Csc = tensor<3000x2000xf64, #algebra.storage<sparse = "csc">>

// A declared matrix is walked as it is, in either direction, and adds to the term before it.
// CHECK-LABEL: @transposed(%arg0: !kernel.sparse<3000x2000xf64>
// CHECK: kernel.sparse_loops {{.*}} -> [j] accumulate outs(%arg2) walks [#kernel.layout<csr [0, 1]>]
// CHECK-NOT: algebra.sum
// ORDERED-LABEL: @transposed
// ORDERED-NOT: ordered
func.func @transposed(%storedA: tensor<3000x2000xf64, #algebra.storage<sparse = "csr">>, %x: tensor<3000xf64>, %y: tensor<2000xf64>)
    -> tensor<2000xf64> {
  %A = tensor.cast %storedA : tensor<3000x2000xf64, #algebra.storage<sparse = "csr">> to !A
  %0 = algebra.einsum %A[i, j], %x[i] -> [j] : (!A, tensor<3000xf64>) -> tensor<2000xf64>
  %1 = algebra.sum %y, %0 : tensor<2000xf64>
  return %1 : tensor<2000xf64>
}

// Rows that are read often are made contiguous.
// CHECK-LABEL: @spmm
// CHECK: %[[ROWS:.*]] = algebra.einsum %arg1[i0, i1] -> [i1, i0]
// CHECK: kernel.sparse_loops %{{.*}}, %arg0[i, j], %[[ROWS]][r, j] -> [i, r]
// ORDERED-LABEL: @spmm
// ORDERED: walks [#kernel.layout<csf [0, 1]>] ordered bfs_mcs
func.func @spmm(%storedA: tensor<3000x2000xf64, #algebra.storage<sparse = "auto">>, %B: tensor<2000x16xf64>) -> tensor<3000x16xf64> {
  %A = tensor.cast %storedA : tensor<3000x2000xf64, #algebra.storage<sparse = "auto">> to !A
  %0 = algebra.einsum %A[i, j], %B[j, r] -> [i, r] : (!A, tensor<2000x16xf64>) -> tensor<3000x16xf64>
  return %0 : tensor<3000x16xf64>
}

// An intermediate counts as workspace, and a result is delivered as declared.
// CHECK-LABEL: @sampled
// CHECK: kernel.sparse_loops {{.*}}kernel.held_bytes = 480000
// CHECK: %[[SUM:.*]] = kernel.sparse_add
// CHECK-NOT: kernel.held_bytes
// CHECK: kernel.sparse_convert %[[SUM]] to <csc [1, 0]>
func.func @sampled(%storedA: tensor<3000x2000xf64, #algebra.storage<sparse = "csr">>, %W: !A)
    -> !Csc {
  %A = tensor.cast %storedA : tensor<3000x2000xf64, #algebra.storage<sparse = "csr">> to !A
  %0 = algebra.einsum %A[i, j], %W[i, j] -> [i, j] : (!A, !A) -> !A
  %1 = algebra.sparse %0 : !A
  %2 = algebra.sum %A, %1 : !A
  %3 = tensor.cast %2 : !A to !Csc
  return %3 : !Csc
}

// CHECK-LABEL: @wide(%arg0: !kernel.sparse<3000000000x20xf32, i64>
// CHECK: walks [#kernel.layout<csf [0, 1]>, #kernel.layout<csf [0, 1]>]
func.func @wide(%storedA: tensor<3000000000x20xf32, #algebra.storage<sparse = "auto">> {algebra.nonzeros = 1000},
                %storedB: tensor<3000000000x20xf32, #algebra.storage<sparse = "auto">> {algebra.nonzeros = 1000})
    -> f32 {
  %A = tensor.cast %storedA : tensor<3000000000x20xf32, #algebra.storage<sparse = "auto">> to tensor<3000000000x20xf32>
  %B = tensor.cast %storedB : tensor<3000000000x20xf32, #algebra.storage<sparse = "auto">> to tensor<3000000000x20xf32>
  %0 = algebra.einsum %A[i, j], %B[i, j] -> []
      : (tensor<3000000000x20xf32>, tensor<3000000000x20xf32>) -> f32
  return %0 : f32
}
