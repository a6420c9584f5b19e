// Whatever the user calls things, the result compiles and their text stays text.
// RUN: texc-opt %s --texc-pipeline=inline-limit=0 --texc-print-cpp -o /dev/null > %t.cpp
// RUN: FileCheck %s < %t.cpp
// RUN: %cxx -include complex.h -fsyntax-only %t.cpp

!V = tensor<3xf64>

// CHECK: void compute_2_way_plan(
// CHECK-SAME: new_2,
// CHECK-SAME: new_,
// CHECK: I_,
// CHECK: NULL_,
// CHECK: M_PI_,
// CHECK: lambda,
// CHECK: texc,
// CHECK: workspace,
// CHECK: i,
// CHECK: t,
// CHECK: int_) {
// CHECK: texc::checkOperand("new", new_2, {3});
// CHECK: texc::Workspace workspace_2[1];
// CHECK: // a #error b \ .
// CHECK-NEXT: const auto t_2 = workspace_2[0].view<double>(3);
// CHECK-NEXT: for (texc::Index i_2 = 0; i_2 < 3; ++i_2) {
func.func @"2 way*/plan"(
    %0: !V {algebra.name = "new"}, %1: !V {algebra.name = "new_"}, %2: !V {algebra.name = "I"},
    %3: !V {algebra.name = "NULL"}, %4: !V {algebra.name = "M_PI"}, %5: f64 {algebra.name = "lambda"},
    %6: !V {algebra.name = "texc"}, %7: !V {algebra.name = "workspace"}, %8: !V {algebra.name = "i"},
    %9: !V {algebra.name = "t"}) -> (f64 {algebra.name = "int"}) {
  %empty = tensor.empty() : !V
  %t = kernel.map ins(%8 : !V) outs(%empty : !V)
      attributes {step = #kernel.step<formula = "a\0A#error\E2\80\AEb \\">} {
  ^bb0(%in: f64, %old: f64):
    %scaled = arith.mulf %5, %in : f64
    kernel.yield %scaled : f64
  }
  %total = kernel.total ins(%t : !V) -> f64
  return %total : f64
}

// CHECK: void main_(
func.func @main(%x: f64 {algebra.name = "x"}) -> f64 {
  return %x : f64
}
