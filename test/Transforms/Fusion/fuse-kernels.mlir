// RUN: texc-opt %s --texc-fuse-kernels | texc-opt | FileCheck %s

!X = tensor<500x3xf64>
!T = tensor<500x500x3xf64>
!D = tensor<500x500xf64>
!v = tensor<500xf64>

// Broadcasts, their difference, its sum of squares and a root are one kernel.
// CHECK-LABEL: @distances
// CHECK-NOT: 500x500x3
// CHECK: kernel.fused ins(%arg0[j, k] : {{.*}}, %arg0[i, k] : {{.*}}) outs(%{{.*}}[i, j] :
// CHECK: %[[DIFFERENCE:.*]] = arith.subf
// CHECK-NEXT: %[[SQUARE:.*]] = arith.mulf %[[DIFFERENCE]], %[[DIFFERENCE]]
// CHECK-NEXT: kernel.fold add %[[SQUARE]] over [k]
// CHECK-NEXT: math.sqrt
// CHECK-NOT: kernel.loops
func.func @distances(%X: !X) -> !D {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %minus = arith.constant -1.0 : f64
  %0 = tensor.empty() : !T
  %1 = kernel.loops %one, %zero : f64 ins(%X[i, k] : !X) outs(%0[i, j, k] : !T) order [k, j, i] -> !T
  %2 = kernel.loops %minus, %one : f64 ins(%X[j, k] : !X) outs(%1[i, j, k] : !T) order [k, j, i] -> !T
  %3 = tensor.empty() : !D
  %4 = kernel.loops %one, %zero : f64 ins(%2[i, j, k] : !T, %2[i, j, k] : !T) outs(%3[i, j] : !D)
      order [j, k, i] -> !D
  %5 = kernel.map outs(%4 : !D) {
  ^bb0(%d: f64):
    %root = math.sqrt %d : f64
    kernel.yield %root : f64
  }
  return %5 : !D
}

// An exponential that two kernels read costs more than storing it.
// CHECK-LABEL: @read_twice
// CHECK-NOT: kernel.fused
// CHECK-COUNT-2: kernel.gemv
func.func @read_twice(%S: !D, %v: !v) -> (!v, !v) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %E = kernel.map outs(%S : !D) {
  ^bb0(%s: f64):
    %e = math.exp %s : f64
    kernel.yield %e : f64
  }
  %0 = tensor.empty() : !v
  %a = kernel.gemv ins(%one : f64, %E : !D, %v : !v, %zero : f64) outs(%0 : !v)
  %b = kernel.gemv ins(%one : f64, trans %E : !D, %v : !v, %zero : f64) outs(%0 : !v)
  return %a, %b : !v, !v
}

// No input would give the extent of this sum.
// CHECK-LABEL: @sum_of_a_broadcast
// CHECK-NOT: kernel.fused
// CHECK: return
func.func @sum_of_a_broadcast(%v: !v) -> !v {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %0 = tensor.empty() : !D
  %1 = kernel.loops %one, %zero : f64 ins(%v[i] : !v) outs(%0[i, j] : !D) order [j, i] -> !D
  %2 = tensor.empty() : !v
  %3 = kernel.loops %one, %zero : f64 ins(%1[i, j] : !D) outs(%2[i] : !v) order [i, j] -> !v
  return %3 : !v
}
