// RUN: texc-opt %s --split-input-file --verify-diagnostics

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{unknown access 'left'}}
  %0 = kernel.norm ins(left %A : tensor<3x4xf64>) -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{cannot access operand 0 in that way}}
  %0 = kernel.total ins(diag %A : tensor<3x4xf64>) -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{cannot access operand 0 in that way}}
  %0 = kernel.band_cholesky outs(band<1, 0> %A : tensor<3x4xf64>)
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{needs one access for each operand}}
  %0 = "kernel.total"(%x) <{accesses = [], operandSegmentSizes = array<i32: 1, 0>}>
      : (tensor<3xf64>) -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{has the wrong operands or results for `mn -> mn`}}
  %0 = kernel.copy outs(%A : tensor<3x4xf64>)
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{has the wrong operands or results for `n =>`}}
  kernel.total ins(%x : tensor<3xf64>)
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{operand 1 does not fit `mn` in `mn -> mn`}}
  %0 = kernel.copy ins(trans %A : tensor<3x4xf64>) outs(%A : tensor<3x4xf64>)
  return
}

// -----

func.func @f(%S: tensor<3x3xf64>) {
  // expected-error @+1 {{operand 0 does not fit `T:nn`}}
  %0 = kernel.trtri outs(%S : tensor<3x3xf64>)
  return
}

// -----

func.func @f(%S: tensor<3x3xf64>, %x: tensor<3xf64>) {
  // expected-error @+1 {{operand 1 does not fit `P:n`}}
  %0:2 = kernel.lu outs(%S : tensor<3x3xf64>, %x : tensor<3xf64>)
  return
}

// -----

func.func @f(%x: tensor<3xf64>, %y: tensor<3xf32>) {
  // expected-error @+1 {{operand 1 does not fit `mn`}}
  %0 = kernel.dot ins(%x : tensor<3xf64>, %y : tensor<3xf32>) -> f64
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{derivation and runners_up must hold strings}}
  kernel.check_pivots ins(%x : tensor<3xf64>) attributes {step = #kernel.step<derivation = [1]>}
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{needs one destination}}
  %0:2 = kernel.map outs(%x : tensor<3xf64>, %x : tensor<3xf64>) {
  ^bb0(%in: f64, %old: f64):
    kernel.yield %in : f64
  }
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %x: tensor<3xf64>) {
  // expected-error @+1 {{operand 0 does not fit the destination}}
  %0 = kernel.map ins(trans %x : tensor<3xf64>) outs(%A : tensor<3x4xf64>) {
  ^bb0(%in: f64, %old: f64):
    kernel.yield %in : f64
  }
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{needs a body that takes one 'f64' for each operand and yields one}}
  %0 = kernel.map outs(%x : tensor<3xf64>) {
  ^bb0(%in: f64, %old: f64):
    kernel.yield %in : f64
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs one size for each dynamic extent}}
  %0 = kernel.workspace block 0 bytes 8 : memref<?xf64>
  return
}

// -----

func.func @cost_for_each_plan(%n: index) {
  // expected-error @+1 {{needs at least one plan, and a cost and a purpose for each}}
  kernel.by_size(%n) costs [[array<f64: 1.0, 2.0>]] purposes ["small", "large"] {}, {}
  return
}

// -----

func.func @exponent_for_each_size(%n: index) {
  // expected-error @+1 {{needs a coefficient, and an exponent for each size, in every term}}
  kernel.by_size(%n) costs [[array<f64: 1.0>]] purposes ["small"] {}
  return
}
