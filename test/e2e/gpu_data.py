"""Operands for the tests on a GPU, and the comparison of their results."""

import numpy as np
import pytest

DTYPES = {"f64": np.float64, "f32": np.float32}
each_dtype = pytest.mark.parametrize("dtype", DTYPES)


def assert_close(actual, expected, dtype="f64", units=200):
    assert actual.shape == np.shape(expected)
    limit = units * np.finfo(DTYPES[dtype]).eps * np.linalg.norm(np.ravel(expected))
    assert np.linalg.norm(np.ravel(actual - expected)) <= limit


def draw(rng, dtype, **shapes):
    """Arrays in f64 that `dtype` holds exactly."""
    drawn = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    return {name: array.astype(DTYPES[dtype]).astype(float) for name, array in drawn.items()}


def declare(values):
    kinds = {1: "ColumnVector", 2: "Matrix"}
    return "".join(
        f"{kinds.get(a.ndim, 'Tensor')} {name}({', '.join(map(str, a.shape))})\n"
        for name, a in values.items()
    )
