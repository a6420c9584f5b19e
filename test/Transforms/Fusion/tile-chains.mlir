// RUN: texc-opt %s --texc-tile-chains | texc-opt | FileCheck %s

!A = memref<20001x1000xf64>
!x = memref<1000xf64>
!t = memref<20001xf64>

// The temporary shrinks to a block, and each pass leaves a partial sum.
// CHECK-LABEL: @one_pass
// CHECK: %[[PARTS:.*]] = memref.alloc() {algebra.name = "sum_parts"}
// CHECK: algebra.repeat {{.*}} parallel
// CHECK:   %[[COUNT:.*]] = arith.minsi
// CHECK:   %[[BLOCK:.*]] = kernel.view %arg0 {{.*}} sizes(%[[COUNT]])
// CHECK:   memref.alloc(%[[COUNT]])
// CHECK:   kernel.gemv ins({{.*}}, %[[BLOCK]] :
// CHECK:   kernel.view contiguous %[[PARTS]]
// CHECK:   kernel.gemv ins({{.*}}, trans %[[BLOCK]] :
// CHECK: kernel.loops %{{.*}}, %arg3 : f64 ins(%[[PARTS]][i0, i1] : {{.*}}) outs(%arg2[i0] :
func.func @one_pass(%A: !A, %x: !x, %y: !x, %beta: f64) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %t = memref.alloc() : !t
  kernel.gemv ins(%one : f64, %A : !A, %x : !x, %zero : f64) outs(%t : !t)
  kernel.gemv ins(%one : f64, trans %A : !A, %t : !t, %beta : f64) outs(%y : !x)
  return
}

!S = memref<5000x5000xf64>
!v = memref<5000xf64>

// Every block of the second product needs all of the first.
// CHECK-LABEL: @needs_the_whole
// CHECK-NOT: algebra.repeat
// CHECK: return
func.func @needs_the_whole(%S: !S, %x: !v, %y: !v) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %t = memref.alloc() : !v
  kernel.gemv ins(%one : f64, %S : !S, %x : !v, %zero : f64) outs(%t : !v)
  kernel.gemv ins(%one : f64, %S : !S, %t : !v, %zero : f64) outs(%y : !v)
  return
}
