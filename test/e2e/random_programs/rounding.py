"""Values that are computed several times over, which shows their rounding errors.

The first computation, in extended precision, is the reference. The second is in the program's
precision. So are the others, in which every rounded number is also moved up or down by a unit in
its last place, so that an error which is small by luck does not set the standard.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .expressions import Unsuitable

EXTENDED = np.longdouble
# How many times the error of the literal evaluation texc may have.
SLACK = 100
# A value with a larger relative error is meaningless: SLACK times that would let anything pass.
MAX_ERROR = 1e-3
# One for each computation. A nonzero key chooses the directions in which numbers are moved.
KEYS = (0, 0, 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93)


def norm(array, axis=None):
    """The Frobenius norm, scaled so that the squares stay in range."""
    exponent = np.frexp(np.max(np.abs(array), axis, initial=0, keepdims=True))[1]
    squares = np.sum(np.ldexp(array, -exponent) ** 2, axis, keepdims=True)
    return np.ldexp(np.sqrt(squares), exponent).squeeze(axis)


@dataclass(frozen=True)
class Value:
    # One for each key.
    arrays: tuple

    @staticmethod
    def of(array, dtype):
        array = np.asarray(array, dtype)
        return Value((array.astype(EXTENDED), *[array] * (len(KEYS) - 1)))

    @property
    def reference(self):
        return self.arrays[0]

    @property
    def dtype(self):
        return self.arrays[1].dtype

    @property
    def epsilon(self):
        return np.finfo(self.dtype).eps

    @cached_property
    def size(self):
        return self.distance(0)

    def distance(self, array):
        return np.sqrt(np.sum(np.square(array - self.reference)))

    @cached_property
    def error(self):
        """That of the literal evaluation, in the Frobenius norm."""
        return max(self.epsilon / 2 * self.size, *map(self.distance, self.arrays[1:]))

    def errors(self):
        """That of each element."""
        errors = [np.abs(array - self.reference) for array in self.arrays[1:]]
        return np.max([self.epsilon / 2 * np.abs(self.reference), *errors], axis=0)


def meaningful(value):
    if value.error > MAX_ERROR * value.size:
        raise Unsuitable
    return value


def clear_of_zero(value):
    """For a divisor, or the operand of a root."""
    if np.any(value.errors() >= MAX_ERROR * np.abs(value.reference)):
        raise Unsuitable
    return value


def disturb(array, key):
    """The direction is a hash of the number, so that equal expressions still have equal values."""
    if not key:
        return array
    bits = np.ravel(array).view(f"u{array.itemsize}")
    width = 8 * array.itemsize
    magnitude = bits << 1
    upwards = (magnitude ^ (magnitude >> width // 2)) * (key % 2**width) >> width - 1
    moved = np.where(magnitude, bits + 2 * upwards - 1, bits)
    return moved.view(array.dtype).reshape(array.shape)


def disturbed(value):
    return Value(tuple(map(disturb, value.arrays, KEYS)))


def exactly(function, *values):
    """The result of an operation that does not round."""
    with np.errstate(all="ignore"):
        arrays = tuple(map(np.asarray, map(function, *(value.arrays for value in values))))
    if not all(np.isfinite(array).all() for array in arrays):
        raise Unsuitable
    return Value(arrays)


def rounded(function, *values):
    """The result of an operation that rounds each element once."""
    return disturbed(exactly(function, *values))


def accumulated(function, *values):
    """The result of an operation that also rounds on its way, as a product does each term."""
    return rounded(function, *map(disturbed, values))
