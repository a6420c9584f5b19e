// RUN: texc-opt %s --texc-cse | FileCheck %s

!M = tensor<300x300xf64>
!V = tensor<300xf64>

// CHECK-LABEL: @up_to_transposition
// CHECK-NEXT: %[[BC:.*]] = algebra.product %arg1, %arg2 :
// CHECK-NEXT: algebra.product %arg0, %[[BC]] :
// CHECK-NEXT: %[[TRANSPOSED:.*]] = algebra.transpose %[[BC]]
// CHECK-NEXT: algebra.product %[[TRANSPOSED]], %arg3 :
func.func @up_to_transposition(%A: !M, %B: !M, %C: !M, %D: !M) -> (!M, !M) {
  %0 = algebra.product %A, %B, %C : (!M, !M, !M) -> !M
  %Bt = algebra.transpose %B : !M -> !M
  %Ct = algebra.transpose %C : !M -> !M
  %1 = algebra.product %Ct, %Bt, %D : (!M, !M, !M) -> !M
  return %0, %1 : !M, !M
}

// CHECK-LABEL: @only_where_it_pays
// CHECK-NEXT: algebra.product %arg0, %arg1, %arg2 :
// CHECK-NEXT: algebra.product %arg0, %arg1, %arg3 :
func.func @only_where_it_pays(%A: !M, %B: !M, %x: !V, %y: !V) -> (!V, !V) {
  %0 = algebra.product %A, %B : (!M, !M) -> !M
  %1 = algebra.product %0, %x : (!M, !V) -> !V
  %2 = algebra.product %0, %y : (!M, !V) -> !V
  return %1, %2 : !V, !V
}

// The order of plain terms matters to rounding, so only a common start is shared.
// CHECK-LABEL: @in_sums
// CHECK-NEXT: %[[PAIR:.*]] = algebra.sum %arg0, %arg1 :
// CHECK-NEXT: %[[COMMON:.*]] = algebra.sum %[[PAIR]], %arg2 :
// CHECK-NEXT: algebra.sum %[[COMMON]], %arg3 :
// CHECK-NEXT: algebra.sum %[[COMMON]], %arg4 :
func.func @in_sums(%A: !M, %B: !M, %C: !M, %D: !M, %E: !M) -> (!M, !M) {
  %0 = algebra.sum %A, %B, %C, %D : !M
  %1 = algebra.sum %B, %A, %C, %E : !M
  return %0, %1 : !M, !M
}

// CHECK-LABEL: @in_sums_of_products
// CHECK-NEXT: %[[AB:.*]] = algebra.product %arg0, %arg1 :
// CHECK-NEXT: %[[BC:.*]] = algebra.product %arg1, %arg2 :
// CHECK-NEXT: %[[COMMON:.*]] = algebra.sum %[[AB]], %[[BC]] :
// CHECK-NEXT: algebra.sum %arg3, %[[COMMON]] :
// CHECK-NEXT: algebra.sum %arg4, %[[COMMON]] :
func.func @in_sums_of_products(%A: !M, %B: !M, %C: !M, %D: !M, %E: !M) -> (!M, !M) {
  %AB = algebra.product %A, %B : (!M, !M) -> !M
  %BC = algebra.product %B, %C : (!M, !M) -> !M
  %0 = algebra.sum %AB, %D, %BC : !M
  %1 = algebra.sum %E, %BC, %AB : !M
  return %0, %1 : !M, !M
}

// CHECK-LABEL: @up_to_inversion
// CHECK-NEXT: algebra.inverse %arg0
// CHECK-NOT: algebra.inverse
// CHECK: return
func.func @up_to_inversion(%A: !M, %B: !M) -> (!M, !M) {
  %0 = algebra.inverse %A : !M
  %1 = algebra.product %0, %B : (!M, !M) -> !M
  %At = algebra.transpose %A : !M -> !M
  %Bt = algebra.transpose %B : !M -> !M
  %2 = algebra.inverse %At : !M
  %3 = algebra.product %Bt, %2, %B : (!M, !M, !M) -> !M
  return %1, %3 : !M, !M
}
