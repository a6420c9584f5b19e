// RUN: texc-opt %s --texc-stage-operands | FileCheck %s

// A row of a long matrix has a stride that is known only at run time.
// CHECK-LABEL: @row
// CHECK:      %[[ROW:.*]] = kernel.view
// CHECK-NEXT: %[[COPY:.*]] = kernel.workspace block 0 bytes 24 : memref<3xf64>
// CHECK-NEXT: kernel.map ins(%[[ROW]] : {{.*}}) outs(%[[COPY]] :
// CHECK:      kernel.trsv ins({{.*}}) outs(%[[COPY]] :
// CHECK-NEXT: kernel.map ins(%[[COPY]] : {{.*}}) outs(%[[ROW]] :
func.func @row(%L: memref<3x3xf64, strided<[1, 3]>>, %Y: memref<?x3xf64, strided<[1, ?]>>, %t: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1.0 : f64
  %y = kernel.view %Y [%t, %zero] steps [0, 1] "Y[t,:]"
      : memref<?x3xf64, strided<[1, ?]>> -> memref<3xf64, strided<[?], offset: ?>>
  kernel.trsv ins(%one : f64, lower %L : memref<3x3xf64, strided<[1, 3]>>)
      outs(%y : memref<3xf64, strided<[?], offset: ?>>)
  return
}

// CHECK-LABEL: @permute
// CHECK:     kernel.loops {{.*}} order [j, k]
// CHECK:     kernel.permute
func.func @permute(%A: memref<2x1x3xf64>, %B: memref<3x1x2xf64>, %C: memref<90x80xf64>, %D: memref<80x90xf64>) {
  %one = arith.constant 1.0 : f64
  kernel.permute %one, %one : f64 ins(%A[j, i, k] : memref<2x1x3xf64>) outs(%B[k, i, j] : memref<3x1x2xf64>)
  kernel.permute %one, %one : f64 ins(%C[i, j] : memref<90x80xf64>) outs(%D[j, i] : memref<80x90xf64>)
  return
}

// CHECK-LABEL: @congruence
// CHECK:      %[[T:.*]] = kernel.workspace {{.*}} : memref<3x4xf64, strided<[1, 3]>>
// CHECK-NEXT: kernel.symm {{.*}} outs(trans %[[T]] :
// CHECK-NEXT: kernel.gemmt ins({{.*}}, trans %[[T]] :
func.func @congruence(%S: memref<4x4xf64, strided<[1, 4]>>, %F: memref<3x4xf64, strided<[1, 3]>>,
                      %C: memref<3x3xf64, strided<[1, 3]>>) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %T = kernel.workspace block 0 bytes 96 : memref<4x3xf64, strided<[1, 4]>>
  kernel.symm ins(%one : f64, %S : memref<4x4xf64, strided<[1, 4]>>, trans %F : memref<3x4xf64, strided<[1, 3]>>, %zero : f64)
      outs(%T : memref<4x3xf64, strided<[1, 4]>>)
  kernel.gemmt ins(%one : f64, %F : memref<3x4xf64, strided<[1, 3]>>, %T : memref<4x3xf64, strided<[1, 4]>>, %zero : f64)
      outs(%C : memref<3x3xf64, strided<[1, 3]>>)
  return
}
