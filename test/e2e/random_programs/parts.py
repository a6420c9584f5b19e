"""The values of slices, blocks, choices and reductions, and of the functions of a whole matrix."""

import math
from functools import partial, reduce

import numpy as np

from . import factorizations
from .expressions import Unsuitable, in_rows
from .rounding import SLACK, Value, accumulated, disturbed, exactly, meaningful, rounded


def log_sum_exp(array, axis=None):
    largest = np.max(array, axis, keepdims=True)
    return (largest + np.log(np.exp(array - largest).sum(axis, keepdims=True))).squeeze(axis)


REDUCTIONS = {
    "sum": np.sum,
    "mean": np.mean,
    "max": np.max,
    "min": np.min,
    "prod": np.prod,
    "logsumexp": log_sum_exp,
}


def reduce_over(name, value, axis=None):
    if value.reference.size == 0:
        raise Unsuitable
    result = accumulated(lambda array: REDUCTIONS[name](array, axis), value)
    return in_range(result) if name == "prod" else result


def in_range(value):
    """A long product leaves the range early or late, as the order of its factors has it."""
    if np.any(np.abs(np.log(np.abs(value.reference) + 1e-300)) > 20):
        raise Unsuitable
    return value


def reduction(expr, value):
    return exactly(lambda array: array.reshape(1, 1), reduce_over(expr.data, value))


def part(expr, whole, *position):
    """A second argument gives the position along the last dimension."""
    spans = [slice(*span) for span in expr.data[1]]
    if not position:
        return exactly(lambda array: array[tuple(spans)], whole)
    at = int(position[0].reference.item()) - 1
    return exactly(lambda array: array[..., at].reshape(len(array), -1), whole)


def blocks(expr, *values):
    return exactly(lambda *arrays: np.block(in_rows(arrays, expr.data)), *values)


def constant_block(expr, rows, columns):
    extents = [int(side.reference.item()) for side in (rows, columns)]
    return Value.of(np.eye(*extents) * (expr.data == "I"), rows.dtype)


def where(expr, left, right, first, second):
    if np.any(np.abs(left.reference - right.reference) <= SLACK * (left.error + right.error)):
        raise Unsuitable
    return exactly(partial(np.where, left.reference > right.reference), first, second)


def det(expr, matrix):
    if matrix.reference.size == 0:
        return Value.of([[1]], matrix.dtype)
    sign = np.linalg.slogdet(matrix.reference.astype(float))[0].astype(matrix.dtype)
    pivots = accumulated(factorizations.pivots, matrix)
    return meaningful(in_range(accumulated(lambda a: sign * np.abs(a).prod()[None, None], pivots)))


def cholesky(matrix):
    lower = np.zeros_like(matrix)
    for k in range(len(matrix)):
        column = matrix[k:, k] - lower[k:, :k] @ lower[k, :k]
        lower[k:, k] = column / np.sqrt(column[0])
    return lower


def chol(expr, matrix):
    return meaningful(accumulated(cholesky, matrix))


def expm(expr, matrix):
    """By its series, which needs a small matrix."""
    if np.abs(matrix.reference).sum(0).max(initial=0) > 4:
        raise Unsuitable

    def series(array):
        identity = np.eye(len(array), dtype=array.dtype)
        return reduce(lambda total, k: identity + array @ total / k, range(40, 0, -1), identity)

    return accumulated(series, matrix)


def sqrtm(expr, matrix):
    """By the iteration of Denman and Beavers, which needs a well-conditioned matrix."""
    if matrix.reference.size == 0 or np.linalg.cond(matrix.reference.astype(float)) > 100:
        raise Unsuitable

    def iterate(array):
        scale = np.abs(array).max()
        root, other = array / scale, np.eye(len(array), dtype=array.dtype)
        for _ in range(12):
            root, other = (
                (a + factorizations.inverse(b)) / 2 for a, b in [(root, other), (other, root)]
            )
        return root * np.sqrt(scale)

    return rounded(iterate, disturbed(matrix))


def triangle(expr, matrix):
    return exactly(getattr(np, expr.op), matrix)


def vector_norm(expr, vector):
    order = math.inf if expr.data == "inf" else expr.data
    if vector.reference.size == 0:
        raise Unsuitable
    return accumulated(lambda array: np.linalg.norm(array.ravel(), order)[None, None], vector)


FUNCTIONS = {
    function.__name__: function
    for function in [
        reduction,
        part,
        blocks,
        constant_block,
        where,
        det,
        chol,
        expm,
        sqrtm,
        vector_norm,
    ]
} | {"tril": triangle, "triu": triangle}
