// RUN: texc-opt %s --texc-raise-linalg | FileCheck %s
// RUN: texc-opt %s --texc-optimize-linalg | FileCheck %s --check-prefix=KEPT

!v = tensor<4xf64>
#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @nested
// CHECK: %[[SUM:.*]] = algebra.sum %arg0, %arg1
// CHECK: %[[ABS:.*]] = algebra.elementwise abs %[[SUM]]
// CHECK: %[[ROOT:.*]] = algebra.elementwise sqrt %[[ABS]]
// CHECK: algebra.scale %arg2, %[[ROOT]]
// KEPT-LABEL: @nested
// KEPT-COUNT-1: linalg.generic
// KEPT-NOT: linalg.
// KEPT: linalg.yield
// KEPT-NEXT: }
// KEPT-NEXT: return
func.func @nested(%x: !v, %y: !v, %s: f64) -> !v {
  %empty = tensor.empty() : !v
  %0 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %y : !v, !v) outs(%empty : !v) {
  ^bb0(%a: f64, %b: f64, %old: f64):
    %sum = arith.addf %a, %b : f64
    %abs = math.absf %sum : f64
    %root = math.sqrt %abs : f64
    %scaled = arith.mulf %s, %root : f64
    linalg.yield %scaled : f64
  } -> !v
  return %0 : !v
}

// CHECK-LABEL: @reduced
// CHECK-NOT: algebra.
// CHECK: math.absf
func.func @reduced(%x: !v, %start: tensor<f64>) -> tensor<f64> {
  %0 = linalg.reduce ins(%x : !v) outs(%start : tensor<f64>) dimensions = [0] (%a: f64, %old: f64) {
    %abs = math.absf %a : f64
    %sum = arith.addf %old, %abs : f64
    linalg.yield %sum : f64
  }
  return %0 : tensor<f64>
}

// CHECK-LABEL: @sparse
// CHECK: linalg.abs
#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @sparse(%x: tensor<4xf64, #sparse>, %out: !v) -> !v {
  %0 = linalg.abs ins(%x : tensor<4xf64, #sparse>) outs(%out : !v) -> !v
  return %0 : !v
}
