// Norms, a fit and a maximum on hard data, through linalg and through the runtime's C functions.
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-lower-to-linalg)' -o %t.linalg
// RUN: %{to-llvm} %t.linalg | %{run} | FileCheck %s
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-linalg-to-kernels)' -o %t.kernels
// RUN: FileCheck %s --check-prefix=KERNELS < %t.kernels
// RUN: %{to-llvm} %t.kernels | %{run} | FileCheck %s

// CHECK: [5e+200, 5e-200, 0]
// KERNELS: kernel.column_norms %arg0 mode 1
func.func @columns(%A: tensor<2x3xf64>) -> tensor<3xf64> {
  %norms = algebra.column_norms %A mode 1 : tensor<2x3xf64> -> tensor<3xf64>
  return %norms : tensor<3xf64>
}

// The square of 0 stands for one that has cancelled. The residual is a fifth of X.
// CHECK: [0.8]
// KERNELS: kernel.fit
func.func @fit(%X: tensor<2x3xf64>, %u: tensor<2xf64>, %v: tensor<3xf64>) -> f64 {
  %zero = arith.constant 0.0 : f64
  %two = arith.constant 2.0 : f64
  %norm = algebra.norm %X : tensor<2x3xf64> -> f64
  %fit = algebra.fit %X[i, j], %two[], %u[i], %v[j] norm %norm square %zero
      : (tensor<2x3xf64>, f64, tensor<2xf64>, tensor<3xf64>, f64, f64) -> f64
  return %fit : f64
}

// CHECK: [{{-?}}nan, {{-?}}nan]
func.func @larger(%x: tensor<2xf64>, %y: tensor<2xf64>) -> tensor<2xf64> {
  %larger = algebra.elementwise max %x, %y : tensor<2xf64>
  return %larger : tensor<2xf64>
}

func.func private @printMemrefF64(tensor<*xf64>)

func.func @main() {
  %A = arith.constant dense<[[3.0e200, 3.0e-200, 0.0], [4.0e200, -4.0e-200, 0.0]]> : tensor<2x3xf64>
  %norms = call @columns(%A) : (tensor<2x3xf64>) -> tensor<3xf64>
  %0 = tensor.cast %norms : tensor<3xf64> to tensor<*xf64>
  call @printMemrefF64(%0) : (tensor<*xf64>) -> ()

  %u = arith.constant dense<[1.5e200, 1.5e200]> : tensor<2xf64>
  %v = arith.constant dense<[1.0, 0.0, 0.0]> : tensor<3xf64>
  %fit = call @fit(%A, %u, %v) : (tensor<2x3xf64>, tensor<2xf64>, tensor<3xf64>) -> f64
  %fits = tensor.from_elements %fit : tensor<1xf64>
  %1 = tensor.cast %fits : tensor<1xf64> to tensor<*xf64>
  call @printMemrefF64(%1) : (tensor<*xf64>) -> ()

  %x = arith.constant dense<[0x7FF8000000000000, 1.0]> : tensor<2xf64>
  %y = arith.constant dense<[1.0, 0x7FF8000000000000]> : tensor<2xf64>
  %larger = call @larger(%x, %y) : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  %2 = tensor.cast %larger : tensor<2xf64> to tensor<*xf64>
  call @printMemrefF64(%2) : (tensor<*xf64>) -> ()
  return
}
