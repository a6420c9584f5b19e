// RUN: texc-opt %s --split-input-file --verify-diagnostics --texc-lower-to-runtime | FileCheck %s

// One declaration serves both calls, and a transposition is a view with its strides swapped.
// CHECK: func.func private @texc_gemv_f64({{.*}}) -> i32 attributes {llvm.emit_c_interface}
// CHECK-NOT: func.func private
// CHECK-LABEL: @calls
// CHECK: %[[STATUS:.*]] = call @texc_gemv_f64
// CHECK: arith.cmpi eq, %[[STATUS]]
// CHECK: cf.assert %{{.*}}, "texc: gemv failed"
// CHECK: memref.reinterpret_cast {{.*}} strides: [%{{.*}}#1, %{{.*}}#0]
// CHECK: call @texc_gemv_f64
func.func @calls(%a: f64, %A: memref<3x4xf64>, %x: memref<4xf64>, %y: memref<3xf64>) {
  kernel.gemv ins(%a : f64, %A : memref<3x4xf64>, %x : memref<4xf64>, %a : f64) outs(%y : memref<3xf64>)
  kernel.gemv ins(%a : f64, trans %A : memref<3x4xf64>, %y : memref<3xf64>, %a : f64) outs(%x : memref<4xf64>)
  return
}

// -----

func.func @tensors(%S: tensor<3x3xf64>) -> tensor<3x3xf64> {
  // expected-error @+1 {{is still on tensors; run one-shot-bufferize first}}
  %0 = kernel.cholesky outs(%S : tensor<3x3xf64>)
  return %0 : tensor<3x3xf64>
}

// -----

// A sparse value is a handle, which is made once and freed at the end.
// CHECK-LABEL: @handles(%arg0: !llvm.ptr
// CHECK: %[[B:.*]] = call @texc_sparse_new()
// CHECK: call @texc_sparse_add_f64(%{{.*}}, %arg1, %arg0, %arg1, %arg0, %[[B]])
// CHECK: call @texc_sparse_norm_f64(%{{.*}}, %[[B]])
// CHECK-NEXT: call @texc_sparse_free(%[[B]])
!S = !kernel.sparse<3x3xf64>
func.func @handles(%A: !S, %a: f64) -> f64 {
  %0 = kernel.sparse_add %a, %A, %a, %A : (f64, !S, f64, !S) -> !S
  %1 = kernel.sparse_norm %0 : (!S) -> f64
  return %1 : f64
}

// -----

func.func @escapes(%A: memref<3x3xf64>) -> !kernel.sparse<3x3xf64> {
  %0 = kernel.sparse_compress %A : (memref<3x3xf64>) -> !kernel.sparse<3x3xf64>
  // expected-error @+1 {{takes a sparse value, which only kernels and calls may}}
  return %0 : !kernel.sparse<3x3xf64>
}

// -----

func.func @row_major(%a: f64, %A: !kernel.sparse<3x4xf64>, %B: memref<3x4xf64>) {
  // expected-error @+1 {{needs contiguous column-major memrefs}}
  kernel.sparse_loops %a, %A[i, j] -> [i, j] outs(%B) walks [#kernel.layout<csr [0, 1]>]
      : (f64, !kernel.sparse<3x4xf64>, memref<3x4xf64>) -> ()
  return
}

// -----

// CHECK-LABEL: @guarded
// CHECK: cf.assert %{{.*}}, "texc: argument 0 must be contiguous"
// CHECK-NOT: cholesky
// CHECK: call @texc_symmetrize_f64
!M = memref<?x?xf64, strided<[1, ?]>>
func.func @guarded(%S: !M) attributes {kernel.contiguous} {
  kernel.guard {
    kernel.cholesky outs(%S : !M)
  } fallback {
    kernel.symmetrize outs(%S : !M)
  }
  return
}

// -----

func.func @refusal() {
  kernel.guard {
  } fallback {
    // expected-error @+1 {{only safe plans are lowered}}
    kernel.refuse
  }
  return
}

// -----

func.func private @texc_cholesky_f64()

func.func @taken(%S: memref<3x3xf64>) {
  // expected-error @+2 {{the runtime needs the symbol texc_cholesky_f64, which is taken}}
  // expected-error @+1 {{cannot be lowered to the runtime}}
  kernel.cholesky outs(%S : memref<3x3xf64>)
  return
}
