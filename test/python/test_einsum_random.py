"""`texc.einsum` beside `numpy.einsum` on 2,000 random calls.

With TEXC_SPELLINGS=1, each is another contraction, and needs a build of its own.
"""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from random_einsums import draw_call, draw_structure

import texc

CALLS = 2000
SPELLINGS = int(os.environ.get("TEXC_SPELLINGS", 4))
FORMS = "implicit ellipsis broadcast repeated interleaved out dtype gaps reversed offset integers"


def evaluate(arguments, transform):
    """In extended precision."""
    return np.einsum(
        *(transform(x.astype(np.longdouble)) if isinstance(x, np.ndarray) else x for x in arguments)
    )


def compare(arguments, keywords):
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    before = [array.copy() for array in arrays]
    copy = {"out": keywords["out"].copy()} if "out" in keywords else {}
    expected = np.einsum(*arguments, **keywords | copy)
    # NumPy ignores dtype= where it can make a view.
    expected = expected.astype(keywords.get("dtype", expected.dtype))
    # The second takes a shortcut, if there is one.
    for _ in range(2):
        if "out" in keywords:
            keywords["out"].fill(np.nan)
        actual = texc.einsum(*arguments, **keywords)
        assert actual is keywords.get("out", actual)
        assert (type(actual), actual.shape) == (type(expected), expected.shape)
        assert actual.dtype == expected.dtype
        if "order" in keywords and "out" not in keywords and len(arrays) > 1:
            assert actual.flags[keywords["order"]]
        if expected.dtype.kind == "f":
            bound = 64 * np.finfo(actual.dtype).eps * evaluate(arguments, np.abs)
            assert np.all(np.abs(actual - evaluate(arguments, np.positive)) <= bound)
        else:
            assert np.array_equal(actual, expected)
    assert all(map(np.array_equal, arrays, before))


def try_structure(seed):
    rng = np.random.default_rng(seed)
    structure, seen = draw_structure(rng), Counter()
    for _ in range(SPELLINGS):
        arguments, keywords, forms = draw_call(rng, structure)
        try:
            compare(arguments, keywords)
        except Exception as error:
            shown = [getattr(each, "shape", each) for each in arguments]
            raise AssertionError(f"seed {seed}: {shown} with {list(keywords)}") from error
        seen.update([*forms, "calls"])
    return seen


def test_agrees_with_numpy(quick_builds):
    with ThreadPoolExecutor(2) as pool:
        seen = sum(pool.map(try_structure, range(CALLS // SPELLINGS)), Counter())
    assert seen["calls"] == CALLS
    assert [form for form in FORMS.split() if seen[form] < 100] == []
