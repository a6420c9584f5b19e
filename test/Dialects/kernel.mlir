// Each form of kernel survives printing and parsing, in its own syntax and in the generic one.
// RUN: texc-opt %s | texc-opt | FileCheck %s
// RUN: texc-opt %s --mlir-print-op-generic | texc-opt | FileCheck %s
// RUN: texc-opt %s --canonicalize | FileCheck %s --check-prefix=LIVE

// CHECK-LABEL: func @tensors
// LIVE-LABEL: func @tensors
func.func @tensors(%s: f64, %A: tensor<4x4xf64>, %B: tensor<3x4xf64>, %p: tensor<4xi32>) {
  // CHECK: kernel.trsm ins(%arg0 : f64, trans unit_lower %arg1 : tensor<4x4xf64>) outs(trans %arg2 : tensor<3x4xf64>)
  %0 = kernel.trsm ins(%s : f64, trans unit_lower %A : tensor<4x4xf64>) outs(trans %B : tensor<3x4xf64>)
  // CHECK: %{{.*}}:2 = kernel.lu outs(%arg1 : tensor<4x4xf64>, %arg3 : tensor<4xi32>) attributes
  // CHECK-SAME: step = #kernel.step<formula = "P' L U = A", name = "LU", flops = 43, nanoseconds = 200, reason = "why", derivation = ["a"], runners_up = ["b"]>
  // CHECK-SAME: subject = "A"
  %1:2 = kernel.lu outs(%A : tensor<4x4xf64>, %p : tensor<4xi32>) attributes {
      subject = "A",
      step = #kernel.step<formula = "P' L U = A", name = "LU", flops = 43, nanoseconds = 200,
                          reason = "why", derivation = ["a"], runners_up = ["b"]>}
  // CHECK: kernel.total ins(diag band<2, 0> %arg2 : tensor<3x4xf64>) -> f64
  %2 = kernel.total ins(diag band<2, 0> %B : tensor<3x4xf64>) -> f64
  // CHECK: kernel.map ins(trans diag %arg1 : tensor<4x4xf64>) outs(upper %arg2 : tensor<3x4xf64>) {
  // CHECK: kernel.yield %{{.*}} : f64
  %3 = kernel.map ins(trans diag %A : tensor<4x4xf64>) outs(upper %B : tensor<3x4xf64>) {
  ^bb0(%in: f64, %old: f64):
    kernel.yield %in : f64
  }
  // A check has no result, and is not dead for that.
  // CHECK: kernel.check_pivots ins(diag %arg1 : tensor<4x4xf64>)
  // LIVE-NEXT: kernel.check_pivots
  // LIVE-NEXT: return
  kernel.check_pivots ins(diag %A : tensor<4x4xf64>)
  return
}

// CHECK-LABEL: func @buffers
func.func @buffers(%n: index, %A: memref<?x3xf32>) {
  // CHECK: kernel.workspace block 1 bytes 120(%arg0) : memref<3x?xf32>
  %T = kernel.workspace block 1 bytes 120(%n) : memref<3x?xf32>
  // CHECK: {{^ *}}kernel.copy ins(trans %arg1 : memref<?x3xf32>) outs(%{{.*}} : memref<3x?xf32>)
  kernel.copy ins(trans %A : memref<?x3xf32>) outs(%T : memref<3x?xf32>)
  return
}
