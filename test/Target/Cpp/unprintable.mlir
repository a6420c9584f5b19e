// RUN: texc-opt %s --split-input-file --verify-diagnostics --texc-print-cpp

// expected-error @+1 {{only a function that texc-pipeline has planned can be printed}}
func.func @tensors(%x: tensor<3xf64>) -> tensor<3xf64> {
  return %x : tensor<3xf64>
}

// -----

func.func @foreign(%x: f64) {
  // expected-error @+1 {{'math.cbrt' op cannot be printed as C++}}
  %0 = math.cbrt %x : f64
  return
}

// -----

// expected-error @+1 {{no operand has the run-time size n as an extent}}
func.func @size(%n: index {algebra.name = "n"}) {
  %0 = kernel.workspace block 0 bytes 8(%n) : memref<?xf64>
  return
}

// -----

func.func @unordered(%x: f64) {
  %0 = arith.cmpf olt, %x, %x : f64
  // expected-error @+1 {{'arith.cmpf' op cannot be printed as C++}}
  %1 = arith.cmpf uno, %x, %x : f64
  return
}
