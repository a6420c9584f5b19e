// DEFINE: %{opt} = texc-opt %s --texc-lower-sparse --texc-schedule-spmv
// RUN: %{opt}=schedule=pipelined | texc-opt | FileCheck %s
// RUN: %{opt}="schedule=pipelined add-latency=8 multiply-latency=6 load-latency=2" | FileCheck %s --check-prefix=SLOW
// RUN: %{opt} | FileCheck %s --check-prefix=AUTO
// RUN: %{opt}=max-adders=1 | FileCheck %s --check-prefix=SMALL
// RUN: not %{opt}=schedule=fast 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %{opt}=add-latency=-1 2>&1 | FileCheck %s --check-prefix=LATENCY
// UNKNOWN: error: unknown schedule 'fast'
// LATENCY: error: a latency must be from 1 to 1000 cycles, not -1

!A = tensor<4x100xf32>
!x = tensor<100xf32>
!y = tensor<4xf32>

// What synthesis reports for case 2 on four rows of trip count 10.
// CHECK-LABEL: @ten_to_a_row
// CHECK: {adders = 1 : i64, chosen, cycles = 237 : i64, depth = 11 : i64, interval = 5 : i64, schedule = "pipelined"
// 1 + 4 * (4 + 9 * 8 + 18)
// SLOW-LABEL: @ten_to_a_row
// SLOW: chosen, cycles = 377 : i64, depth = 18 : i64, interval = 8 : i64
// AUTO-LABEL: @ten_to_a_row
// AUTO: chosen, cycles = 69 : i64, depth = 26 : i64, interval = 1 : i64, schedule = "streaming", split = 8
// SMALL-LABEL: @ten_to_a_row
// SMALL: chosen, {{[^}]*}} schedule = "split", split = 2
func.func @ten_to_a_row(%storedA: tensor<4x100xf32, #algebra.storage<sparse = "csc">> {algebra.nonzeros = 40}, %x: !x) -> !y {
  %A = tensor.cast %storedA : tensor<4x100xf32, #algebra.storage<sparse = "csc">> to !A
  %y = algebra.einsum %A[i, j], %x[j] -> [i] : (!A, !x) -> !y
  return %y : !y
}

// What co-simulation gives for cases 2 and 3 on rows of 2, 2, 3 and 2.
// CHECK-LABEL: @measured
// CHECK: walks [#kernel.layout<csr [0, 1]>]
// CHECK-SAME: chosen, cycles = 82 : i64
// CHECK-SAME: cycles = 96 : i64, depth = 21 : i64, interval = 15 : i64, schedule = "unrolled", split = 3
// CHECK-SAME: interval = 5 : i64, schedule = "split", split = 3
// SMALL-LABEL: @measured
// SMALL: chosen, cycles = 82 : i64, {{[^}]*}} schedule = "pipelined"
func.func @measured(%storedA: tensor<4x100xf32, #algebra.storage<sparse = "coo">> {kernel.row_lengths = array<i64: 2, 3, 3, 1>},
                    %x: !x) -> !y {
  %A = tensor.cast %storedA : tensor<4x100xf32, #algebra.storage<sparse = "coo">> to !A
  %y = algebra.einsum %A[i, j], %x[j] -> [i] : (!A, !x) -> !y
  return %y : !y
}

// Nothing can overlap with a lone entry, so the shallowest and simplest schedule wins.
// AUTO-LABEL: @lone
// AUTO: chosen, cycles = 27 : i64, {{[^}]*}} schedule = "baseline"
func.func @lone(%storedA: tensor<4x100xf32, #algebra.storage<sparse = "csr">> {kernel.row_lengths = array<i64: 0, 3, 1, 1>},
                %x: !x) -> !y {
  %A = tensor.cast %storedA : tensor<4x100xf32, #algebra.storage<sparse = "csr">> to !A
  %y = algebra.einsum %A[i, j], %x[j] -> [i] : (!A, !x) -> !y
  return %y : !y
}

// CHECK-LABEL: @transposed
// CHECK: walks [#kernel.layout<csc [1, 0]>] {kernel.schedules
func.func @transposed(%storedA: tensor<4x100xf32, #algebra.storage<sparse = "csr">>, %y: !y) -> !x {
  %A = tensor.cast %storedA : tensor<4x100xf32, #algebra.storage<sparse = "csr">> to !A
  %x = algebra.einsum %A[i, j], %y[i] -> [j] : (!A, !y) -> !x
  return %x : !x
}

// CHECK-LABEL: @other
// CHECK-NOT: kernel.schedules
func.func @other(%storedA: tensor<4x100xf32, #algebra.storage<sparse = "csr">>) -> !y {
  %A = tensor.cast %storedA : tensor<4x100xf32, #algebra.storage<sparse = "csr">> to !A
  %y = algebra.einsum %A[i, j] -> [i] : (!A) -> !y
  return %y : !y
}
