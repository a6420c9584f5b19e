"""The functions of one element."""

import math

import numpy as np

from .expressions import Unsuitable
from .rounding import clear_of_zero, exactly, rounded

TRANSCENDENTAL = {
    "exp": np.exp,
    "expm1": np.expm1,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "erf": lambda array: np.vectorize(math.erf, otypes=[array.dtype])(array),
    "sigmoid": lambda array: 1 / (1 + np.exp(-array)),
}
# These are drawn of absolute values.
OF_POSITIVES = {"sqrt": np.sqrt, "log": np.log, "log1p": np.log1p}
FILL_ZEROS = {"exp", "cos", "sigmoid", "log", "atan2"}


def apply_to_elements(op, value, exponent=None):
    if op == "abs":
        return exactly(np.abs, value)
    if op == "sign":
        return exactly(np.sign, clear_of_zero(value))
    if op == ".^":
        base = value if isinstance(exponent, int) else clear_of_zero(value)
        return rounded(lambda array: array**exponent, base)
    if op in OF_POSITIVES:
        return rounded(OF_POSITIVES[op], clear_of_zero(value))
    # A larger argument leaves little of the range of f32 to what is done with the value.
    if np.any(np.abs(value.reference) > 10):
        raise Unsuitable
    return rounded(TRANSCENDENTAL[op], value)
