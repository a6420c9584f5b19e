// RUN: texc-opt %s --texc-pipeline=inline-limit=0 --texc-print-cpp -o /dev/null | FileCheck %s

!A = tensor<4x3x5xf64>
!B = tensor<3x5x2xf64>
!C = tensor<4x2xf64>

func.func @contractions(%A: !A {algebra.name = "A"}, %B: !B {algebra.name = "B"},
                        %C: !C {algebra.name = "C"}, %beta: f64 {algebra.name = "beta"})
    -> (!C {algebra.name = "C"}) {
  %one = arith.constant 1.0 : f64

  // CHECK: texc::gett(1.0, texc::indexed(A, "ikl"), texc::indexed(B, "klj"), beta,
  // CHECK: texc::indexed(C, "ij"),{{[[:space:]]+}}{.mc = 96, .kc = 0, .nc = 0});
  %0 = kernel.gett %one, %beta : f64 ins(%A[i, k, l] : !A, %B[k, l, j] : !B) outs(%C[i, j] : !C)
      blocking [96, 0, 0] -> !C

  // CHECK: texc::permute(1.0, texc::indexed(A, "occ,k,l"), 1.0, texc::indexed(C, "occ,j"));
  %1 = kernel.permute %one, %one : f64 ins(%A[occ, k, l] : !A) outs(%0[occ, j] : !C) -> !C

  // Only the first call scales the output.
  // CHECK:      for (texc::Index l = 0; l < 5; ++l) {
  // CHECK-NEXT:   texc::gemm(1.0, texc::matrixAt(A, 12 * l, {4, 3}, {1, 4}),
  // CHECK-NEXT:     texc::matrixAt(B, 3 * l, {3, 2}, {1, 15}), l == 0 ? beta : 1.0, C);
  %2 = kernel.loop_gemm %one, %beta : f64 ins(%A[i, k, l] : !A, %B[k, l, j] : !B)
      outs(%1[i, j] : !C) m [i] n [j] k [k] loops [l] -> !C

  // Two calls of this size do not repay threads.
  // CHECK:      for (texc::Index j = 0; j < 2; ++j) {
  // CHECK-NEXT:   texc::gemv(1.0, texc::matrixAt(A, 0, {4, 15}, {1, 4}), texc::vectorAt(B, 15 * j, 15, 1),
  %3 = kernel.loop_gemm %one, %one : f64 ins(%A[i, k, l] : !A, %B[k, l, j] : !B)
      outs(%2[i, j] : !C) m [i] n [] k [k, l] loops [j] batched -> !C

  // CHECK:      double sums[4] = {};
  // CHECK:      sums[i] += A[i + 4 * k + 12 * l] * B[k + 3 * l + 15 * j];
  // CHECK:      C[i + 4 * j] = sums[i] + texc::scaled(beta, C[i + 4 * j]);
  %4 = kernel.loops %one, %beta : f64 ins(%A[i, k, l] : !A, %B[k, l, j] : !B)
      outs(%3[i, j] : !C) order [j, l, k, i] -> !C
  return %4 : !C
}
