// RUN: texc-opt %s --split-input-file --verify-diagnostics | texc-opt --split-input-file | FileCheck %s
// RUN: %{plugin} %s --split-input-file --verify-diagnostics --loop-invariant-code-motion \
// RUN:   | FileCheck %s --check-prefix=MOVED

// CHECK: algebra.repeat %arg0 carrying ["x", "A"] (%arg1, %arg2) reversed [false, true]
// CHECK: algebra.elementwise max %{{.*}}, %{{.*}} : tensor<2x3xf64>, f64
// CHECK: algebra.yield %{{.*}}, %{{.*}} : f64, tensor<2x3xf64> until %
// MOVED: algebra.elementwise abs
// MOVED: algebra.repeat
// MOVED: algebra.elementwise sqrt
func.func @f(%n: index, %x0: f64, %A0: tensor<2x3xf64>) -> tensor<2x3xf64> {
  %0:2 = algebra.repeat %n carrying ["x", "A"] (%x0, %A0) reversed [false, true]
      : (f64, tensor<2x3xf64>) -> (f64, tensor<2x3xf64>) {
  ^bb0(%pass: index, %x: f64, %A: tensor<2x3xf64>):
    %root = algebra.elementwise sqrt %x : f64
    %bound = algebra.elementwise abs %x0 : f64
    %B = algebra.elementwise max %A, %root : tensor<2x3xf64>, f64
    %stop = algebra.until "x < abs(x0)" %root, %bound strict [array<i1: true>] : f64, f64
    algebra.yield %root, %B : f64, tensor<2x3xf64> until %stop
  }
  return %0#1 : tensor<2x3xf64>
}

// -----

func.func @f(%n: index, %x0: f64) {
  // expected-error @+1 {{needs a name for each variable}}
  %0 = algebra.repeat %n carrying [] (%x0) : (f64) -> f64 {
  ^bb0(%pass: index, %x: f64):
    algebra.yield %x : f64
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs a body that takes the number of the pass first}}
  algebra.repeat %n carrying [] () : () -> () {
    algebra.yield
  }
  return
}

// -----

func.func @f(%n: index, %stop: i1) {
  algebra.repeat %n carrying [] () : () -> () {
  ^bb0(%pass: index):
    // expected-error @+1 {{needs a condition that an algebra.until in the same pass gives}}
    algebra.yield until %stop
  }
  return
}
