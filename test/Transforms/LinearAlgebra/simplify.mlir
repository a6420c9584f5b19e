// RUN: texc-opt %s --texc-simplify | FileCheck %s

!M = tensor<4x4xf64>

// CHECK-LABEL: @cancels
// CHECK-SAME: (%[[Q:.*]]: {{.*}}, %[[A:.*]]: {{.*}}, %[[B:.*]]: tensor<4x4xf64>)
// CHECK-NOT: algebra.product
// CHECK: return %[[B]]
func.func @cancels(%Q: !M, %A: !M, %B: !M) -> !M {
  %0 = algebra.assume %Q <orthogonal> : !M
  %1 = algebra.transpose %0 : !M -> !M
  %2 = algebra.inverse %A : !M
  %3 = algebra.product %A, %1, %0, %2, %B : (!M, !M, !M, !M, !M) -> !M
  return %3 : !M
}

// CHECK-LABEL: @pushes_inward
// CHECK-SAME: (%[[A:.*]]: {{.*}}, %[[S:.*]]: tensor<4x4xf64>)
// CHECK: %[[SYMMETRIC:.*]] = algebra.assume %[[S]]
// CHECK-DAG: %[[AT:.*]] = algebra.transpose %[[A]]
// CHECK-DAG: %[[LEFT:.*]] = algebra.inverse %[[AT]]
// CHECK-DAG: %[[RIGHT:.*]] = algebra.inverse %[[SYMMETRIC]]
// CHECK: algebra.product %[[LEFT]], %[[RIGHT]]
func.func @pushes_inward(%A: !M, %S: !M) -> !M {
  %0 = algebra.assume %S <symmetric> : !M
  %1 = algebra.product %A, %0 : (!M, !M) -> !M
  %2 = algebra.inverse %1 : !M
  %3 = algebra.transpose %2 : !M -> !M
  return %3 : !M
}

// CHECK-LABEL: @merges_like_terms
// CHECK-SAME: (%[[A:.*]]: tensor<4x4xf64>)
// CHECK-NEXT: %[[TWO:.*]] = arith.constant 2.0
// CHECK-NEXT: %[[RESULT:.*]] = algebra.scale %[[TWO]], %[[A]]
// CHECK-NEXT: return %[[RESULT]]
func.func @merges_like_terms(%A: !M) -> !M {
  %0 = algebra.sum %A, %A : !M
  return %0 : !M
}

// CHECK-LABEL: @keeps_a_difference
// CHECK: %[[SUM:.*]] = algebra.sum %arg{{[01]}}, %arg{{[01]}} :
// CHECK: %[[NEGATED:.*]] = algebra.scale %{{.*}}, %arg1
// CHECK: algebra.sum %[[SUM]], %[[NEGATED]] :
func.func @keeps_a_difference(%A: !M, %B: !M) -> !M {
  %minus = arith.constant -1.0 : f64
  %0 = algebra.scale %minus, %B : !M
  %1 = algebra.sum %A, %B, %0 : !M
  return %1 : !M
}

// CHECK-LABEL: @finds_inner_products
// CHECK: %[[DOT:.*]] = algebra.product {{.*}} -> f64
// CHECK: algebra.scale %[[DOT]]
func.func @finds_inner_products(%u: tensor<4xf64>, %v: tensor<4xf64>) -> tensor<4xf64> {
  %0 = algebra.transpose %v : tensor<4xf64> -> tensor<1x4xf64>
  %1 = algebra.product %u, %0, %v : (tensor<4xf64>, tensor<1x4xf64>, tensor<4xf64>) -> tensor<4xf64>
  return %1 : tensor<4xf64>
}
