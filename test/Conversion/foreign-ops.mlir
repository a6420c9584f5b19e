// Every pass is found through the plugin, and leaves alone what is not texc's. Those that are left
// out answer for a whole function: they print it, or say why the HLS target cannot have it.
// RUN: mlir-opt %s > %t.expected
// RUN: sed -n 's/^### `-\(texc-.*\)`/\1/p' %build/reference/passes.md \
// RUN:   | grep -v 'check-hls\|assign-layouts\|lower-to-runtime' | paste -s -d, > %t.passes
// RUN: grep texc-order-chains %t.passes
// RUN: sh -c '"$@" "-pass-pipeline=builtin.module(func.func($(cat $0)),texc-assign-layouts,texc-lower-to-runtime)"' \
// RUN:   %t.passes %{plugin} %s | diff - %t.expected
// RUN: mlir-opt --load-pass-plugin=%build/lib/libtexc_plugin.so %s \
// RUN:   -pass-pipeline='builtin.module(texc-optimize-linalg,texc-linalg-to-kernels)' | diff - %t.expected

func.func private @external(tensor<4xf64>) -> tensor<4xf64>

func.func @tensors(%i: tensor<2x2xi32>, %x: tensor<4xf64>, %flag: i1) -> (tensor<2x2xi32>, tensor<4xf64>) {
  %unused = arith.constant 1.0 : f64
  %0 = linalg.matmul ins(%i, %i : tensor<2x2xi32>, tensor<2x2xi32>)
                     outs(%i : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = scf.if %flag -> tensor<4xf64> {
    %2 = func.call @external(%x) : (tensor<4xf64>) -> tensor<4xf64>
    scf.yield %2 : tensor<4xf64>
  } else {
    %2 = linalg.floor ins(%x : tensor<4xf64>) outs(%x : tensor<4xf64>) -> tensor<4xf64>
    scf.yield %2 : tensor<4xf64>
  }
  return %0, %1 : tensor<2x2xi32>, tensor<4xf64>
}

func.func @buffers(%from: memref<4xf64>, %to: memref<4xf64>) {
  %0 = memref.alloc() : memref<4xf64>
  memref.copy %from, %0 : memref<4xf64> to memref<4xf64>
  memref.copy %0, %to : memref<4xf64> to memref<4xf64>
  return
}

func.func @branches(%flag: i1, %a: f64) -> f64 {
  cf.cond_br %flag, ^negate, ^done(%a : f64)
^negate:
  %0 = arith.negf %a : f64
  cf.br ^done(%0 : f64)
^done(%result: f64):
  return %result : f64
}
