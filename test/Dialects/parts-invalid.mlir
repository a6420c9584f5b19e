// RUN: texc-opt %s --split-input-file --verify-diagnostics

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{needs an offset and a step of 0 or more for each dimension}}
  %0 = algebra.slice %A [%i] steps [1] "A" : tensor<3x4xf64> -> tensor<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{with a dimension for each step}}
  %0 = algebra.slice %A [%i, %i] steps [1, 1] "A" : tensor<3x4xf64> -> tensor<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index, %x: tensor<?xf64>) {
  // expected-error @+1 {{needs a size for each dynamic extent of the part}}
  %0 = algebra.update %x into %A [%i, %i] steps [1, 0] "A" : tensor<?xf64> into tensor<3x4xf64>
  return
}

// -----

func.func @f(%A: memref<3xf64>, %i: index) {
  // expected-error @+1 {{needs an offset and a step}}
  %0 = kernel.view %A [%i] steps [-1] "A" : memref<3xf64> -> memref<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{needs whole rows of blocks}}
  %0 = algebra.blocks %A columns 2 : (tensor<3x4xf64>) -> tensor<3x8xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index, %B: tensor<3x3xf64>) {
  // expected-error @+1 {{block 1, 0 does not fit}}
  %0 = algebra.blocks %A, %B columns 1 : (tensor<3x4xf64>, tensor<3x3xf64>) -> tensor<6x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{needs a result as large as its blocks}}
  %0 = algebra.blocks %A, %A columns 2 : (tensor<3x4xf64>, tensor<3x4xf64>) -> tensor<6x4xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{reduces with max or mul}}
  %0 = algebra.reduce div %A keeping [0] : tensor<3x4xf64> -> tensor<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{must keep dimensions of its input, in their order}}
  %0 = algebra.reduce max %A keeping [1, 0] : tensor<3x4xf64> -> tensor<4x3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{needs a result with the dimensions that it keeps}}
  %0 = algebra.reduce max %A keeping [1] : tensor<3x4xf64> -> tensor<3xf64>
  return
}

// -----

func.func @f(%A: tensor<3x4xf64>, %i: index) {
  // expected-error @+1 {{square}}
  %0 = algebra.det %A : tensor<3x4xf64> -> f64
  return
}

// -----

func.func @f(%x: memref<8xf64>, %i: index) {
  // expected-error @+1 {{needs a function that the runtime has in vector instructions}}
  nest.apply "sqrt" %x, %i : (memref<8xf64>, index) -> ()
  return
}

// -----

func.func @f(%x: memref<8xf64>, %i: index) {
  // expected-error @+1 {{needs an array for each argument}}
  nest.apply "pow" %x, %i : (memref<8xf64>, index) -> ()
  return
}

// -----

func.func @bands_not_square(%T: tensor<3x5xf64>) {
  // expected-error @+1 {{gives a square one with as many columns}}
  %0 = kernel.sparse_bands %T upper 1 : (tensor<3x5xf64>) -> !kernel.sparse<3x5xf64>
  return
}

// -----

func.func @bands_without_diagonal(%T: tensor<3x5xf64>) {
  // expected-error @+1 {{with the main diagonal among them}}
  %0 = kernel.sparse_bands %T upper 3 : (tensor<3x5xf64>) -> !kernel.sparse<5x5xf64>
  return
}

// -----

func.func @f(%T: !kernel.sparse<3x4x5xf64>) {
  // expected-error @+1 {{needs a matrix}}
  %0 = kernel.sparse_triangle upper %T to -1 : (!kernel.sparse<3x4x5xf64>) -> !kernel.sparse<3x4x5xf64>
  return
}
