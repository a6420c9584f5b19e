// Parts, blocks and reductions, through linalg and through the runtime's C functions.
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-lower-to-linalg)' -o %t.linalg
// RUN: %{to-llvm} %t.linalg | %{run} | FileCheck %s
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-linalg-to-kernels)' -o %t.kernels
// RUN: %{to-llvm} %t.kernels | %{run} | FileCheck %s

func.func private @printMemrefF64(tensor<*xf64>)

// The first row becomes 1, 2, 3, and the last column goes beside the whole.
// CHECK: [3, 6]
// CHECK: [-4, 10, 18, 18]
func.func @parts(%A: tensor<2x3xf64>) -> (tensor<2xf64>, tensor<4xf64>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %row = algebra.positions : tensor<3xf64>
  %B = algebra.update %row into %A [%c0, %c0] steps [0, 1] "A[1,:]" : tensor<3xf64> into tensor<2x3xf64>
  %last = algebra.slice %B [%c0, %c2] steps [1, 0] "B[:,3]" : tensor<2x3xf64> -> tensor<2xf64>
  %C = algebra.blocks %B, %last columns 2 : (tensor<2x3xf64>, tensor<2xf64>) -> tensor<2x4xf64>
  %largest = algebra.reduce max %C keeping [0] : tensor<2x4xf64> -> tensor<2xf64>
  %products = algebra.reduce mul %C keeping [1] : tensor<2x4xf64> -> tensor<4xf64>
  return %largest, %products : tensor<2xf64>, tensor<4xf64>
}

func.func @main() {
  %A = arith.constant dense<[[9.0, 9.0, 9.0], [-4.0, 5.0, 6.0]]> : tensor<2x3xf64>
  %largest, %products = call @parts(%A) : (tensor<2x3xf64>) -> (tensor<2xf64>, tensor<4xf64>)
  %0 = tensor.cast %largest : tensor<2xf64> to tensor<*xf64>
  call @printMemrefF64(%0) : (tensor<*xf64>) -> ()
  %1 = tensor.cast %products : tensor<4xf64> to tensor<*xf64>
  call @printMemrefF64(%1) : (tensor<*xf64>) -> ()
  return
}
