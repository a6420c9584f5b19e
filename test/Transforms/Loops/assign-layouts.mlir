// RUN: texc-opt %s --texc-assign-layouts | FileCheck %s

// CHECK-LABEL: @planned(
// CHECK-SAME: memref<3x?x5xf64, strided<[1, 3, ?]>>
// CHECK-SAME: memref<4xf64>
// CHECK-SAME: attributes {kernel.contiguous}
// CHECK: kernel.workspace {{.*}} : memref<4x2xf64, strided<[1, 4]>>
func.func @planned(%T: memref<3x?x5xf64>, %x: memref<4xf64>) {
  %0 = kernel.workspace block 0 bytes 64 : memref<4x2xf64>
  return
}

// CHECK: @foreign(%{{.*}}: memref<3x3xf64>) {
func.func @foreign(%S: memref<3x3xf64>) {
  return
}

// CHECK: @called(%{{.*}}: memref<3x3xf64>) {
func.func @called(%S: memref<3x3xf64>) {
  kernel.cholesky outs(%S : memref<3x3xf64>)
  return
}

// CHECK: @calling(%{{.*}}: memref<3x3xf64>) {
func.func @calling(%S: memref<3x3xf64>) {
  kernel.cholesky outs(%S : memref<3x3xf64>)
  call @called(%S) : (memref<3x3xf64>) -> ()
  return
}
