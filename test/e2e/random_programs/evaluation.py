"""The value of an expression, literally: from left to right, with explicit inverses."""

import math
import operator
from functools import partial, reduce

import numpy as np

from . import factorizations, parts
from .elements import apply_to_elements
from .expressions import Unsuitable
from .rounding import (
    MAX_ERROR,
    SLACK,
    Value,
    accumulated,
    clear_of_zero,
    disturbed,
    exactly,
    meaningful,
    norm,
    rounded,
)

MAX_ELEMENTS = 200_000
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ARITHMETIC = {"+": np.add, "-": np.subtract, ".*": np.multiply}


def scalar(value):
    return exactly(lambda array: array.reshape(1, 1), value)


def inverses(matrix):
    """`inv` leaves the pivots open, and they can change the error a hundredfold.

    So the last computation factors the transpose, as a plan may do.
    """
    last = disturbed(matrix).arrays[-1]
    usual = exactly(factorizations.inverse, disturbed(matrix))
    other = factorizations.inverse(last.T).T
    return rounded(np.asarray, Value((*usual.arrays[:-1], other)))


def invert(matrix):
    if matrix.reference.size == 0:
        return matrix
    result = inverses(matrix)
    # The determinant's relative error tells a singular matrix, whatever its scaling.
    if norm(matrix.errors() * result.reference.T) > MAX_ERROR:
        raise Unsuitable
    return meaningful(result)


def singular_values(matrix):
    """Those of the reference, and the size below which `pinv` takes them as zero."""
    singular = np.linalg.svd(matrix.reference.astype(float), compute_uv=False)
    return singular, matrix.epsilon * max(*matrix.reference.shape, 8) * singular[0]


def pinv(expr, matrix):
    if matrix.reference.size == 0:
        return exactly(np.transpose, matrix)
    singular, cutoff = singular_values(matrix)
    if singular[-1] <= 10 * cutoff:
        raise Unsuitable
    return meaningful(accumulated(factorizations.pseudoinverse, matrix))


def logdet(expr, matrix):
    if invert(matrix).reference.size == 0:
        return Value.of([[0]], matrix.dtype)
    logarithms = rounded(lambda a: np.log(np.abs(a)), accumulated(factorizations.pivots, matrix))
    return scalar(rounded(np.sum, logarithms))


def log_det(expr, matrix):
    result = logdet(expr, matrix)
    if np.linalg.slogdet(matrix.reference.astype(float))[0] <= 0:
        raise Unsuitable
    return result


def times(a, b):
    return a * b if (1, 1) in (a.shape, b.shape) else a @ b


def multiply(factors):
    return reduce(partial(accumulated, times), factors)


def power(base, exponent):
    if exponent == 0:
        return Value.of(np.eye(len(base.reference)), base.dtype)
    return multiply([invert(base) if exponent < 0 else base] * abs(exponent))


def kron(expr, left, right):
    if left.reference.size * right.reference.size > MAX_ELEMENTS:
        raise Unsuitable
    return rounded(np.kron, left, right)


def khatri_rao(expr, left, right):
    (rows, columns), inner = left.reference.shape, len(right.reference)
    if rows * inner * columns > MAX_ELEMENTS:
        raise Unsuitable
    return rounded(lambda a, b: (a[:, None] * b).reshape(rows * inner, columns), left, right)


def outer(expr, *factors):
    shapes = [arg.shape for arg in expr.args]
    return rounded(
        lambda *arrays: reduce(np.multiply.outer, map(drop_missing_sides, arrays, shapes)), *factors
    )


def unfold(expr, tensor):
    moved = exactly(lambda array: np.moveaxis(array, expr.data - 1, 0), tensor)
    rows, *others = moved.reference.shape
    return exactly(lambda array: array.reshape(rows, math.prod(others), order="F"), moved)


def mode_product(expr, tensor, factor):
    mode = expr.data - 1
    if None in expr.args[1].shape:
        return accumulated(lambda x, v: np.tensordot(v.ravel(), x, (0, mode)), tensor, factor)
    result = accumulated(lambda x, a: np.tensordot(a, x, (1, mode)), tensor, factor)
    return exactly(lambda array: np.moveaxis(array, 0, mode), result)


def column_norms(expr, matrix):
    return rounded(lambda array: norm(array, 0)[:, None], matrix)


def leading_vectors(expr, matrix):
    count = expr.data
    if not 0 < count <= min(matrix.reference.shape):
        raise Unsuitable
    singular, cutoff = singular_values(matrix)
    if np.min(-np.diff(np.append(singular, 0))[:count]) <= SLACK * cutoff:
        raise Unsuitable
    vectors = accumulated(lambda array: factorizations.left_vectors(array, count), matrix)
    # The sign of a vector is in doubt if its largest element and its smallest nearly cancel.
    balance = exactly(lambda array: array.max(axis=0) + array.min(axis=0), vectors)
    result = meaningful(exactly(lambda array, b: array * np.sign(b), vectors, balance))
    if np.abs(balance.reference).min() <= 2 * SLACK * result.error:
        raise Unsuitable
    return result


def fit(expr, tensor, model):
    residual = rounded(norm, rounded(np.subtract, tensor, model))
    ratio = rounded(np.divide, residual, clear_of_zero(rounded(norm, tensor)))
    return scalar(rounded(lambda array: 1 - array, ratio))


