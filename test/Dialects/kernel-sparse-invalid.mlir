// RUN: texc-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{a layout lists each mode once, and at least one as sparse}}
#layout = #kernel.layout<csf [0, 0]>

// -----

// expected-error @+1 {{csr has the sparse modes [0, 1], and csc [1, 0]}}
#layout = #kernel.layout<csr [1, 0]>

// -----

// expected-error @+1 {{mode_specific needs two sparse modes}}
#layout = #kernel.layout<mode_specific [1] dense [0]>

// -----

// expected-error @+1 {{fcoo and hicoo need two sparse modes, and have no dense ones}}
#layout = #kernel.layout<hicoo [0, 1] dense [2]>

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{cannot store}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [] walks [#kernel.layout<coo [0, 1, 2]>]
      : (f64, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs a layout for each distinct sparse input, and at least one}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [] walks []
      : (f64, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{has no layout for input 1}}
  %0 = kernel.sparse_loops %one, %A[i, j], %A[j, i] -> [] walks [#kernel.layout<csr [0, 1]>]
      : (f64, !A, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{cannot search input 1}}
  %0 = kernel.sparse_loops %one, %A[i, j], %A[j, i] -> []
      walks [#kernel.layout<csr [0, 1]>, #kernel.layout<coo [0, 1]>]
      : (f64, !A, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs one size for each dynamic extent of a sparse result}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [i, k] walks [#kernel.layout<csr [0, 1]>]
      : (f64, !A) -> !kernel.sparse<3x?xf64>
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs one input beside its divisor}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [i, j] walks [#kernel.layout<csr [0, 1]>] divisor 1
      : (f64, !A) -> !A
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs one output, or else one scalar or sparse result}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [] accumulate walks [#kernel.layout<csr [0, 1]>]
      : (f64, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs a lone sparse input and no sparse result for this walk}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [j, i] walks [#kernel.layout<fcoo [0, 1]>]
      : (f64, !A) -> !A
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs an output to walk hicoo}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [] walks [#kernel.layout<hicoo [0, 1]>]
      : (f64, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{can reorder only coo, csf, fcoo and hicoo}}
  %0 = kernel.sparse_loops %one, %A[i, j] -> [] walks [#kernel.layout<csr [0, 1]>] ordered lexi
      : (f64, !A) -> f64
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{needs a matrix, and one size for each dynamic extent}}
  %0 = kernel.sparse_identity : () -> !kernel.sparse<?x3xf64>
  return
}

// -----

!A = !kernel.sparse<3x3xf64>
func.func @f(%one: f64, %A: !A) {
  // expected-error @+1 {{cannot change how an argument is held}}
  kernel.sparse_convert %A to <csc [1, 0]> : (!A) -> ()
  return
}

// -----

func.func @f(%A: !kernel.sparse<3x4xf64>) {
  // expected-error @+1 {{uses each value that it computes once}}
  %0 = kernel.sparse_map %A : (!kernel.sparse<3x4xf64>) -> !kernel.sparse<3x4xf64> {
  ^bb0(%value: f64):
    %size = math.absf %value : f64
    %square = arith.mulf %size, %size : f64
    kernel.yield %square : f64
  }
  return
}

// -----

func.func @f(%A: !kernel.sparse<3x4xf64>) {
  // expected-error @+1 {{needs a square matrix}}
  %0 = kernel.sparse_factor general %A "A" : (!kernel.sparse<3x4xf64>) -> !kernel.sparse_factors<f64>
  return
}

// -----

func.func @f(%F: !kernel.sparse_factors<f64>, %x: memref<3xf64>) {
  // expected-error @+1 {{that has a mode 1}}
  kernel.sparse_solve %F mode 1 outs(%x) : (!kernel.sparse_factors<f64>, memref<3xf64>) -> ()
  return
}

// -----

func.func @f(%F: !kernel.sparse_factors<f64>) {
  // expected-error @+1 {{the result is of the matrix's element type}}
  %0 = kernel.sparse_logdet %F : (!kernel.sparse_factors<f64>) -> f32
  return
}

// -----

func.func @f(%A: !kernel.sparse<3x4xf64>) {
  // expected-error @+1 {{needs two or more matrices}}
  %0 = kernel.sparse_kron %A : (!kernel.sparse<3x4xf64>) -> !kernel.sparse<3x4xf64>
  return
}

// -----

func.func @f(%A: tensor<?x2xf64>) {
  // expected-error @+1 {{needs one size for each dynamic extent}}
  %0 = kernel.kron %A, %A : (tensor<?x2xf64>, tensor<?x2xf64>) -> tensor<?x4xf64>
  return
}

// -----

func.func @f(%A: !kernel.sparse<3x4xf64>) {
  // expected-error @+1 {{cannot change the type of the elements or of the indices}}
  %0 = kernel.sparse_reshape %A : (!kernel.sparse<3x4xf64>) -> !kernel.sparse<12xf64, i64>
  return
}
