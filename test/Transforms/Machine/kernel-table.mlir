// RUN: texc-opt %s --split-input-file --verify-diagnostics --texc-pipeline | FileCheck %s

!A = tensor<300x200xf64>
!G = tensor<200x200xf64>

// With `syrk` in the table it would be chosen.
// CHECK-LABEL: @gram
// CHECK-NOT:   kernel.syrk
// CHECK:       kernel.gemmt
func.func @gram(%A: !A {algebra.name = "A"}) -> (!G {algebra.name = "G"})
    attributes {texc.target = {kernels = ["gemm", "gemmt", "symmetrize"]}} {
  %0 = algebra.transpose %A : !A -> tensor<200x300xf64>
  %1 = algebra.product %0, %A : (tensor<200x300xf64>, !A) -> !G
  return %1 : !G
}

// -----

!T = tensor<30x40x50xf64>
!V = tensor<50x60x40xf64>
!Z = tensor<30x60xf64>

// CHECK-LABEL: @contraction
// CHECK-NOT:   kernel.gett
// CHECK:       kernel.loops
func.func @contraction(%T: !T {algebra.name = "T"}, %V: !V {algebra.name = "V"})
    -> (!Z {algebra.name = "Z"}) attributes {texc.target = {kernels = ["loops"]}} {
  %0 = algebra.einsum %T[a, k, l], %V[l, b, k] -> [a, b] : (!T, !V) -> !Z
  return %0 : !Z
}

// -----

!A = tensor<200x200xf64>

func.func @no_way(%A: !A {algebra.name = "A"}, %B: !A {algebra.name = "B"})
    -> (!A {algebra.name = "C"}) attributes {texc.target = {kernels = ["gemv"]}} {
  // expected-error @+1 {{the target has no kernel 'gemm', which is needed for C = A*B}}
  %0 = algebra.product %A, %B : (!A, !A) -> !A
  return %0 : !A
}
