// RUN: texc-opt %s --texc-lower-parts | FileCheck %s

// CHECK-LABEL: @moves
// CHECK: %[[PART:.*]] = kernel.extract %arg0 outs({{.*}}) [%arg1, %arg2] steps [1, 0] "A[:,t]"
// CHECK: kernel.insert %[[PART]] outs(%arg0) [%arg2, %arg1] steps [0, 1] "A[t,:]"
func.func @moves(%A: tensor<3x3xf64>, %zero: index, %t: index) -> tensor<3x3xf64> {
  %0 = algebra.slice %A [%zero, %t] steps [1, 0] "A[:,t]" : tensor<3x3xf64> -> tensor<3xf64>
  %1 = algebra.update %0 into %A [%t, %zero] steps [0, 1] "A[t,:]" : tensor<3xf64> into tensor<3x3xf64>
  return %1 : tensor<3x3xf64>
}

// Each array fills itself, and copies no other.
// CHECK-LABEL: @own_zeros
// CHECK-COUNT-2: kernel.map
func.func @own_zeros(%x: tensor<2xf64>, %t: index) -> (tensor<5xf64>, tensor<5xf64>) {
  %empty = tensor.empty() : tensor<5xf64>
  %zeros = kernel.map outs(%empty : tensor<5xf64>) {
  ^bb0(%old: f64):
    %zero = arith.constant 0.0 : f64
    kernel.yield %zero : f64
  }
  %0 = algebra.update %x into %zeros [%t] steps [1] "a" : tensor<2xf64> into tensor<5xf64>
  %1 = algebra.update %x into %zeros [%t] steps [2] "b" : tensor<2xf64> into tensor<5xf64>
  return %0, %1 : tensor<5xf64>, tensor<5xf64>
}
