// RUN: texc-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{algebra.name must be a string}}
func.func private @f(f64 {algebra.name = 1})

// -----

// expected-error @+1 {{algebra.inferred must be a unit attribute}}
func.func private @f() -> (f64 {algebra.inferred = 1})

// -----

// expected-error @+1 {{a storage is either row-major or sparse}}
func.func private @f(tensor<2x3xf64, #algebra.storage<row_major = true, sparse = "csr">>)

// -----

!A = tensor<2x3xf64, #algebra.storage<row_major = true>>
func.func @f(%A: !A) {
  // expected-error @+1 {{takes no type with a storage}}
  %0 = algebra.norm %A : !A -> f64
  return
}

// -----

// expected-error @+1 {{algebra.estimate must be a non-negative integer}}
func.func private @f(index {algebra.estimate = -1})

// -----

// expected-error @+1 {{algebra.extents must be an array of strings}}
func.func private @f(f64 {algebra.extents = [1]})

// -----

// expected-error @+1 {{unknown attribute algebra.colour}}
func.func private @f(f64 {algebra.colour})

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{a bandwidth cannot be negative}}
  %0 = algebra.assume %A <none, lower = -1> : tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix, not 'tensor<3x4xf64>'}}
  %0 = algebra.assume %A <symmetric> : tensor<3x4xf64>
  return
}

// -----

func.func @f(%T: tensor<2x3x4xf64>) {
  // expected-error @+1 {{gives a matrix property to}}
  %0 = algebra.assume %T <diagonal> : tensor<2x3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{cannot multiply 'tensor<3x4xf64>' by 'tensor<3x4xf64>'}}
  %0 = algebra.product %A, %A : (tensor<3x4xf64>, tensor<3x4xf64>) -> tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{yields 'tensor<4x3xf64>', not 'tensor<3x4xf64>'}}
  %0 = algebra.transpose %A : tensor<3x4xf64> -> tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{yields 'tensor<4x3xf64>'}}
  %0 = algebra.pseudoinverse %A : tensor<3x4xf64> -> tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = algebra.inverse %A : tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = algebra.trace %A : tensor<3x4xf64> -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = algebra.logdet %A : tensor<3x4xf64> -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = algebra.diagonal %A : tensor<3x4xf64> -> tensor<3xf64>
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{yields 'tensor<3x3xf64>'}}
  %0 = algebra.diagonal_matrix %x : tensor<3xf64> -> tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{needs 2 rows of bands}}
  %0 = algebra.band_matrix %A lower 1 upper 0 : tensor<3x4xf64> -> tensor<4x4xf64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs an operand}}
  %0 = "algebra.sum"() : () -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %x: tensor<3xf64>) {
  // expected-error @+1 {{needs every operand to be 'tensor<3x4xf64>'}}
  %0 = "algebra.sum"(%A, %x) : (tensor<3x4xf64>, tensor<3xf64>) -> tensor<3x4xf64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 sizes, not 0}}
  %0 = algebra.zero : tensor<?xf64>
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{mul takes two operands}}
  %0 = algebra.elementwise mul %x : tensor<3xf64>
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{abs takes one operand}}
  %0 = algebra.elementwise abs %x, %x : tensor<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{gives 1 indices to}}
  %0 = algebra.einsum %A[i] -> [] : (tensor<3x4xf64>) -> f64
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>) {
  // expected-error @+1 {{index i has one extent in}}
  %0 = algebra.einsum %A[i, i] -> [] : (tensor<3x4xf64>) -> f64
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{mixes element types}}
  %0 = algebra.einsum %x[i] -> [] : (tensor<3xf64>) -> f32
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{repeats index i in its result}}
  %0 = algebra.einsum %x[i] -> [i, i] : (tensor<3xf64>) -> tensor<3x3xf64>
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{needs 1 sizes, not 0}}
  %0 = algebra.einsum %x[i] -> [j] : (tensor<3xf64>) -> tensor<?xf64>
  return
}

// -----

func.func @f(%x: tensor<3xf64>) {
  // expected-error @+1 {{needs one list of indices for each operand}}
  %0 = "algebra.einsum"(%x) <{inputIndices = [], resultIndices = [],
      operandSegmentSizes = array<i32: 1, 0>}> : (tensor<3xf64>) -> f64
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected 1 or more operands}}
  %0 = algebra.product : () -> f64
  return
}

// -----

func.func @f(%A: tensor<2x3xf64>) {
  // expected-error @+1 {{square}}
  %0 = algebra.det_sign %A : tensor<2x3xf64> -> f64
  return
}

// -----

func.func @f(%a: f64) {
  // expected-error @+1 {{needs two sides for each comparison}}
  %0 = algebra.until "a < a" %a strict [array<i1: true>] : f64
  return
}

// -----

func.func @f(%a: f64) {
  // expected-error @+1 {{has a clause without a comparison}}
  %0 = algebra.until "a < a" %a, %a strict [array<i1: true>, array<i1>] : f64, f64
  return
}