FUNCTIONS = {
    function.__name__: function
    for function in [
        pinv,
        logdet,
        log_det,
        kron,
        khatri_rao,
        outer,
        unfold,
        mode_product,
        column_norms,
        leading_vectors,
        fit,
    ]
} | parts.FUNCTIONS


def evaluate(expr, values):
    """Matrix notation."""
    if expr.op == "name":
        return values[expr.data]
    if expr.op == "number":
        return Value.of([[expr.data]], next(iter(values.values())).dtype)
    if expr.op == "*":
        return multiply([evaluate(factor, values) for factor in expr.factors()])
    first, *rest = (evaluate(arg, values) for arg in expr.args)
    if expr.op in FUNCTIONS:
        return FUNCTIONS[expr.op](expr, first, *rest)
    match expr.op:
        case "dense":
            return first
        case "max" | "min":
            return exactly(np.maximum if expr.op == "max" else np.minimum, first, *rest)
        case "atan2":
            return rounded(np.arctan2, clear_of_zero(first), *rest)
        case "+" | "-" | ".*":
            return reduce(partial(rounded, ARITHMETIC[expr.op]), rest, first)
        case "./" | "/":
            return rounded(np.divide, first, clear_of_zero(*rest))
        case "neg":
            return exactly(np.negative, first)
        case "'" | "trans":
            return exactly(np.transpose, first)
        case "inv":
            # The factors of a Kronecker product must have inverses even if it is empty.
            for factor in expr.args[0].args * (expr.args[0].op == "kron"):
                invert(evaluate(factor, values))
            return invert(first)
        case "^":
            return power(first, expr.data)
        case "diag" if None in expr.args[0].shape:
            return exactly(np.diagflat, first)
        case "diag":
            return exactly(lambda array: np.diag(array)[:, None], first)
        case "trace":
            return scalar(accumulated(np.trace, first))
        case "norm":
            return scalar(rounded(norm, first))
    return apply_to_elements(expr.op, first, expr.data)


def holds(condition, values):
    if condition.op in ("and", "or"):
        results = [holds(arg, values) for arg in condition.args]
        return all(results) if condition.op == "and" else any(results)
    left, right = (evaluate(arg, values) for arg in condition.args)
    if left.distance(right.reference) <= SLACK * (left.error + right.error):
        raise Unsuitable
    return COMPARISONS[condition.op](left.reference.item(), right.reference.item())


def drop_missing_sides(array, shape):
    return array.reshape([n for n, size in zip(array.shape, shape, strict=True) if size])


def broadcast(value, letters, wanted, extents):
    missing = [letter for letter in wanted if letter not in letters]
    subscripts = ",".join([letters, *missing]) + "->" + wanted
    ones = [np.ones(extents[letter], value.dtype) for letter in missing]
    return exactly(lambda array: np.einsum(subscripts, array, *ones), value)


def contract(factors, subscripts, kept):
    formula = f"{','.join(subscripts)}->{kept}"
    if len(factors) == 1:
        operation = exactly if set(subscripts[0]) == set(kept) else accumulated
        return operation(partial(np.einsum, formula), *factors)
    path = np.einsum_path(formula, *(factor.reference for factor in factors))[0]
    return accumulated(partial(np.einsum, formula, optimize=path), *factors)


def single_letters(argument):
    """Of an element, or a sum of elements."""
    elements = [argument] if argument.op == "[]" else argument.args
    return {letter for each in elements for letter in each.data if each.data.count(letter) == 1}


def evaluate_indexed(expr, outside, values, extents):
    """Index notation: the value, and its letters, which are those that also appear outside."""
    if expr.shape is not None:
        return exactly(np.squeeze, evaluate(expr, values)), ""
    kept = "".join(sorted(expr.letters() & outside))
    if math.prod(extents[letter] for letter in kept) > MAX_ELEMENTS:
        raise Unsuitable
    if expr.op == "[]":
        shape = expr.args[0].shape
        value = exactly(partial(drop_missing_sides, shape=shape), evaluate(expr.args[0], values))
        return contract([value], [expr.data], kept), kept
    if expr.op == "sum":
        value, letters = evaluate_indexed(expr.args[0], outside | set(expr.data), values, extents)
        return contract([value], [letters], kept), kept
    if expr.op == "over":
        name, inner = expr.data
        value, letters = evaluate_indexed(expr.args[0], expr.args[0].letters(), values, extents)
        value = parts.reduce_over(name, value, letters.index(inner))
        return contract([value], [letters.replace(inner, "")], kept), kept
    if expr.op in ("+", "-"):
        terms = [evaluate_indexed(arg, outside, values, extents) for arg in expr.args]
        terms = [broadcast(*term, kept, extents) for term in terms]
        return reduce(partial(rounded, ARITHMETIC[expr.op]), terms), kept
    if expr.op in ("*", "/"):
        factors, subscripts = [], []
        for position, arg in enumerate(expr.args):
            others = expr.args[:position] + expr.args[position + 1 :]
            around = outside.union(*(other.letters() for other in others))
            if position and expr.op == "/":
                around |= arg.letters()
            factor, letters = evaluate_indexed(arg, around, values, extents)
            if position and expr.op == "/":
                factor = exactly(np.reciprocal, clear_of_zero(factor))
            factors.append(factor)
            subscripts.append(letters)
        return contract(factors, subscripts, kept), kept
    # A function of the elements of one operand.
    around = outside | single_letters(expr.args[0])
    value, letters = evaluate_indexed(expr.args[0], around, values, extents)
    return contract([apply_to_elements(expr.op, value, expr.data)], [letters], kept), kept
