// RUN: texc-opt %s --texc-lower-to-loops --mlir-use-nameloc-as-prefix | FileCheck %s
// RUN: texc-opt %s --texc-lower-to-loops | texc-opt -o /dev/null

!Columns = memref<300x400xf64, strided<[1, 300]>>
!Rows = memref<300x400xf64>

// Arrays that lie alike take one loop, on threads if they are large.
// CHECK-LABEL: @flat
// CHECK: nest.step
// CHECK: memref.reinterpret_cast {{.*}} sizes: [120000], strides: [1]
// CHECK: scf.parallel (%i)
// CHECK-NOT: scf.for
func.func @flat(%A: !Columns, %B: !Columns) {
  kernel.map ins(%A : !Columns) outs(%B : !Columns) {
  ^bb0(%a: f64, %b: f64):
    kernel.yield %a : f64
  }
  return
}

// Those that lie across each other take tiles, with the destination's fast index innermost.
// CHECK-LABEL: @tiled
// CHECK: nest.tiles %c400, %c300
// CHECK: scf.for %j = %left to %right
// CHECK-NEXT: scf.for %i = %top to %bottom
// CHECK: memref.store %{{.*}}, %arg1[%j, %i]
func.func @tiled(%A: !Columns, %B: !Rows) {
  kernel.map ins(%A : !Columns) outs(%B : !Rows) {
  ^bb0(%a: f64, %b: f64):
    kernel.yield %a : f64
  }
  return
}

// Many sums in f32 are added up in f64.
// CHECK-LABEL: @long_sum
// CHECK: %sum = nest.local zeroed : () -> memref<f64>
// CHECK-NEXT: scf.for %i
// CHECK-NEXT: nest.sum lanes %c100
// CHECK: nest.add %{{.*}}, %sum
// CHECK: arith.truncf
func.func @long_sum(%A: memref<300x100xf32>) -> f32 {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %0 = kernel.loops %one, %zero : f32 ins(%A[i, j] : memref<300x100xf32>) outs() order [i, j] -> f32
  return %0 : f32
}

// CHECK-LABEL: @spmv
// CHECK: kernel.sparse_loops
func.func @spmv(%A: !kernel.sparse<3x50000xf64>, %x: memref<50000xf64>, %y: memref<3xf64>) {
  %one = arith.constant 1.0 : f64
  kernel.sparse_loops %one, %A[i, j], %x[j] -> [i] outs(%y) walks [#kernel.layout<csr [0, 1]>]
      : (f64, !kernel.sparse<3x50000xf64>, memref<50000xf64>, memref<3xf64>) -> ()
  return
}

// CHECK-LABEL: @row_sums
// CHECK: %[[A:.*]] = nest.levels %arg0
// CHECK: %scattered = nest.is_scattered %[[A]]
// CHECK-NOT: nest.clear
// CHECK: nest.parts %[[A]]
// CHECK: scf.for %i = %begin to %end
// CHECK: nest.offsets %[[A]] level 1
// CHECK: nest.sum_entries %{{.*}}, %{{.*}}, %scattered
// CHECK: scf.if %prefetches
// CHECK: nest.prefetch_row
// CHECK: memref.store %{{.*}}, %out[%i]
func.func @row_sums(%A: !kernel.sparse<3x50000xf64>, %x: memref<50000xf64>, %y: memref<3xf64>) {
  %one = arith.constant 1.0 : f64
  kernel.sparse_loops %one, %A[i, j], %x[j], %x[j] -> [i] outs(%y) walks [#kernel.layout<csr [0, 1]>]
      : (f64, !kernel.sparse<3x50000xf64>, memref<50000xf64>, memref<50000xf64>, memref<3xf64>) -> ()
  return
}

// CHECK-LABEL: @row_major
// CHECK: kernel.sparse_loops
func.func @row_major(%A: !kernel.sparse<300x400xf64>, %B: !Rows) {
  %one = arith.constant 1.0 : f64
  kernel.sparse_loops %one, %A[i, j] -> [i, j] outs(%B) walks [#kernel.layout<csr [0, 1]>]
      : (f64, !kernel.sparse<300x400xf64>, !Rows) -> ()
  return
}
