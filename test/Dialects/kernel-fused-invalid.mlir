// RUN: texc-opt %s --split-input-file --verify-diagnostics

func.func @unfolded(%A: tensor<3x4xf64>, %y: tensor<3xf64>) {
  // expected-error @below {{yields a function of j, which its output lacks}}
  %0 = kernel.fused ins(%A[i, j] : tensor<3x4xf64>) outs(%y[i] : tensor<3xf64>) -> tensor<3xf64> {
  ^bb0(%a: f64):
    kernel.yield %a : f64
  }
  return
}

// -----

func.func @folds_the_output(%A: tensor<3x4xf64>, %y: tensor<3xf64>) {
  %0 = kernel.fused ins(%A[i, j] : tensor<3x4xf64>) outs(%y[i] : tensor<3xf64>) -> tensor<3xf64> {
  ^bb0(%a: f64):
    // expected-error @below {{needs an index of its own that an input has, not i}}
    %1 = kernel.fold max %a over [j, i] : f64
    kernel.yield %1 : f64
  }
  return
}

// -----

func.func @no_element(%x: tensor<3xf64>, %s: f64) {
  // expected-error @below {{needs a body that takes an element of each input and yields one}}
  %0 = kernel.fused ins(%x[i] : tensor<3xf64>) outs() -> f64 {
    kernel.yield %s : f64
  }
  return
}
