// RUN: split-file %s %t
// RUN: texc-opt %t/orders.mlir --texc-optimize-linalg | FileCheck %t/orders.mlir
// RUN: texc-opt %t/orders.mlir --texc-linalg-to-kernels \
// RUN:   | FileCheck %t/orders.mlir --check-prefix=KERNELS
// RUN: texc-opt %t/invalid.mlir --texc-optimize-linalg --split-input-file --verify-diagnostics

//--- orders.mlir
!M = tensor<300x300xf64>
!X = tensor<?x300xf64>
!D = tensor<?x?xf64>
!v = tensor<?xf64>

// A*B would cost 150 times the whole if x has one row.
// CHECK-LABEL: @rows_unknown
// CHECK: %[[XA:.*]] = linalg.matmul ins(%arg0, %arg1
// CHECK: linalg.matmul ins(%[[XA]], %arg2
// KERNELS-LABEL: @rows_unknown
// KERNELS: %[[XA:.*]] = kernel.{{.*}}%arg0{{.*}}%arg1
// KERNELS: kernel.{{.*}}%[[XA]]{{.*}}%arg2
func.func @rows_unknown(%x: !X, %A: !M, %B: !M, %rows: index) -> !X {
  %0 = tensor.empty(%rows) : !X
  %1 = linalg.matmul ins(%x, %A : !X, !M) outs(%0 : !X) -> !X
  %2 = linalg.matmul ins(%1, %B : !X, !M) outs(%0 : !X) -> !X
  return %2 : !X
}

// CHECK-LABEL: @many_rows
// CHECK: %[[AB:.*]] = linalg.matmul ins(%arg1, %arg2
// CHECK: linalg.matmul ins(%arg0, %[[AB]]
// KERNELS-LABEL: @many_rows
// KERNELS: %[[AB:.*]] = kernel.{{.*}}%arg1{{.*}}%arg2
// KERNELS: kernel.{{.*}}%arg0{{.*}}%[[AB]]
func.func @many_rows(%x: !X {texc.estimates = array<i64: 5000, 0>}, %A: !M, %B: !M, %rows: index)
    -> !X {
  %0 = tensor.empty(%rows) : !X
  %1 = linalg.matmul ins(%x, %A : !X, !M) outs(%0 : !X) -> !X
  %2 = linalg.matmul ins(%1, %B : !X, !M) outs(%0 : !X) -> !X
  return %2 : !X
}

// CHECK-LABEL: @few_rows
// CHECK: %[[XA:.*]] = linalg.matmul ins(%arg0, %arg1
// CHECK: linalg.matmul ins(%[[XA]], %arg2
// KERNELS-LABEL: @few_rows
// KERNELS: %[[XA:.*]] = kernel.{{.*}}%arg0{{.*}}%arg1
// KERNELS: kernel.{{.*}}%[[XA]]{{.*}}%arg2
func.func @few_rows(%x: !X {texc.estimates = array<i64: 2, 0>}, %A: !M, %B: !M, %rows: index)
    -> !X {
  %0 = tensor.empty() : !M
  %1 = linalg.matmul ins(%A, %B : !M, !M) outs(%0 : !M) -> !M
  %2 = tensor.empty(%rows) : !X
  %3 = linalg.matmul ins(%x, %1 : !X, !M) outs(%2 : !X) -> !X
  return %3 : !X
}

// Two matvecs are never far costlier, and each product decides for itself.
// CHECK-LABEL: @never_worse
// CHECK: %[[BY:.*]] = linalg.matvec ins(%arg1, %arg2
// CHECK: linalg.matvec ins(%arg0, %[[BY]]
// CHECK: %[[XC:.*]] = linalg.matmul ins(%arg3, %arg4
// CHECK: linalg.matmul ins(%[[XC]], %arg5
func.func @never_worse(%A: !D, %B: !D, %y: !v, %x: !X, %C: !M, %E: !M, %n: index) -> (!v, !X) {
  %0 = tensor.empty(%n, %n) : !D
  %1 = linalg.matmul ins(%A, %B : !D, !D) outs(%0 : !D) -> !D
  %2 = tensor.empty(%n) : !v
  %3 = linalg.matvec ins(%1, %y : !D, !v) outs(%2 : !v) -> !v
  %4 = tensor.empty(%n) : !X
  %5 = linalg.matmul ins(%x, %C : !X, !M) outs(%4 : !X) -> !X
  %6 = linalg.matmul ins(%5, %E : !X, !M) outs(%4 : !X) -> !X
  return %3, %6 : !v, !X
}

// Linear algebra takes the product with the symmetric matrix, but not both: it would form A*B.
// KERNELS-LABEL: @beside_linear_algebra
// KERNELS-NOT: tensor.empty() : tensor<300x300xf64>
// KERNELS: return
func.func @beside_linear_algebra(%x: !X, %given: !M, %B: !M, %rows: index) -> !X {
  %A = algebra.assume %given <symmetric> : !M
  %0 = tensor.empty(%rows) : !X
  %1 = linalg.matmul ins(%x, %A : !X, !M) outs(%0 : !X) -> !X
  %2 = linalg.matmul ins(%1, %B : !X, !M) outs(%0 : !X) -> !X
  return %2 : !X
}

//--- invalid.mlir
// expected-error @below {{texc.estimates of argument 0 must be an array<i64> with an extent}}
func.func @too_short(%x: tensor<?x?xf64> {texc.estimates = array<i64: 5>}) {
  return
}

// -----

// expected-error @below {{texc.estimates of argument 1 must be}}
func.func @no_array(%n: index, %x: tensor<?xf64> {texc.estimates = 5}) {
  return
}
