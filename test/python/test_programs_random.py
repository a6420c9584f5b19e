"""The random programs of test/e2e, called from Python with as few declarations as they can have.

TEXC_SEEDS=100:1100 makes a long run.
"""

import os
import re
import warnings

import numpy as np
import pytest
import scipy.sparse
from random_programs.expressions import SCALAR
from random_programs.generator import random_program
from random_programs.rounding import SLACK

import texc

SEEDS = range(*map(int, os.environ.get("TEXC_SEEDS", "0:30").split(":")))


def is_implied(operand, sizes):
    """Whether its value and its keyword say all that its declaration does."""
    is_row = operand.shape != SCALAR and not operand.shape[0]
    return (
        not is_row and not operand.keyword and all(sizes.get(size, 2) > 1 for size in operand.shape)
    )


def arrange(rng, array):
    if np.ndim(array) == 0:
        return array
    wide = np.repeat(array, 2, axis=-1)
    return [np.ascontiguousarray(array), np.asfortranarray(array), wide[..., ::2]][rng.integers(3)]


@pytest.mark.parametrize("seed", SEEDS)
def test_is_as_accurate_as_written(quick_builds, seed):
    program, expected = random_program(seed, 6)
    rng = np.random.default_rng(seed)
    text, properties = str(program), {}
    inputs = {name: arrange(rng, value) for name, value in program.inputs().items()}
    for name, operand in program.read_operands().items():
        if operand.format and operand.array.size:
            inputs[name] = scipy.sparse.coo_array(inputs[name])
        if is_implied(operand, program.sizes):
            text = text.replace(f"\n{operand.declaration(name)}\n", "\n")
            listed = re.search("<(.*)>", operand.declaration(name))
            properties |= {name: listed[1]} if listed else {}
    f = texc.compile(text, properties=properties, dtype=program.dtype())
    for _ in range(2):
        with warnings.catch_warnings(action="ignore"):
            results = f(**inputs)
        actual = results._asdict() if len(expected) > 1 else dict.fromkeys(expected, results)
        assert actual.keys() == expected.keys()
        for name, value in actual.items():
            dense = value.toarray() if scipy.sparse.issparse(value) else np.asarray(value)
            assert dense.shape == expected[name].reference.shape, name
            assert expected[name].distance(dense) <= SLACK * expected[name].error, name
