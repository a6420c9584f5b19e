"""Writes `dense(...)` wherever the manual says that a sparse value is refused, and draws solves."""

from dataclasses import replace

import numpy as np

from . import parts
from .elements import FILL_ZEROS
from .expressions import SCALAR, Expr, add, call, inverse, product, subtract, transpose

NEED_EVERY_ELEMENT = {"pinv", "max", "min", "leading_vectors"}
NEED_EVERY_ELEMENT |= {"over", *parts.FUNCTIONS} - {"blocks", "part", "tril", "triu"}
INVERTIBLE = [(), (), ("SPD",), ("Symmetric",), ("LowerTriangular",), ("UpperTriangular",)]


def may_be_sparse(expr, sparse_names):
    if expr.op == "dense" or expr.shape == SCALAR:
        return False
    if expr.op == "name":
        return expr.data in sparse_names
    return any(may_be_sparse(arg, sparse_names) for arg in expr.args)


def dense(expr, sparse_names):
    if expr.shape is None:
        # In index notation, it is the arrays that are made dense.
        return replace(expr, args=tuple(dense(arg, sparse_names) for arg in expr.args))
    return Expr("dense", expr.shape, (expr,)) if may_be_sparse(expr, sparse_names) else expr


def ask_for_dense(expr, sparse_names):
    args = [ask_for_dense(arg, sparse_names) for arg in expr.args]
    adds_scalar = expr.op in "+-" and any(arg.shape == SCALAR for arg in args) and expr.shape
    fills = adds_scalar or (expr.op == ".^" and expr.data < 0)
    if expr.op in NEED_EVERY_ELEMENT | FILL_ZEROS or fills:
        args = [dense(arg, sparse_names) for arg in args]
    return replace(expr, args=tuple(args))


def invertible(scope, size):
    """A sparse operand that is seldom singular, as one that is thinned out at random would be."""
    rng, order = scope.rng, scope.program.sizes[size]
    properties = scope.random.choice(INVERTIBLE)
    array = rng.uniform(-1, 1, (order, order)) * (rng.random((order, order)) < 3 / max(order, 1))
    lower, upper = np.tril(array, -1), np.triu(array, 1)
    name = "".join(properties)
    is_symmetric = name in ("SPD", "Symmetric") or (not name and scope.chance(0.3))
    array = lower * (name != "UpperTriangular") + (
        lower.T if is_symmetric else upper * (name != "LowerTriangular")
    )
    if name == "SPD" or scope.chance(0.3):
        # Nearly the Laplacian of a graph.
        array = np.diag(np.abs(array).sum(axis=1) + 1 / scope.hardship.factor(8)) - np.abs(array)
    else:
        array += np.diag(rng.uniform(1, 2, order) * rng.choice([-1, 1], order))
    if scope.chance(0.4):
        array = (scope.hardship.scale_symmetrically if is_symmetric else scope.hardship.scale_mode)(
            array
        )
    if not name and scope.chance(0.3):
        array = rng.permutation(array)
    return scope.declare((size, size), properties, sparse=True, array=array)


def sparse_system(scope, n, p):
    """An idiom: the ways in which the inverse and the determinant of a sparse matrix are used."""
    a = invertible(scope, n)
    match scope.random.randrange(6):
        case 0:
            a = scope.part(add(a, scope.small_shift(n)))
        case 1:
            a = scope.part(product(a, transpose(invertible(scope, n))))
    b, c = scope.leaf((n, p)), scope.right_side(n)
    solver = scope.part(inverse(a) if scope.chance(0.7) else transpose(inverse(a)))
    match scope.random.randrange(6):
        case 0:
            return product(transpose(c), solver)
        case 1:
            schur = subtract(scope.leaf((p, p)), product(transpose(b), solver, b))
            return product(scope.part(schur), scope.right_side(p))
        case 2:
            return product(scope.part(add(solver, inverse(invertible(scope, n)))), c)
        case 3:
            scope.define(call(scope.random.choice(["logdet", "log_det"]), SCALAR, a))
        case 4:
            return kronecker_sum(scope, *scope.random.sample([p, scope.size()], 2))
    return product(solver, c)


def kronecker_sum(scope, slow, fast):
    shape = (f"{slow}*{fast}",) * 2
    terms = (
        Expr("kron", shape, (scope.identity(slow), invertible(scope, fast))),
        Expr("kron", shape, (invertible(scope, slow), scope.leaf((fast, fast)))),
    )
    left, right = (scope.merged(slow, fast, scope.size(), 0) for _ in range(2))
    return product(transpose(left), inverse(add(*terms)), right)
