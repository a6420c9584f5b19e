// RUN: texc-opt %s --split-input-file --verify-diagnostics

func.func @arguments(%n: index) {
  // expected-error @+1 {{needs a body whose arguments are ('index')}}
  %0 = nest.sum lanes %n {
    %one = arith.constant 1.0 : f64
    nest.yield %one : f64
  } : (index) -> f64
  return
}

// -----

func.func @yield(%n: index) {
  // expected-error @+1 {{needs a body that ends in a nest.yield of its results}}
  %0 = nest.sum lanes %n {
  ^bb0(%i: index):
    nest.yield
  } : (index) -> f64
  return
}

// -----

func.func @dynamic() {
  // expected-error @+1 {{needs a static shape or a width}}
  %0 = nest.local : () -> memref<?xf64>
  return
}

// -----

func.func @width(%n: index) {
  // expected-error @+1 {{with a width must be a vector of the width of a strip}}
  %0 = nest.local %n : (index) -> memref<?xf64>
  return
}

// -----

func.func @subscripts(%x: f64, %y: memref<3xf64>) {
  // expected-error @+1 {{needs one subscript for each dimension}}
  nest.add %x, %y : (f64, memref<3xf64>) -> ()
  return
}

// -----

!Csr = !nest.levels<csr [0, 1]>
func.func @level(%A: !Csr) {
  // expected-error @+1 {{needs a level below 2}}
  %0 = nest.size %A level 2 : (!Csr) -> index
  return
}

// -----

!Csr = !nest.levels<csr [0, 1]>
func.func @root(%A: !Csr) {
  // expected-error @+1 {{needs a level that has another above it}}
  %0 = nest.offsets %A level 0 : (!Csr) -> memref<?xi32>
  return
}

// -----

func.func @empty() {
  nest.step {
    // expected-error @+1 {{must be what its step yields}}
    %0 = nest.empty : () -> !kernel.sparse<3x3xf64>
    nest.yield
  } : () -> ()
  return
}
