// RUN: texc-opt %s --split-input-file --verify-diagnostics

func.func @length(%A: tensor<2x3xf64>) {
  // expected-error @+1 {{needs an element for each value of the mode}}
  %0 = algebra.column_norms %A mode 0 : tensor<2x3xf64> -> tensor<3xf64>
  return
}

// -----

func.func @coefficient(%X: tensor<2x3xf64>, %s: f64) {
  // expected-error @+1 {{needs a tensor, and then a scalar before the factors of each term}}
  %0 = algebra.fit %X[i, j], %X[i, j] norm %s square %s
      : (tensor<2x3xf64>, tensor<2x3xf64>, f64, f64) -> f64
  return
}

// -----

func.func @index(%X: tensor<2x3xf64>, %u: tensor<2xf64>, %s: f64) {
  // expected-error @+1 {{has a term without the index j}}
  %0 = algebra.fit %X[i, j], %s[], %u[i] norm %s square %s
      : (tensor<2x3xf64>, f64, tensor<2xf64>, f64, f64) -> f64
  return
}

// -----

func.func @factor(%X: !kernel.sparse<2x3xf64>, %s: f64) {
  // expected-error @+1 {{needs dense factors}}
  %0 = kernel.fit %X[i, j], %s[], %X[i, j] norm %s square %s
      : (!kernel.sparse<2x3xf64>, f64, !kernel.sparse<2x3xf64>, f64, f64) -> f64
  return
}

// -----

func.func @rows(%X: !kernel.sparse<2x3xf64>, %G: tensor<3x3xf64>, %U: tensor<2x1xf64>) {
  // expected-error @+1 {{needs matrices with a row for each value of the mode}}
  %0 = kernel.sparse_leading_vectors %X mode 0 gram %G outs(%U)
      : (!kernel.sparse<2x3xf64>, tensor<3x3xf64>, tensor<2x1xf64>) -> tensor<2x1xf64>
  return
}

// -----

func.func @unknown(%x: f64) {
  // expected-error @+1 {{knows no function gamma}}
  %0 = algebra.elementwise gamma %x : f64
  return
}

// -----

func.func @broadcast(%x: tensor<3xf64>, %s: f64) {
  // expected-error @+1 {{needs every operand to be 'tensor<3xf64>'}}
  %0 = algebra.elementwise div %x, %s : tensor<3xf64>, f64
  return
}

// -----

func.func @square(%A: tensor<3x2xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = algebra.chol %A : tensor<3x2xf64> -> tensor<3x2xf64>
  return
}

// -----

func.func @wide(%A: tensor<2x3xf64>) {
  // expected-error @+1 {{needs at least as many rows as columns}}
  %0:2 = algebra.qr %A : tensor<2x3xf64> -> tensor<2x3xf64>, tensor<3x3xf64>
  return
}

// -----

func.func @thin(%A: tensor<3x2xf64>) {
  // expected-error @+1 {{yields 'tensor<3x2xf64>', not 'tensor<3x3xf64>'}}
  %0:3 = algebra.svd %A : tensor<3x2xf64> -> tensor<3x3xf64>, tensor<2xf64>, tensor<2x2xf64>
  return
}
