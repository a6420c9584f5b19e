// RUN: texc-opt %s --texc-raise-linalg | FileCheck %s
// RUN: texc-opt %s --texc-optimize-linalg --texc-raise-linalg | FileCheck %s --check-prefix=ORDERED

!v = tensor<8xf64>
#each = affine_map<(i) -> (i)>
#map3 = {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}

// CHECK-LABEL: @scaled_difference
// CHECK: %[[D:.*]] = algebra.sum %arg0,
// CHECK-NEXT: %[[R:.*]] = algebra.scale %arg2, %[[D]]
// CHECK-NEXT: return %[[R]]
// ORDERED-LABEL: @scaled_difference
// ORDERED: %[[D:.*]] = algebra.sum %arg0,
// ORDERED-NEXT: algebra.scale %arg2, %[[D]]
func.func @scaled_difference(%x: !v, %y: !v, %a: f64) -> !v {
  %0 = linalg.generic #map3 ins(%x, %y : !v, !v) outs(%x : !v) {
  ^bb0(%p: f64, %q: f64, %old: f64):
    %d = arith.subf %p, %q : f64
    %r = arith.mulf %a, %d : f64
    linalg.yield %r : f64
  } -> !v
  return %0 : !v
}

// CHECK-LABEL: @destination_last
// CHECK: %[[D:.*]] = algebra.sum %arg0,
// CHECK-NEXT: algebra.sum %[[D]], %arg2
// ORDERED-LABEL: @destination_last
// ORDERED: %[[D:.*]] = algebra.sum %arg0,
// ORDERED-NEXT: algebra.sum %[[D]], %arg2
func.func @destination_last(%x: !v, %y: !v, %z: !v) -> !v {
  %0 = linalg.generic #map3 ins(%x, %y : !v, !v) outs(%z : !v) {
  ^bb0(%p: f64, %q: f64, %old: f64):
    %d = arith.subf %p, %q : f64
    %r = arith.addf %old, %d : f64
    linalg.yield %r : f64
  } -> !v
  return %0 : !v
}

// CHECK-LABEL: @two_brackets
// CHECK: %[[LEFT:.*]] = algebra.sum %arg2, %arg1
// CHECK: %[[RIGHT:.*]] = algebra.sum %arg0,
// CHECK-NEXT: algebra.sum %[[LEFT]], %[[RIGHT]]
func.func @two_brackets(%x: !v, %y: !v, %z: !v) -> !v {
  %0 = linalg.generic #map3 ins(%x, %y : !v, !v) outs(%z : !v) {
  ^bb0(%p: f64, %q: f64, %old: f64):
    %s = arith.addf %q, %old : f64
    %d = arith.subf %p, %q : f64
    %r = arith.addf %s, %d : f64
    linalg.yield %r : f64
  } -> !v
  return %0 : !v
}

// CHECK-LABEL: @reduced_difference
// CHECK-NEXT: linalg.generic
func.func @reduced_difference(%x: !v, %y: !v, %s: tensor<f64>) -> tensor<f64> {
  %0 = linalg.generic {indexing_maps = [#each, #each, affine_map<(i) -> ()>],
                       iterator_types = ["reduction"]}
      ins(%x, %y : !v, !v) outs(%s : tensor<f64>) {
  ^bb0(%p: f64, %q: f64, %old: f64):
    %d = arith.subf %p, %q : f64
    %r = arith.addf %old, %d : f64
    linalg.yield %r : f64
  } -> tensor<f64>
  return %0 : tensor<f64>
}
