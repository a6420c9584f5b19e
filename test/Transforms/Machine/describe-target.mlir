// RUN: texc-opt %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(func.func(texc-describe-target{threads=2 memory-limit=1000}))' \
// RUN:   | FileCheck %s

// The options change the module's description, and only what differs from the defaults is kept.
module attributes {texc.target = {threads = 8, vector_bytes = 64, kernels = ["copy", "gemm"]}} {
  // CHECK: @inherits() attributes {texc.target = {kernels = ["gemm", "copy"], memory_limit = 1000 : i64, vector_bytes = 64 : i64}}
  func.func @inherits() { return }
  // CHECK: @has_its_own() attributes {texc.target = {call_seconds = 5.000000e-06 : f64, memory_limit = 1000 : i64}}
  func.func @has_its_own() attributes {texc.target = {call_seconds = 5.0e-6}} { return }
}

// -----

// CHECK: @faulty() attributes {texc.target = {l2_bytes = 4096 : i64, memory_limit = 1000 : i64}}
// expected-warning @+4 {{ignoring 'thread' in texc.target: no field of that name takes this value}}
// expected-warning @+3 {{ignoring 'vector_bytes'}}
// expected-warning @+2 {{ignoring 'bytes_per_second'}}
// expected-warning @+1 {{ignoring 'kernels'}}
func.func @faulty() attributes {texc.target = {thread = 4, vector_bytes = -1, l2_bytes = 4096,
                                               bytes_per_second = 0.0, kernels = ["magic"]}} {
  return
}

// expected-warning @+1 {{ignoring texc.target, which is no dictionary}}
func.func @no_dictionary() attributes {texc.target = "cpu"} { return }
