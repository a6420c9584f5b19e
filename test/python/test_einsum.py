"""What random calls of `texc.einsum` do not show: errors, views, integers and other libraries."""

import tracemalloc

import numpy as np
import opt_einsum
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import texc

A, V = np.ones((2, 3)), np.ones(3)


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["ij"], {}, "needs subscripts and at least one operand"),
        (["ij,j", A], {}, "subscripts for 2 operands, but 1 are given"),
        (["i", A], {}, "operand 0 has 2 dimensions, but 1 subscripts"),
        (["i1", A], {}, "'1' in 'i1' is no letter"),
        (["i..", A], {}, "no part of '...'"),
        (["...i...", A], {}, "only one ellipsis"),
        (["ij->k", A], {}, "'k', which no operand has"),
        (["ij->ii", A], {}, "'i' twice"),
        (["...j->j", A], {}, "the result needs one too"),
        (["ii", A], {}, "'i' is both 2 and 3 in operand 0"),
        (["ij,i", A, V], {}, "'i' is 3 in operand 1, but 2 before it"),
        ([A, 0], {}, "must be followed by a list of subscripts"),
        (["ij,j", A, V], {"out": V}, r"the shape \(2,\), but out has \(3,\)"),
        (["ij,j", A, V], {"dtype": "f4"}, "casting='safe' forbids making float32 of operand 0"),
        (["ij,j", A, V], {"out": np.ones(2, "f4")}, "forbids making float32 of the result"),
        (["ij,j", A, V], {"order": "X"}, "order must be one of"),
        (["ij,j", A, V], {"outt": V}, "no keyword 'outt'"),
    ],
)
def test_what_numpy_refuses_is_refused(arguments, keywords, message):
    with pytest.raises((ValueError, TypeError)) as numpys:
        np.einsum(*arguments, **keywords)
    with pytest.raises(texc.Error, match=message) as ours:
        texc.einsum(*arguments, **keywords)
    assert isinstance(ours.value, numpys.type)


def test_optimize_allows_no_lossy_cast():
    with pytest.raises(texc.DTypeError, match="forbids making int64 of the result"):
        texc.einsum("ij,j", A, V / 2, out=np.zeros(2, int), optimize=True)


def test_a_diagonal_or_a_transposition_is_a_view():
    square = np.zeros((3, 3))
    texc.einsum("ii->i", square)[:] = 1
    assert_array_equal(square, np.eye(3))
    assert texc.einsum("ji", A).base is A


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i8", "f2", "c16", "g", "O"])
def test_other_types_give_numpys_result(rng, dtype):
    a, b = (rng.integers(0, 2 if dtype in "?f2" else 120, (5, 5)).astype(dtype) for _ in "ab")
    for _ in range(2):
        assert_array_equal(texc.einsum("ij,jk", a, b), np.einsum("ij,jk", a, b), strict=True)


def test_integers_beyond_a_mantissa_are_exact():
    large = np.array([2**31 + 1, 2**30 + 3])
    assert texc.einsum("i,i", large, large) == (2**31 + 1) ** 2 + (2**30 + 3) ** 2


def test_the_alphabets_of_opt_einsum(rng):
    matrices = [rng.random((2 + k % 3, 2 + (k + 1) % 3)) for k in range(60)]
    text = ",".join(opt_einsum.get_symbol(k) + opt_einsum.get_symbol(k + 1) for k in range(60))
    text += f"->{opt_einsum.get_symbol(0)}{opt_einsum.get_symbol(60)}"
    assert_allclose(texc.einsum(text, *matrices, optimize="auto"), np.linalg.multi_dot(matrices))
    named = [matrices[0], ("left", "bond"), matrices[1], ("bond", "right"), ("right", "left")]
    hints = {"backend": "numpy", "memory_limit": None, "use_blas": True}
    assert_allclose(texc.einsum(*named, **hints), opt_einsum.contract(*named))


def test_a_transposed_or_broadcast_operand_is_not_copied(rng):
    T = rng.random((50, 60, 70)).transpose(1, 2, 0)
    U = np.broadcast_to(rng.random((70, 1)), (60, 70, 50))
    tracemalloc.start()
    result = texc.einsum("ijk,ijk->i", T, U)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < T.nbytes / 8
    assert_allclose(result, np.einsum("ijk,ijk->i", T, U))
    assert texc.einsum("ij,ij", *[np.broadcast_to(2.0, (3, 4))] * 2) == 48


def test_out_may_be_an_operand(rng):
    for _ in range(2):
        a, b = rng.random((2, 30, 30))
        texc.einsum("ij,jk", a, b, out=np.empty((30, 30)))
        expected = a @ b
        assert_allclose(texc.einsum("ij,jk", a, b, out=a), expected)
        assert_allclose(texc.einsum("ij->ji", a, out=a), expected.T)


def test_a_large_out_that_is_not_on_a_cache_line(rng):
    a, b = rng.random((16, 64, 64, 24)), rng.random((16, 72))
    memory = np.zeros(64 * 72 * 64 * 24 + 8)
    for start in range(8):
        out = memory[start : start - 8].reshape(64, 72, 64, 24)
        texc.einsum("pijk,pa->iajk", a, b, out=out)
        assert_allclose(out, np.einsum("pijk,pa->iajk", a, b, optimize=True))
        assert not memory[:start].any() and not memory[start - 8 :].any()
        memory.fill(0)


def test_sparse_operands(rng):
    S, B = scipy.sparse.random_array((30, 20), density=0.2, rng=rng), rng.random((20, 4))
    assert_allclose(texc.einsum("ij,jk", S, B), S @ B)
    assert_allclose(texc.einsum("ij,kj->ik", S, S).toarray(), (S @ S.T).toarray())
    counts = (10 * S).astype(int)
    assert texc.einsum("ij->", counts, dtype=float) == counts.sum()
    with pytest.raises(texc.DTypeError, match="may not be exact; pass dtype=float"):
        texc.einsum("ij->", counts)
