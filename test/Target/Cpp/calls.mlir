// RUN: texc-opt %s --texc-pipeline=inline-limit=0 --texc-print-cpp -o /dev/null > %t.cpp
// RUN: FileCheck %s --match-full-lines < %t.cpp
// RUN: %cxx -fsyntax-only %t.cpp

//      CHECK: void least_squares(texc::View<const double, 2> X, texc::View<const double, 1> y,
// CHECK-NEXT:                    texc::View<double, 1> b) {
// CHECK-NEXT:   const texc::Index m = X.extent(1);
// CHECK-NEXT:   texc::checkOperand("X", X, {50, m}, texc::Layout::RowMajor);
// CHECK-NEXT:   texc::checkOperand("y", y, {50});
// CHECK-NEXT:   texc::checkOperand("b", b, {m});
// CHECK-NEXT:   texc::checkDisjoint({{[{][{]}}"X", X}, {"y", y}, {"b", b}});
// CHECK-EMPTY:
// CHECK-NEXT:   static thread_local texc::Workspace workspace[1];
// CHECK-EMPTY:
// CHECK-NEXT:   // G = X' X
// CHECK-NEXT:   const auto G = workspace[0].view<double>(m, m);
// CHECK-NEXT:   texc::syrk(1.0, texc::transposed(X), 0.0, G);
//      CHECK:   texc::cholesky(G, "X'*X \"\\");
//      CHECK:   texc::gemv(1.0, texc::transposed(X), y, 0.0, b);
//      CHECK:   texc::trsv(1.0, texc::lower(G), b);
//      CHECK:   texc::trsm(1.0, texc::transposed(texc::lower(G)), texc::column(b));
// CHECK-NEXT: }
func.func @least_squares(
    %m: index {algebra.name = "m", algebra.estimate = 20},
    %Xt: tensor<?x50xf64> {algebra.name = "X", algebra.extents = ["m", ""], algebra.reversed},
    %y: tensor<50xf64> {algebra.name = "y"})
    -> (tensor<?xf64> {algebra.name = "b", algebra.extents = ["m"]}) {
  %one = arith.constant 1.0 : f64
  %zero = arith.constant 0.0 : f64
  %matrix = tensor.empty(%m, %m) : tensor<?x?xf64>
  %G = kernel.syrk ins(%one : f64, %Xt : tensor<?x50xf64>, %zero : f64) outs(%matrix : tensor<?x?xf64>)
      attributes {step = #kernel.step<formula = "G = X' X", name = "G">}
  %L = kernel.cholesky outs(%G : tensor<?x?xf64>) attributes {subject = "X'*X \"\\"}
  %vector = tensor.empty(%m) : tensor<?xf64>
  %0 = kernel.gemv ins(%one : f64, %Xt : tensor<?x50xf64>, %y : tensor<50xf64>, %zero : f64)
                   outs(%vector : tensor<?xf64>)
  %1 = kernel.trsv ins(%one : f64, lower %L : tensor<?x?xf64>) outs(%0 : tensor<?xf64>)
  %2 = kernel.trsm ins(%one : f64, trans lower %L : tensor<?x?xf64>) outs(%1 : tensor<?xf64>)
  return %2 : tensor<?xf64>
}

// CHECK: const auto pivots = workspace[1].view<std::int32_t>(4);
// CHECK: texc::lu(t, pivots);
// CHECK: texc::checkPivots(texc::diagonal(t));
// CHECK: texc::gbmm(2.0F, texc::transposed(texc::banded(T, 1, 0)), texc::column(x), 1.0F,
// CHECK-NEXT: texc::transposed(r));
// CHECK: const float t_2 = texc::total(texc::asVector(r));
// CHECK: s = texc::dot(x, texc::diagonal(texc::banded(T, 1, 0)));
// CHECK: u = std::sqrt(s - t_2) / -(s * 2.0F + t_2);
func.func @accesses(%A: tensor<4x4xf32> {algebra.name = "A"}, %T: tensor<2x4xf32> {algebra.name = "T"},
                    %x: tensor<4xf32> {algebra.name = "x"}, %r: tensor<1x4xf32> {algebra.name = "r"},
                    %unused: f32)
    -> (tensor<1x4xf32> {algebra.name = "r"}, f32 {algebra.name = "s"}, f32 {algebra.name = "u"}) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %pivots = tensor.empty() : tensor<4xi32>
  %lu:2 = kernel.lu outs(%A : tensor<4x4xf32>, %pivots : tensor<4xi32>)
  kernel.check_pivots ins(diag %lu#0 : tensor<4x4xf32>)
  %0 = kernel.gbmm ins(%two : f32, trans band<1, 0> %T : tensor<2x4xf32>, %x : tensor<4xf32>, %one : f32)
                   outs(trans %r : tensor<1x4xf32>)
  %total = kernel.total ins(trans %0 : tensor<1x4xf32>) -> f32
  %s = kernel.dot ins(%x : tensor<4xf32>, diag band<1, 0> %T : tensor<2x4xf32>) -> f32
  %negated = arith.negf %total : f32
  %difference = arith.addf %s, %negated : f32
  %root = math.sqrt %difference : f32
  %twice = arith.mulf %s, %two : f32
  %sum = arith.addf %twice, %total : f32
  %divisor = arith.negf %sum : f32
  %u = arith.divf %root, %divisor : f32
  return %0, %s, %u : tensor<1x4xf32>, f32, f32
}

// CHECK: const auto t = workspace[0].view<double>(1);
// CHECK-NEXT: t[0] = arg1 / static_cast<double>(n);
// CHECK: texc::gemv(arg1, texc::column(arg0), t, 0.0, arg2);
// CHECK: const double t_value = t[0];
// CHECK-NEXT: arg3 = t_value;
func.func @one_by_one(%x: tensor<?xf64>, %s: f64) -> (tensor<?xf64> {algebra.extents = ["n"]}, f64) {
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %n = tensor.dim %x, %first : tensor<?xf64>
  %integer = arith.index_cast %n : index to i64
  %real = arith.sitofp %integer : i64 to f64
  %mean = arith.divf %s, %real : f64
  %boxed = tensor.from_elements %mean : tensor<1xf64>
  %empty = tensor.empty(%n) : tensor<?xf64>
  %y = kernel.gemv ins(%s : f64, %x : tensor<?xf64>, %boxed : tensor<1xf64>, %zero : f64)
                   outs(%empty : tensor<?xf64>)
  %unboxed = tensor.extract %boxed[%first] : tensor<1xf64>
  return %y, %unboxed : tensor<?xf64>, f64
}

// A comment says where a value is kept, if not in a variable of its name.
//      CHECK: // L = copy of S
//      CHECK: // L, P = pivoted_chol(S)
//      CHECK: // T1 = P*L, stored in X
//      CHECK: // X = L*T1
func.func @comments(%S: tensor<3x3xf64> {algebra.name = "S"}, %s: f64) -> (tensor<3x3xf64> {algebra.name = "X"}) {
  %rows = tensor.empty() : tensor<3xi32>
  %L, %P = kernel.pivoted_cholesky outs(%S : tensor<3x3xf64>, %rows : tensor<3xi32>)
      attributes {step = #kernel.step<formula = "L, P = pivoted_chol(S)", name = "L, P">}
  %empty = tensor.empty() : tensor<3x3xf64>
  %T1 = kernel.gather_rows ins(%s : f64, %P : tensor<3xi32>, %L : tensor<3x3xf64>) outs(%empty : tensor<3x3xf64>)
      attributes {step = #kernel.step<formula = "T1 = P*L", name = "T1">}
  %X = kernel.trmm ins(%s : f64, lower %L : tensor<3x3xf64>) outs(%T1 : tensor<3x3xf64>)
      attributes {step = #kernel.step<formula = "X = L*T1", name = "X">}
  return %X : tensor<3x3xf64>
}
