// A factorization with several results, in a loop that a host bufferizes: the QR algorithm.
// RUN: %{plugin} %s -pass-pipeline='builtin.module(texc-linalg-to-kernels)' -o %t
// RUN: %{to-llvm} %t | %{run} | FileCheck %s
// RUN: texc-opt %s --texc-lower-to-linalg | FileCheck %s --check-prefix=LINALG

// LINALG: scf.for
// LINALG: algebra.qr
// LINALG: algebra.eigh
!m = tensor<2x2xf64>
!v = tensor<2xf64>
func.func @eigenvalues(%S: !m) -> (!v, !v) {
  %passes = arith.constant 40 : index
  %T = algebra.repeat %passes carrying ["T"] (%S) : (!m) -> !m {
  ^bb0(%pass: index, %current: !m):
    %Q, %R = algebra.qr %current : !m -> !m, !m
    %next = algebra.product %R, %Q : (!m, !m) -> !m
    algebra.yield %next : !m
  }
  %iterated = algebra.diagonal %T : !m -> !v
  %w, %Z = algebra.eigh %S : !m -> !v, !m
  return %iterated, %w : !v, !v
}

func.func private @printMemrefF64(tensor<*xf64>)

// CHECK: [6, 1]
// CHECK: [1, 6]
func.func @main() {
  %S = arith.constant dense<[[5.0, 2.0], [2.0, 2.0]]> : !m
  %0:2 = call @eigenvalues(%S) : (!m) -> (!v, !v)
  %iterated = tensor.cast %0#0 : !v to tensor<*xf64>
  %w = tensor.cast %0#1 : !v to tensor<*xf64>
  call @printMemrefF64(%iterated) : (tensor<*xf64>) -> ()
  call @printMemrefF64(%w) : (tensor<*xf64>) -> ()
  return
}
